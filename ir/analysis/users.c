#include "ir/analysis/users.h"

const IrUsers *ir_users(IrFunc *fn)
{
    if (fn->analyses.of_values.users)
        return fn->analyses.of_values.users;
    IrUsers *users = ir_per_op(fn, IrUsers);
    IR_EACH_OP (ref, fn)
        IR_EACH_USE (value, fn, &fn->code.ops.at[ref])
            if (!ir_is_constant(value))
                users[value] = (IrUsers){users[value].count + 1, ref};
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
