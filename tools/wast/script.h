/* A spec script, as a list of commands. */
#ifndef TOOLS_WAST_SCRIPT_H
#define TOOLS_WAST_SCRIPT_H

#include "frontend/wasm/features.h"
#include "support/bytes.h"
#include "support/diag.h"
#include "tools/harness/value.h"

G_BEGIN_DECLS

typedef enum {
    COMMAND_UNREADABLE,
    COMMAND_MODULE,
    COMMAND_REGISTER,
    COMMAND_ACTION,
    COMMAND_ASSERT_RETURN,
    COMMAND_ASSERT_TRAP,
    COMMAND_ASSERT_EXHAUSTION,
    COMMAND_ASSERT_EXCEPTION,
    COMMAND_ASSERT_MALFORMED,
    COMMAND_ASSERT_INVALID,
    COMMAND_ASSERT_UNLINKABLE,
    COMMAND_ASSERT_UNINSTANTIABLE
} CommandKind;

typedef struct {
    Bytes form; /* its text in the script */
    unsigned line;
    CommandKind kind;
    Diag verdict; /* holds a message once the command has failed */

    GBytes *module; /* encoded, or text if it is quoted */
    bool is_quoted;
    char *module_name; /* "$name" that it defines or refers to; NULL means the latest */

    GString *name; /* of the export, or to register under */
    bool is_get;
    GArray *arguments, *results; /* Value */
    bool is_either;              /* one result, which may be any of `results` */
    char *expected_error;
} ScriptCommand;

typedef struct {
    GBytes *text;
    ScriptCommand *commands;
    uint32_t command_count;
} Script;

/* Reads diag->file. A command that cannot be parsed fails alone. Free the script in any case. */
bool script_read(Script *script, WasmFeatures features, Diag *diag);
void script_free(Script *script);

/* The commands from `first` up to the next module that can do without every module before it. */
Script script_part(const Script *script, uint32_t first);

/* Fails the command, as "file:line: error: ...". */
bool command_fail(ScriptCommand *command, const char *format, ...) G_GNUC_PRINTF(2, 3);

G_END_DECLS

#endif
