/* tile-and-fuse: works out a tree of linalg ops on tensors one tile of its result at a time, so
 * that the tensors between them never exist and a reduction's sums stay in registers.
 *
 * An op is fused into its user if that reads each of its elements once, or if it only fills. A tile
 * spans a dimension that one input of a reduction does not depend on, so that each element of that
 * input is loaded once for the tile. Each sum keeps its order, so floats round as they did.
 *
 * Leaves: scf.for, tensor.extract and tensor.insert, which one-shot-bufferize does in place.
 */
#include "lowering/kernel/building.h"
#include "lowering/kernel/kernel_passes.h"

enum {
    /* Six sums, two pointers and three loaded values are what GCC can keep in the registers of a
     * Cortex-M. With more, or with unrolling, it spills. */
    MOST_LANES = 6,
    LONGEST_ROW = 5, /* of a tile that spans one dimension */
    MOST_OPERANDS = 32,
    LARGEST_TREE = 256, /* in ops; it also bounds the recursion here */
    LARGEST_TILED_TREE = 96
};

/* An input as one row. Its index is a sum of the counters, so the lanes differ by constants, and
 * the C compiler steps one pointer for them all. */
typedef struct {
    int64_t start, steps[IR_MOST_LOOPS];
    IrRef tensor; /* the row, once it is made */
} Row;

typedef struct {
    bool reduces;
    uint32_t fused;                     /* a bit for each operand */
    uint32_t size;                      /* with what is fused into it */
    uint32_t picks[IR_MOST_DIMENSIONS]; /* by dimension of its result: the loop */
    int64_t extents[IR_MOST_LOOPS];
    Row **rows; /* by input, for one that a reduction reads so */
} Node;

/* The elements of a tile, each with its indices or counters. */
typedef struct {
    uint32_t count;
    IrRef at[MOST_LANES][IR_MOST_LOOPS];
} Lanes;

typedef struct {
    IrFunc *fn;
    const IrFunc *old;
    IrRewrite rewrite;
    IrRegions regions;
    const uint32_t *uses;
    Node **nodes;    /* by linalg.generic */
    bool *is_wanted; /* by op: something reads its value that it is not fused into */
    bool is_tiling;
} Fuser;

/* The fusible op that gives a value, or 0. */
static IrRef producer_of(const Fuser *self, IrRef value)
{
    if (ir_is_constant(value) || ir_op(self->old, value - 1)->code != IR_REGIONS_END)
        return 0;
    IrRef owner = self->regions.parent[value - 1];
    return self->nodes[owner] ? owner : 0;
}

static IrRef first_of_body(const Fuser *self, IrRef generic)
{
    return generic + 2 + ir_op(self->old, generic + 1)->a;
}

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

