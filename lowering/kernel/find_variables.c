/* find-variables: a memref.alloca of rank 0 that is only loaded and stored becomes a variable like
 * a local of raised wasm, which is what mem2reg promotes. Both print alike. A function that has
 * regions is left alone, since mem2reg follows only branches. */
#include "ir/access.h"
#include "ir/kernel/kernel.h"
#include "lowering/passes.h"

void find_variables(IrFunc *fn)
{
    bool *escapes = ir_per_op(fn, bool);
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        if (op->code == IR_REGION)
            return;
        IR_EACH_USE (value, fn, op)
            if (!ir_is_constant(value))
                escapes[value] |= value != ir_memref_of(op);
    }
    IR_EACH_OP (ref, fn) {
        IrOp *op = ir_op(fn, ref);
        if (op->code == IR_M_ALLOCA && !escapes[ref] && !ir_shape_of(fn, ref)->rank)
            *op = (IrOp){IR_ALLOCA, ir_shape_of(fn, ref)->element | IR_MEMREF, .slot = {0}};
    }
}
