/* Replaces an op without effects by an equal one that dominates it.
 *
 * Comparisons are left: each belongs with the branch that it feeds, and a shared one would have
 * to be kept in a variable. Cost: one walk, in place.
 */
#include "ir/analysis/cfg.h"
#include "ir/kernel/kernel.h"
#include "lowering/passes.h"

typedef struct {
    IrRef ref;
    uint32_t block;
} Entry;

static bool is_shareable(const IrOp *op)
{
    unsigned unique = FX_NEEDED | FX_READS | FX_PINNED | FX_MARKER;
    return op->type && op->type != IR_I1 && !(ir_effects(op) & unique) &&
           !ir_ops[op->code].has_list;
}

static IrOp normal_form(IrOp op)
{
    if (ir_effects(&op) & FX_COMMUTES && op.lhs > op.rhs)
        return (IrOp){op.code, op.type, .slot = {op.rhs, op.lhs}};
    return op;
}

static Entry *find(const IrFunc *fn, Entry *table, uint32_t mask, const IrOp *op)
{
    IrOp key = normal_form(*op);
    for (uint32_t at = ir_hash_op(&key);; at++) {
        Entry *entry = &table[at & mask];
        if (!entry->ref)
            return entry;
        IrOp other = normal_form(fn->code.ops.at[entry->ref]);
        if (ir_ops_equal(&key, &other))
            return entry;
    }
}

void cse(IrFunc *fn)
{
    const IrCfg *cfg = ir_dominators(fn);

    uint32_t slot_count = 1u << g_bit_storage(ir_op_count(fn));
    Entry *table = arena_array(&fn->scratch, Entry, slot_count);
    IrRef *replacements = ir_per_op(fn, IrRef);
    IrRegions regions = {0};

    /* In preorder, an entry that does not dominate this block dominates no later one, so it can be
     * overwritten. */
    for (uint32_t rank = 0; rank < cfg->block_count; rank++) {
        uint32_t block = cfg->preorder[rank];
        for (IrRef ref = ir_label(fn, block); ref < ir_label(fn, block + 1); ref++) {
            const IrOp *op = ir_op(fn, ref);
            IR_EACH_USE_AT (use, fn, op)
                if (!ir_is_constant(*use) && replacements[*use])
                    *use = replacements[*use];
            if (ir_effects(op) & FX_REGIONS && !regions.parent)
                regions = ir_find_regions(fn);
            if (!is_shareable(op))
                continue;
            Entry *entry = find(fn, table, slot_count - 1, op);
            if (entry->ref && ir_dominates(cfg, entry->block, block) &&
                (!regions.parent || ir_is_visible(&regions, entry->ref, ref))) {
                replacements[ref] = entry->ref;
                ir_erase(fn, ref);
            } else {
                *entry = (Entry){ref, block};
            }
        }
    }
}
