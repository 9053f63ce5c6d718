#include "lowering/kernel/lifetimes.h"

#include "ir/analysis/cfg.h"

#include <stdlib.h>

static bool repeats(IrCode code)
{
    return ir_ops[code].effects & FX_REGIONS && code != IR_IF && code != IR_AFFINE_IF;
}

LoopNest find_loop_nest(IrFunc *fn)
{
    LoopNest nest = {ir_find_regions(fn), ir_per_op(fn, NestedLoop), ir_per_op(fn, uint32_t)};
    const uint32_t *last_blocks = ir_cfg(fn)->loop_end;
    NestedLoop *loops = nest.loops;
    uint32_t count = 1;
    uint32_t open = 0;
    loops[0].end = ir_op_count(fn);
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        while (loops[open].end < ref)
            open = loops[open].parent;
        nest.loop_of[ref] = open;
        IrRef end = op->code == IR_LABEL && last_blocks[op->a]
                        ? ir_label(fn, last_blocks[op->a] + 1)
                    : repeats(op->code) ? nest.regions.end[ref]
                                        : 0;
        if (!end)
            continue;
        const NestedLoop *far = &loops[loops[open].jump];
        bool joins = loops[open].depth - far->depth == far->depth - loops[far->jump].depth;
        loops[count] =
            (NestedLoop){ref, end, open, loops[open].depth + 1, joins ? far->jump : open};
        open = count++;
    }
    return nest;
}

IrRef needed_until(const LoopNest *nest, IrRef definition, IrRef use)
{
    const NestedLoop *loop = &nest->loops[nest->loop_of[use]];
    if (loop->start <= definition)
        return use;
    while (nest->loops[loop->parent].start > definition)
        loop = &nest->loops[nest->loops[loop->jump].start > definition ? loop->jump : loop->parent];
    return loop->end;
}

typedef struct {
    IrRef to, from;
    IrRef loop; /* the start of the one whose next trip it goes to, or 0 */
} Flow;

typedef VEC(Flow) Flows;

static void add_flows(Flows *flows, const IrFunc *fn, IrRef first, IrList values, IrRef loop)
{
    for (uint32_t i = 0; i < values.count; i++)
        if (ir_is_memref(fn->module, ir_type_of(fn, values.at[i])))
            vec_push(flows, ((Flow){first + i, values.at[i], loop}));
}

static void add_region_flows(Flows *flows, const IrFunc *fn, const IrRegions *regions, IrRef ref)
{
    const IrOp *op = ir_op(fn, ref);
    IrRef owner = ir_effects(op) & FX_REGIONS ? ref : regions->parent[regions->parent[ref]];
    IrCode code = ir_op(fn, owner)->code;
    IrList values = ir_list(fn, op->code == IR_CONDITION ? op->b : op->a);
    IrRef results = regions->end[owner] + 1;
    if (op->code == IR_CONDITION) {
        add_flows(flows, fn, ref + 2, values, 0);
        add_flows(flows, fn, results, values, 0);
    } else if (!repeats(code)) {
        add_flows(flows, fn, results, values, 0);
    } else if (code != IR_GENERIC) {
        uint32_t carried = ir_op(fn, owner + 1)->a - (code != IR_WHILE);
        values = (IrList){values.at + values.count - carried, carried};
        add_flows(flows, fn, owner + 2 + (code != IR_WHILE), values, ref == owner ? 0 : owner);
        if (code != IR_WHILE)
            add_flows(flows, fn, results, values, 0);
    }
}

static Flows find_flows(const IrFunc *fn, const IrRegions *regions)
{
    Flows flows = {0};
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        if (ir_effects(op) & FX_REGIONS || op->code == IR_YIELD || op->code == IR_CONDITION) {
            add_region_flows(&flows, fn, regions, ref);
            continue;
        }
        IR_EACH_EDGE (edge, fn, op) {
            IrRef label = ir_label(fn, ir_edge(fn, edge)->block);
            add_flows(&flows, fn, label + 1, ir_edge_args(fn, edge), label < ref ? label : 0);
        }
        for (uint32_t i = 0, count = ir_result_count(fn, ref); op->code != IR_RESULT && i < count;
             i++)
            if (ir_is_memref(fn->module, ir_type_of(fn, ir_result(fn, ref, i))))
                IR_EACH_OPERAND (index, fn, op)
                    add_flows(&flows, fn, ir_result(fn, ref, i),
                              (IrList){ir_operand(fn, op, index), 1}, 0);
    }
    return flows;
}

