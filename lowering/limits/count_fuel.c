/* Makes each function spend fuel, so that a unit of fuel buys at most UNIT operations.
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
 *   - A bulk op pays a unit for each FUEL_CHUNK as it runs, and weighs what can be left over.
 *
 * A loop of at most SHORT_TRIPS trips is short. One with a single exit and at most MOST_PREPAID
 * operations, whose trips can be counted, pays for them all before it starts. Any other pays trip
 * by trip.
 *
 * Only a payment can notice an interrupt or call the refill, so little is paid far ahead. A block
 * also pays midway where its need passes LARGEST_NEED, and after a call that may pay. A loop that
 * has payments inside it is never prepaid, and is short only if all its trips fit in a unit.
 *
 * It runs before anything that depends on the processor, so fuel runs out at the same point on all.
 *
 * Cost: a walk for the ranges, one for the needs, and a copy.
 */
#include "ir/analysis/call_graph.h"
#include "ir/analysis/loops.h"
#include "ir/analysis/ranges.h"
#include "ir/exnref.h"
#include "ir/fold.h"
#include "ir/kernel/kernel.h"
#include "ir/pack.h"
#include "lowering/limits/fuel.h"
#include "lowering/passes.h"

/* The manual states the first two. */
enum {
    UNIT = 1024,
    ENTRY_COST = 128,
    /* A function that would cost more pays on entry, so that its many callers need not. */
    LARGEST_COST = UNIT / 2,
    LARGEST_NEED = 32 * UNIT,
    SHORT_TRIPS = 16,
    LONGEST_SURVEY = 256
};

/* What callers know of a function. One that has no plan yet costs nothing, because calling it makes
 * it pay on entry. */
typedef struct {
    bool has_planned_caller; /* if this is set before its own plan is made, it recurses */
    bool never_pays;         /* nor does any callee */
    uint32_t cost;           /* the operations that its caller pays for */
} Summary;

typedef enum {
    LOOP_SHORT,   /* its trips count as straight code; also for a block that heads no loop */
    LOOP_PREPAID, /* pays for all repeats as it is entered */
    LOOP_PAYS     /* pays at the start of each trip */
} LoopPayment;

typedef struct {
    uint64_t need; /* of the edges that enter the block */
    /* Of a header: */
    uint64_t exit_need; /* the largest need after its loop */
    LoopPayment payment;
    uint32_t paying_block; /* the new block before a prepaid loop */
} Block;

typedef struct {
    IrFunc *fn;
    Summary *summaries; /* by symbol */
    uint32_t payload;   /* the operations of copying the largest exception */
    const RangeWalk *walk;
    const IrCfg *cfg;
    Block *blocks;
    uint32_t *units;       /* by op or label: what is paid straight after it */
    uint32_t first_paying; /* the first planned block that may pay; UINT32_MAX if none does */
    IrRewrite rewrite;
} Planner;

static uint32_t largest_payload(const IrModule *module)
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

static bool may_pay(const Planner *self, const IrOp *op)
{
    return op->code == IR_CALL ? !self->summaries[op->call.callee].never_pays
                               : is_growth(op) || runtime_uses_tank(self->fn, op);
}

/* The operations of an op that nothing else pays for. For a call, also notes that the callee has a
 * planned caller. */
static uint64_t weight(const Planner *self, const IrOp *op)
{
    const IrFunc *fn = self->fn;
    if (is_bulk(op) || is_growth(op)) {
        IrRef count = item_count(fn, op);
        return ir_is_number(fn, count) ? 1 + ir_number_of(fn, count) % FUEL_CHUNK : FUEL_CHUNK;
    }
    switch (op->code) {
    case IR_CALL:
    case IR_TAIL_CALL:
        self->summaries[op->call.callee].has_planned_caller = true;
        return 1 + (uint64_t)ir_operand_count(fn, op) + self->summaries[op->call.callee].cost;
    case IR_RETURN:
        return 1 + (uint64_t)ir_operand_count(fn, op);
    case IR_M_COPY:
        return 1 + ir_byte_count(ir_shape_of(fn, ir_listed_operands(fn, op).at[0]));
    case IR_HOLD:
    case IR_THROW_REF:
        return 1 + (uint64_t)self->payload;
    default:
        return op->code != IR_NOP && !(ir_effects(op) & (FX_MARKER | FX_PINNED));
    }
}

