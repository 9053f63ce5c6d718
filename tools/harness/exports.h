/* Finding a module's exports, checking an --invoke against them, and showing them to people. */
#pragma once

#include "driver/options.h"
#include "tools/harness/value.h"

/* Returns NULL if the module has none of that name. */
const InterfaceItem *find_export(const Interface *module, Bytes name);

/* The type of a function or a global, in letters. A global has one result and no parameters. */
size_t item_parameter_count(const InterfaceItem *item);
const char *item_results(const InterfaceItem *item);

/* Prints "name", or "module.name" for an import. */
void put_item_name(GString *out, const InterfaceItem *item);
/* Prints the name and the type, as in "add(i32, i32) -> i32". */
void put_item(GString *out, const InterfaceItem *item);
/* Lists the first few names, for a message. The caller frees the result. */
char *item_names(const InterfaceItem *items, uint32_t count);

/* Finds the export that an --invoke names. Returns NULL on error. */
const InterfaceItem *find_invoked(const Interface *module, const char *name, bool may_be_global,
                                  Diag *diag);
/* Parses the arguments for a call of it. Returns NULL on error; the caller frees the result. */
Value *parse_arguments(const InterfaceItem *item, const Arguments *words, Diag *diag);
