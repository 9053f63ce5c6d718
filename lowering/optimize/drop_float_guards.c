/* Drops the traps of a float-to-integer conversion that its own branch has ruled out.
 *
 * Compilers of languages where the conversion must not trap put it behind a test such as
 * |x| < 2^31. C compilers do not track the ranges of floats, so they would test again.
 *
 * Cost: one walk, in place.
 */
#include "ir/analysis/cfg.h"
#include "lowering/passes.h"

#include <math.h>

/* least <= value < below. If either bound is finite, the value is not a NaN. */
typedef struct {
    double least, below;
} Bounds;

static void assume(const IrFunc *fn, IrRef condition, IrRef value, Bounds *bounds, int depth)
{
    const IrOp *op = ir_op(fn, condition);
    if (depth && op->code == IR_ANDI) {
        assume(fn, op->lhs, value, bounds, depth - 1);
        assume(fn, op->rhs, value, bounds, depth - 1);
    }
    if (op->code != IR_CMPF || !ir_is_number(fn, op->rhs))
        return;
    double limit = ir_float_of(ir_op(fn, op->rhs));
    bool of_magnitude = ir_op(fn, op->lhs)->code == IR_ABSF && ir_op(fn, op->lhs)->operand == value;
    if (op->predicate == IR_C_LT && (of_magnitude || op->lhs == value) && limit < bounds->below)
        bounds->below = limit;
    if (op->predicate == IR_C_LT && of_magnitude && -limit > bounds->least)
        bounds->least = -limit;
    if (op->predicate == IR_C_GE && op->lhs == value && limit > bounds->least)
        bounds->least = limit;
}

static bool is_ruled_out(const IrFunc *fn, IrRef fault, IrRef known, int depth)
{
    const IrOp *op = ir_op(fn, fault);
    if (depth && op->code == IR_ORI)
        return is_ruled_out(fn, op->lhs, known, depth - 1) &&
               is_ruled_out(fn, op->rhs, known, depth - 1);
    if (op->code != IR_CMPF)
        return false;
    Bounds bounds = {-INFINITY, INFINITY};
    assume(fn, known, op->lhs, &bounds, 1);
    if (op->predicate == IR_C_NE)
        return op->lhs == op->rhs && (isfinite(bounds.least) || isfinite(bounds.below));
    if (!ir_is_number(fn, op->rhs))
        return false;
    double limit = ir_float_of(ir_op(fn, op->rhs));
    return (op->predicate == IR_C_LT && limit <= bounds.least) ||
           (op->predicate == IR_C_LE && limit < bounds.least) ||
           (op->predicate == IR_C_GE && limit >= bounds.below && isfinite(bounds.below));
}

void drop_float_guards(IrFunc *fn)
{
    /* No pass brings floats into a function that had none when it was last packed. */
    if (!(ir_symbol(fn->module, fn->symbol)->body.effects & (FX_HAS_F32 | FX_HAS_F64 | FX_VECTOR)))
        return;
    const IrCfg *cfg = ir_cfg(fn);
    for (uint32_t block = 1; block < cfg->block_count; block++) {
        uint32_t edge = ir_first_incoming(cfg, block);
        const IrOp *branch = ir_op(fn, ir_terminator(fn, cfg->source[edge]));
        if (ir_predecessor_count(cfg, block) != 1 || branch->code != IR_COND_BR ||
            edge != branch->branch.first_edge)
            continue;
        for (IrRef ref = ir_label(fn, block); ref < ir_terminator(fn, block); ref++)
            if (ir_op(fn, ref)->code == IR_TRAP_IF &&
                is_ruled_out(fn, ir_op(fn, ref)->trap_if.condition, branch->branch.selector, 1))
                ir_erase(fn, ref);
    }
}
