/* Chooses which linalg ops are fused into their users, and which inputs are read as one row.
 *
 * An op is fused into its user if that reads each of its elements once, or if it only fills.
 */
#include "lowering/kernel/fuser.h"

enum {
    MOST_OPERANDS = 32,
    LARGEST_TREE = 256 /* in ops; it also bounds each recursion over a tree */
};

static Node *describe(const Fuser *self, IrRef ref)
{
    const IrOp *op = ir_op(self->old, ref);
    const IrDetail *detail = ir_detail(self->old, op);
    IrRef end = self->regions.end[ref];
    Node node = {.size = end - ref};
    if (ir_result_count(self->old, end) != 1 || detail->number >= MOST_OPERANDS ||
        node.size > LARGEST_TREE || !ir_map_picks(&detail->maps[detail->number], node.picks))
        return NULL;
    for (IrRef inner = first_of_body(self, ref); inner < end - 1; inner++)
        if (ir_effects(ir_op(self->old, inner)) & FX_CALL ||
            ir_is_shaped(ir_type_of(self->old, inner)))
            return NULL;
    node.reduces = detail->maps[detail->number].result_count < detail->lists[0].count;
    ir_loop_extents(self->old, op, node.extents);
    Node *kept = arena_array(&self->fn->scratch, Node, 1);
    *kept = node;
    return kept;
}

/* It costs a load at most: a fill, a broadcast, a transpose or a copy. */
static bool only_moves(const Fuser *self, IrRef generic)
{
    const Node *node = self->nodes[generic];
    return first_of_body(self, generic) + 1 == self->regions.end[generic] && !node->reduces &&
           !node->fused;
}

static bool only_fills(const Fuser *self, IrRef generic)
{
    bool fills = only_moves(self, generic);
    IrList operands = ir_operands(self->old, ir_op(self->old, generic));
    for (uint32_t i = 0; i < operands.count; i++)
        fills &= !is_read(self, generic, i) || !ir_is_shaped(ir_type_of(self->old, operands.at[i]));
    return fills;
}

static void choose_fused(const Fuser *self, IrRef ref, IrRef block_start)
{
    const IrOp *op = ir_op(self->old, ref);
    const IrDetail *detail = ir_detail(self->old, op);
    Node *node = self->nodes[ref];
    IR_EACH_OPERAND (i, self->old, op) {
        IrRef value = *ir_operand(self->old, op, i);
        IrRef producer = producer_of(self, value);
        if (!producer || !is_read(self, ref, i) ||
            node->size + self->nodes[producer]->size > LARGEST_TREE)
            continue;
        uint32_t picks[IR_MOST_DIMENSIONS];
        bool is_out = i == detail->number;
        bool reads_once = is_out || (ir_map_picks(&detail->maps[i], picks) &&
                                     detail->maps[i].result_count == detail->lists[0].count);
        bool is_beside =
            producer > block_start && self->regions.parent[producer] == self->regions.parent[ref];
        if (only_fills(self, producer) ||
            (reads_once && is_beside &&
             (self->uses[value].count == 1 || only_moves(self, producer)) &&
             (is_out || !node->reduces || !self->nodes[producer]->reduces))) {
            node->fused |= 1u << i;
            node->size += self->nodes[producer]->size;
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

/* Where the map leads when `loop` is at 1 and the others at 0. It all folds, so no op is added. */
static uint64_t position_at(const Fuser *self, const IrMap *map, const IrShape *shape,
                            uint32_t loop)
{
    IrRef counters[IR_MOST_LOOPS];
    IrRef indices[IR_MOST_DIMENSIONS];
    uint64_t position = 0;
    for (uint32_t i = 0; i < map->dimension_count; i++)
        counters[i] = ir_index(self->fn, i == loop);
    ir_apply_map(self->fn, map, counters, indices, NULL);
    for (uint32_t i = 0; i < shape->rank; i++)
        position += ir_number_of(self->fn, indices[i]) * (uint64_t)shape->strides[i];
    return position;
}

/* Two loops become one where every input steps through both evenly, as along a window's row. */
static void merge_loops(Node *node, const IrDetail *detail)
{
    uint32_t loops = reduced_loops(detail);
    uint32_t inner = g_bit_storage(loops) - 1;
    for (uint32_t outer = inner; outer--;) {
        if (!(loops >> outer & 1))
            continue;
        int64_t extent = 0;
        for (uint32_t i = 0; i < detail->number; i++)
            if (node->rows[i] &&
                (uint64_t)node->rows[i]->steps[outer] !=
                    (uint64_t)node->rows[i]->steps[inner] * (uint64_t)node->extents[inner])
                return;
        if (__builtin_mul_overflow(node->extents[inner], node->extents[outer], &extent))
            return;
        node->extents[inner] = extent;
        node->extents[outer] = 1;
    }
}

static void find_rows(const Fuser *self, IrRef ref)
{
    const IrOp *op = ir_op(self->old, ref);
    const IrDetail *detail = ir_detail(self->old, op);
    Node *node = self->nodes[ref];
    bool needs_counters = !node->reduces;
    node->rows = arena_array(&self->fn->scratch, Row *, (size_t)detail->number + 1);
    for (uint32_t i = 0; i < detail->number; i++) {
        const IrMap *map = &detail->maps[i];
        IrRef input = ir_operands(self->old, op).at[i];
        if (!(ir_map_dimensions(map) & reduced_loops(detail)) || !is_read(self, ref, i))
            continue;
        /* A slice would have to be copied to be one row. */
        if (node->fused >> i & 1 || !is_linear(map) ||
            ir_op(self->old, input)->code == IR_T_SLICE) {
            needs_counters = true;
            continue;
        }
        Row *row = node->rows[i] = arena_array(&self->fn->scratch, Row, 1);
        uint64_t start = position_at(self, map, ir_shape_of(self->old, input), UINT32_MAX);
        row->start = (int64_t)start;
        for (uint32_t loop = 0; loop < map->dimension_count; loop++)
            row->steps[loop] =
                (int64_t)(position_at(self, map, ir_shape_of(self->old, input), loop) - start);
    }
    for (IrRef inner = ref; inner < self->regions.end[ref]; inner++)
        needs_counters |= ir_op(self->old, inner)->code == IR_LOOP_INDEX;
    if (!needs_counters)
        merge_loops(node, detail);
}

void fuser_plan(Fuser *self)
{
    IrRef block_start = 0;
    IR_EACH_OP (ref, self->old) {
        const IrOp *op = ir_op(self->old, ref);
        block_start = op->code == IR_LABEL ? ref : block_start;
        if (op->code == IR_GENERIC && (self->nodes[ref] = describe(self, ref))) {
            choose_fused(self, ref, block_start);
            find_rows(self, ref);
        }
        uint32_t index = 0;
        IR_EACH_USE (value, self->old, op) {
            if (!ir_is_constant(value) &&
                !(self->nodes[ref] && self->nodes[ref]->fused >> index & 1))
                self->is_wanted[value] = true;
            index++;
        }
    }
}
