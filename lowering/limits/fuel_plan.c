/* Chooses where a function pays, so that a unit of fuel buys at most UNIT operations.
 *
 * One backward walk gives each point a need, which keeps this invariant on every path from there,
 * whether it ends in a return, an exception or a trap:
 *
 *     operations  <=  need + UNIT * units paid
 *
 *   - Each op adds its weight to the need. If that passes UNIT, the block pays whole units at its
 *     start, so a need of at most UNIT is left.
 *   - A branch needs the most that any of its targets does.
 *   - A back edge needs nothing, because one of two things holds. The loop pays a unit for each
 *     repeat, which covers the need of its header. Or it is short, and the edges that enter it need
 *     every trip that it can make.
 *   - The code after a loop runs once, so the edges that enter the loop take over its need. That
 *     keeps an ordinary trip at one unit.
 *   - A call weighs the callee's cost: the need at its entry, or 0 if it pays a unit there.
 *     Callees are planned first. One that is not, since it recurses, is made to pay.
 *   - A call of an import or through a table weighs at least ENTRY_COST, and no function that
 *     can be reached that way costs more. So a callback is paid for like any call, and a call from
 *     the host does at most ENTRY_COST operations that nobody pays for.
 *   - A bulk op pays a unit for each whole CHUNK as it runs, and weighs what can be left over.
 *
 * A loop of at most SHORT_TRIPS trips is short. One with a single exit, whose trips can be counted,
 * pays for them all before it starts. Any other counts down, as count_fuel.c describes, unless it
 * would have to settle on every trip: then it pays trip by trip.
 *
 * Cost: a walk for the ranges, and one for the needs.
 */
#include "lowering/limits/fuel_plan.h"

#include "ir/analysis/loops.h"
#include "ir/exnref.h"
#include "ir/kernel/kernel.h"

/* The manual states the first three. */
enum {
    UNIT = 1024,
    ENTRY_COST = 128,
    CHUNK = 256, /* LAKSA_FUEL_CHUNK */
    /* A function that would cost more pays on entry, so that its many callers need not. */
    LARGEST_COST = UNIT / 2,
    SHORT_TRIPS = 16,
    LONGEST_SURVEY = 256
};

typedef struct {
    uint64_t need;      /* of the edges that enter the block */
    uint32_t loop;      /* the header of the innermost loop around it; 0 if none */
    uint64_t exit_need; /* of a header: the largest need after its loop */
    bool settles;       /* of a header: every trip makes a call that needs settling */
} Block;

typedef struct {
    FuelPlan *plan;
    const IrFunc *fn;
    const IrCfg *cfg;
    FuelSummary *summaries;
    uint32_t payload;
    Block *blocks;
} Planner;

uint32_t largest_payload(const IrModule *module)
{
    uint32_t largest = 0;
    IR_EACH_SYMBOL (id, module, IR_TAG)
        largest = MAX(largest, ir_signature_of(module, id)->param_count);
    return largest;
}

/* Before the host runs, the C pins the exnrefs in each global, table and tag that it can read. */
static uint32_t count_pins(const IrModule *module)
{
    uint64_t pins = 0;
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL) {
        const IrSymbol *symbol = ir_symbol(module, id);
        if (module->holds_exceptions && ir_exposes_exnrefs(module, symbol))
            pins += symbol->kind == IR_TAG ? ir_signature_of(module, id)->param_count : 1;
    }
    return (uint32_t)MIN(pins, INT32_MAX);
}

FuelSummary *new_fuel_summaries(const IrModule *module, Arena *arena)
{
    FuelSummary *summaries = arena_array(arena, FuelSummary, module->symbols.count);
    uint32_t cost = ENTRY_COST + count_pins(module);
    IR_EACH_SYMBOL (id, module, IR_FUNCTION)
        if (!ir_has_body(ir_symbol(module, id)))
            summaries[id].cost = cost;
    return summaries;
}

/* The operations of an op that nothing else pays for. For a call, also notes that the callee has a
 * planned caller. */
static uint64_t weight(const Planner *self, const IrOp *op)
{
    const IrFunc *fn = self->fn;
    switch (op->code) {
    case IR_CALL:
    case IR_TAIL_CALL:
        self->summaries[op->call.callee].has_planned_caller = true;
        return 1 + (uint64_t)ir_operand_count(fn, op) + self->summaries[op->call.callee].cost;
    case IR_RETURN:
        return 1 + (uint64_t)ir_operand_count(fn, op);
    case IR_MEMORY_COPY:
    case IR_MEMORY_FILL:
    case IR_MEMORY_INIT:
    case IR_MEMORY_GROW:
    case IR_SECONDARY_GROW:
    case IR_TABLE_COPY:
    case IR_TABLE_FILL:
    case IR_TABLE_INIT:
    case IR_TABLE_GROW: {
        IrRef count = *ir_operand(fn, op, ir_operand_count(fn, op) - 1);
        return ir_is_number(fn, count) ? 1 + ir_number_of(fn, count) % CHUNK : CHUNK;
    }
    case IR_M_COPY:
        return 1 + ir_byte_count(ir_shape_of(fn, ir_operands(fn, op).at[0]));
    case IR_HOLD:
    case IR_THROW_REF:
        return 1 + (uint64_t)self->payload;
    default:
        return op->code != IR_NOP && !(ir_effects(op) & (FX_MARKER | FX_PINNED));
    }
}

