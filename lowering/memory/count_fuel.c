/* Spends a unit of fuel on each trip of a loop and on each call that can multiply work.
 *
 * A loop whose trips can be counted beforehand pays for them at once. Any other counts down a
 * local, and pays for a batch when that runs out; the function pays for the rest as it returns.
 * An innermost loop of a few trips is free, unless it calls a function that calls others. A
 * function pays on entry if it is on a cycle of calls, or calls more than one that calls others.
 *
 * It runs before anything that depends on the processor, so fuel runs out at the same point on all.
 */
#include "ir/call_graph.h"
#include "ir/fold.h"
#include "ir/rewrite.h"
#include "lowering/bounds/ranges.h"
#include "lowering/passes.h"

enum {
    BATCH = 128,
    FREE_TRIPS = 16
};

typedef enum {
    PAYS_NOTHING,
    PAYS_BEFORE,
    PAYS_BY_TRIP
} Payment;

void find_recursion(IrModule *module, IrFunc *fn)
{
    if (!module->settings.fuel)
        return;
    summarize(module, fn);
    IrCallGraph graph = ir_call_graph(module, &fn->scratch);
    bool *on_cycle = arena_array(&fn->scratch, bool, graph.count);
    ir_callees_first(module, &graph, on_cycle, &fn->scratch);
    IR_EACH_SYMBOL (id, module, IR_FUNCTION) {
        IrSymbol *function = ir_symbol(module, id);
        /* A cycle may also pass through the host, which comes back by an export. */
        bool calls = graph.callees.first[id] < graph.callees.first[id + 1];
        bool recurs = on_cycle[id] || (calls && function->flags & IR_EXPORTED);
        function->flags |= (recurs ? IR_RECURS : 0) |
                           (calls && !(function->flags & IR_IMPORTED) ? IR_CALLS_OTHERS : 0);
    }
}

static uint32_t calls_callers(const IrFunc *fn, IrRef first, IrRef end)
{
    uint32_t count = 0;
    for (IrRef ref = first; ref < end; ref++)
        count += ir_op(fn, ref)->code == IR_CALL &&
                 ir_symbol(fn->module, ir_op(fn, ref)->b)->flags & IR_CALLS_OTHERS;
    return count;
}

static bool pays_on_entry(const IrFunc *fn)
{
    return calls_callers(fn, 1, ir_op_count(fn)) > 1 ||
           ir_symbol(fn->module, fn->symbol)->flags & IR_RECURS;
}

static Payment choose_payment(const RangeWalk *walk, uint32_t header)
{
    enum {
        LONGEST_SURVEY = 256
    };
    const IrFunc *fn = walk->fn;
    const LoopTest *test = &walk->loops.tests[header];
    uint32_t end = walk->cfg.loop_end[header];
    if (!test->counter || may_miss_bound(walk, test, fn) || end - header > LONGEST_SURVEY)
        return PAYS_BY_TRIP;
    uint32_t exits = 0;
    bool is_innermost = !calls_callers(fn, ir_label(fn, header), ir_label(fn, end + 1));
    for (uint32_t block = header; block <= end; block++) {
        const IrOp *branch = ir_op(fn, ir_terminator(fn, block));
        is_innermost &= block == header || !walk->cfg.loop_end[block];
        exits += branch->code == IR_RETURN || (branch->code == IR_COND_BR && block == test->block &&
                                               ir_op(fn, branch->a)->code != IR_CMPI);
        IR_EACH_EDGE (edge, fn, branch)
            exits += ir_edge(fn, edge)->block < header || ir_edge(fn, edge)->block > end;
    }
    if (is_innermost &&
        walk->travels[test->counter].span / step_size(walk->loops.inductions[test->counter].step) <
            FREE_TRIPS)
        return PAYS_NOTHING;
    return exits == 1 ? PAYS_BEFORE : PAYS_BY_TRIP;
}

