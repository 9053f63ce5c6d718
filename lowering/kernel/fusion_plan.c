/* Chooses which linalg ops are fused into their users, and which inputs are read as one flat row.
 *
 * An op is fused into its user if that reads each of its elements once, or if it only fills.
 */
#include "lowering/kernel/fuser.h"

enum {
    MAX_OPERANDS = 32,
    MAX_TREE_SIZE = 256 /* in ops; it also bounds each recursion over a tree */
};

/* NULL if the linalg.generic cannot be fused. */
static Node *new_node(const Fuser *self, IrRef ref)
{
    IrFunc *fn = self->fn;
    const IrOp *op = ir_op(fn, ref);
    const IrProperties *generic = ir_properties(fn, op);
    IrRef end = self->regions.end[ref];
    uint32_t out = (uint32_t)generic->input_count;
    Node node = {ref, ir_listed_operands(fn, op).at, generic, out, .size = end - ref};
    node.first_op = ir_body_arg(ref, out + 1);
    node.yield = end - 1;
    if (ir_result_count(fn, end) != 1 || out >= MAX_OPERANDS || node.size > MAX_TREE_SIZE ||
        !generic->maps[out].is_projection)
        return NULL;
    for (IrRef inner = node.first_op; inner < node.yield; inner++)
        if (ir_effects(ir_op(fn, inner)) & FX_CALL || ir_is_shaped(ir_type_of(fn, inner)))
            return NULL;
    node.reduction_loops = ~generic->maps[out].used_dimensions & ((1u << generic->loop_count) - 1);
    node.fused = arena_array(&fn->scratch, Node *, out + 1);
    node.flat = arena_array(&fn->scratch, FlatInput *, out + 1);
    ir_loop_extents(fn, op, node.extents);
    return arena_dup(&fn->scratch, &node, 1);
}

/* Whether an element costs a load at most, as in a fill, a broadcast, a transpose or a copy. */
static bool only_moves(const Node *node)
{
    return node->first_op == node->yield && !node->reduction_loops && !node->has_fused;
}

static bool only_fills(const Fuser *self, const Node *node)
{
    bool fills = only_moves(node);
    for (uint32_t i = 0; i <= node->out; i++)
        fills &= !is_read(self, node, i) || !ir_is_shaped(ir_type_of(self->fn, node->operands[i]));
    return fills;
}

static void choose_fused(const Fuser *self, Node *node, IrRef block_start)
{
    for (uint32_t i = 0; i <= node->out; i++) {
        IrRef value = node->operands[i];
        Node *producer = ir_is_constant(value) ? NULL : self->nodes[value];
        if (!producer || !is_read(self, node, i) || node->size + producer->size > MAX_TREE_SIZE)
            continue;
        bool reads_once = i == node->out || ir_is_permutation(&node->properties->maps[i]);
        bool is_in_same_block =
            producer->ref > block_start &&
            self->regions.parent[producer->ref] == self->regions.parent[node->ref];
        bool nests_reductions =
            i != node->out && node->reduction_loops && producer->reduction_loops;
        if (only_fills(self, producer) ||
            (reads_once && is_in_same_block && !nests_reductions &&
             (self->users[value].count == 1 || only_moves(producer)))) {
            node->fused[i] = producer;
            node->has_fused = true;
            node->size += producer->size;
        }
    }
}

static bool is_linear(const IrMap *map)
{
    for (const IrTerm *term = map->terms; term < map->terms + map->term_count; term++)
        if (term->kind >= IR_TERM_MULTIPLY && term->kind < IR_TERM_RESULT &&
            (term->kind != IR_TERM_MULTIPLY || term[-1].kind != IR_TERM_NUMBER))
            return false;
    return true;
}

/* The element that the map picks when `loop` is at 1 and the others at 0. It all folds, so no op is
 * appended. */
static uint64_t position_at(IrFunc *fn, const IrMap *map, const IrShape *shape, uint32_t loop)
{
    IrRef counters[IR_MAX_LOOPS];
    for (uint32_t i = 0; i < map->dimension_count; i++)
        counters[i] = ir_index(fn, i == loop);
    const IrRef *indices = ir_apply_map(fn, map, counters);
    uint64_t position = 0;
    for (uint32_t i = 0; i < shape->rank; i++)
        position += ir_number_of(fn, indices[i]) * (uint64_t)shape->strides[i];
    return position;
}

/* Two loops become one where every input steps through both evenly, as along a window's row. */
static void coalesce_loops(Node *node)
{
    uint32_t inner = g_bit_storage(node->reduction_loops) - 1;
    for (uint32_t outer = inner; outer--;) {
        if (!(node->reduction_loops >> outer & 1))
            continue;
        int64_t extent = 0;
        for (uint32_t i = 0; i < node->out; i++)
            if (node->flat[i] &&
                (uint64_t)node->flat[i]->steps[outer] !=
                    (uint64_t)node->flat[i]->steps[inner] * (uint64_t)node->extents[inner])
                return;
        if (__builtin_mul_overflow(node->extents[inner], node->extents[outer], &extent))
            return;
        node->extents[inner] = extent;
        node->extents[outer] = 1;
    }
}

static void choose_flat_inputs(const Fuser *self, Node *node)
{
    IrFunc *fn = self->fn;
    bool needs_counters = !node->reduction_loops;
    for (uint32_t i = 0; i < node->out; i++) {
        const IrMap *map = &node->properties->maps[i];
        if (!(map->used_dimensions & node->reduction_loops) || !is_read(self, node, i))
            continue;
        /* A slice would have to be copied to be flat. */
        if (node->fused[i] || !is_linear(map) || ir_op(fn, node->operands[i])->code == IR_T_SLICE) {
            needs_counters = true;
            continue;
        }
        const IrShape *shape = ir_shape_of(fn, node->operands[i]);
        FlatInput *flat = node->flat[i] = arena_array(&fn->scratch, FlatInput, 1);
        uint64_t start = position_at(fn, map, shape, UINT32_MAX);
        flat->start = (int64_t)start;
        for (uint32_t loop = 0; loop < map->dimension_count; loop++)
            flat->steps[loop] = (int64_t)(position_at(fn, map, shape, loop) - start);
    }
    for (IrRef inner = node->first_op; inner < node->yield; inner++)
        needs_counters |= ir_op(fn, inner)->code == IR_LOOP_INDEX;
    if (!needs_counters)
        coalesce_loops(node);
}

void fuser_plan(const Fuser *self)
{
    IrRef block_start = 0;
    IR_EACH_OP (ref, self->fn) {
        const IrOp *op = ir_op(self->fn, ref);
        Node *node = op->code == IR_GENERIC ? new_node(self, ref) : NULL;
        block_start = op->code == IR_LABEL ? ref : block_start;
        if (node) {
            self->nodes[ref] = self->nodes[ir_owner_result(&self->regions, ref, 0)] = node;
            choose_fused(self, node, block_start);
            choose_flat_inputs(self, node);
        }
        uint32_t index = 0;
        IR_EACH_USE (value, self->fn, op)
            if (!(node && node->fused[index++]) && !ir_is_constant(value))
                self->is_materialized[value] = true;
    }
}
