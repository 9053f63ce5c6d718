#include "ir/analysis/cfg.h"

static void find_loop_ends(IrFunc *fn, IrCfg *cfg)
{
    /* From the back, so that a range can swallow the ranges that begin inside it. */
    uint32_t *later = ir_per_block(fn, uint32_t);
    uint32_t count = 0;
    for (uint32_t header = cfg->block_count; header-- > 1;) {
        uint32_t *end = &cfg->loop_end[header];
        if (!*end)
            continue;
        while (count && later[count - 1] <= *end) {
            count--;
            *end = MAX(*end, cfg->loop_end[later[count]]);
        }
        later[count++] = header;
    }
}

const IrCfg *ir_cfg(IrFunc *fn)
{
    if (fn->analyses.of_blocks.cfg)
        return fn->analyses.of_blocks.cfg;
    uint32_t edge_count = fn->code.edges.count;
    IrCfg cfg = {.block_count = ir_block_count(fn),
                 .first_predecessor = arena_array(&fn->scratch, uint32_t, ir_block_count(fn) + 2),
                 .incoming = arena_array(&fn->scratch, uint32_t, edge_count),
                 .source = arena_array(&fn->scratch, uint32_t, edge_count),
                 .loop_end = ir_per_block(fn, uint32_t)};

    for (uint32_t block = 0; block < cfg.block_count; block++) {
        IR_EACH_EDGE (edge, fn, ir_op(fn, ir_terminator(fn, block))) {
            uint32_t target = ir_edge(fn, edge)->block;
            cfg.source[edge] = block;
            cfg.first_predecessor[target + 2]++;
            if (target <= block)
                cfg.loop_end[target] = block;
        }
    }
    for (uint32_t block = 0; block < cfg.block_count; block++)
        cfg.first_predecessor[block + 2] += cfg.first_predecessor[block + 1];
    /* Edges are appended with their branches, so they are in the order of their sources. */
    for (uint32_t edge = 0; edge < edge_count; edge++)
        cfg.incoming[cfg.first_predecessor[ir_edge(fn, edge)->block + 1]++] = edge;
    find_loop_ends(fn, &cfg);
    return fn->analyses.of_blocks.cfg = arena_dup(&fn->scratch, &cfg, 1);
}

/* An ancestor has a lower number, so the higher of the two climbs. `jump` is a skew-binary skip
 * pointer, which keeps a climb logarithmic however deep the tree is. */
static uint32_t common_dominator(const uint32_t *parent, const uint32_t *jump, uint32_t a,
                                 uint32_t b)
{
    while (a != b) {
        uint32_t low = MIN(a, b);
        uint32_t high = MAX(a, b);
        a = low;
        b = jump[high] >= low ? jump[high] : parent[high];
    }
    return a;
}

const IrCfg *ir_dominators(IrFunc *fn)
{
    if (ir_cfg(fn)->dominator)
        return ir_cfg(fn);
    IrCfg *cfg = fn->analyses.of_blocks.cfg;
    uint32_t *parent = cfg->dominator = ir_per_block(fn, uint32_t);
    uint32_t *depth = ir_per_block(fn, uint32_t);
    uint32_t *jump = ir_per_block(fn, uint32_t);

    /* Back edges go to dominators, so they change nothing. */
    for (uint32_t block = 1; block < cfg->block_count; block++) {
        uint32_t above = cfg->source[ir_first_incoming(cfg, block)];
        IR_EACH_PREDECESSOR (edge, cfg, block)
            if (cfg->source[edge] < block)
                above = common_dominator(parent, jump, above, cfg->source[edge]);
        parent[block] = above;
        depth[block] = depth[above] + 1;
        uint32_t up = jump[above];
        jump[block] = depth[above] - depth[up] == depth[up] - depth[jump[up]] ? jump[up] : above;
    }

    cfg->dominated = ir_per_block(fn, uint32_t);
    cfg->rank = ir_per_block(fn, uint32_t);
    for (uint32_t block = cfg->block_count; block-- > 1;)
        cfg->dominated[parent[block]] += ++cfg->dominated[block];
    cfg->dominated[0]++;

    uint32_t *next_rank = depth;
    next_rank[0] = 1;
    cfg->preorder = ir_per_block(fn, uint32_t);
    for (uint32_t block = 1; block < cfg->block_count; block++) {
        cfg->rank[block] = next_rank[parent[block]];
        next_rank[parent[block]] += cfg->dominated[block];
        next_rank[block] = cfg->rank[block] + 1;
        cfg->preorder[cfg->rank[block]] = block;
    }
    return cfg;
}

const uint32_t *ir_blocks_of_ops(IrFunc *fn)
{
    if (ir_cfg(fn)->block_of)
        return ir_cfg(fn)->block_of;
    uint32_t *blocks = fn->analyses.of_blocks.cfg->block_of = ir_per_op(fn, uint32_t);
    for (uint32_t block = 0; block < ir_block_count(fn); block++)
        for (IrRef ref = ir_label(fn, block); ref < ir_label(fn, block + 1); ref++)
            blocks[ref] = block;
    return blocks;
}
