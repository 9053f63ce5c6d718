/* What the passes that replace single ops by others share: their view of the current op. */
#pragma once

#include "ir/analysis/ranges.h"
#include "ir/kernel/builder.h"
#include "lowering/passes.h"

/* For a rewrite whose `pass` is the result of ir_ranges_of_all_widths. */
static inline SignedRange range_of_old(const IrRewrite *rewrite, IrRef old)
{
    return ir_signed_range(rewrite->pass, rewrite->from, old);
}

/* The operands of a load or a store, be it of memref or of affine. */
typedef struct {
    IrRef stored; /* 0 for a load */
    IrRef memref;
    IrRef *indices;
} ElementAccess;

/* Those of the op that the rewrite is at, as new values. A subscript may be an index or, after
 * narrow-indices, an i32, and is made `subscript_type`. An affine op's map is applied. */
static inline ElementAccess mapped_access(const IrRewrite *rewrite, IrType subscript_type)
{
    IrRef *operands = ir_mapped_operands(rewrite, rewrite->ref);
    bool stores = ir_effects(rewrite->op) & FX_WRITES;
    ElementAccess access = {stores ? operands[0] : 0, operands[stores], operands + stores + 1};
    for (uint32_t i = 1u + stores; i < ir_operand_count(rewrite->from, rewrite->op); i++)
        operands[i] = ir_resize(rewrite->to, operands[i], subscript_type, true);
    if (ir_family(rewrite->op) == IR_AFFINE_OP)
        access.indices = ir_apply_map(rewrite->to, ir_properties(rewrite->to, rewrite->op)->maps,
                                      access.indices);
    return access;
}
