/* Drops each bounds check that cannot fail, and marks the accesses that are aligned.
 *
 *     check %p, 8;  check %p + 4, 4      the second lies within the first
 *     check 1024 + 4 * (%x & 255), 4     its whole range lies within the declared minimum
 *     check %p, 1028;  check %p + 4 * (%x & 255), 4
 *     check 16 * %x, 1;  check 16 * %x, 16
 *
 * Memory never shrinks, so a check that passed stays true, even across calls. No check moves, so
 * every trap still happens after the same stores. A function that only the module calls starts
 * with what all its callers knew of their arguments, if they came before it. Where that is one
 * number, it replaces the parameter.
 *
 * Cost: one walk, in place. Where a parameter is replaced, the function is first folded again.
 */
#include "ir/analysis/ranges.h"
#include "lowering/bounds/checks.h"
#include "lowering/passes.h"

struct IrCallFacts {
    uint32_t callers_left; /* functions that have yet to report their calls */
    Range *ranges;         /* by parameter; NULL until a call is seen */
    LowBits *bits;
    bool has_substituted; /* the parameters that are always one number have been replaced */
    uint32_t *reaches;    /* bytes from the parameter that are in bounds */
};

/* The bytes, as offsets from `terms`, that are known to be in bounds. A full range means none. */
typedef struct {
    Terms terms;
    Range bytes;
    IrRef guard; /* the latest check that added to it; `true` for a parameter; 0 in a free entry */
} Proof;

typedef struct {
    RangeWalk walk;
    IrFunc *fn;
    const IrSymbol *memory;
    Range declared; /* the bytes that the memory always has; full if there are none */
    LinearRules exact, ranged;
    Proof *proofs;
    uint32_t proof_mask;
    IrRef latest;  /* the latest guard, unless a branch or a trap has narrowed ranges since */
    IrRef *covers; /* by dropped check: a guard that is enough by itself; 0 if none is */
} Dropper;

void count_callers(IrModule *module, IrFunc *fn G_GNUC_UNUSED)
{
    IrCallFacts *facts = module->call_facts =
        arena_array(&module->arena, IrCallFacts, module->symbols.count);
    /* A caller that we cannot see never reports. */
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL) {
        const IrSymbol *symbol = ir_symbol(module, id);
        facts[id].callers_left += symbol->flags & IR_EXPORTED || !ir_has_body(symbol);
        VEC_EACH (i, &symbol->items)
            facts[symbol->items.at[i]].callers_left++;
        IR_EACH_SYMBOL_USE (use, symbol)
            facts[use->symbol].callers_left += (uint32_t)use->calls + use->changes;
    }
}

static Proof *find_proof(const Dropper *self, const Terms *terms)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < MOST_TERMS; i++)
        hash = (hash + terms->at[i].value * 31 + terms->at[i].factor) * 0x9e3779b9u;
    for (uint32_t at = hash >> 9;; at++) {
        Proof *proof = &self->proofs[at & self->proof_mask];
        if (!proof->guard || terms_equal(&proof->terms, terms))
            return proof;
    }
}

static void prove(Dropper *self, const Linear *pointer, uint32_t reach, IrRef guard)
{
    Proof *proof = find_proof(self, &pointer->terms);
    *proof = (Proof){pointer->terms, proof->guard ? proof->bytes : RANGE_FULL, guard};
    Range bytes = linear_bytes(pointer, reach);
    if (proof->bytes.extent != UINT32_MAX)
        range_join_in_bounds(proof->bytes, bytes, &bytes);
    range_walk_set(&self->walk, &proof->bytes, bytes);
}

static uint32_t reach_within(Range bytes, Range pointer)
{
    if (bytes.extent == UINT32_MAX || !range_contains(bytes, pointer))
        return 0;
    return bytes.extent - (pointer.start - bytes.start) - pointer.extent + 1;
}

static uint32_t reach_by_proof(const Dropper *self, const Linear *pointer)
{
    uint32_t reach = pointer->terms.at[0].value ? 0 : reach_within(self->declared, pointer->offset);
    if (reach)
        return reach;
    const Proof *proof = find_proof(self, &pointer->terms);
    return proof->guard ? reach_within(proof->bytes, pointer->offset) : 0;
}

/* How many bytes from `pointer` are in bounds. It stops looking once it has found `wanted`, and
 * otherwise also sets `exact`. */
