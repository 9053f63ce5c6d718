/* Keeps GCC's vectoriser from narrowing arithmetic wrongly.
 *
 * From a right shift or a running sum, it looks back through sums and products to the narrow values
 * that were extended, to do all of it in narrow lanes. That search has two faults:
 *
 *   - in (a + (b + 1)) >> 1, it takes the sign and width of b for those of a too;
 *   - before GCC 13, it takes an unsigned value that was cast to signed for unsigned.
 *
 * GCC rewrites expressions first, so no spelling avoids them. Instead the search is cut off at each
 * op that it needs. Only a right shift or a division moves a whole lane down, and each reads its
 * operand through a barrier. Only a sign extension widens a signed value, and each gives its result
 * through one. A barrier is no instruction, and a loop with one is still vectorised: see
 * runtime/core/integer.h. Cost: one walk. */
#include "backend/emitc/converter.h"

static bool moves_bits_down(IrCode code)
{
    return code == IR_SHRUI || code == IR_SHRSI || code == IR_DIVUI || code == IR_DIVSI;
}

void find_permuted_values(Converter *self)
{
    self->is_permuted = arena_array(&self->fn->scratch, bool, ir_op_count(self->old));
    IR_EACH_OP (ref, self->old) {
        const IrOp *op = ir_op(self->old, ref);
        if (op->code == IR_SHRUI && !ir_is_constant(op->lhs) &&
            (!ir_is_constant(op->rhs) || ir_number_of(self->old, op->rhs) % 8 == 0))
            self->is_permuted[op->lhs] = true;
    }
}

IrRef first_operand(const Converter *self, const IrOp *op)
{
    IrRef value = emitc_value(self, op->lhs);
    IrType type = ir_type_of(self->fn, value);
    if (ir_is_constant(op->lhs) || type == IR_I1)
        return value;
    /* GCC makes one instruction of a rotation or a byte swap only if all parts read one value. */
    bool may_be_part = op->code == IR_SHLI || op->code == IR_ANDI || op->code == IR_TRUNCI;
    if (!moves_bits_down(op->code) && !(may_be_part && self->is_permuted[op->lhs]))
        return value;
    return emitc_call(self, type == IR_U64 ? "barrier64" : "barrier32", type, FX_NONE, &value, 1);
}

IrRef sign_barrier(const Converter *self, IrType type, IrRef value)
{
    return emitc_call(self, type == IR_U64 ? "signbarrier64" : "signbarrier32", type, FX_NONE,
                      &value, 1);
}
