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
 *   - A bulk op pays a unit for each whole CHUNK as it runs, and weighs what can be left over.
 *
 * A loop of at most SHORT_TRIPS trips is short. One with a single exit, whose trips can be counted,
 * pays for them all before it starts. Any other counts down, unless it would have to settle on
 * every trip: then it pays trip by trip.
 *
 * A loop that counts down pays late, for BATCH trips at a time. Its function settles the rest
 * before it returns, which an exception also makes it do. It settles before a call too, unless at
 * most MOST_DEBTORS functions would then owe fuel; nothing is owed across recursion or an import.
 * So the whole debt is below MOST_DEBTORS * BATCH units, and the runtime takes that many for a
 * trap.
 *
 * It runs before anything that depends on the processor, so fuel runs out at the same point on all.
 *
 * Cost: a walk for the ranges, one for the needs, and a copy.
 */
#include "ir/access.h"
#include "ir/analysis/call_graph.h"
#include "ir/analysis/loops.h"
#include "ir/analysis/ranges.h"
#include "ir/exnref.h"
#include "ir/fold.h"
#include "ir/kernel/kernel.h"
#include "ir/pack.h"
#include "lowering/passes.h"

/* The manual states the first three. */
enum {
    UNIT = 1024,
    ENTRY_COST = 128,
    CHUNK = 256, /* LAKSA_FUEL_CHUNK */
    /* A function that would cost more pays on entry, so that its many callers need not. */
    LARGEST_COST = UNIT / 2,
    SHORT_TRIPS = 16,
    LONGEST_SURVEY = 256,
    MOST_DEBTORS = 2, /* how many running functions may owe fuel at once */
    BATCH = 128       /* LAKSA_FUEL_DEBT / MOST_DEBTORS */
};

/* What callers know of a function. One that has no plan yet has no spare debtors, and costs nothing
 * because calling it makes it pay on entry. */
typedef struct {
    bool has_planned_caller; /* if this is set before its own plan is made, it recurses */
    uint8_t spare_debtors;   /* how many of its callers may owe fuel while it runs */
    uint32_t cost;           /* the operations that its caller pays for */
} Summary;

typedef enum {
    LOOP_SHORT,      /* its trips count as straight code; also for a block that heads no loop */
    LOOP_PREPAID,    /* pays for all repeats as it is entered */
    LOOP_PAYS,       /* pays at the start of each trip */
    LOOP_COUNTS_DOWN /* counts each trip in a local, and pays for them later */
} LoopPayment;

