#include "ir/access.h"

static IrRef skip_erased(const IrFunc *fn, IrRef ref)
{
    while (ir_op(fn, ref)->code == IR_NOP)
        ref++;
    return ref;
}

IrRef ir_access_after(const IrFunc *fn, IrRef ref)
{
    const IrOp *check = ir_op(fn, ref);
    IrRef address = skip_erased(fn, ref + 1);
    if (ir_op(fn, address)->code != IR_ADDRESS || ir_op(fn, address)->a != check->b)
        return 0;
    IrRef view = skip_erased(fn, address + 1);
    if (ir_op(fn, view)->code != IR_VIEW || ir_op(fn, view)->b != address ||
        (uint64_t)ir_op(fn, address)->b + ir_bits(ir_type_of(fn, view)) / 8 != check->c)
        return 0;
    IrRef access = skip_erased(fn, view + 1);
    const IrOp *op = ir_op(fn, access);
    return (op->code == IR_LOAD && op->a == view) || (op->code == IR_STORE && op->b == view)
               ? access
               : 0;
}