uint32_t alias_node(const Aliases *aliases, IrRef memref)
{
    return ir_is_constant(memref)
               ? GPOINTER_TO_UINT(g_hash_table_lookup(aliases->nodes, GUINT_TO_POINTER(memref)))
               : memref;
}

Aliases find_aliases(IrFunc *fn, const LoopNest *nest)
{
    Aliases aliases = {ir_op_count(fn), .nodes = g_hash_table_new(NULL, NULL)};
    IR_EACH_OP (ref, fn) {
        IR_EACH_USE (value, fn, ir_op(fn, ref)) {
            if (ir_op(fn, value)->code != IR_GET_GLOBAL || alias_node(&aliases, value))
                continue;
            g_hash_table_insert(aliases.nodes, GUINT_TO_POINTER(value),
                                GUINT_TO_POINTER(aliases.count++));
            vec_push(&aliases.globals, value);
        }
    }
    Flows flows = find_flows(fn, &nest->regions);
    aliases.first = arena_array(&fn->scratch, uint32_t, aliases.count + 2);
    aliases.sources = arena_array(&fn->scratch, uint32_t, flows.count);
    VEC_EACH (i, &flows)
        aliases.first[flows.at[i].to + 2]++;
    for (uint32_t node = 0; node < aliases.count; node++)
        aliases.first[node + 2] += aliases.first[node + 1];
    VEC_EACH (i, &flows)
        aliases.sources[aliases.first[flows.at[i].to + 1]++] =
            alias_node(&aliases, flows.at[i].from);
    vec_free(&flows);
    return aliases;
}

void free_aliases(Aliases *aliases)
{
    vec_free(&aliases->globals);
    g_hash_table_unref(aliases->nodes);
}

static int descending(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a < b) - (a > b);
}

/* From the highest mark down, so that each node is raised once. */
void spread_to_sources(IrFunc *fn, const Aliases *aliases, uint32_t *marks)
{
    uint64_t *order = arena_array(&fn->scratch, uint64_t, aliases->count);
    uint32_t *work = arena_array(&fn->scratch, uint32_t, aliases->count);
    size_t count = 0;
    for (uint32_t node = 0; node < aliases->count; node++)
        if (marks[node])
            order[count++] = (uint64_t)marks[node] << 32 | node;
    qsort(order, count, sizeof *order, descending);
    for (size_t i = 0; i < count; i++) {
        work[0] = (uint32_t)order[i];
        for (uint32_t waiting = 1; waiting;) {
            uint32_t node = work[--waiting];
            for (uint32_t at = aliases->first[node]; at < aliases->first[node + 1]; at++) {
                if (marks[aliases->sources[at]] < marks[node]) {
                    marks[aliases->sources[at]] = marks[node];
                    work[waiting++] = aliases->sources[at];
                }
            }
        }
    }
}

void refuse_carried_buffers(IrFunc *fn, const LoopNest *nest, const Aliases *aliases)
{
    /* The complement of the start of the first loop that carries it. */
    uint32_t *marks = arena_array(&fn->scratch, uint32_t, aliases->count);
    Flows flows = find_flows(fn, &nest->regions);
    VEC_EACH (i, &flows) {
        uint32_t *mark = &marks[alias_node(aliases, flows.at[i].from)];
        *mark = flows.at[i].loop ? MAX(*mark, ~flows.at[i].loop) : *mark;
    }
    vec_free(&flows);
    spread_to_sources(fn, aliases, marks);
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        if ((op->code == IR_M_ALLOC || op->code == IR_M_ALLOCA) && ~marks[ref] < ref)
            ir_refuse(fn->module, ir_detail(fn, op)->place,
                      "this buffer is made in a loop and passed to its next trip, which needs a "
                      "heap: make two before the loop, and swap them");
    }
}
