#include "lowering/kernel/aliases.h"

#include <stdlib.h>

/* Notes that the values flow into the ops from `first` on. `loop` is the start of the loop whose
 * next trip they go to, or 0. */
static void add_flows(IrFunc *fn, const Aliases *aliases, IrList values, IrRef first, IrRef loop)
{
    for (uint32_t i = 0; i < values.count; i++) {
        IrRef value = values.at[i];
        if (!ir_is_memref(fn->module, ir_type_of(fn, value)))
            continue;
        ir_prepend(fn, &aliases->sources[first + i], value);
        if (loop && !ir_is_constant(value))
            aliases->carrying_loop[value] = MAX(aliases->carrying_loop[value], ~loop);
    }
}

/* The values enter a loop, or go round it again. Those of a `for` may also become its results. */
static void add_loop_flows(IrFunc *fn, const Aliases *aliases, const IrRegions *regions, IrRef loop,
                           IrList values, bool repeats)
{
    add_flows(fn, aliases, values, ir_iter_args(fn, loop).first_arg, repeats ? loop : 0);
    if (ir_op(fn, loop)->code != IR_WHILE)
        add_flows(fn, aliases, values, ir_owner_result(regions, loop, 0), 0);
}

Aliases find_aliases(IrFunc *fn, const IrRegions *regions)
{
    Aliases aliases = {ir_per_op(fn, const IrLink *), ir_per_op(fn, uint32_t)};
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        IrRef owner = ir_owner(regions, ref);
        if (ir_carries_values(op->code))
            add_loop_flows(fn, &aliases, regions, ref, ir_iter_args(fn, ref).initial, false);
        else if (op->code == IR_YIELD && ir_carries_values(ir_op(fn, owner)->code))
            add_loop_flows(fn, &aliases, regions, owner, ir_listed_operands(fn, op), true);
        else if (op->code == IR_YIELD || op->code == IR_CONDITION)
            add_flows(fn, &aliases, ir_listed_operands(fn, op), ir_owner_result(regions, owner, 0),
                      0);
        if (op->code == IR_CONDITION)
            add_flows(fn, &aliases, ir_listed_operands(fn, op),
                      ir_region_arg(regions->end[regions->parent[ref]], 0), 0);
        IR_EACH_EDGE (edge, fn, op) {
            uint32_t block = ir_edge(fn, edge)->block;
            IrRef label = ir_label(fn, block);
            add_flows(fn, &aliases, ir_edge_args(fn, edge), ir_arg(fn, block, 0),
                      label < ref ? label : 0);
        }
        /* Any other op may give a view of each of its operands. */
        for (uint32_t i = ir_operand_count(fn, op) ? ir_result_count(fn, ref) : 0; i--;)
            if (ir_is_memref(fn->module, ir_type_of(fn, ir_result(fn, ref, i))))
                IR_EACH_OPERAND_AT (operand, fn, op)
                    add_flows(fn, &aliases, (IrList){operand, 1}, ir_result(fn, ref, i), 0);
    }
    return aliases;
}

static int ascending(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* It goes from the highest mark down, so that each op is raised at most once. */
void spread_to_sources(IrFunc *fn, const Aliases *aliases, uint32_t *marks)
{
    uint64_t *stack = arena_array(&fn->scratch, uint64_t, 2 * (size_t)ir_op_count(fn));
    size_t count = 0;
    IR_EACH_OP (ref, fn)
        if (marks[ref])
            stack[count++] = (uint64_t)marks[ref] << 32 | ref;
    qsort(stack, count, sizeof *stack, ascending);
    while (count) {
        IrRef ref = (IrRef)stack[--count];
        for (const IrLink *source = aliases->sources[ref]; source; source = source->next) {
            if (!ir_is_constant(source->item) && marks[source->item] < marks[ref]) {
                marks[source->item] = marks[ref];
                stack[count++] = source->item;
            }
        }
    }
}

void refuse_carried_buffers(IrFunc *fn, const Aliases *aliases)
{
    spread_to_sources(fn, aliases, aliases->carrying_loop);
    IR_EACH_OP (ref, fn) {
        IrCode code = ir_op(fn, ref)->code;
        if ((code == IR_M_ALLOC || code == IR_M_ALLOCA) && ~aliases->carrying_loop[ref] < ref)
            ir_refuse(fn->module, ir_location(fn, ref),
                      "this buffer is made in a loop and passed to its next trip, which needs a "
                      "heap: make two before the loop, and swap them");
    }
}