/* A block between a loop's header and its end belongs to it only if the header dominates it. */
static void find_innermost_loops(const Planner *self, const IrLoopForest *loops)
{
    for (uint32_t block = 1; block < self->cfg->block_count; block++) {
        uint32_t header = loops->around[ir_terminator(self->fn, block)]->header;
        self->blocks[block].loop = ir_dominates(self->cfg, header, block) ? header : 0;
    }
}

static uint64_t need_of_edges(const Planner *self, uint32_t block)
{
    const IrFunc *fn = self->fn;
    uint32_t loop = self->blocks[block].loop;
    uint64_t most = 0;
    IR_EACH_EDGE (edge, fn, ir_op(fn, ir_terminator(fn, block))) {
        uint32_t target = ir_edge(fn, edge)->block;
        uint64_t need = ir_edge_args(fn, edge).count;
        need += target > block ? self->blocks[target].need : 0;
        bool exits = loop && target > self->cfg->loop_end[loop];
        uint64_t *largest = exits ? &self->blocks[loop].exit_need : &most;
        *largest = MAX(*largest, need);
    }
    return most;
}

/* Gives the need at the start of the block. */
static uint64_t plan_block(const Planner *self, uint32_t block)
{
    uint32_t loop = self->blocks[block].loop;
    bool on_every_trip = loop && ir_dominates(self->cfg, block, self->cfg->loop_end[loop]);
    uint64_t need = need_of_edges(self, block);
    for (IrRef ref = ir_terminator(self->fn, block); ref > ir_label(self->fn, block); ref--) {
        const IrOp *op = ir_op(self->fn, ref);
        need += weight(self, op);
        self->blocks[loop].settles |= on_every_trip && needs_settling(op, self->summaries);
    }
    uint64_t units = need ? (need - 1) / UNIT : 0;
    self->plan->units[block] = (uint32_t)MIN(units, INT32_MAX);
    return need - units * UNIT;
}

/* Whether the loop always makes the trips that its counter allows, unless it traps. */
static bool runs_to_its_bound(const Planner *self, uint32_t header)
{
    const IrFunc *fn = self->fn;
    uint32_t end = self->cfg->loop_end[header];
    const IrOp *test =
        ir_op(fn, ir_terminator(fn, self->plan->walk->loops.tests[header].exiting_block));
    if (end - header > LONGEST_SURVEY || ir_op(fn, test->branch.selector)->code != IR_CMPI)
        return false;
    uint32_t exits = 0;
    for (uint32_t block = header; block <= end; block++) {
        const IrOp *branch = ir_op(fn, ir_terminator(fn, block));
        exits += branch->code == IR_RETURN;
        IR_EACH_EDGE (edge, fn, branch)
            exits += ir_edge(fn, edge)->block < header || ir_edge(fn, edge)->block > end;
    }
    return exits == 1;
}

/* Chooses how the loop pays, given the need of one trip. Returns the need of entering it. */
static uint64_t plan_loop(const Planner *self, uint32_t header, uint64_t trip)
{
    const RangeWalk *walk = self->plan->walk;
    const LoopTest *test = &walk->loops.tests[header];
    LoopPayment *payment = &self->plan->loops[header];
    uint64_t once = trip + self->blocks[header].exit_need;
    if (test->counter && !may_miss_bound(walk, test, self->fn)) {
        uint32_t extent = walk->travels[test->counter].extent;
        uint32_t repeats = extent / step_size(walk->loops.inductions[test->counter].step);
        *payment = repeats < SHORT_TRIPS ? LOOP_SHORT : LOOP_PREPAID;
        if (*payment == LOOP_SHORT)
            return once + repeats * trip;
        if (runs_to_its_bound(self, header))
            return once;
    }
    /* The first trip pays too. */
    *payment = self->blocks[header].settles ? LOOP_PAYS : LOOP_COUNTS_DOWN;
    self->plan->counts_down |= *payment == LOOP_COUNTS_DOWN;
    return once - MIN(once, UNIT);
}

/* An export with a long loop always pays, so that an empty tank stops it before the first trip. */
static bool should_pay_on_entry(const Planner *self)
{
    uint32_t flags = ir_symbol(self->fn->module, self->fn->symbol)->flags;
    for (uint32_t block = 1; flags & IR_EXPORTED && block < self->cfg->block_count; block++)
        if (self->plan->loops[block] != LOOP_SHORT)
            return true;
    return self->blocks[0].need > (flags & IR_INDIRECT ? ENTRY_COST : LARGEST_COST);
}

void plan_fuel(FuelPlan *plan, IrFunc *fn, FuelSummary *summaries, uint32_t payload)
{
    *plan = (FuelPlan){.units = ir_per_block(fn, uint32_t), .loops = ir_per_block(fn, LoopPayment)};
    plan->walk = ir_ranges(fn);
    Planner self = {plan, fn, plan->walk->cfg, summaries, payload, ir_per_block(fn, Block)};
    find_innermost_loops(&self, ir_loops(fn));
    for (uint32_t block = self.cfg->block_count; block--;) {
        uint64_t need = plan_block(&self, block);
        self.blocks[block].need = self.cfg->loop_end[block] ? plan_loop(&self, block, need) : need;
    }

    FuelSummary *own = &summaries[fn->symbol];
    bool pays = own->has_planned_caller || should_pay_on_entry(&self);
    plan->units[0] += pays;
    own->cost = pays ? 0 : (uint32_t)self.blocks[0].need;
}
