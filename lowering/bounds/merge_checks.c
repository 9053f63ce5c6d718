/* Makes one check of those in a block whose pointers lie at known distances from each other.
 *
 * The wide check fails exactly when one of the narrow ones would, and nothing between them can
 * branch away, call, or trap in another way. So all that could tell them apart is a store in
 * between. Where there is one, failing leads to a cold block that repeats the stretch with its
 * own checks: it makes the stores that come before the trap, and traps.
 *
 * Cost: one walk, and a copy if anything merges.
 */
#include "ir/analysis/linear.h"
#include "ir/fold.h"
#include "lowering/bounds/checks.h"
#include "lowering/passes.h"

enum {
    MOST_GROUPS = 8,
    MOST_ATTEMPTS = 4, /* to group across the stores of one stretch */
    WIDEST_GROUP = 4096,
    /* The ops of a cold block that it is worth adding to save one check. */
    WORTH_FOR_SIZE = 3,
    WORTH = 5,
    WORTH_IN_LOOP = 10
};

typedef struct {
    Terms terms;
    Range bytes;
    IrRef first;       /* its first check */
    uint32_t first_at; /* the first's pointer, as an offset from the terms */
    uint32_t count;
    IrRef start;      /* in the new code: its lowest pointer, once it is checked */
    IrRef wide_check; /* in the new code; 0 where a branch tests it */
} Group;

typedef struct {
    uint32_t group;   /* its index + 1; 0 if none */
    uint32_t at;      /* the pointer, as an offset from the terms */
    IrRef replays_to; /* for the first check of a stretch that has stores: the last check */
} Membership;

typedef struct {
    IrFunc *fn;
    const IrFunc *old;
    LinearRules rules;
    Membership *members; /* by check */
    VEC(Group) groups;
    IrRewrite rewrite;
    bool in_loop;
} Merger;

static bool ends_stretch(const IrOp *op)
{
    bool is_passable = op->code == IR_CHECK || op->code == IR_ASSERT_CHECK || op->code == IR_STORE;
    return !is_passable && ir_effects(op) & FX_NEEDED;
}

/* Puts a check in a group from `first_group` on, or in a new one. If `earliest` is not 0, the check
 * stays out unless its pointer can be computed at that op. */
static void join_group(Merger *self, IrRef ref, uint32_t first_group, IrRef earliest)
{
    const IrOp *check = ir_op(self->fn, ref);
    Linear pointer = linear_of(&self->rules, check->check.pointer);
    Range bytes = linear_bytes(&pointer, check->check.reach);
    self->members[ref] = (Membership){.at = pointer.offset.start};
    for (size_t i = 0; earliest && i < MOST_TERMS; i++)
        if (pointer.terms.at[i].value > earliest)
            return;

    for (uint32_t i = MAX(first_group + MOST_GROUPS, self->groups.count) - MOST_GROUPS;
         i < self->groups.count; i++) {
        Group *group = &self->groups.at[i];
        Range hull = bytes;
        if (terms_equal(&group->terms, &pointer.terms) &&
            range_join_in_bounds(group->bytes, bytes, &hull) &&
            hull.extent <
                MAX(WIDEST_GROUP, MAX(group->bytes.extent, bytes.extent) + WIDEST_GROUP)) {
            group->bytes = hull;
            group->count++;
            self->members[ref].group = i + 1;
            return;
        }
    }
    vec_push(&self->groups, ((Group){pointer.terms, bytes, ref, pointer.offset.start, .count = 1}));
    self->members[ref].group = self->groups.count;
}

/* Groups the checks in [start, end), never across a store. Returns how many checks that saves. */
static uint32_t group_between_stores(Merger *self, IrRef start, IrRef end)
{
    uint32_t first_group = self->groups.count;
    uint32_t saved = first_group;
    for (IrRef ref = start; ref < end; ref++) {
        IrCode code = ir_op(self->fn, ref)->code;
        if (code == IR_STORE)
            first_group = self->groups.count;
        if (code == IR_CHECK) {
            join_group(self, ref, first_group, 0);
            saved++;
        }
    }
    return saved - self->groups.count;
}

