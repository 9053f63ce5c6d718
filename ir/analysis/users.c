#include "ir/analysis/users.h"

/* Walks backwards, so that all uses of a value are counted before its op is met. */
static const IrUsers *count_uses(IrFunc *fn, bool erases_unused)
{
    IrUsers *users = ir_per_op(fn, IrUsers);
    bool has_used_result = false;
    for (IrRef ref = ir_op_count(fn); ref-- > 1;) {
        const IrOp *op = &fn->code.ops.at[ref];
        bool is_used = users[ref].count || has_used_result;
        has_used_result = is_used && op->code == IR_RESULT;
        if (!is_used && erases_unused && !(ir_own_effects(op) & (FX_NEEDED | FX_MARKER))) {
            for (uint32_t results = op->type ? 0 : ir_result_count(fn, ref); results; results--)
                ir_erase(fn, ref + results);
            ir_erase(fn, ref);
            continue;
        }
        IR_EACH_USE (value, fn, op)
            if (!ir_is_constant(value))
                users[value] = (IrUsers){users[value].count + 1, MAX(users[value].last, ref)};
    }
    return fn->analyses.of_values.users = users;
}

const IrUsers *ir_users(IrFunc *fn)
{
    return fn->analyses.of_values.users ? fn->analyses.of_values.users : count_uses(fn, false);
}

void ir_erase_unused(IrFunc *fn)
{
    count_uses(fn, true);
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
