/* A load or a store of linear memory, which the raised stage spells as three ops. */
#ifndef IR_ACCESS_H
#define IR_ACCESS_H

#include "ir/func.h"

typedef struct {
    IrOp *address; /* NULL for any other op */
    uint32_t *alignment;
    uint32_t width;
} IrAccess;

static inline IrAccess ir_access(const IrFunc *fn, IrOp *op)
{
    if (op->code != IR_LOAD && op->code != IR_STORE)
        return (IrAccess){0};
    const IrOp *view = ir_op(fn, op->code == IR_LOAD ? op->a : op->b);
    if (view->code != IR_VIEW)
        return (IrAccess){0};
    return (IrAccess){ir_op(fn, view->b), op->code == IR_LOAD ? &op->b : &op->c,
                      ir_bits(view->type) / 8};
}

/* No processor wants more than this of an access. */
static inline uint32_t ir_useful_alignment(uint32_t width)
{
    return MIN(width, 4);
}

/* The load or store that comes straight after the check `ref` and touches its last bytes, or 0. */
IrRef ir_access_after(const IrFunc *fn, IrRef ref);

#endif
