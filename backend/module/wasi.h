/* WASI preview 1. The printers print nothing for a module that imports none of its calls. */
#ifndef BACKEND_MODULE_WASI_H
#define BACKEND_MODULE_WASI_H

#include "backend/module/c_module.h"

/* Once the imports are named: marks those that the runtime can supply. */
void c_find_wasi_calls(Interface *interface);
/* Before any #include. */
void c_print_wasi_features(const CModule *c, GString *out);
/* Before the other entry points. */
void c_print_wasi_calls(CModule *c, GString *out);

#endif