static uint32_t replay_cost(const Merger *self, IrRef first, IrRef last)
{
    uint32_t cost = 4;
    for (IrRef ref = first; ref <= last; ref++) {
        const IrOp *op = ir_op(self->fn, ref);
        if (!is_free(op))
            cost += op->code == IR_STORE ? 2 : 1;
    }
    return cost;
}

/* Tries to stand for all the checks up to `end` by one test at `start`. Returns the op after those
 * that it covers, or `start` if that does not pay. */
static IrRef group_across_stores(Merger *self, IrRef start, IrRef end)
{
    uint32_t first_group = self->groups.count;
    IrRef last = 0;
    uint32_t saved = 0;
    for (IrRef ref = start; ref < end; ref++) {
        if (ir_op(self->fn, ref)->code != IR_CHECK)
            continue;
        join_group(self, ref, first_group, start);
        if (self->members[ref].group && self->groups.at[self->members[ref].group - 1].count > 1) {
            last = ref;
            saved++;
        }
    }
    self->groups.count = first_group;
    uint32_t without = last ? group_between_stores(self, start, last + 1) : 0;
    self->groups.count = first_group;
    bool for_size = self->fn->module->settings.goal == IR_GOAL_SIZE;
    uint32_t worth = for_size ? WORTH_FOR_SIZE : self->in_loop ? WORTH_IN_LOOP : WORTH;
    bool pays = saved > without && (saved - without) * worth >= replay_cost(self, start, last);

    for (IrRef ref = start; ref < end; ref++) {
        self->members[ref].group = 0;
        if (pays && ref <= last && ir_op(self->fn, ref)->code == IR_CHECK)
            join_group(self, ref, first_group, start);
    }
    self->members[start].replays_to = pays ? last : 0;
    return pays ? last + 1 : start;
}

static void plan_stretch(Merger *self, IrRef start, IrRef end)
{
    IrRef settled = start;
    int attempts = 0;
    for (IrRef ref = start; ref < end && attempts < MOST_ATTEMPTS; ref++) {
        if (ir_op(self->fn, ref)->code != IR_CHECK)
            continue;
        IrRef next = group_across_stores(self, ref, end);
        attempts++;
        if (next > ref) {
            group_between_stores(self, settled, ref);
            settled = next;
            ref = next - 1;
        }
    }
    group_between_stores(self, settled, end);
}

static void plan_block(Merger *self, uint32_t block)
{
    IrRef start = 0;
    uint32_t checks = 0;
    bool stores = false;
    for (IrRef ref = ir_label(self->fn, block); ref < ir_label(self->fn, block + 1); ref++) {
        const IrOp *op = &self->fn->code.ops.at[ref];
        if (op->code == IR_COLD)
            return;
        if (op->code == IR_CHECK && !checks++)
            start = ref;
        stores |= checks && op->code == IR_STORE;
        if (!ends_stretch(op))
            continue;
        if (checks > 1 && !self->members) {
            self->members = ir_per_op(self->fn, Membership);
            self->rules = (LinearRules){self->fn, .known = ir_low_bits(self->fn)};
        }
        if (checks > 2 && stores)
            plan_stretch(self, start, ref);
        else if (checks > 1)
            group_between_stores(self, start, ref);
        checks = 0;
        stores = false;
    }
}

static Group *merged_group(const Merger *self, IrRef check)
{
    uint32_t group = self->members[check].group;
    return group && self->groups.at[group - 1].count > 1 ? &self->groups.at[group - 1] : NULL;
}

/* The group's lowest pointer, computed at the check `here`. */
static IrRef build_start(const Merger *self, Group *group, IrRef here)
{
    IrRef pointer = ir_op(self->old, group->first)->check.pointer;
    if (!ir_is_constant(pointer) && pointer >= here)
        return group->start = linear_build(&self->rewrite, &group->terms, group->bytes.start);
    return group->start = ir_binary_number(self->fn, IR_ADDI, ir_mapped(&self->rewrite, pointer),
                                           group->bytes.start - group->first_at);
}

