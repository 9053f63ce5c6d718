/* The control-flow graph of a function: predecessors, dominators, and the extent of each loop. */
#pragma once

#include "ir/func.h"

typedef struct IrCfg {
    uint32_t block_count;
    uint32_t *first_predecessor; /* by block, into `incoming` */
    uint32_t *incoming;          /* edges, grouped by target, in the order of their sources */
    uint32_t *source;            /* by edge: the block that it leaves */
    /* By block: for a loop's header, the last block of a range that holds the whole loop; else 0.
     * Such ranges nest. */
    uint32_t *loop_end;

    /* Only from ir_dominators, by block: */
    uint32_t *dominator;
    uint32_t *rank;      /* in a preorder walk of the dominator tree, children in block order */
    uint32_t *dominated; /* how many blocks it dominates, itself included */
    /* The blocks by rank. Each comes after all its predecessors, back edges aside. */
    uint32_t *preorder;

    uint32_t *block_of; /* only from ir_blocks_of_ops */
} IrCfg;

const IrCfg *ir_cfg(IrFunc *fn);
/* The same, with its dominator tree. */
const IrCfg *ir_dominators(IrFunc *fn);
/* By op. */
const uint32_t *ir_blocks_of_ops(IrFunc *fn);

#define IR_EACH_PREDECESSOR(edge, cfg, block)                            \
    for (uint32_t edge##_at = (cfg)->first_predecessor[block], edge = 0; \
         edge##_at < (cfg)->first_predecessor[(block) + 1] &&            \
         (edge = (cfg)->incoming[edge##_at], true);                      \
         edge##_at++)

static inline uint32_t ir_predecessor_count(const IrCfg *cfg, uint32_t block)
{
    return cfg->first_predecessor[block + 1] - cfg->first_predecessor[block];
}

static inline uint32_t ir_first_incoming(const IrCfg *cfg, uint32_t block)
{
    return cfg->incoming[cfg->first_predecessor[block]];
}

/* Whether just one edge reaches the block, back edges aside. */
static inline bool ir_has_one_entry(const IrCfg *cfg, uint32_t block)
{
    uint32_t count = ir_predecessor_count(cfg, block);
    return count == 1 ||
           (count && cfg->source[cfg->incoming[cfg->first_predecessor[block] + 1]] >= block);
}

static inline bool ir_heads_innermost_loop(const IrCfg *cfg, uint32_t header)
{
    for (uint32_t block = header + 1; block <= cfg->loop_end[header]; block++)
        if (cfg->loop_end[block])
            return false;
    return cfg->loop_end[header];
}

static inline bool ir_dominates(const IrCfg *cfg, uint32_t above, uint32_t below)
{
    return cfg->rank[below] - cfg->rank[above] < cfg->dominated[above];
}
