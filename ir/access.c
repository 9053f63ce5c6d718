#include "ir/access.h"

#include "ir/fold.h"

static IrRef *indices_of(const IrFunc *fn, const IrOp *op)
{
    return ir_list(fn, op->code == IR_LOAD ? op->load.indices : op->store.indices).at;
}

IrAccess ir_access(const IrFunc *fn, const IrOp *op)
{
    const IrRef *indices = indices_of(fn, op);
    IrRef stored = op->code == IR_STORE ? op->store.value : 0;
    uint64_t memarg = ir_number_of(fn, indices[2]);
    return (IrAccess){stored ? ir_type_of(fn, stored) : op->type,
                      ir_memref_of(op),
                      indices[0],
                      indices[1],
                      stored,
                      .offset = (uint32_t)memarg,
                      .alignment = (uint16_t)(memarg >> 32),
                      .hint = (uint16_t)(memarg >> 48)};
}

void ir_set_access(IrFunc *fn, IrOp *op, IrAccess access)
{
    uint64_t memarg =
        access.offset | (uint64_t)access.alignment << 32 | (uint64_t)access.hint << 48;
    IrRef *indices = indices_of(fn, op);
    indices[0] = access.pointer;
    indices[1] = access.guard;
    if (!indices[2] || ir_number_of(fn, indices[2]) != memarg)
        indices[2] = ir_number(fn->module, IR_I64, memarg);
}

IrRef ir_build_access(IrFunc *fn, IrAccess access)
{
    uint32_t indices = ir_add_list(fn, (IrRef[IR_ACCESS_INDICES]){0}, IR_ACCESS_INDICES);
    IrRef ref = access.stored
                    ? ir_append(fn, IR_STORE, IR_NONE, access.stored, access.memory, indices)
                    : ir_append(fn, IR_LOAD, access.type, access.memory, indices, 0);
    ir_set_access(fn, ir_op(fn, ref), access);
    return ref;
}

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
