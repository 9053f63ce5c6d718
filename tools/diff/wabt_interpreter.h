/* wabt's interpreter, and its decoder of instructions.
 *
 * A value is its bits, zero-extended. A null reference is 0, a function its index + 1, and an
 * externref any other number. Only a null funcref can be passed in. An open NaN loses its sign.
 */
#pragma once

#include "frontend/wasm/features.h"
#include "support/bytes.h"
#include "support/diag.h"

G_BEGIN_DECLS

/* The first value of an imported table, memory or global. */
typedef struct {
    uint32_t size; /* elements, or pages */
    uint64_t max;  /* or UINT64_MAX */
    uint64_t bits;
} ImportValue;

typedef struct {
    uint8_t *bytes;
    uint32_t size;
} Memory;

typedef struct WabtInterpreter WabtInterpreter;

/* Returns NULL on error. */
WabtInterpreter *wabt_interpreter_new(Bytes binary, WasmFeatures features, Diag *diag);
void wabt_interpreter_free(WabtInterpreter *interpreter);

/* The interpreter calls these, and either ends the running call by returning false. `values` holds
 * the arguments, and gets the results. The module's last table is filled with the hooks. */
typedef struct Reference Reference;
bool reference_on_import(Reference *self, uint32_t function, uint64_t *values);
bool reference_on_hook(Reference *self, uint32_t slot, uint32_t first, uint32_t second);

/* Each returns NULL, or wabt's message for the trap, which lasts until the next call. Import N is
 * given `values[value_of_import[N]]`, and imports that share a value are one object. */
const char *wabt_instantiate(WabtInterpreter *interpreter, Reference *host,
                             const ImportValue *values, const uint32_t *value_of_import);
const char *wabt_call(WabtInterpreter *interpreter, uint32_t function, uint64_t *values);

uint64_t wabt_global(WabtInterpreter *interpreter, uint32_t index);
uint32_t wabt_table_size(WabtInterpreter *interpreter, uint32_t index);
uint64_t wabt_table_element(WabtInterpreter *interpreter, uint32_t index, uint32_t element);
/* The result is empty if the module has no memory. */
Memory wabt_memory(WabtInterpreter *interpreter);

typedef struct {
    uint32_t opcode;  /* a prefix is the third byte */
    const char *name; /* as in the text format; the same pointer for the same opcode */
    const uint8_t *start, *immediates;
} Instruction;

/* Visits each function that a valid module defines. `locals` points to their declarations. */
typedef void (*WabtOnBody)(void *context, uint32_t function, const uint8_t *locals,
                           const Instruction *code, size_t count);
void wabt_each_body(Bytes binary, WasmFeatures features, WabtOnBody visit, void *context);

G_END_DECLS