static uint32_t known_reach(const Dropper *self, IrRef pointer, uint32_t wanted, Linear *exact)
{
    uint32_t reach = reach_within(self->declared, range_walk_at(&self->walk, pointer));
    if (reach >= wanted)
        return reach;
    *exact = linear_of(&self->exact, pointer);
    uint32_t by_terms = reach_by_proof(self, exact);
    reach = MAX(reach, by_terms);
    if (reach >= wanted)
        return reach;
    Linear ranged = linear_of(&self->ranged, pointer);
    uint32_t by_ranges = ranged.offset.extent ? reach_by_proof(self, &ranged) : 0;
    return MAX(reach, by_ranges);
}

/* A memory ends on a page, so it holds all of an aligned block or none of it. A check that passes
 * therefore proves the whole blocks that it touches. */
static void prove_whole_blocks(Dropper *self, const IrOp *check, Linear pointer)
{
    LowBits low = low_bits_of(self->fn, self->walk.known, check->check.pointer);
    if (check->check.reach > INT32_MAX)
        low = (LowBits){0};
    pointer.offset.start -= low.bits;
    prove(self, &pointer, ((low.bits + check->check.reach - 1) | low.mask) + 1, self->walk.ref);
}

/* The guard that alone shows a needless check to pass, or 0 if the way here matters too. */
static IrRef find_cover(const Dropper *self, const IrOp *check)
{
    if (ir_is_constant(check->check.pointer) || self->fn->module->settings.assert_removed)
        return 0;
    Linear pointer = linear_of(&self->exact, check->check.pointer);
    const Proof *proof = find_proof(self, &pointer.terms);
    if (!proof->guard || reach_within(proof->bytes, pointer.offset) < check->check.reach)
        return 0;
    /* The walk restores a proof's bytes as it leaves a block, but not its guard. */
    const uint32_t *block_of = ir_blocks_of_ops(self->fn);
    bool is_in_scope =
        ir_is_constant(proof->guard) ||
        ir_dominates(self->walk.cfg, block_of[proof->guard], block_of[self->walk.ref]);
    return is_in_scope ? proof->guard : 0;
}

static void visit_check(Dropper *self, const IrOp *op)
{
    Linear exact;
    IrRef pointer = op->check.pointer;
    uint32_t reach = op->check.reach;
    if (known_reach(self, pointer, reach, &exact) >= reach) {
        self->covers[self->walk.ref] = find_cover(self, op);
        remove_check(self->fn, self->walk.ref);
        return;
    }
    prove_whole_blocks(self, op, exact);
    if (self->memory->flags & IR_FIXED && reach <= ir_memory_most(self->memory))
        range_walk_narrow(&self->walk, pointer, (Range){0, ir_memory_most(self->memory) - reach});
}

/* Moves a constant from the pointer to the offset. i32.add wraps and an offset does not, so the
 * sum must be known not to wrap. A pointer that is still checked is computed in any case. */
static bool move_to_offset(const Dropper *self, IrAccess *access)
{
    uint32_t added = 0;
    Linear exact;
    IrRef base = strip_offset(self->fn, self->walk.known, access->pointer, &added);
    const IrOp *latest = ir_op(self->fn, self->latest);
    if (!added || !self->latest || (uint64_t)added + access->offset > INT32_MAX ||
        (latest->code == IR_CHECK && latest->check.pointer == access->pointer))
        return false;
    if (range_most(range_walk_at(&self->walk, base)) > UINT32_MAX - added &&
        known_reach(self, base, added + 1, &exact) <= added)
        return false;
    access->pointer = base;
    access->offset += added;
    return true;
}

static void visit_access(const Dropper *self, IrOp *op)
{
    IrAccess access = ir_access(self->fn, op);
    /* An alignment that the access came with may rest on its guard too. */
    bool may_move_up = access.alignment <= 1 && !ir_is_constant(access.guard);
    if (move_to_offset(self, &access))
        access.guard = ir_later_guard(access.guard, self->latest);
    else if (may_move_up && self->covers[access.guard])
        access.guard = self->covers[access.guard];
    LowBits low = low_bits_of(self->fn, self->walk.known, access.pointer);
    uint32_t alignment = MIN(low_bits_alignment(low, access.offset), ir_useful_alignment(access));
    access.alignment = MAX(access.alignment, (uint16_t)alignment);
    ir_set_access(self->fn, op, access);
}

