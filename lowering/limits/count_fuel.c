/* Makes each function spend fuel where its plan says, so that a unit buys a bounded amount of work.
 *
 * A loop that counts down pays late, for BATCH trips at a time. Its function settles the rest
 * before it returns, which an exception also makes it do. It settles before a call too, unless at
 * most MOST_DEBTORS functions would then owe fuel; nothing is owed across recursion or an import.
 * So the whole debt is below MOST_DEBTORS * BATCH units, and the runtime takes that many for a
 * trap.
 *
 * It runs before anything that depends on the processor, so fuel runs out at the same point on all.
 */
#include "ir/access.h"
#include "ir/analysis/call_graph.h"
#include "ir/fold.h"
#include "ir/pack.h"
#include "ir/rewrite.h"
#include "lowering/limits/fuel_plan.h"
#include "lowering/passes.h"

enum {
    BATCH = 128 /* LAKSA_FUEL_DEBT / MOST_DEBTORS */
};

static void spend(IrFunc *fn, IrRef amount)
{
    ir_append(fn, IR_SPEND_FUEL, IR_NONE, amount, 0, 0);
}

/* `left` is the variable that holds how many trips remain of the batch. */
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

typedef struct {
    IrRewrite rewrite;
    const FuelPlan *plan;
    uint32_t *paying_blocks; /* by header of a prepaid loop: the new block before it */
    IrRef left;              /* as for settle; 0 if no loop counts down */
} Charger;

static IrEdge redirect_entry(void *pass, uint32_t edge)
{
    const Charger *self = pass;
    uint32_t target = ir_edge(self->rewrite.from, edge)->block;
    return target > self->rewrite.block && self->paying_blocks[target]
               ? (IrEdge){self->paying_blocks[target], 0}
               : ir_mapped_edge(&self->rewrite, edge);
}

static void write_label(Charger *self, uint32_t block)
{
    IrFunc *fn = self->rewrite.to;
    const FuelPlan *plan = self->plan;
    if (self->paying_blocks[block])
        pay_before(&self->rewrite, plan->walk, block, self->paying_blocks[block]);
    ir_copy_label(&self->rewrite, block, block);
    uint32_t units = plan->units[block] + (plan->loops[block] == LOOP_PAYS);
    if (units)
        spend(fn, ir_i32(fn, units));
    if (!block && plan->counts_down) {
        self->left = ir_variable(fn, IR_I32);
        ir_store(fn, ir_i32(fn, BATCH), self->left);
    }
    if (plan->loops[block] == LOOP_COUNTS_DOWN) {
        IrRef before = ir_load(fn, self->left);
        ir_store(fn, ir_append(fn, IR_COUNT_TRIP, IR_I32, before, ir_i32(fn, BATCH), 0),
                 self->left);
    }
}

static void write_function(IrFunc *fn, const FuelPlan *plan, const FuelSummary *summaries)
{
    Charger self = {.plan = plan, .paying_blocks = ir_per_block(fn, uint32_t)};
    IrRewrite *rewrite = &self.rewrite;
    *rewrite = ir_rewrite(fn, fn->stage);
    rewrite->edge_hook = redirect_entry;
    rewrite->pass = &self;
    for (uint32_t block = 0; block < ir_block_count(rewrite->from); block++)
        self.paying_blocks[block] = plan->loops[block] == LOOP_PREPAID ? ir_new_block(fn) : 0;

    while (ir_rewrite_next(rewrite)) {
        IrCode code = rewrite->op->code;
        bool leaves = code == IR_RETURN || code == IR_TAIL_CALL;
        if (self.left && (leaves || needs_settling(rewrite->op, summaries)))
            settle(fn, self.left);
        if (code == IR_LABEL)
            write_label(&self, rewrite->block);
        else if (code == IR_MEMORY_GROW || code == IR_SECONDARY_GROW || code == IR_TABLE_GROW)
            write_growth(rewrite, rewrite->ref);
        else
            ir_copy(rewrite, rewrite->ref);
    }
}

void count_fuel(IrModule *module, IrFunc *fn)
{
    Arena arena = {0};
    IrCallGraph graph = ir_call_graph(module, &arena);
    FuelSummary *summaries = new_fuel_summaries(module, &arena);
    uint32_t payload = largest_payload(module);
    for (const uint32_t *id = ir_callees_first(module, &graph, NULL, &arena); *id; id++) {
        FuelPlan plan = {0};
        if (ir_visit_function(fn, *id)) {
            plan_fuel(&plan, fn, summaries, payload);
            write_function(fn, &plan, summaries);
            ir_pack(fn);
        }
        if (plan.counts_down && module->settings.goal != IR_GOAL_NONE)
            ir_symbol(module, *id)->flags |= IR_THEN_MEM2REG | IR_THEN_CANONICALIZE;
        uint8_t spare = MOST_DEBTORS;
        IR_EACH_ADJACENT (callee, graph.callees, *id)
            spare = MIN(spare, summaries[callee].spare_debtors);
        summaries[*id].spare_debtors = plan.counts_down && spare ? spare - 1 : spare;
    }
    arena_free(&arena);
}
