/* tile-and-fuse: works out a tree of linalg ops on tensors one tile of its result at a time, so
 * that the tensors between them never exist and a reduction's sums stay in registers.
 *
 * A tile spans a dimension that one input of a reduction does not depend on, so that each element
 * of that input is loaded once for the tile. Each sum keeps its order, so floats round as they did.
 *
 * Leaves: scf.for, tensor.extract and tensor.insert, which one-shot-bufferize does in place.
 */
#include "lowering/kernel/fuser.h"
#include "lowering/passes.h"

enum {
    MAX_ROW_LANES = 5,       /* of a tile that spans one dimension */
    MAX_TILED_TREE_SIZE = 96 /* in ops */
};

typedef struct {
    const Node *root;
    const IrShape *shape; /* of the root's result */
    int64_t sizes[IR_MAX_RANK];
    uint32_t spanned[2], span_count; /* the dimensions in which a tile has several elements */
} Tile;

/* `dimensions` gives, for each dimension of the node's result, the root's that it follows. */
static void find_spans(const Fuser *self, const Node *node, const uint32_t *dimensions, Tile *tile)
{
    const IrMap *out = &node->properties->maps[node->out];
    uint32_t of_loop[IR_MAX_LOOPS] = {0};
    for (uint32_t i = 0; i < out->result_count; i++)
        of_loop[out->picks[i]] = dimensions[i];
    for (uint32_t operand = 0; operand <= node->out; operand++) {
        const IrMap *map = &node->properties->maps[operand];
        if (map->used_dimensions & node->reduction_loops && is_read(self, node, operand)) {
            uint32_t i = out->result_count;
            while (i && (map->used_dimensions >> out->picks[i - 1] & 1 ||
                         node->extents[out->picks[i - 1]] < 2))
                i--;
            if (i && tile->span_count < 2 &&
                (!tile->span_count || tile->spanned[0] != dimensions[i - 1]))
                tile->spanned[tile->span_count++] = dimensions[i - 1];
        } else if (node->fused[operand] && !tile->span_count && map->is_projection) {
            uint32_t followed[IR_MAX_RANK] = {0};
            for (uint32_t i = 0; i < map->result_count; i++)
                followed[i] = of_loop[map->picks[i]];
            find_spans(self, node->fused[operand], followed, tile);
        }
    }
}

static Tile choose_tile(const Fuser *self, const Node *root)
{
    Tile tile = {root, .shape = ir_shape_of(self->rewrite.from, root->operands[root->out])};
    uint32_t dimensions[IR_MAX_RANK];
    for (uint32_t i = 0; i < IR_MAX_RANK; i++) {
        dimensions[i] = i;
        tile.sizes[i] = 1;
    }
    if (self->fn->module->settings.goal != IR_GOAL_SIZE && root->size <= MAX_TILED_TREE_SIZE)
        find_spans(self, root, dimensions, &tile);
    for (uint32_t i = 0; i < tile.span_count; i++) {
        /* The tiles are as even as they can be, so that the last is not narrow. */
        int64_t limit = i ? 2 : tile.span_count == 1 ? MAX_ROW_LANES : MAX_LANES / 2;
        int64_t extent = tile.shape->sizes[tile.spanned[i]];
        int64_t tiles = (extent + limit - 1) / limit;
        tile.sizes[tile.spanned[i]] = (extent + tiles - 1) / tiles;
    }
    return tile;
}

static IrRef write_tile(const Fuser *self, const Node *root, const Lanes *lanes, IrRef tensor)
{
    IrRef out = root->operands[root->out];
    IrRef values[MAX_LANES];
    /* What the tensor still holds of the out is read from it, so that one buffer serves. */
    IrRef whole = self->rewrite.map[out];
    self->rewrite.map[out] = self->users[out].count == 1 ? tensor : whole;
    fuser_evaluate(self, root, lanes, values);
    self->rewrite.map[out] = whole;
    for (uint32_t lane = 0; lane < lanes->count; lane++)
        tensor = ir_access_element(self->fn, values[lane], tensor, lanes->at[lane]);
    return tensor;
}

/* Covers the dimensions from `dimension` on: with whole tiles, then with one for what is left. */
static IrRef write_tiles(const Fuser *self, const Tile *tile, uint32_t dimension,
                         const Lanes *outer, IrRef tensor)
{
    if (dimension == tile->shape->rank)
        return write_tile(self, tile->root, outer, tensor);
    int64_t extent = tile->shape->sizes[dimension];
    for (int64_t from = 0, size = tile->sizes[dimension]; from < extent; size = extent - from) {
        int64_t to = extent - (extent - from) % size;
        if (to == from)
            continue;
        IrRef counter = ir_open_loop(self->fn, from, to, size, &tensor, 1);
        Lanes lanes = {.count = outer->count * (uint32_t)size};
        for (uint32_t i = 0; i < size; i++) {
            IrRef moved = ir_binary_number(self->fn, IR_ADDI, counter, i);
            for (uint32_t lane = 0; lane < outer->count; lane++) {
                memcpy(lanes.at[lane * size + i], outer->at[lane], sizeof outer->at[lane]);
                lanes.at[lane * size + i][dimension] = moved;
            }
        }
        tensor = write_tiles(self, tile, dimension + 1, &lanes, tensor);
        ir_close_loop(self->fn, counter, &tensor, 1);
        from = to;
    }
    return tensor;
}

static IrRef write_tree(const Fuser *self, const Node *root)
{
    IrRef out = root->operands[root->out];
    Tile tile = choose_tile(self, root);
    IrRef tensor =
        self->users[out].count == 1 && !root->fused[root->out]
            ? self->rewrite.map[out]
            : ir_allocate(self->fn, ir_type_of(self->rewrite.from, out), root->properties->name);
    return write_tiles(self, &tile, 0, &(Lanes){.count = 1}, tensor);
}

void tile_and_fuse(IrFunc *fn)
{
    Fuser self = {fn, .regions = ir_find_regions(fn), ir_users(fn), ir_per_op(fn, Node *),
                  ir_per_op(fn, bool)};
    fuser_plan(&self);
    IrRewrite *rewrite = &self.rewrite;
    for (*rewrite = ir_rewrite(fn, fn->stage); ir_rewrite_next(rewrite);) {
        const Node *node = rewrite->op->code == IR_GENERIC ? self.nodes[rewrite->ref] : NULL;
        IrRef result = ir_owner_result(&self.regions, rewrite->ref, 0);
        if (!node || (self.is_materialized[result] && !node->has_fused && !node->reduction_loops)) {
            ir_copy(rewrite, rewrite->ref);
            continue;
        }
        for (uint32_t i = 0; i < node->out; i++) {
            IrRef input = ir_mapped(rewrite, node->operands[i]);
            if (node->flat[i])
                node->flat[i]->tensor =
                    ir_shape_of(fn, input)->rank > 1 ? ir_flatten(fn, input) : input;
        }
        if (self.is_materialized[result])
            rewrite->map[result] = write_tree(&self, node);
        rewrite->next = result + 1;
    }
    ir_erase_unused(fn);
}
