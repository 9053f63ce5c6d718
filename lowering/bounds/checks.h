/* What the passes that remove checks have in common. */
#pragma once

#include "ir/rewrite.h"
#include "ir/span.h"

/* Makes a check that cannot fail a plain guard, or in the test mode an assertion. */
static inline void remove_check(IrFunc *fn, IrRef check)
{
    if (fn->module->settings.assert_removed)
        ir_op(fn, check)->code = IR_ASSERT_CHECK;
    else
        *ir_op(fn, check) = (IrOp){IR_PROVEN, IR_I1, .slot = {0}};
}

/* Whether the op is likely to cost no instruction. */
static inline bool is_free(const IrOp *op)
{
    return ir_effects(op) & (FX_MARKER | FX_PINNED) || op->code == IR_TRUNCI ||
           op->code == IR_EXTUI || op->code == IR_ASSERT_CHECK;
}
