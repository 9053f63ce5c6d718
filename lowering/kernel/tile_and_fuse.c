/* tile-and-fuse: works out a tree of linalg ops on tensors one tile of its result at a time, so
 * that the tensors between them never exist and a reduction's sums stay in registers.
 *
 * A tile spans a dimension that one input of a reduction does not depend on, so that each element
 * of that input is loaded once for the tile. Each sum keeps its order, so floats round as they did.
 *
 * Leaves: scf.for, tensor.extract and tensor.insert, which one-shot-bufferize does in place.
 */
#include "lowering/kernel/fuser.h"
#include "lowering/kernel/kernel_passes.h"

enum {
    LONGEST_ROW = 5,        /* of a tile that spans one dimension */
    LARGEST_TILED_TREE = 96 /* in ops */
};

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
    bool is_in_place = self->uses[out].count == 1;
    IrRef whole = self->rewrite.map[out];
    self->rewrite.map[out] = is_in_place ? tensor : whole;
    fuser_evaluate(self, tile->root, lanes, values);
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
    IrRef tensor = self->uses[out].count == 1 && !(self->nodes[root]->fused >> detail->number & 1)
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
                  ir_users(fn),
                  ir_per_op(fn, Node *),
                  ir_per_op(fn, bool),
                  fn->module->settings.goal != IR_GOAL_SIZE};
    fuser_plan(&self);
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
