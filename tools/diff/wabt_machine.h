/* wabt's interpreter, and its decoder of instructions.
 *
 * A value is its bits, zero-extended. A null reference is 0, a function its index + 1, and an
 * externref any other number. Only a null funcref can be passed in.
 */
#ifndef TOOLS_DIFF_WABT_MACHINE_H
#define TOOLS_DIFF_WABT_MACHINE_H

#include "frontend/wasm/features.h"
#include "support/bytes.h"
#include "support/diag.h"

G_BEGIN_DECLS

/* What an imported table, memory or global starts as. */
typedef struct {
    uint32_t size; /* elements, or pages */
    uint64_t max;  /* or UINT64_MAX */
    uint64_t bits;
} Supply;

/* Either callback ends the running call by returning false. */
typedef struct {
    void *context;
    /* `values` holds the arguments, and then the results. */
    bool (*on_import)(void *context, uint32_t function, uint64_t *values);
    /* The module's last table is filled with hooks, of type (i32, i32). */
    bool (*on_hook)(void *context, uint32_t slot, uint32_t first, uint32_t second);
    const Supply *supplies;
    const uint32_t *supply_of; /* by import; those with one supply are one object */
} WabtHost;

typedef struct WabtMachine WabtMachine;

/* NULL on error. */
WabtMachine *wabt_machine_new(Bytes binary, WasmFeatures features, Diag *diag);
void wabt_machine_free(WabtMachine *machine);

/* Each gives NULL, or wabt's words for the trap, which last until the next call. */
const char *wabt_instantiate(WabtMachine *machine, const WabtHost *host);
const char *wabt_call(WabtMachine *machine, uint32_t function, uint64_t *values);

uint64_t wabt_global(WabtMachine *machine, uint32_t index);
uint32_t wabt_table_size(WabtMachine *machine, uint32_t index);
uint64_t wabt_table_element(WabtMachine *machine, uint32_t index, uint32_t element);
/* Empty if there is no memory. */
uint8_t *wabt_memory(WabtMachine *machine, uint32_t *size);

/* Gives, for each instruction of each function of a valid module, the offset after its opcode.
 * A prefix is the third byte of `opcode`. */
typedef void (*WabtOnOpcode)(void *context, uint32_t opcode, size_t offset);
void wabt_each_opcode(Bytes binary, WasmFeatures features, WabtOnOpcode visit, void *context);

G_END_DECLS

#endif
