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
    bool has_substituted; /* the parameters that are numbers */
    uint32_t *reaches;    /* bytes from the parameter that are in bounds */
};

/* The bytes, as offsets from `terms`, that are known to be in bounds. A full range means none. */
typedef struct {
    Terms terms;
    Range bytes;
    bool is_used;
} Proof;

typedef struct {
    RangeWalk walk;
    IrFunc *fn;
    const IrSymbol *memory;
    LinearRules exact, ranged;
    Proof *proofs;
    uint32_t proof_mask;
    IrRef kept; /* the pointer of the latest check, if that stays */
} Dropper;

void count_callers(IrModule *module, IrFunc *fn)
{
    (void)fn;
    IrCallFacts *facts = module->call_facts =
        arena_array(&module->arena, IrCallFacts, module->symbols.count);
    /* A caller that we cannot see never reports. */
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL) {
        const IrSymbol *symbol = ir_symbol(module, id);
        facts[id].callers_left += symbol->flags & IR_EXPORTED || !ir_has_body(symbol);
        VEC_EACH (i, &symbol->items)
            facts[symbol->items.at[i]].callers_left++;
        for (uint32_t i = 0; i < symbol->body.use_count; i++) {
            IrSymbolUse use = symbol->body.uses[i];
            facts[use.symbol].callers_left += (uint32_t)use.calls + use.changes;
        }
    }
}

static Proof *find_proof(const Dropper *self, const Terms *terms)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < MOST_TERMS; i++)
        hash = (hash + terms->at[i].value * 31 + terms->at[i].factor) * 0x9e3779b9u;
    for (uint32_t at = hash >> 9;; at++) {
        Proof *proof = &self->proofs[at & self->proof_mask];
        if (!proof->is_used || terms_equal(&proof->terms, terms))
            return proof;
    }
}

static void prove(Dropper *self, const Linear *pointer, uint32_t reach)
{
    Proof *proof = find_proof(self, &pointer->terms);
    if (!proof->is_used)
        *proof = (Proof){pointer->terms, RANGE_FULL, true};
    Range bytes = linear_bytes(pointer, reach);
    if (proof->bytes.span != UINT32_MAX)
        range_join_in_bounds(proof->bytes, bytes, &bytes);
    range_walk_set(&self->walk, &proof->bytes, bytes);
}

static uint32_t reach_within(Range bytes, Range pointer)
{
    if (bytes.span == UINT32_MAX || !range_contains(bytes, pointer))
        return 0;
    return bytes.span - (pointer.start - bytes.start) - pointer.span + 1;
}

static uint32_t reach_by_proof(const Dropper *self, const Linear *pointer)
{
    if (!pointer->terms.at[0].value) {
        uint32_t reach =
            reach_within((Range){0, ir_memory_least(self->memory) - 1}, pointer->offset);
        if (reach)
            return reach;
    }
    const Proof *proof = find_proof(self, &pointer->terms);
    return proof->is_used ? reach_within(proof->bytes, pointer->offset) : 0;
}

/* How many bytes from `pointer` are in bounds; it stops looking once it has `wanted`. */
static uint32_t known_reach(const Dropper *self, IrRef pointer, uint32_t wanted, Linear *exact)
{
    uint32_t reach = reach_within((Range){0, ir_memory_least(self->memory) - 1},
                                  range_walk_at(&self->walk, pointer));
    if (reach >= wanted)
        return reach;
    *exact = linear_of(&self->exact, pointer);
    uint32_t by_terms = reach_by_proof(self, exact);
    reach = MAX(reach, by_terms);
    if (reach >= wanted)
        return reach;
    Linear ranged = linear_of(&self->ranged, pointer);
    uint32_t by_ranges = ranged.offset.span ? reach_by_proof(self, &ranged) : 0;
    return MAX(reach, by_ranges);
}

/* A memory ends on a page, so it holds all of an aligned block or none of it. */
static void prove_whole_blocks(Dropper *self, const IrOp *check, Linear pointer)
{
    LowBits low = low_bits_of(self->fn, self->walk.known, check->b);
    if (check->c > INT32_MAX)
        low = (LowBits){0};
    pointer.offset.start -= low.bits;
    prove(self, &pointer, ((low.bits + check->c - 1) | low.mask) + 1);
}

static void visit_check(Dropper *self, const IrOp *check)
{
    Linear exact;
    self->kept = 0;
    if (known_reach(self, check->b, check->c, &exact) >= check->c) {
        remove_check(self->fn, self->walk.ref);
        return;
    }
    self->kept = check->b;
    prove_whole_blocks(self, check, exact);
    if (self->memory->flags & IR_FIXED && check->c <= ir_memory_most(self->memory))
        range_walk_narrow(&self->walk, check->b,
                          (Range){0, ir_memory_most(self->memory) - check->c});
}

