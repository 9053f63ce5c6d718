/* For one-shot-bufferize: which tensors live in which storage, and whether any is still needed. */
#ifndef LOWERING_KERNEL_TENANCY_H
#define LOWERING_KERNEL_TENANCY_H

#include "lowering/kernel/lifetimes.h"

typedef struct {
    uint32_t merged_into; /* 0 unless a branch made it one with another */
    IrRef first_tenant;
    bool is_read_only, is_written;
    bool is_own; /* the function made it, and has not yet returned it */
} Storage;

typedef struct {
    uint32_t storage;
    IrRef window; /* the extract_slice whose part of the storage holds all of it, or 0 */
    IrRef next_tenant;
    bool is_undefined;
} Tenant;

/* It is asked about ops in their order. */
typedef struct {
    const IrFunc *fn;
    LoopNest nest;
    Tenant *tenants;     /* by op */
    uint32_t *first_use; /* by op, into `users` */
    IrRef *users;
    VEC(Storage) storages;
    Numbers branches; /* the second region of each `if` whose first is open */
} Tenancy;

Tenancy tenancy_new(IrFunc *fn);
void tenancy_free(Tenancy *self);

uint32_t tenancy_add_storage(Tenancy *self, Storage storage);
Storage *tenancy_storage(Tenancy *self, uint32_t storage);
uint32_t tenancy_merge(Tenancy *self, uint32_t left, uint32_t right);
void tenancy_move_in(Tenancy *self, IrRef tensor, Tenant tenant);

/* Whether the op `writer` may overwrite the tensor, as far as later ops are concerned. */
bool tenancy_may_overwrite(Tenancy *self, IrRef tensor, IrRef writer);
/* Whether an insert_slice writes just the part that an extract_slice read. */
bool puts_slice_back(const IrFunc *fn, IrRef insert, IrRef extract);

#endif
