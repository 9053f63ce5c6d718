/* A program to build: translated modules, and the calls that its harness makes into them. */
#ifndef TOOLS_HARNESS_PROGRAM_H
#define TOOLS_HARNESS_PROGRAM_H

#include "driver/translate.h"
#include "tools/harness/value.h"

typedef struct Program Program;

Program *program_new(const char *folder);
void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)

/* Translates into the program's folder, under `options->prefix`. */
bool program_translate(const Program *program, const Input *input, const TranslateOptions *options,
                       Translation *translation, Diag *diag);
void program_add_module(Program *program, const Translation *translation);

/* Makes every step print what it used: the module's RAM under --ram, and the native stack. */
void program_watch_ram(Program *program, const Translation *translation);
void program_watch_stack(Program *program);
/* And where the latest trap happened, under --trap-names. */
void program_watch_traps(Program *program, const Translation *translation);

/* Each adds a step and returns its number. */
uint32_t program_instantiate(Program *program, const Interface *module);
uint32_t program_release(Program *program, const Interface *module);
/* The first comes before the module is instantiated. Its lists end with NULL, and the program then
 * needs toolchain_lend_streams. The second has an i32 for its result. */
uint32_t program_begin_wasi(Program *program, const Translation *translation,
                            char *const *arguments, char *const *environment, bool on_board);
uint32_t program_read_exit_status(Program *program);
/* Calls a function, or reads a global. `arguments` fit its type. */
uint32_t program_use_export(Program *program, const InterfaceItem *item, const Value *arguments);

/* For a harness of another kind. Entries are numbered in the order of their first use. */
uint32_t program_add_entry(Program *program, const InterfaceItem *item);
/* Defines harness_entries and HARNESS_VALUES, the most values that one of them has. */
void program_print_entries(const Program *program, GString *text);

/* These are in the program's folder. The path is to be freed. */
char *program_path(const Program *program, const char *name);
bool program_write_file(const Program *program, const char *name, Bytes contents, GError **error);
bool program_copy_harness(const Program *program, GError **error);

uint32_t program_step_count(const Program *program);

/* Writes the harness, and returns the paths of all the files to compile. */
GPtrArray *program_write(const Program *program, GError **error);

/* NULL if the module has none of that name. */
const InterfaceItem *export_named(const Interface *module, Bytes name);

/* Of a function or a global, as letters. Parameters end at their count, results at NUL. */
size_t export_parameter_count(const InterfaceItem *item);
const char *export_results(const InterfaceItem *item);

/* A file of tools/harness/target. */
Bytes harness_file(const char *name);

#endif