/* `loop` is the header of the innermost loop around the block, or 0. */
static uint64_t need_of_edges(const Planner *self, uint32_t block, uint32_t loop)
{
    const IrFunc *fn = self->fn;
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

/* Pays the whole units of `need` after the op `ref`, and returns the rest. */
static uint64_t pay_after(const Planner *self, IrRef ref, uint64_t need)
{
    uint64_t units = need ? (need - 1) / UNIT : 0;
    self->units[ref] = (uint32_t)MIN(units, INT32_MAX);
    return need - units * UNIT;
}

/* Gives the need at the start of the block. */
static uint64_t plan_block(Planner *self, uint32_t block)
{
    /* A block between a loop's header and its end belongs to it only if the header dominates it. */
    uint32_t header = ir_loops(self->fn)->around[ir_terminator(self->fn, block)]->header;
    uint32_t loop = ir_dominates(self->cfg, header, block) ? header : 0;
    uint64_t need = need_of_edges(self, block, loop);
    IrRef label = ir_label(self->fn, block), end = ir_terminator(self->fn, block);
    need += weight(self, ir_op(self->fn, end));
    for (IrRef ref = end - 1; ref > label + ir_arg_count(self->fn, block); ref--) {
        const IrOp *op = ir_op(self->fn, ref);
        if (op->code == IR_NOP)
            continue;
        if (may_pay(self, op) || need > LARGEST_NEED) {
            need = pay_after(self, ref, need);
            self->first_paying = block;
        }
        need += weight(self, op);
    }
    if (need > UNIT)
        self->first_paying = block;
    return pay_after(self, label, need);
}

/* Whether the loop always makes the trips that its counter allows, unless it traps. */
static bool runs_to_its_bound(const Planner *self, uint32_t header)
{
    const IrFunc *fn = self->fn;
    uint32_t end = self->cfg->loop_end[header];
    const IrOp *test = ir_op(fn, ir_terminator(fn, self->walk->loops.tests[header].exiting_block));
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
static uint64_t plan_loop(Planner *self, uint32_t header, uint64_t trip)
{
    const RangeWalk *walk = self->walk;
    const LoopTest *test = &walk->loops.tests[header];
    LoopPayment *payment = &self->blocks[header].payment;
    uint64_t once = trip + self->blocks[header].exit_need;
    bool pays_inside = self->first_paying <= self->cfg->loop_end[header];
    if (test->counter && !may_miss_bound(walk, test, self->fn)) {
        uint32_t extent = walk->travels[test->counter].extent;
        uint32_t repeats = extent / step_size(walk->loops.inductions[test->counter].step);
        uint64_t whole = once + repeats * trip;
        if (repeats < SHORT_TRIPS && whole <= (pays_inside ? UNIT : LARGEST_NEED))
            return whole;
        if (whole <= MOST_PREPAID && once <= LARGEST_NEED && !pays_inside &&
            runs_to_its_bound(self, header))
            *payment = LOOP_PREPAID;
    }
    self->first_paying = header;
    if (*payment == LOOP_PREPAID)
        return once;
    /* The first trip pays too. */
    *payment = LOOP_PAYS;
    return once - MIN(once, UNIT);
}

static void plan_function(Planner *self)
{
    self->walk = ir_ranges(self->fn);
    self->cfg = self->walk->cfg;
    self->blocks = ir_per_block(self->fn, Block);
    self->units = ir_per_op(self->fn, uint32_t);
    for (uint32_t block = self->cfg->block_count; block--;) {
        uint64_t need = plan_block(self, block);
        self->blocks[block].need = self->cfg->loop_end[block] ? plan_loop(self, block, need) : need;
    }
    Summary *own = &self->summaries[self->fn->symbol];
    bool is_indirect = ir_symbol(self->fn->module, self->fn->symbol)->flags & IR_INDIRECT;
    uint64_t need = self->blocks[0].need;
    bool pays = own->has_planned_caller || need > (is_indirect ? ENTRY_COST : LARGEST_COST);
    if (pays) {
        self->units[ir_label(self->fn, 0)]++;
        self->first_paying = 0;
    }
    own->cost = pays ? 0 : (uint32_t)need;
}

static void spend(IrFunc *fn, IrRef amount)
{
    ir_append(fn, IR_SPEND_FUEL, IR_NONE, amount, 0, 0);
}

/* The price must be in the tank beforehand, but only growth that succeeds pays it. */
static void write_growth(const IrRewrite *rewrite, IrRef ref)
{
    IrFunc *fn = rewrite->to;
    IrOp op = ir_mapped_op(rewrite, ref);
    IrRef growth = op.slot[ir_ops[op.code].arity - 1];
    IrRef price = ir_append(fn, op.code == IR_TABLE_GROW ? IR_TABLE_PRICE : IR_MEMORY_PRICE, IR_I32,
                            op.operand, growth, 0);
    ir_copy(rewrite, ref);
    IrRef failed = ir_compare_number(fn, IR_EQ, ir_mapped(rewrite, ref), UINT32_MAX);
    spend(fn, ir_select(fn, failed, ir_zero(fn->module, IR_I32), price));
}

/* Pays for all of a loop's repeats in `block`, which goes on the edge that enters the loop. */
static void pay_before(const IrRewrite *rewrite, const RangeWalk *walk, uint32_t header,
                       uint32_t block)
{
    IrFunc *fn = rewrite->to;
    const LoopTest *test = &walk->loops.tests[header];
    Induction counter = walk->loops.inductions[test->counter];
    ir_begin_block(fn, block);
    IrRef first = ir_binary_number(fn, IR_ADDI, ir_mapped(rewrite, counter.initial), test->offset);
    IrRef bound = ir_mapped(rewrite, test->bound);
    spend(fn, count_repeats(fn, test, counter.step, first, bound));
    ir_br(fn, ir_mapped_edge(rewrite, ir_first_incoming(walk->cfg, header)));
}

static IrEdge redirect_entry(void *pass, uint32_t edge)
{
    const Planner *self = pass;
    uint32_t target = ir_edge(self->rewrite.from, edge)->block;
    return target > self->rewrite.block && self->blocks[target].paying_block
               ? (IrEdge){self->blocks[target].paying_block, 0}
               : ir_mapped_edge(&self->rewrite, edge);
}

static void write_function(Planner *self)
{
    IrFunc *fn = self->fn;
    IrRewrite *rewrite = &self->rewrite;
    *rewrite = ir_rewrite_with(fn, fn->stage, .edge_hook = redirect_entry, .pass = self);
    for (uint32_t block = 0; block < self->cfg->block_count; block++)
        if (self->blocks[block].payment == LOOP_PREPAID)
            self->blocks[block].paying_block = ir_new_block(fn);

    while (ir_rewrite_next(rewrite)) {
        const Block *plan = &self->blocks[rewrite->block];
        bool is_label = rewrite->op->code == IR_LABEL;
        if (is_label && plan->paying_block)
            pay_before(rewrite, self->walk, rewrite->block, plan->paying_block);
        if (is_growth(rewrite->op))
            write_growth(rewrite, rewrite->ref);
        else
            ir_copy(rewrite, rewrite->ref);
        uint32_t units = self->units[rewrite->ref] + (is_label && plan->payment == LOOP_PAYS);
        if (units)
            spend(fn, ir_i32(fn, units));
    }
}

/* Text may have been through this pass already, and edited since. So its payments are made anew. */
static void drop_payments(IrFunc *fn)
{
    IR_EACH_OP (ref, fn) {
        IrOp *op = ir_op(fn, ref);
        if (op->code == IR_SPEND_FUEL || op->code == IR_STORE_FUEL)
            ir_erase(fn, ref);
        else if (op->code == IR_LOAD_FUEL || op->code == IR_CHARGE_FUEL ||
                 op->code == IR_MEMORY_PRICE || op->code == IR_TABLE_PRICE)
            *op = (IrOp){IR_ANDI, IR_I32, .slot = {ir_i32(fn, 0), ir_i32(fn, 0)}};
    }
}

void count_fuel(IrModule *module, IrFunc *fn)
{
    g_auto(Arena) arena = {0};
    IrCallGraph graph = ir_call_graph(module, &arena);
    Summary *summaries = arena_array(&arena, Summary, graph.count);
    uint32_t payload = largest_payload(module), outside_cost = ENTRY_COST + count_pins(module);
    IR_EACH_SYMBOL (id, module, IR_FUNCTION)
        summaries[id].cost = ir_has_body(ir_symbol(module, id)) ? 0 : outside_cost;
    for (const uint32_t *id = ir_callees_first(module, &graph, NULL, &arena); *id; id++) {
        Planner self = {fn, summaries, .payload = payload, .first_paying = UINT32_MAX};
        if (ir_visit_function(fn, *id)) {
            drop_payments(fn);
            plan_function(&self);
            write_function(&self);
            ir_pack(fn);
        }
        bool never_pays = self.first_paying == UINT32_MAX;
        IR_EACH_ADJACENT (callee, graph.callees, *id)
            never_pays &= summaries[callee].never_pays;
        summaries[*id].never_pays = never_pays;
    }
}
