/* wabt's interpreter, and its decoder of instructions.
 *
 * A value is its bits, zero-extended. A null reference is 0, a function its index + 1, and an
 * externref any other number. Only a null funcref can be passed in.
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

/* Either callback ends the running call by returning false. */
typedef struct {
    void *context;
    /* `values` holds the arguments, and then the results. */
    bool (*on_import)(void *context, uint32_t function, uint64_t *values);
    /* The module's last table is filled with hooks, of type (i32, i32). */
    bool (*on_hook)(void *context, uint32_t slot, uint32_t first, uint32_t second);
    const ImportValue *import_values;
    const uint32_t *value_of_import; /* imports with the same index here are one object */
} WabtHost;

typedef struct {
    uint8_t *bytes;
    uint32_t size;
} Memory;

typedef struct WabtInterpreter WabtInterpreter;

/* Returns NULL on error. */
WabtInterpreter *wabt_interpreter_new(Bytes binary, WasmFeatures features, Diag *diag);
void wabt_interpreter_free(WabtInterpreter *interpreter);

/* Each returns NULL, or wabt's message for the trap, which lasts until the next call. */
const char *wabt_instantiate(WabtInterpreter *interpreter, const WabtHost *host);
const char *wabt_call(WabtInterpreter *interpreter, uint32_t function, uint64_t *values);

uint64_t wabt_global(WabtInterpreter *interpreter, uint32_t index);
uint32_t wabt_table_size(WabtInterpreter *interpreter, uint32_t index);
uint64_t wabt_table_element(WabtInterpreter *interpreter, uint32_t index, uint32_t element);
/* The result is empty if the module has no memory. */
Memory wabt_memory(WabtInterpreter *interpreter);

/* Visits each instruction of a valid module. `offset` is just after the opcode.
 * A prefix is the third byte of `opcode`. */
typedef void (*WabtOnOpcode)(void *context, uint32_t opcode, size_t offset);
void wabt_each_opcode(Bytes binary, WasmFeatures features, WabtOnOpcode visit, void *context);

G_END_DECLS
