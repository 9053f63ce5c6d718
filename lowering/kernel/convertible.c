/* reconcile-unrealized-casts drops each cast that undoes others. check-convertible then refuses any
 * op that an earlier pass should have lowered, so that the later ones need not know it. */
#include "ir/kernel/kernel.h"
#include "lowering/passes.h"

void reconcile_casts(IrFunc *fn)
{
    IrRef *replacements = NULL;
    IR_EACH_OP (ref, fn) {
        IrRef value = ref;
        for (int i = 0; i < IR_MAX_CHAIN && ir_op(fn, value)->code == IR_UNREALIZED_CAST; i++) {
            replacements = replacements ? replacements : ir_per_op(fn, IrRef);
            value = *ir_operand(fn, ir_op(fn, value), 0);
            value = !ir_is_constant(value) && replacements[value] ? replacements[value] : value;
            if (ir_type_of(fn, value) == ir_type_of(fn, ref)) {
                replacements[ref] = value;
                break;
            }
        }
    }
    if (!replacements)
        return;
    ir_replace_uses(fn, replacements);
    ir_erase_unused(fn);
}

static bool is_convertible(const IrFunc *fn, const IrOp *op)
{
    /* clang-format off */
    switch (op->code) {
    case IR_FOR: case IR_WHILE: case IR_IF: case IR_ASSERT:
    case IR_M_ALLOCA: case IR_M_DEALLOC: case IR_M_VIEW:
    case IR_M_CAST: case IR_M_SPACE_CAST: case IR_M_REINTERPRET: case IR_M_METADATA:
        return true;
    case IR_M_COPY:
        return !ir_shape_of(fn, *ir_operand(fn, op, 0))->is_strided &&
               !ir_shape_of(fn, *ir_operand(fn, op, 1))->is_strided;
    case IR_UNREALIZED_CAST: {
        IrType from = ir_type_of(fn, *ir_operand(fn, op, 0));
        return ir_is_integer(from) && ir_is_integer(op->type) && ir_bits(from) == ir_bits(op->type);
    }
    case IR_SPEND_FUEL: case IR_LOAD_FUEL: case IR_CHARGE_FUEL: case IR_STORE_FUEL:
        return fn->module->settings.fuel;
    default:
        return !(ir_effects(op) & FX_KERNEL);
    }
    /* clang-format on */
}

void check_convertible(IrFunc *fn)
{
    IR_EACH_OP (ref, fn)
        if (!is_convertible(fn, ir_op(fn, ref)))
            ir_refuse(fn->module, ir_location(fn, ref),
                      "%s was not converted: C has nothing for it, and no earlier pass lowered it",
                      ir_op_name(fn, ir_op(fn, ref)));
}
