#include "ir/analysis/linear.h"

#include "ir/fold.h"

enum {
    DEEPEST = 4
};

static bool add_term(Terms *terms, IrRef value, uint32_t factor)
{
    Term *at = terms->at;
    size_t index = 0;
    while (index < MOST_TERMS && at[index].value && at[index].value < value)
        index++;
    size_t after = index < MOST_TERMS ? (MOST_TERMS - 1 - index) * sizeof *at : 0;
    if (index == MOST_TERMS || at[index].value != value) {
        if (at[MOST_TERMS - 1].value)
            return false;
        if (at[index].value)
            memmove(&at[index + 1], &at[index], after);
        at[index] = (Term){value, 0};
    }
    at[index].factor += factor;
    if (!at[index].factor) {
        memmove(&at[index], &at[index + 1], after);
        at[MOST_TERMS - 1] = (Term){0};
    }
    return true;
}

static bool is_narrow(const LinearRules *rules, Range range, uint32_t factor)
{
    return range_scale(range, factor).extent < rules->widest;
}

static bool add(const LinearRules *rules, Linear *sum, IrRef value, uint32_t factor, int depth)
{
    const IrFunc *fn = rules->fn;
    uint32_t added = 0;
    IrRef whole = value;
    value = strip_offset(fn, rules->known, value, &added);
    const IrOp *op = ir_op(fn, value);
    if (ir_is_constant(value)) {
        sum->offset.start += (added + op->number.low) * factor;
        return true;
    }
    if (rules->ranges && value >= rules->whole_before &&
        is_narrow(rules, rules->ranges[whole], factor)) {
        sum->offset = range_add(sum->offset, range_scale(rules->ranges[whole], factor));
        return true;
    }
    sum->offset.start += added * factor;
    if (!depth-- || value < rules->whole_before)
        return add_term(&sum->terms, value, factor);

    if (rules->inductions && rules->inductions[value].initial &&
        is_narrow(rules, rules->travels[value], factor)) {
        sum->offset = range_add(sum->offset, range_scale(rules->travels[value], factor));
        return add(rules, sum, rules->inductions[value].initial, factor, depth);
    }
    if (op->code == IR_ADDI || op->code == IR_SUBI)
        return add(rules, sum, op->lhs, factor, depth) &&
               add(rules, sum, op->rhs, op->code == IR_SUBI ? 0 - factor : factor, depth);
    if ((op->code == IR_MULI || op->code == IR_SHLI || op->code == IR_XORI) &&
        ir_is_constant(op->rhs)) {
        uint32_t number = ir_low_word(fn, op->rhs);
        if (op->code != IR_XORI)
            return add(rules, sum, op->lhs,
                       op->code == IR_MULI ? factor * number : factor << (number & 31), depth);
        if (number == UINT32_MAX) {
            sum->offset.start -= factor;
            return add(rules, sum, op->lhs, 0 - factor, depth);
        }
    }
    return add_term(&sum->terms, value, factor);
}

bool linear_add(const LinearRules *rules, Linear *sum, IrRef value, uint32_t factor)
{
    Linear before = *sum;
    if (add(rules, sum, value, factor, DEEPEST))
        return true;
    *sum = before;
    return add(rules, sum, value, factor, 0);
}

Linear linear_of(const LinearRules *rules, IrRef value)
{
    Linear sum = {0};
    linear_add(rules, &sum, value, 1);
    return sum;
}

IrRef linear_build(const IrRewrite *rewrite, const Terms *terms, uint32_t offset)
{
    IrFunc *fn = rewrite->to;
    IrRef sum = ir_zero(fn->module, IR_I32);
    for (size_t i = 0; i < MOST_TERMS && terms->at[i].value; i++) {
        Term term = terms->at[i];
        sum = ir_binary(
            fn, step_is_down(term.factor) ? IR_SUBI : IR_ADDI, sum,
            ir_binary_number(fn, IR_MULI, ir_mapped(rewrite, term.value), step_size(term.factor)));
    }
    return ir_binary_number(fn, IR_ADDI, sum, offset);
}
