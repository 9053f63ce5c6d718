/* A spec script, as a list of commands. */
#pragma once

#include "frontend/wasm/features.h"
#include "support/bytes.h"
#include "support/diag.h"
#include "tools/harness/value.h"

G_BEGIN_DECLS

typedef enum {
    SCRIPT_UNREADABLE,
    SCRIPT_MODULE,
    SCRIPT_REGISTER,
    SCRIPT_ACTION,
    SCRIPT_ASSERT_RETURN,
    SCRIPT_ASSERT_TRAP,
    SCRIPT_ASSERT_EXHAUSTION,
    SCRIPT_ASSERT_EXCEPTION,
    SCRIPT_ASSERT_MALFORMED,
    SCRIPT_ASSERT_INVALID,
    SCRIPT_ASSERT_UNLINKABLE,
    SCRIPT_ASSERT_UNINSTANTIABLE
} ScriptCommandKind;

typedef struct ScriptCommand {
    Bytes form; /* its text in the script */
    unsigned line;
    ScriptCommandKind kind;
    Diag diag; /* holds a message once the command has failed */

    GBytes *module; /* a binary, or text if it is quoted */
    bool is_quoted;
    bool is_data;      /* the form is (module binary ...) or (module quote ...) */
    char *module_name; /* the "$name" that it defines or refers to; NULL for the latest module */

    GString *name; /* the export that it uses, or the name that it registers */
    bool is_get;
    Values arguments, results;
    bool is_either; /* it expects one result, which may be any of `results` */
    char *expected_error;

    /* The command that defines the module which this one uses: itself, an earlier one, or NULL. */
    struct ScriptCommand *definition;
    const struct ScriptCommand *last_use; /* of the module that it defines, if it defines one */
    bool is_registered;                   /* a later command registers that module */

    /* These are set by schedule_script. */
    bool is_skipped, has_step;
    uint32_t step;
} ScriptCommand;

typedef struct {
    GBytes *text;
    VEC(ScriptCommand) commands;
} Script;

/* Reads diag->file. A command that cannot be parsed fails alone. The script must be freed
 * even on error. */
bool script_read(Script *script, WasmFeatures features, Diag *diag);
void script_free(Script *script);

/* Borrows the commands from `first` up to the next module that needs no module before it. */
Script script_part(const Script *script, uint32_t first);

/* Fails the command, as "file:line: error: ...". */
#define command_fail(command, ...) \
    diag_error_at(&(command)->diag, g_strdup_printf(":%u", (command)->line), __VA_ARGS__)

/* Fills in each command from its form, using libwabt. Modules are encoded, but not validated. */
bool wabt_parse_commands(Script *script, WasmFeatures features, Diag *diag);

G_END_DECLS