/* i32.add wraps and an offset does not, so a constant moves over only where the sum cannot wrap. */
static void visit_address(Dropper *self, IrOp *address)
{
    uint32_t added = 0;
    Linear exact;
    IrRef base = strip_offset(self->fn, self->walk.known, address->a, &added);
    if (!added || address->a == self->kept || (uint64_t)added + address->b > INT32_MAX)
        return;
    if (range_most(range_walk_at(&self->walk, base)) <= UINT32_MAX - added ||
        known_reach(self, base, added + 1, &exact) > added)
        *address =
            (IrOp){IR_ADDRESS, IR_INDEX, .a = base, .b = address->b + added, .c = address->c};
}

static void visit_access(const Dropper *self, IrAccess access)
{
    LowBits low = low_bits_of(self->fn, self->walk.known, access.address->a);
    uint32_t alignment =
        MIN(low_bits_alignment(low, access.address->b), ir_useful_alignment(access.width));
    *access.alignment = MAX(*access.alignment, alignment);
}

static void visit_call(const Dropper *self, const IrOp *call)
{
    IrModule *module = self->fn->module;
    IrCallFacts *facts = &module->call_facts[call->b];
    IrList args = ir_list(self->fn, call->a);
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

/* False if no parameter is the same number at every call. */
static bool substitute_arguments(IrFunc *fn, const Range *ranges)
{
    IrRef *numbers = NULL;
    for (uint32_t i = 0; ranges && i < ir_arg_count(fn, 0); i++) {
        if (ranges[i].span || ir_type_of(fn, ir_arg(fn, 0, i)) != IR_I32)
            continue;
        numbers = numbers ? numbers : ir_per_op(fn, IrRef);
        numbers[ir_arg(fn, 0, i)] = ir_number(fn->module, IR_I32, ranges[i].start);
    }
    if (numbers)
        ir_replace_uses(fn, numbers);
    return numbers;
}

static void begin(Dropper *self, IrFunc *fn, IrCallFacts facts)
{
    range_walk_begin(&self->walk, fn, facts.bits, facts.ranges);

    uint32_t proof_count = ir_arg_count(fn, 0) + 1;
    IR_EACH_OP (ref, fn)
        proof_count += fn->code.ops.at[ref].code == IR_CHECK;
    self->proof_mask = (1u << g_bit_storage(proof_count + proof_count / 4)) - 1;
    self->proofs = arena_array(&fn->scratch, Proof, self->proof_mask + 1);
    self->exact = (LinearRules){fn, .known = self->walk.known};
    self->ranged = (LinearRules){fn,
                                 self->walk.known,
                                 0,
                                 self->walk.ranges,
                                 IR_PAGE_SIZE,
                                 self->walk.loops.inductions,
                                 self->walk.travels};
    for (uint32_t i = 0; facts.reaches && i < ir_arg_count(fn, 0); i++)
        if (facts.reaches[i])
            prove(self, &(Linear){.terms.at[0] = {ir_arg(fn, 0, i), 1}}, facts.reaches[i]);
}

void drop_checks(IrFunc *fn)
{
    IrModule *module = fn->module;
    uint32_t memory = module->memory;
    if (!memory)
        return;
    IrCallFacts *facts = &module->call_facts[fn->symbol];
    if (!facts->callers_left && !facts->has_substituted &&
        substitute_arguments(fn, facts->ranges)) {
        facts->has_substituted = true;
        ir_symbol(module, fn->symbol)->flags |= IR_THEN_CANONICALIZE | IR_THEN_REPEAT;
        return;
    }
    Dropper self = {.fn = fn, .memory = ir_symbol(module, memory)};
    begin(&self, fn, facts->callers_left ? (IrCallFacts){0} : *facts);
    while (range_walk_next(&self.walk)) {
        IrOp *op = &fn->code.ops.at[self.walk.ref];
        if (op->code == IR_CHECK)
            visit_check(&self, op);
        else if (op->code == IR_ADDRESS)
            visit_address(&self, op);
        else if (op->code == IR_CALL)
            visit_call(&self, op);
        else if (ir_access(fn, op).address)
            visit_access(&self, ir_access(fn, op));
    }
    const IrBody *body = &ir_symbol(module, fn->symbol)->body;
    for (uint32_t i = 0; i < body->use_count; i++)
        module->call_facts[body->uses[i].symbol].callers_left -= body->uses[i].calls;
}
