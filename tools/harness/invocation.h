/* What --invoke names, and how imports and exports are shown to people. */
#ifndef TOOLS_HARNESS_INVOCATION_H
#define TOOLS_HARNESS_INVOCATION_H

#include "tools/harness/program.h"

/* "name", or "module.name" for an import. */
void item_print_name(GString *text, const InterfaceItem *item);
/* With its type. */
void item_print(GString *text, const InterfaceItem *item);
/* The first few, for a message. To be freed. */
char *item_names(const InterfaceItem *items, uint32_t count);

/* Each gives NULL on error. The arguments are to be freed. */
const InterfaceItem *invocation_target(const Interface *module, const char *name,
                                       bool may_be_global, Diag *diag);
Value *invocation_arguments(const InterfaceItem *item, char **words, size_t count, Diag *diag);

#endif
