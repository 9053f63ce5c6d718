/* What the passes that build shims share. A shim is a function that the module has no code for, and
 * that passes a call on in another calling convention. Since conventions are a matter of C's types,
 * shims are built at the emitc stage. These passes read no code, so the module's own functions can
 * still go through convert-to-emitc and the printer one at a time. */
#pragma once

#include "ir/pack.h"

/* A shim whose body is being built. */
typedef struct {
    IrFunc *fn;
    IrModule *module;
    IrSignature callee; /* the wasm type of the function that it calls */
    /* The arguments of that call: the parameters, then a pointer for each result after the first.
     * They start as the shim's own arguments, if it has a wasm type itself. */
    IrRef *args;
    uint32_t arg_count;
    IrType result; /* the first, as the emitc stage spells it; IR_NONE if there is none */
} Shim;

/* Adds a function named "owner::role". `types` are its parameters, then its result. */
uint32_t shim_add(IrModule *module, const char *owner, const char *role, const IrType *types,
                  uint32_t param_count, uint32_t result_count);
/* ir_end_function ends it. */
Shim shim_begin(IrFunc *fn, uint32_t id, IrShim description);

/* `value` may be 0, or a call without a result. */
void shim_return(const Shim *shim, IrRef value);
/* These call with the shim's arguments. */
IrRef shim_call(const Shim *shim, uint32_t function);
IrRef shim_call_code(const Shim *shim, IrRef code);
IrRef shim_part(const Shim *shim, IrType type, uint32_t symbol, IrPart part);
/* The lvalue that `pointer` points to. */
IrRef shim_dereference(const Shim *shim, IrRef pointer);
IrRef shim_load(const Shim *shim, IrRef pointer);

/* Calls a helper of the runtime. A 0 ends the arguments. */
IrRef shim_call_helper(const Shim *shim, const char *name, IrType type, unsigned effects,
                       const IrRef *args);
#define SHIM_HELPER(shim, name, type, effects, ...) \
    shim_call_helper(shim, name, type, effects, (const IrRef[]){__VA_ARGS__, 0})

/* The collector must keep each exnref that the host may have seen. These pin a value if its wasm
 * `type` allows that it is one; what globals, tables and tags hold; and the arguments with those.
 */
void shim_pin(const Shim *shim, IrType type, IrRef value);
void shim_pin_state(const Shim *shim);
void shim_pin_arguments(const Shim *shim);

/* references.c. Calls a reference that may belong to another module, and returns its results. */
void shim_return_foreign_call(const Shim *shim, IrRef function);
