/* What the parts of one-shot-bufferize share. The rewrite maps each tensor to its memref. */
#ifndef LOWERING_KERNEL_BUFFERIZER_H
#define LOWERING_KERNEL_BUFFERIZER_H

#include "lowering/kernel/building.h"
#include "lowering/kernel/tenancy.h"

/* What callers may rely on. Until a function is done, they assume that it writes each argument
 * that it may, and that each result is new. */
typedef struct {
    bool is_done, was_assumed;
    bool *writes;      /* by parameter */
    uint32_t *aliases; /* by result: the parameter whose storage it is in, from 1 */
} Callee;

typedef struct {
    IrFunc *fn;
    const IrFunc *old;
    IrRewrite rewrite;
    Tenancy tenancy;
    Callee *callees; /* by symbol */
    GHashTable *constants;
    IrDetail origin; /* of the op being rewritten */
} Bufferizer;

/* A tensor on its way into another. */
typedef struct {
    IrRef memref;
    Tenant tenant;
} Home;

static inline bool is_old_tensor(const Bufferizer *self, IrRef old)
{
    return ir_is_tensor(self->old->module, ir_type_of(self->old, old));
}

Home home_of(const Bufferizer *self, IrRef tensor);
Storage *storage_of(Bufferizer *self, IrRef tensor);
void settle(Bufferizer *self, IrRef tensor, Home home);
Home new_home(Bufferizer *self, IrType type);
void copy_into(const Bufferizer *self, Home from, IrRef memref);
Home copy_of(Bufferizer *self, Home home);
/* The same, or a copy if it is not in the usual layout. */
Home in_usual_layout(Bufferizer *self, Home home);

/* The homes of an op's operands, by operand. */
Home *operand_homes(Bufferizer *self, IrRef ref);
/* Gives an operand a home that the op may write. `harmless` has a bit for each operand that may
 * share it. */
void make_writable(Bufferizer *self, IrRef ref, Home *homes, uint32_t index, bool keeps_contents,
                   uint64_t harmless);

/* bufferize_control.c. False for an op that is none of its business. */
bool bufferize_control(Bufferizer *self, IrRef ref);

#endif