typedef struct {
    uint64_t need;  /* of the edges that enter the block */
    uint32_t units; /* paid at its start */
    /* Of a header: */
    uint64_t exit_need; /* the largest need after its loop */
    bool settles;       /* every trip makes a call that needs settling */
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
    bool counts_down;
    IrRewrite rewrite;
    IrRef left; /* the variable that holds how many trips remain of the batch; 0 if there is none */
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

/* Whether the op is a call that its function must owe nothing across. */
static bool needs_settling(const Planner *self, const IrOp *op)
{
    return op->code == IR_CALL && !self->summaries[op->call.callee].spare_debtors;
}

static bool is_growth(IrCode code)
{
    return code == IR_MEMORY_GROW || code == IR_SECONDARY_GROW || code == IR_TABLE_GROW;
}

/* The operations of an op that nothing else pays for. For a call, also notes that the callee has a
 * planned caller. */
static uint64_t weight(const Planner *self, const IrOp *op)
{
    const IrFunc *fn = self->fn;
    if (ir_effects(op) & FX_BULK || is_growth(op->code) || op->code == IR_TABLE_COPY ||
        op->code == IR_TABLE_FILL || op->code == IR_TABLE_INIT) {
        IrRef count = *ir_operand(fn, op, ir_operand_count(fn, op) - 1);
        return ir_is_number(fn, count) ? 1 + ir_number_of(fn, count) % CHUNK : CHUNK;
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

/* Gives the need at the start of the block. */
static uint64_t plan_block(const Planner *self, uint32_t block)
{
    /* A block between a loop's header and its end belongs to it only if the header dominates it. */
    uint32_t header = ir_loops(self->fn)->around[ir_terminator(self->fn, block)]->header;
    uint32_t loop = ir_dominates(self->cfg, header, block) ? header : 0;
    bool on_every_trip = loop && ir_dominates(self->cfg, block, self->cfg->loop_end[loop]);
    uint64_t need = need_of_edges(self, block, loop);
    for (IrRef ref = ir_terminator(self->fn, block); ref > ir_label(self->fn, block); ref--) {
        const IrOp *op = ir_op(self->fn, ref);
        need += weight(self, op);
        self->blocks[loop].settles |= on_every_trip && needs_settling(self, op);
    }
    uint64_t units = need ? (need - 1) / UNIT : 0;
    self->blocks[block].units = (uint32_t)MIN(units, INT32_MAX);
    return need - units * UNIT;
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
    self->counts_down |= *payment == LOOP_COUNTS_DOWN;
    return once - MIN(once, UNIT);
}

/* An export with a long loop always pays, so that an empty tank stops it before the first trip. */
static bool should_pay_on_entry(const Planner *self)
{
    uint32_t flags = ir_symbol(self->fn->module, self->fn->symbol)->flags;
    for (uint32_t block = 1; flags & IR_EXPORTED && block < self->cfg->block_count; block++)
        if (self->blocks[block].payment != LOOP_SHORT)
            return true;
    return self->blocks[0].need > (flags & IR_INDIRECT ? ENTRY_COST : LARGEST_COST);
}

static void plan_function(Planner *self)
{
    self->walk = ir_ranges(self->fn);
    self->cfg = self->walk->cfg;
    self->blocks = ir_per_block(self->fn, Block);
    for (uint32_t block = self->cfg->block_count; block--;) {
        uint64_t need = plan_block(self, block);
        self->blocks[block].need = self->cfg->loop_end[block] ? plan_loop(self, block, need) : need;
    }
    Summary *own = &self->summaries[self->fn->symbol];
    bool pays = own->has_planned_caller || should_pay_on_entry(self);
    self->blocks[0].units += pays;
    own->cost = pays ? 0 : (uint32_t)self->blocks[0].need;
}

static void spend(IrFunc *fn, IrRef amount)
{
    ir_append(fn, IR_SPEND_FUEL, IR_NONE, amount, 0, 0);
}

static void settle(IrFunc *fn, IrRef left)
{
    spend(fn, ir_binary(fn, IR_SUBI, ir_i32(fn, BATCH), ir_load(fn, left)));
    ir_store(fn, ir_i32(fn, BATCH), left);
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
    IrRef repeats = build_repeats(fn, test, counter.step, first, bound);
    if (test->stays_while != IR_NE)
        repeats = ir_select(fn, ir_compare(fn, test->stays_while, first, bound), repeats,
                            ir_zero(fn->module, IR_I32));
    spend(fn, repeats);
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

static void write_label(Planner *self, uint32_t block)
{
    IrFunc *fn = self->fn;
    const Block *plan = &self->blocks[block];
    if (plan->paying_block)
        pay_before(&self->rewrite, self->walk, block, plan->paying_block);
    ir_copy_label(&self->rewrite, block, block);
    uint32_t units = plan->units + (plan->payment == LOOP_PAYS);
    if (units)
        spend(fn, ir_i32(fn, units));
    if (!block && self->counts_down) {
        self->left = ir_variable(fn, IR_I32);
        ir_store(fn, ir_i32(fn, BATCH), self->left);
    }
    if (plan->payment == LOOP_COUNTS_DOWN) {
        IrRef before = ir_load(fn, self->left);
        ir_store(fn, ir_append(fn, IR_COUNT_TRIP, IR_I32, before, ir_i32(fn, BATCH), 0),
                 self->left);
    }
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
        IrCode code = rewrite->op->code;
        bool leaves = code == IR_RETURN || code == IR_TAIL_CALL;
        if (self->left && (leaves || needs_settling(self, rewrite->op)))
            settle(fn, self->left);
        if (code == IR_LABEL)
            write_label(self, rewrite->block);
        else if (is_growth(code))
            write_growth(rewrite, rewrite->ref);
        else
            ir_copy(rewrite, rewrite->ref);
    }
}

/* Text may have been through this pass already, and edited since. So its payments are made anew. */
static void drop_payments(IrFunc *fn)
{
    IR_EACH_OP (ref, fn) {
        IrOp *op = ir_op(fn, ref);
        if (op->code == IR_SPEND_FUEL)
            ir_erase(fn, ref);
        else if (op->code == IR_COUNT_TRIP || op->code == IR_MEMORY_PRICE ||
                 op->code == IR_TABLE_PRICE)
            *op = (IrOp){IR_ANDI, IR_I32, .slot = {op->rhs, ir_i32(fn, 0)}};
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
        Planner self = {fn, summaries, .payload = payload};
        if (ir_visit_function(fn, *id)) {
            drop_payments(fn);
            plan_function(&self);
            write_function(&self);
            ir_pack(fn);
        }
        if (self.counts_down && module->settings.goal != IR_GOAL_NONE)
            ir_symbol(module, *id)->flags |= IR_THEN_MEM2REG | IR_THEN_CANONICALIZE;
        uint8_t spare = MOST_DEBTORS;
        IR_EACH_ADJACENT (callee, graph.callees, *id)
            spare = MIN(spare, summaries[callee].spare_debtors);
        summaries[*id].spare_debtors = self.counts_down && spare ? spare - 1 : spare;
    }
}
