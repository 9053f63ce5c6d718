/* The C that serves the collector of exceptions. These print nothing unless the module has one. */
#ifndef BACKEND_MODULE_EXCEPTIONS_H
#define BACKEND_MODULE_EXCEPTIONS_H

#include "backend/module/c_module.h"

/* After the globals, tables and tags. */
void c_print_exception_roots(const CModule *c);

/* The statements that come before the host runs: before the call of an import, and after that of
 * an export or of a reference. */
void c_pin_arguments(const CModule *c, GString *out, const IrSignature *signature,
                     char *const *parameters);
void c_pin_export_results(const CModule *c, GString *out, uint32_t function);
void c_pin_thunk_results(const CModule *c, GString *out, const IrSignature *signature);

#endif
