/* Upstream's load has neither an offset nor a guard, so in text an access of the memory is:
 *
 *     %a = "laksa.address"(%pointer, %guard) {offset = 8, hint = 4}
 *     %v = memref.view %memory[%a][] : memref<?xi8> to memref<i32>
 *     %x = memref.load %v[] {alignment = 1}
 *
 * Without a guard, the access is taken to be safe where it stands. Its advice may follow.
 *
 * In a kernel, subscripts and casts that narrow-indices made are spelled with index casts. */
#include "ir/access.h"
#include "ir/rewrite.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"

static IrRef spell_out(IrFunc *fn, IrOp op)
{
    IrRef memref = ir_memref_of(&op);
    IrAccess access = {0};
    if (ir_storage_of(fn, &op) == IR_IN_MEMORY) {
        access = ir_access(fn, &op);
        const IrRef all[] = {access.pointer, access.guard, ir_i32(fn, access.window),
                             ir_i32(fn, access.heat), ir_i32(fn, access.trips)};
        uint32_t operands = ir_add_list(fn, all, access.window || access.heat ? 5 : 2);
        IrRef address =
            ir_append(fn, IR_TEXT_ADDRESS, IR_INDEX, operands, access.offset, access.hint);
        memref = ir_append(fn, IR_TEXT_VIEW, access.type | IR_MEMREF, memref, address, 0);
    }
    return op.code == IR_LOAD
               ? ir_append(fn, IR_TEXT_LOAD, op.type, memref, access.alignment, 0)
               : ir_append(fn, IR_TEXT_STORE, IR_NONE, op.store.value, memref, access.alignment);
}

static IrRef widen_subscripts(const IrRewrite *rewrite)
{
    const IrOp *op = rewrite->op;
    IrRef *operands = ir_mapped_operands(rewrite, rewrite->ref);
    uint32_t count = ir_operand_count(rewrite->from, op);
    for (uint32_t i = ir_ops[op->code].arity; i < count; i++)
        operands[i] = ir_resize(rewrite->to, operands[i], IR_INDEX, true);
    return ir_append_operands(rewrite->to, op->code, op->type, operands, count);
}

void spell_out_accesses(IrFunc *fn)
{
    if (!ir_op_belongs(IR_LOAD, fn->stage, fn->module->is_kernel))
        return;
    IrRewrite rewrite = ir_rewrite(fn, fn->stage);
    while (ir_rewrite_next(&rewrite))
        if (ir_storage_of(rewrite.from, rewrite.op) == IR_IN_ARRAY)
            rewrite.map[rewrite.ref] = widen_subscripts(&rewrite);
        else if (ir_memref_of(rewrite.op))
            rewrite.map[rewrite.ref] = spell_out(fn, ir_mapped_op(&rewrite, rewrite.ref));
        else
            ir_copy(&rewrite, rewrite.ref);
    IR_EACH_OP (ref, fn) {
        IrOp *op = ir_op(fn, ref);
        if (ir_effects(op) & FX_RESIZES &&
            (op->type == IR_INDEX || ir_type_of(fn, op->operand) == IR_INDEX))
            op->code = op->code == IR_EXTUI || op->code == IR_INDEX_CASTUI ? IR_INDEX_CASTUI
                                                                           : IR_INDEX_CAST;
    }
}

static uint8_t advice_in(const IrFunc *fn, IrList operands, uint32_t index)
{
    return index < operands.count ? (uint8_t)ir_low_word(fn, operands.at[index]) : 0;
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
        return stores ? ir_store(fn, stored, ir_mapped(rewrite, memref))
                      : ir_load(fn, ir_mapped(rewrite, memref));

    const IrOp *address = ir_op(rewrite->from, view->rhs);
    IrList operands = ir_list(rewrite->from, address->address.operands);
    uint32_t alignment = op->slot[ir_ops[op->code].arity];
    IrRef guard = operands.count > 1 ? ir_mapped(rewrite, operands.at[1])
                                     : ir_append(fn, IR_PROVEN, IR_I1, 0, 0, 0);
    return ir_build_access(
        fn, (IrAccess){ir_scalar(view->type), ir_mapped(rewrite, view->lhs),
                       ir_mapped(rewrite, operands.at[0]), guard, stored, address->address.offset,
                       ir_capped_alignment(alignment), ir_capped_alignment(address->address.hint),
                       advice_in(rewrite->from, operands, 2), advice_in(rewrite->from, operands, 3),
                       advice_in(rewrite->from, operands, 4)});
}

void join_accesses(IrFunc *fn)
{
    if (!ir_op_belongs(IR_TEXT_LOAD, fn->stage, fn->module->is_kernel))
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