static void write_replay(const Merger *self, IrRef first, IrRef last)
{
    IrFunc *fn = self->fn;
    IrRef memory = ir_mapped(&self->rewrite, ir_op(self->old, first)->check.memory);
    IrRef fits = ir_bool(fn, true);
    for (IrRef ref = first; ref <= last; ref++) {
        Group *group = merged_group(self, ref);
        if (group && group->first == ref)
            fits = ir_binary(fn, IR_ANDI, fits,
                             ir_append(fn, IR_FITS, IR_I1, memory, build_start(self, group, first),
                                       group->bytes.extent + 1));
    }
    uint32_t onward = ir_new_block(fn);
    ir_br_if(fn, fits, onward);
    ir_append(fn, IR_COLD, IR_NONE, 0, 0, 0);
    /* What comes after the last store can only lead to the same trap. */
    while (last >= first && ir_op(self->old, last)->code != IR_STORE)
        last--;
    for (IrRef ref = first; ref <= last; ref++)
        ir_copy(&self->rewrite, ref);
    ir_append(fn, IR_TRAP, IR_NONE, IR_TRAP_OUT_OF_BOUNDS, 0, 0);
    ir_begin_block(fn, onward);
}

static void write_check(const Merger *self, IrRef ref)
{
    IrFunc *fn = self->fn;
    Group *group = merged_group(self, ref);
    if (self->members[ref].replays_to)
        write_replay(self, ref, self->members[ref].replays_to);
    if (group && !group->start)
        group->wide_check = ir_append(
            fn, IR_CHECK, IR_I1, ir_mapped(&self->rewrite, ir_op(self->old, ref)->check.memory),
            build_start(self, group, ref), group->bytes.extent + 1);
    if (group && group->wide_check && !fn->module->settings.assert_removed) {
        self->rewrite.map[ref] = group->wide_check;
        return;
    }
    ir_copy(&self->rewrite, ref);
    if (group)
        remove_check(fn, self->rewrite.map[ref]);
}

/* Within a group no address wraps, so its accesses can share one pointer. */
static void share_pointer(const Merger *self, IrRef check)
{
    Group *group = merged_group(self, check);
    if (!group ||
        ir_access(self->old, self->rewrite.op).pointer != ir_op(self->old, check)->check.pointer)
        return;
    IrOp *op = &vec_last(&self->fn->code.ops);
    IrAccess access = ir_access(self->fn, op);
    access.pointer = group->start;
    access.offset += self->members[check].at - group->bytes.start;
    access.guard = ir_later_guard(access.guard, self->rewrite.map[check]);
    ir_set_access(self->fn, op, access);
}

static void write_function(Merger *self)
{
    IrFunc *fn = self->fn;
    self->rewrite = ir_rewrite(fn, fn->stage);
    self->old = self->rewrite.from;
    IrRef check = 0; /* the latest in this block */
    while (ir_rewrite_next(&self->rewrite)) {
        const IrOp *op = self->rewrite.op;
        check = op->code == IR_CHECK ? self->rewrite.ref : op->code == IR_LABEL ? 0 : check;
        if (op->code == IR_CHECK)
            write_check(self, check);
        else
            ir_copy(&self->rewrite, self->rewrite.ref);
        if (ir_storage_of(self->old, op) == IR_IN_MEMORY)
            share_pointer(self, check);
    }
}

void merge_checks(IrFunc *fn)
{
    /* A wide check cannot tell which access is out of bounds. */
    if (ir_has_spans(fn) || fn->module->settings.trap_addresses)
        return;
    Merger self = {.fn = fn};
    const IrCfg *cfg = ir_cfg(fn);
    for (uint32_t block = 0, loop_end = 0; block < cfg->block_count; block++) {
        loop_end = MAX(loop_end, cfg->loop_end[block]);
        self.in_loop = block && block <= loop_end;
        plan_block(&self, block);
    }
    bool merges = false;
    VEC_EACH (i, &self.groups)
        merges |= self.groups.at[i].count > 1;
    if (merges)
        write_function(&self);
    vec_free(&self.groups);
}
