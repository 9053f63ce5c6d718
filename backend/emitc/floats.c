/* Keeps floats exact by one rule: the C compiler sees each op that rounds alone. It knows nothing
 * of the operands, not even that two are equal, and nothing of the result. So it has no second op
 * to fuse with, no identity to fold, no constant to evaluate, and no sign or range to deduce. All
 * that it can do is run the op, which IEEE 754 defines as WebAssembly does.
 *
 * An op rounds if it may round a number or quiet a NaN: arithmetic, min and max, the roundings to
 * an integral value, conversions to a float, and a kernel's calls of libm. Each is isolated in one
 * of two ways, and the runtime's helpers are made of such ops:
 *
 *   - It is an `asm` with the processor's instruction. Its operands stay in their registers, so
 *     this costs nothing.
 *   - Its operands and its result each pass through an empty `asm`, or a volatile variable. That
 *     costs at most a copy, which a call of a soft-float routine needs anyway.
 *
 * A comparison's operands are hidden in the second way, unless they are constants. Otherwise it
 * could be joined with a select of the same values: Clang makes AArch64's fminnm of x < 0 ? x : 0.
 *
 * The other ops only move and mask bits, or truncate a float that the integer can hold. They have
 * one right result in C too, and stay in the compiler's sight. A flag that lets it think otherwise
 * is refused by runtime/core/float_flags.h.
 *
 * Most ops are calls of runtime/core/float_math.h or runtime/simd/float_ops.h, which isolate them.
 * This file isolates those that are C's own: comparisons, casts and calls of libm. */
#include "backend/emitc/converter.h"

static IrRef hide(const Converter *self, IrRef value)
{
    static const char *const names[IR_SCALAR_COUNT] = {
        [IR_F32] = "opaque32",  [IR_F64] = "opaque64",  [IR_I32] = "opaques32",
        [IR_I64] = "opaques64", [IR_U32] = "opaqueu32", [IR_U64] = "opaqueu64"};
    IrType type = ir_type_of(self->fn, value);
    return emitc_call(self, names[type], type, FX_NONE, &value, 1);
}

static IrRef compared(const Converter *self, IrRef old)
{
    return ir_is_constant(old) ? old : hide(self, emitc_value(self, old));
}

IrRef convert_float_comparison(const Converter *self, const IrOp *op)
{
    IrRef left = compared(self, op->lhs);
    IrRef right = op->rhs == op->lhs ? left : compared(self, op->rhs);
    return ir_append(self->fn, IR_C_CMP, IR_I1, left, right, op->predicate);
}

IrRef convert_integer_to_float(const Converter *self, IrType type, IrRef integer)
{
    if (ir_bits(ir_type_of(self->fn, integer)) < 32)
        integer = emitc_cast(self, IR_I32, integer);
    return hide(self, emitc_cast(self, type, hide(self, integer)));
}

IrRef hide_if_libm(const Converter *self, const IrOp *op, IrRef value)
{
    return strchr(ir_ops[op->code].c_spelling, '%') ? hide(self, value) : value;
}