static void spend(IrFunc *fn, IrRef amount)
{
    ir_append(fn, IR_SPEND_FUEL, IR_NONE, amount, 0, 0);
}

/* In a block of its own, on the edge that enters the loop. */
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
    ir_br(fn, ir_mapped_edge(rewrite, ir_first_incoming(&walk->cfg, header)));
}

static void write_branch(const IrRewrite *rewrite, const IrOp *op, uint32_t block,
                         const uint32_t *paying_blocks)
{
    IrEdge *edges = arena_array(&rewrite->to->scratch, IrEdge, ir_edge_count(rewrite->from, op));
    IR_EACH_EDGE (edge, rewrite->from, op) {
        uint32_t target = ir_edge(rewrite->from, edge)->block;
        edges[edge - op->b] = target > block && paying_blocks[target]
                                  ? (IrEdge){paying_blocks[target], 0}
                                  : ir_mapped_edge(rewrite, edge);
    }
    ir_copy_branch(rewrite, op, ir_mapped(rewrite, op->a), edges);
}

static void write_function(IrFunc *fn, const RangeWalk *walk, const Payment *payments,
                           bool counts_down, bool on_entry)
{
    uint32_t *paying_blocks = ir_per_block(fn, uint32_t);
    IrRewrite rewrite = ir_rewrite(fn, fn->stage);
    const IrFunc *old = rewrite.from;
    IrRef batch = ir_number(fn->module, IR_I32, BATCH);
    IrRef left = 0;
    for (uint32_t block = 0; block < walk->cfg.block_count; block++)
        paying_blocks[block] = payments[block] == PAYS_BEFORE ? ir_new_block(fn) : 0;

    for (uint32_t block = 0; block < walk->cfg.block_count; block++) {
        if (paying_blocks[block])
            pay_before(&rewrite, walk, block, paying_blocks[block]);
        ir_copy_label(&rewrite, block, block);
        if (!block && on_entry)
            spend(fn, ir_number(fn->module, IR_I32, 1));
        if (!block && counts_down) {
            left = ir_append(fn, IR_ALLOCA, IR_I32 | IR_MEMREF, 0, 0, 0);
            ir_append(fn, IR_STORE, IR_NONE, batch, left, 0);
        }
        if (payments[block] == PAYS_BY_TRIP) {
            IrRef next = ir_append(fn, IR_COUNT_TRIP, IR_I32,
                                   ir_append(fn, IR_LOAD, IR_I32, left, 0, 0), batch, 0);
            ir_append(fn, IR_STORE, IR_NONE, next, left, 0);
        }
        for (IrRef ref = ir_label(old, block) + 1; ref < ir_label(old, block + 1); ref++) {
            const IrOp *op = ir_op(old, ref);
            if (op->code == IR_RETURN && left)
                spend(fn,
                      ir_binary(fn, IR_SUBI, batch, ir_append(fn, IR_LOAD, IR_I32, left, 0, 0)));
            if (ir_edge_count(old, op))
                write_branch(&rewrite, op, block, paying_blocks);
            else
                ir_copy(&rewrite, ref);
        }
    }
    ir_func_finish(fn);
}

void count_fuel(IrFunc *fn)
{
    if (!fn->module->settings.fuel)
        return;
    RangeWalk walk;
    range_walk_begin(&walk, fn, NULL, NULL);
    while (range_walk_next(&walk))
        continue;
    Payment *payments = ir_per_block(fn, Payment);
    bool counts_down = false;
    for (uint32_t block = 1; block < walk.cfg.block_count; block++) {
        payments[block] = walk.cfg.loop_end[block] ? choose_payment(&walk, block) : PAYS_NOTHING;
        counts_down |= payments[block] == PAYS_BY_TRIP;
    }
    write_function(fn, &walk, payments, counts_down, pays_on_entry(fn));
    if (counts_down && fn->module->settings.goal != IR_GOAL_NONE) {
        promote_variables(fn);
        canonicalize(fn);
    }
}
