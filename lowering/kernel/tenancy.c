/* A tensor is needed by each later use, but for two kinds: one in the other branch of an `if`, and
 * an insert_slice that replaces the very part that is being written. */
#include "lowering/kernel/tenancy.h"

enum {
    /* Of the enclosing branches and slices. Looking no further costs a copy at worst. */
    MOST_LOOKED_AT = 8
};

Tenancy tenancy_new(IrFunc *fn)
{
    Tenancy self = {fn, find_loop_nest(fn), ir_per_op(fn, Tenant),
                    .first_use = arena_array(&fn->scratch, uint32_t, ir_op_count(fn) + 2)};
    IR_EACH_OP (ref, fn)
        IR_EACH_USE (value, fn, ir_op(fn, ref))
            if (ir_is_tensor(fn->module, ir_type_of(fn, value)))
                self.first_use[value + 2]++;
    for (IrRef ref = 0; ref < ir_op_count(fn); ref++)
        self.first_use[ref + 2] += self.first_use[ref + 1];
    self.users = arena_array(&fn->scratch, IrRef, self.first_use[ir_op_count(fn) + 1]);
    IR_EACH_OP (ref, fn)
        IR_EACH_USE (value, fn, ir_op(fn, ref))
            if (ir_is_tensor(fn->module, ir_type_of(fn, value)))
                self.users[self.first_use[value + 1]++] = ref;
    vec_push(&self.storages, (Storage){0});
    return self;
}

void tenancy_free(Tenancy *self)
{
    vec_free(&self->storages);
    vec_free(&self->branches);
}

uint32_t tenancy_add_storage(Tenancy *self, Storage storage)
{
    vec_push(&self->storages, storage);
    return self->storages.count - 1;
}

Storage *tenancy_storage(Tenancy *self, uint32_t storage)
{
    Storage *all = self->storages.at;
    uint32_t last = storage;
    while (all[last].merged_into)
        last = all[last].merged_into;
    if (last != storage)
        all[storage].merged_into = last;
    return &all[last];
}

uint32_t tenancy_merge(Tenancy *self, uint32_t left, uint32_t right)
{
    Storage *of_left = tenancy_storage(self, left);
    Storage *of_right = tenancy_storage(self, right);
    Storage *into = MIN(of_left, of_right);
    Storage *from = MAX(of_left, of_right);
    if (into == from)
        return left;
    into->is_read_only |= from->is_read_only;
    into->is_written |= from->is_written;
    into->is_own &= from->is_own;
    /* The longer list of tenants follows the shorter, so that only the shorter is walked. */
    IrRef *into_link = &into->first_tenant;
    IrRef *from_link = &from->first_tenant;
    while (*into_link && *from_link) {
        into_link = &self->tenants[*into_link].next_tenant;
        from_link = &self->tenants[*from_link].next_tenant;
    }
    if (*from_link) {
        *into_link = from->first_tenant;
    } else {
        *from_link = into->first_tenant;
        into->first_tenant = from->first_tenant;
    }
    from->merged_into = (uint32_t)(into - self->storages.at);
    return left;
}

void tenancy_move_in(Tenancy *self, IrRef tensor, Tenant tenant)
{
    Storage *storage = tenancy_storage(self, tenant.storage);
    tenant.next_tenant = storage->first_tenant;
    storage->first_tenant = tensor;
    self->tenants[tensor] = tenant;
}

bool puts_slice_back(const IrFunc *fn, IrRef insert, IrRef extract)
{
    const IrOp *put = ir_op(fn, insert);
    const IrOp *taken = ir_op(fn, extract);
    if (put->code != IR_T_INSERT_SLICE || taken->code != IR_T_SLICE ||
        ir_operands(fn, put).at[1] != ir_operands(fn, taken).at[0])
        return false;
    IrSlice a = ir_slice_of(fn, put);
    IrSlice b = ir_slice_of(fn, taken);
    return !memcmp(a.offsets, b.offsets, sizeof a.offsets) &&
           !memcmp(a.sizes, b.sizes, sizeof a.sizes) &&
           !memcmp(a.strides, b.strides, sizeof a.strides);
}

static bool is_in_other_branch(const Tenancy *self, IrRef position)
{
    for (uint32_t i = 0; i < MIN(self->branches.count, MOST_LOOKED_AT); i++) {
        IrRef region = self->branches.at[self->branches.count - 1 - i];
        if (region < position && position < self->nest.regions.end[region])
            return true;
    }
    return false;
}

static bool ignores_window(const Tenancy *self, IrRef user, IrRef tenant, IrRef window)
{
    for (int i = 0; window && i < MOST_LOOKED_AT; i++) {
        IrRef whole = ir_operands(self->fn, ir_op(self->fn, window)).at[0];
        if (whole == tenant && puts_slice_back(self->fn, user, window))
            return ir_operands(self->fn, ir_op(self->fn, user)).at[0] != tenant;
        window = self->tenants[whole].window;
    }
    return false;
}

bool tenancy_may_overwrite(Tenancy *self, IrRef tensor, IrRef writer)
{
    Storage *storage = tenancy_storage(self, self->tenants[tensor].storage);
    if (storage->is_read_only)
        return false;
    for (IrRef *link = &storage->first_tenant; *link;) {
        IrRef tenant = *link;
        uint32_t spared = 0;
        for (uint32_t use = self->first_use[tenant + 1]; use-- > self->first_use[tenant];
             spared++) {
            IrRef user = self->users[use];
            IrRef until = needed_until(&self->nest, tenant, user);
            if (until <= writer)
                break;
            if (spared > MOST_LOOKED_AT * MOST_LOOKED_AT ||
                !(is_in_other_branch(self, until) ||
                  (until == user &&
                   ignores_window(self, user, tenant, self->tenants[tensor].window))))
                return false;
        }
        if (spared)
            link = &self->tenants[tenant].next_tenant;
        else
            *link = self->tenants[tenant].next_tenant;
    }
    return true;
}