static bool is_read(const Fuser *self, IrRef generic, uint32_t operand)
{
    bool is_out = operand == ir_detail(self->old, ir_op(self->old, generic))->number;
    return self->uses[generic + 2 + operand] || (is_out && self->nodes[generic]->reduces);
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
            (reads_once && is_beside && (self->uses[value] == 1 || only_moves(self, producer)) &&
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

static uint32_t reduced_loops(const IrDetail *detail)
{
    return ~ir_map_dimensions(&detail->maps[detail->number]) & ((1u << detail->lists[0].count) - 1);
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

static void plan(Fuser *self)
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
        IR_EACH_USE(value, self->old, op)
        {
            if (!ir_is_constant(value) &&
                !(self->nodes[ref] && self->nodes[ref]->fused >> index & 1))
                self->is_wanted[value] = true;
            index++;
        }
    }
}

static void evaluate(const Fuser *self, IrRef generic, const Lanes *elements, IrRef *values);

static bool share_counters(const Lanes *counters, uint32_t lane, uint32_t other, uint32_t loops)
{
    for (uint32_t loop = 0; loops >> loop; loop++)
        if (loops >> loop & 1 && counters->at[lane][loop] != counters->at[other][loop])
            return false;
    return true;
}

/* A lane's counter is the first lane's, or that plus a constant. */
static uint64_t distance(const IrFunc *fn, IrRef from, IrRef to)
{
    if (ir_is_constant(to))
        return ir_number_of(fn, to) - ir_number_of(fn, from);
    return from == to ? 0 : ir_number_of(fn, ir_op(fn, to)->b);
}

static void fetch_from_row(const Fuser *self, const Row *row, const IrDetail *detail,
                           const Lanes *counters, IrRef *values)
{
    IrFunc *fn = self->fn;
    uint64_t distances[MOST_LANES] = {0};
    IrRef first = ir_index(fn, row->start);
    for (uint32_t loop = 0; loop < detail->lists[0].count; loop++) {
        first = add_scaled(fn, first, counters->at[0][loop], ir_index(fn, row->steps[loop]));
        for (uint32_t lane = 0; lane < counters->count; lane++)
            distances[lane] += distance(fn, counters->at[0][loop], counters->at[lane][loop]) *
                               (uint64_t)row->steps[loop];
    }
    for (uint32_t lane = 0; lane < counters->count; lane++) {
        uint32_t twin = 0;
        while (distances[twin] != distances[lane])
            twin++;
        IrRef index = twin < lane ? 0 : ir_binary_number(fn, IR_ADDI, first, distances[lane]);
        values[lane] =
            index ? ir_append_access(fn, IR_T_EXTRACT, 0, row->tensor, &index, detail->place)
                  : values[twin];
    }
}

/* The operand's element for each lane. Lanes that read the same one share it. */
static void fetch(const Fuser *self, IrRef generic, uint32_t index, const Lanes *counters,
                  IrRef *values)
{
    const IrOp *op = ir_op(self->old, generic);
    const IrDetail *detail = ir_detail(self->old, op);
    IrRef operand = ir_operands(self->old, op).at[index];
    if (self->nodes[generic]->rows[index]) {
        fetch_from_row(self, self->nodes[generic]->rows[index], detail, counters, values);
        return;
    }
    uint32_t loops = ir_map_dimensions(&detail->maps[index]);
    Lanes elements = {0};
    uint32_t element_of[MOST_LANES];
    IrRef fetched[MOST_LANES];
    for (uint32_t lane = 0; lane < counters->count; lane++) {
        uint32_t twin = 0;
        while (!share_counters(counters, lane, twin, loops))
            twin++;
        element_of[lane] = twin < lane ? element_of[twin] : elements.count++;
        if (twin == lane)
            ir_apply_map(self->fn, &detail->maps[index], counters->at[lane],
                         elements.at[element_of[lane]], detail->place);
    }
    if (self->nodes[generic]->fused >> index & 1) {
        evaluate(self, producer_of(self, operand), &elements, fetched);
    } else {
        IrRef source = ir_mapped(&self->rewrite, operand);
        for (uint32_t i = 0; i < elements.count; i++)
            fetched[i] = ir_is_shaped(ir_type_of(self->fn, source))
                             ? ir_append_access(self->fn, IR_T_EXTRACT, 0, source, elements.at[i],
                                                detail->place)
                             : source;
    }
    for (uint32_t lane = 0; lane < counters->count; lane++)
        values[lane] = fetched[element_of[lane]];
}

/* One trip for each lane. `values` has the outs before it, and after. */
static void run_body(const Fuser *self, IrRef generic, const Lanes *counters, IrRef *values)
{
    uint32_t inputs = (uint32_t)ir_detail(self->old, ir_op(self->old, generic))->number;
    IrRef(*fetched)[MOST_LANES] = arena_alloc(&self->fn->scratch, inputs, sizeof *fetched);
    IrRef yield = self->regions.end[generic] - 1;
    for (uint32_t i = 0; i < inputs; i++)
        if (is_read(self, generic, i))
            fetch(self, generic, i, counters, fetched[i]);
    for (uint32_t lane = 0; lane < counters->count; lane++) {
        for (uint32_t i = 0; i <= inputs; i++)
            self->rewrite.map[generic + 2 + i] = i < inputs ? fetched[i][lane] : values[lane];
        for (IrRef ref = first_of_body(self, generic); ref < yield; ref++) {
            const IrOp *op = ir_op(self->old, ref);
            if (op->code == IR_LOOP_INDEX)
                self->rewrite.map[ref] = counters->at[lane][ir_detail(self->old, op)->number];
            else
                ir_copy(&self->rewrite, ref);
        }
        values[lane] = mapped_operands(&self->rewrite, yield)[0];
    }
}

/* Runs the body in the loops of `left`, a bit for each. */
static void reduce(const Fuser *self, IrRef generic, uint32_t left, Lanes *counters, IrRef *values)
{
    IrFunc *fn = self->fn;
    if (!left) {
        run_body(self, generic, counters, values);
        return;
    }
    int loop = __builtin_ctz(left);
    int64_t extent = self->nodes[generic]->extents[loop];
    IrRef counter = ir_index(fn, 0);
    if (extent != 1)
        counter = ir_open_for(fn, (IrBounds){counter, ir_index(fn, extent), ir_index(fn, 1)},
                              values, counters->count);
    for (uint32_t lane = 0; lane < counters->count; lane++) {
        counters->at[lane][loop] = counter;
        values[lane] = extent != 1 ? counter + 1 + lane : values[lane];
    }
    reduce(self, generic, left & (left - 1), counters, values);
    IrRef first = extent != 1 ? ir_close_for(fn, values, counters->count) : 0;
    for (uint32_t lane = 0; first && lane < counters->count; lane++)
        values[lane] = first + lane;
}

static void evaluate(const Fuser *self, IrRef generic, const Lanes *elements, IrRef *values)
{
    const IrDetail *detail = ir_detail(self->old, ir_op(self->old, generic));
    uint32_t out = (uint32_t)detail->number;
    Lanes counters = {.count = elements->count};
    for (uint32_t lane = 0; lane < elements->count; lane++) {
        values[lane] = 0;
        for (uint32_t i = 0; i < detail->maps[out].result_count; i++)
            counters.at[lane][self->nodes[generic]->picks[i]] = elements->at[lane][i];
    }
    if (is_read(self, generic, out))
        fetch(self, generic, out, &counters, values);
    reduce(self, generic, reduced_loops(detail), &counters, values);
}

typedef struct {
    IrRef root;
    const IrShape *shape;
    int64_t sizes[IR_MOST_DIMENSIONS];
    uint32_t spanned[2], span_count; /* dimensions of the root's result */
} Tile;

/* `dimensions` gives, for each dimension of the op's result, the root's that it follows. */
static void find_spans(const Fuser *self, IrRef generic, const uint32_t *dimensions, Tile *tile)
{
    const IrOp *op = ir_op(self->old, generic);
    const IrDetail *detail = ir_detail(self->old, op);
    const Node *node = self->nodes[generic];
    uint32_t rank = detail->maps[detail->number].result_count;
    uint32_t of_loop[IR_MOST_LOOPS] = {0};
    uint32_t parallel = ir_map_dimensions(&detail->maps[detail->number]);
    for (uint32_t i = 0; i < rank; i++)
        of_loop[node->picks[i]] = dimensions[i];
    IR_EACH_OPERAND (index, self->old, op) {
        const IrMap *map = &detail->maps[index];
        uint32_t loops = ir_map_dimensions(map);
        uint32_t picks[IR_MOST_DIMENSIONS];
        if (loops & ~parallel && is_read(self, generic, index)) {
            uint32_t i = rank;
            while (i && (loops >> node->picks[i - 1] & 1 || node->extents[node->picks[i - 1]] < 2))
                i--;
            if (i && tile->span_count < 2 &&
                (!tile->span_count || tile->spanned[0] != dimensions[i - 1]))
                tile->spanned[tile->span_count++] = dimensions[i - 1];
        } else if (node->fused >> index & 1 && !tile->span_count && ir_map_picks(map, picks)) {
            for (uint32_t i = 0; i < map->result_count; i++)
                picks[i] = of_loop[picks[i]];
            find_spans(self, producer_of(self, *ir_operand(self->old, op, index)), picks, tile);
        }
    }
}

static Tile choose_tile(const Fuser *self, IrRef root)
{
    Tile tile = {root, .shape = ir_shape_of(self->old, self->regions.end[root] + 1)};
    uint32_t dimensions[IR_MOST_DIMENSIONS];
    for (uint32_t i = 0; i < IR_MOST_DIMENSIONS; i++) {
        dimensions[i] = i;
        tile.sizes[i] = 1;
    }
    if (self->is_tiling && self->nodes[root]->size <= LARGEST_TILED_TREE)
        find_spans(self, root, dimensions, &tile);
    for (uint32_t i = 0; i < tile.span_count; i++) {
        /* As even as may be, so that no last tile is narrow. */
        int64_t most = i ? 2 : tile.span_count == 1 ? LONGEST_ROW : MOST_LANES / 2;
        int64_t extent = tile.shape->sizes[tile.spanned[i]];
        int64_t tiles = (extent + most - 1) / most;
        tile.sizes[tile.spanned[i]] = (extent + tiles - 1) / tiles;
    }
    return tile;
}

static IrRef write_tile(const Fuser *self, const Tile *tile, const Lanes *lanes, IrRef tensor)
{
    const IrOp *op = ir_op(self->old, tile->root);
    const IrDetail *detail = ir_detail(self->old, op);
    IrRef out = ir_operands(self->old, op).at[detail->number];
    IrRef values[MOST_LANES];
    /* What the tensor still holds of the out is read from it, so that one buffer serves. */
    bool is_in_place = self->uses[out] == 1;
    IrRef whole = self->rewrite.map[out];
    self->rewrite.map[out] = is_in_place ? tensor : whole;
    evaluate(self, tile->root, lanes, values);
    self->rewrite.map[out] = whole;
    for (uint32_t lane = 0; lane < lanes->count; lane++)
        tensor = ir_append_access(self->fn, IR_T_INSERT, values[lane], tensor, lanes->at[lane],
                                  detail->place);
    return tensor;
}

/* Covers the dimensions from `dimension` on: with whole tiles, then with one for what is left. */
static IrRef write_tiles(const Fuser *self, const Tile *tile, uint32_t dimension,
                         const Lanes *outer, IrRef tensor)
{
    IrFunc *fn = self->fn;
    if (dimension == tile->shape->rank)
        return write_tile(self, tile, outer, tensor);
    int64_t extent = tile->shape->sizes[dimension];
    for (int64_t from = 0, size = tile->sizes[dimension]; from < extent; size = extent - from) {
        int64_t to = extent - (extent - from) % size;
        if (to == from)
            continue;
        bool loops = to - from > size;
        IrRef counter = ir_index(fn, from);
        if (loops)
            counter = ir_open_for(fn, (IrBounds){counter, ir_index(fn, to), ir_index(fn, size)},
                                  &tensor, 1);
        Lanes lanes = {.count = outer->count * (uint32_t)size};
        for (uint32_t i = 0; i < size; i++) {
            IrRef moved = ir_binary_number(fn, IR_ADDI, counter, i);
            for (uint32_t lane = 0; lane < outer->count; lane++) {
                memcpy(lanes.at[lane * size + i], outer->at[lane], sizeof outer->at[lane]);
                lanes.at[lane * size + i][dimension] = moved;
            }
        }
        tensor = write_tiles(self, tile, dimension + 1, &lanes, loops ? counter + 1 : tensor);
        tensor = loops ? ir_close_for(fn, &tensor, 1) : tensor;
        from = to;
    }
    return tensor;
}

static IrRef write_tree(const Fuser *self, IrRef root)
{
    const IrOp *op = ir_op(self->old, root);
    const IrDetail *detail = ir_detail(self->old, op);
    IrRef out = ir_operands(self->old, op).at[detail->number];
    Tile tile = choose_tile(self, root);
    IrRef tensor = self->uses[out] == 1 && !(self->nodes[root]->fused >> detail->number & 1)
                       ? self->rewrite.map[out]
                       : ir_append_detailed(self->fn, IR_T_EMPTY, ir_type_of(self->old, out), NULL,
                                            0, (IrDetail){detail->place, .name = detail->name});
    return write_tiles(self, &tile, 0, &(Lanes){.count = 1}, tensor);
}

static void make_rows(const Fuser *self, IrRef generic)
{
    const IrOp *op = ir_op(self->old, generic);
    IR_EACH_OPERAND (i, self->old, op) {
        Row *row = self->nodes[generic]->rows[i];
        IrRef input = ir_mapped(&self->rewrite, *ir_operand(self->old, op, i));
        if (row)
            row->tensor =
                ir_shape_of(self->fn, input)->rank > 1
                    ? ir_append_flattened(self->fn, input, ir_detail(self->old, op)->place)
                    : input;
    }
}

void tile_and_fuse(IrFunc *fn)
{
    Fuser self = {fn,
                  fn,
                  .regions = ir_find_regions(fn),
                  count_uses(fn),
                  ir_per_op(fn, Node *),
                  ir_per_op(fn, bool),
                  fn->module->settings.goal != IR_GOAL_SIZE};
    plan(&self);
    self.rewrite = ir_rewrite(fn, fn->stage);
    self.old = self.rewrite.from;
    IR_EACH_OP (ref, self.old) {
        const Node *node = self.nodes[ref];
        IrRef result = self.regions.end[ref] + 1;
        if (!node || (self.is_wanted[result] && !node->fused && !node->reduces)) {
            ir_copy(&self.rewrite, ref);
            continue;
        }
        make_rows(&self, ref);
        if (self.is_wanted[result])
            self.rewrite.map[result] = write_tree(&self, ref);
        ref = result;
    }
    finish_rewrite(fn);
}