static void visit_call(const Dropper *self, const IrOp *call)
{
    IrModule *module = self->fn->module;
    IrCallFacts *facts = &module->call_facts[call->call.callee];
    IrList args = ir_list(self->fn, call->call.args);
    bool is_first = !facts->ranges;
    if (is_first) {
        facts->ranges = arena_array(&module->arena, Range, args.count);
        facts->bits = arena_array(&module->arena, LowBits, args.count);
        facts->reaches = arena_array(&module->arena, uint32_t, args.count);
    }
    for (uint32_t i = 0; i < args.count; i++) {
        if (ir_type_of(self->fn, args.at[i]) != IR_I32)
            continue;
        Linear exact;
        Range range = range_walk_at(&self->walk, args.at[i]);
        LowBits bits = low_bits_of(self->fn, self->walk.known, args.at[i]);
        uint32_t wanted = is_first ? UINT32_MAX : facts->reaches[i];
        uint32_t reach = known_reach(self, args.at[i], wanted, &exact);
        facts->ranges[i] = is_first ? range : range_union(facts->ranges[i], range);
        facts->bits[i] = is_first ? bits : low_bits_meet(facts->bits[i], bits);
        facts->reaches[i] = MIN(reach, wanted);
    }
}

/* Replaces each parameter that is the same number at every call. Returns whether there was one. */
static bool substitute_arguments(IrFunc *fn, const Range *ranges)
{
    IrRef *numbers = NULL;
    for (uint32_t i = 0; ranges && i < ir_arg_count(fn, 0); i++) {
        if (ranges[i].extent || ir_type_of(fn, ir_arg(fn, 0, i)) != IR_I32)
            continue;
        numbers = numbers ? numbers : ir_per_op(fn, IrRef);
        numbers[ir_arg(fn, 0, i)] = ir_i32(fn, ranges[i].start);
    }
    if (numbers)
        ir_replace_uses(fn, numbers);
    return numbers;
}

static void begin(Dropper *self, IrFunc *fn, IrCallFacts facts)
{
    range_walk_begin(&self->walk, fn, facts.bits, facts.ranges);
    self->declared = (Range){0, ir_memory_least(self->memory) - 1};
    uint32_t proof_count = ir_arg_count(fn, 0) + 1;
    IR_EACH_OP (ref, fn)
        proof_count += fn->code.ops.at[ref].code == IR_CHECK;
    self->proof_mask = (1u << g_bit_storage(proof_count + proof_count / 4)) - 1;
    self->proofs = arena_array(&fn->scratch, Proof, self->proof_mask + 1);
    self->exact = (LinearRules){fn, .known = self->walk.known};
    const RangeWalk *walk = &self->walk;
    self->ranged = (LinearRules){fn,
                                 walk->known,
                                 .ranges = walk->ranges,
                                 .widest = IR_PAGE_SIZE,
                                 walk->loops.inductions,
                                 walk->travels};
    for (uint32_t i = 0; facts.reaches && i < ir_arg_count(fn, 0); i++)
        if (facts.reaches[i])
            prove(self, &(Linear){.terms.at[0] = {ir_arg(fn, 0, i), 1}}, facts.reaches[i],
                  ir_bool(fn, true));
}

void drop_checks(IrFunc *fn)
{
    IrModule *module = fn->module;
    uint32_t memory = module->memory;
    if (!memory || ir_has_spans(fn))
        return;
    IrCallFacts *facts = &module->call_facts[fn->symbol];
    if (!facts->callers_left && !facts->has_substituted &&
        substitute_arguments(fn, facts->ranges)) {
        facts->has_substituted = true;
        ir_symbol(module, fn->symbol)->flags |= IR_THEN_CANONICALIZE | IR_THEN_REPEAT;
        return;
    }
    Dropper self = {.fn = fn, .memory = ir_symbol(module, memory), .covers = ir_per_op(fn, IrRef)};
    begin(&self, fn, facts->callers_left ? (IrCallFacts){0} : *facts);
    while (range_walk_next(&self.walk)) {
        IrOp *op = &fn->code.ops.at[self.walk.ref];
        if (op->code == IR_CHECK)
            visit_check(&self, op);
        else if (op->code == IR_CALL || op->code == IR_TAIL_CALL)
            visit_call(&self, op);
        else if (ir_storage_of(fn, op) == IR_IN_MEMORY)
            visit_access(&self, op);
        if (ir_is_guard(op))
            self.latest = self.walk.ref;
        else if (op->code == IR_TRAP_IF || ir_effects(op) & FX_ENDS)
            self.latest = 0;
    }
    IR_EACH_SYMBOL_USE (use, ir_symbol(module, fn->symbol))
        module->call_facts[use->symbol].callers_left -= use->calls;
}
