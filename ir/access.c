#include "ir/access.h"

#include "ir/fold.h"

IrRef ir_build_check(IrFunc *fn, IrRef memory, IrRef pointer, uint32_t reach)
{
    if (fn->module->settings.unchecked)
        return ir_append(fn, IR_PROVEN, IR_I1, 0, 0, 0);
    return ir_fold(fn, (IrOp){IR_CHECK, IR_I1, .slot = {memory, pointer, reach}});
}

IrRef ir_fusable_access(const IrFunc *fn, IrRef check)
{
    IrRef next = check + 1;
    while (ir_op(fn, next)->code == IR_NOP || ir_op(fn, next)->code == IR_PROVEN)
        next++;
    if (ir_storage_of(fn, ir_op(fn, next)) != IR_IN_MEMORY)
        return 0;
    IrAccess access = ir_access(fn, ir_op(fn, next));
    const IrOp *op = ir_op(fn, check);
    bool matches = access.pointer == op->check.pointer &&
                   (uint64_t)access.offset + ir_width(access) == op->check.reach;
    return matches ? next : 0;
}
