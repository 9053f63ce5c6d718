/* Upstream's load has neither an offset nor a guard, so in text an access of the memory is:
 *
 *     %a = "laksa.address"(%pointer, %guard) {offset = 8, hint = 4}
 *     %v = memref.view %memory[%a][] : memref<?xi8> to memref<i32>
 *     %x = memref.load %v[] {alignment = 1}
 *
 * Without a guard, the access is taken to be safe where it stands. */
#include "ir/text/access.h"

#include "ir/access.h"
#include "ir/rewrite.h"

static bool has_either(const IrFunc *fn, IrCode first, IrCode second)
{
    IR_EACH_OP (ref, fn)
        if (ir_op(fn, ref)->code == first || ir_op(fn, ref)->code == second)
            return true;
    return false;
}

static IrRef spell_out(IrFunc *fn, IrOp op)
{
    IrRef memref = ir_memref_of(&op);
    IrAccess access = {0};
    if (ir_storage_of(fn, &op) == IR_IN_MEMORY) {
        access = ir_access(fn, &op);
        uint32_t operands = ir_add_list(fn, (IrRef[]){access.pointer, access.guard}, 2);
        IrRef address =
            ir_append(fn, IR_TEXT_ADDRESS, IR_INDEX, operands, access.offset, access.hint);
        memref = ir_append(fn, IR_TEXT_VIEW, access.type | IR_MEMREF, memref, address, 0);
    }
    return op.code == IR_LOAD
               ? ir_append(fn, IR_TEXT_LOAD, op.type, memref, access.alignment, 0)
               : ir_append(fn, IR_TEXT_STORE, IR_NONE, op.store.value, memref, access.alignment);
}

void spell_out_accesses(IrFunc *fn)
{
    if (!has_either(fn, IR_LOAD, IR_STORE))
        return;
    IrRewrite rewrite = ir_rewrite(fn, fn->stage);
    while (ir_rewrite_next(&rewrite))
        if (ir_memref_of(rewrite.op))
            rewrite.map[rewrite.ref] = spell_out(fn, ir_mapped_op(&rewrite, rewrite.ref));
        else
            ir_copy(&rewrite, rewrite.ref);
}

static IrRef join(const IrRewrite *rewrite)
{
    IrFunc *fn = rewrite->to;
    const IrOp *op = rewrite->op;
    bool stores = op->code == IR_TEXT_STORE;
    IrRef stored = stores ? ir_mapped(rewrite, op->store.value) : 0;
    IrRef memref = stores ? op->store.memref : op->load.memref;
    const IrOp *view = ir_op(rewrite->from, memref);
    if (view->code != IR_TEXT_VIEW)
        return stores ? ir_append(fn, IR_STORE, IR_NONE, stored, ir_mapped(rewrite, memref), 0)
                      : ir_append(fn, IR_LOAD, op->type, ir_mapped(rewrite, memref), 0, 0);

    const IrOp *address = ir_op(rewrite->from, view->rhs);
    IrList operands = ir_list(rewrite->from, address->address.operands);
    uint32_t alignment = op->slot[ir_ops[op->code].arity];
    IrRef guard = operands.count > 1 ? ir_mapped(rewrite, operands.at[1])
                                     : ir_append(fn, IR_PROVEN, IR_I1, 0, 0, 0);
    return ir_build_access(fn,
                           (IrAccess){ir_scalar(view->type), ir_mapped(rewrite, view->lhs),
                                      ir_mapped(rewrite, operands.at[0]), guard, stored,
                                      address->address.offset, (uint16_t)MIN(alignment, UINT16_MAX),
                                      (uint16_t)MIN(address->address.hint, UINT16_MAX)});
}

void join_accesses(IrFunc *fn)
{
    if (!has_either(fn, IR_TEXT_LOAD, IR_TEXT_STORE) &&
        !has_either(fn, IR_TEXT_ADDRESS, IR_TEXT_VIEW))
        return;
    IrRewrite rewrite = ir_rewrite(fn, fn->stage);
    while (ir_rewrite_next(&rewrite)) {
        IrCode code = rewrite.op->code;
        if (code == IR_TEXT_LOAD || code == IR_TEXT_STORE)
            rewrite.map[rewrite.ref] = join(&rewrite);
        else if (code != IR_TEXT_ADDRESS && code != IR_TEXT_VIEW)
            ir_copy(&rewrite, rewrite.ref);
    }
}
