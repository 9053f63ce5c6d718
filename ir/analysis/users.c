#include "ir/analysis/users.h"

static void note_use(IrUsers *users, IrRef value, IrRef user)
{
    if (!ir_is_constant(value))
        users[value] = (IrUsers){users[value].count + 1, user};
}

const IrUsers *ir_users(IrFunc *fn)
{
    if (fn->analyses.of_values.users)
        return fn->analyses.of_values.users;
    IrUsers *users = ir_per_op(fn, IrUsers);
    IR_EACH_OP (ref, fn) {
        const IrOp *op = &fn->code.ops.at[ref];
        IR_EACH_OPERAND_AT (operand, fn, op)
            note_use(users, *operand, ref);
        IR_EACH_EDGE (edge, fn, op)
            for (uint32_t i = 0; i < ir_edge_args(fn, edge).count; i++)
                note_use(users, ir_edge_args(fn, edge).at[i], ref);
    }
    return fn->analyses.of_values.users = users;
}

const IrLink *const *ir_user_lists(IrFunc *fn)
{
    const IrLink **users = ir_per_op(fn, const IrLink *);
    IR_EACH_OP (ref, fn)
        IR_EACH_USE (value, fn, &fn->code.ops.at[ref])
            if (!ir_is_constant(value))
                ir_prepend(fn, &users[value], ref);
    return users;
}
