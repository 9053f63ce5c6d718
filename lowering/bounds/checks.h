/* What the passes that remove checks have in common. */
#ifndef LOWERING_BOUNDS_CHECKS_H
#define LOWERING_BOUNDS_CHECKS_H

#include "ir/rewrite.h"

/* A check that cannot fail goes, or in the test mode becomes an assertion. */
static inline void remove_check(IrFunc *fn, IrRef check)
{
    if (fn->module->settings.assert_removed)
        ir_op(fn, check)->code = IR_ASSERT_CHECK;
    else
        ir_erase(fn, check);
}

/* A load or a store of linear memory. */
typedef struct {
    IrOp *address; /* NULL for any other op */
    uint32_t *alignment;
    uint32_t width;
} Access;

static inline Access access_of(const IrFunc *fn, IrOp *op)
{
    if (op->code != IR_LOAD && op->code != IR_STORE)
        return (Access){0};
    const IrOp *view = ir_op(fn, op->code == IR_LOAD ? op->a : op->b);
    if (view->code != IR_VIEW)
        return (Access){0};
    return (Access){ir_op(fn, view->b), op->code == IR_LOAD ? &op->b : &op->c,
                    ir_bits(view->type) / 8};
}

/* No processor wants more than this of an access. */
static inline uint32_t useful_alignment(uint32_t width)
{
    return MIN(width, 4);
}

#endif
