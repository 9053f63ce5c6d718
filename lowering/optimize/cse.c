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
    unsigned harmless = FX_COMMUTES | FX_GUARDED | FX_FLOAT | FX_VECTOR;
    return op->type && op->type != IR_I1 && !(ir_effects(op) & ~harmless) &&
           !ir_ops[op->code].has_list;
}

static IrOp normal_form(IrOp op)
{
    if (ir_effects(&op) & FX_COMMUTES && op.a > op.b)
        return (IrOp){op.code, op.type, .a = op.b, .b = op.a};
    return op;
}

static Entry *find(const IrFunc *fn, Entry *table, uint32_t mask, const IrOp *op)
{
    IrOp key = normal_form(*op);
    uint32_t hash = ((key.code * 31u + key.a) * 0x9e3779b9u + key.b) * 0x85ebca6bu + key.c;
    for (uint32_t at = hash ^ hash >> 15;; at++) {
        Entry *entry = &table[at & mask];
        if (!entry->ref)
            return entry;
        IrOp other = normal_form(fn->code.ops.at[entry->ref]);
        if (key.a == other.a && key.b == other.b && key.c == other.c && key.code == other.code &&
            key.type == other.type)
            return entry;
    }
}

static void forward(const IrRef *replacements, IrRef *value)
{
    if (!ir_is_constant(*value) && replacements[*value])
        *value = replacements[*value];
}

void cse(IrFunc *fn)
{
    IrCfg cfg = ir_cfg(fn);
    ir_find_dominators(fn, &cfg);
    const uint32_t *order = ir_dominator_order(fn, &cfg);
    uint32_t slot_count = 1u << g_bit_storage(ir_op_count(fn));
    Entry *table = arena_array(&fn->scratch, Entry, slot_count);
    IrRef *replacements = ir_per_op(fn, IrRef);
    IrRegions regions = fn->module->is_kernel ? ir_find_regions(fn) : (IrRegions){0};

    /* In this order an entry that does not dominate one block dominates no later one. */
    for (uint32_t rank = 0; rank < cfg.block_count; rank++) {
        uint32_t block = order[rank];
        for (IrRef ref = ir_label(fn, block); ref < ir_label(fn, block + 1); ref++) {
            const IrOp *op = ir_op(fn, ref);
            IR_EACH_OPERAND_AT (operand, fn, op)
                forward(replacements, operand);
            if (!is_shareable(op))
                continue;
            Entry *entry = find(fn, table, slot_count - 1, op);
            if (entry->ref && ir_dominates(&cfg, entry->block, block) &&
                (!regions.parent || ir_is_visible(&regions, entry->ref, ref))) {
                replacements[ref] = entry->ref;
                ir_erase(fn, ref);
            } else {
                *entry = (Entry){ref, block};
            }
        }
        IR_EACH_EDGE (edge, fn, ir_op(fn, ir_terminator(fn, block)))
            for (uint32_t i = 0; i < ir_edge_args(fn, edge).count; i++)
                forward(replacements, &ir_edge_args(fn, edge).at[i]);
    }
}
