/* Throws an exception again from its tag, without a copy on the heap, where nothing can have thrown
 * since it was caught.
 *
 *     %e = hold                  dropped, unless it has other uses
 *     call @never_throws
 *     throw_ref %e               resume
 *
 * Only a loop branches back. So unless a loop begins between the two ops, every path from the first
 * to the second runs only ops that lie between them.
 *
 * Needs: the functions that never throw, not even to catch it themselves. Cost: two walks.
 */
#include "lowering/raise/raise.h"

#include "ir/analysis/users.h"

static bool may_replace_exception(const IrFunc *fn, const IrOp *op)
{
    if (op->code == IR_W_CALL)
        return !(ir_symbol(fn->module, op->call.callee)->flags & IR_NEVER_THROWS);
    return op->code == IR_W_CALL_INDIRECT || op->code == IR_W_LOOP || op->code == IR_SET_PAYLOAD ||
           ir_effects(op) & FX_THROWS;
}

void rethrow_in_place(IrFunc *fn)
{
    IrRef last_replacement = 0;
    IR_EACH_OP (ref, fn) {
        IrOp *op = ir_op(fn, ref);
        if (op->code == IR_THROW_REF && ir_op(fn, op->operand)->code == IR_HOLD &&
            op->operand > last_replacement)
            *op = (IrOp){.code = IR_RESUME};
        else if (may_replace_exception(fn, op))
            last_replacement = ref;
    }
    IR_EACH_OP (ref, fn)
        if (ir_op(fn, ref)->code == IR_HOLD && !ir_users(fn)[ref].count)
            ir_erase(fn, ref);
}
