/* Statements and expressions, with the parentheses that C needs or that compilers ask for. */
#include "backend/body/body.h"
#include "ir/kernel/kernel.h"

typedef enum {
    LOOSEST,
    CONDITIONAL,
    LOGICAL,
    BITWISE,
    COMPARISON,
    SHIFT,
    SUM,
    PRODUCT,
    UNARY,
    POSTFIX
} Precedence;

static void put_operand(Body *body, IrRef value, Precedence least, bool typed);

static Precedence precedence(const IrOp *op)
{
    /* clang-format off */
    switch (op->code) {
    case IR_C_CONDITIONAL:                       return CONDITIONAL;
    case IR_C_LOGICAL_AND: case IR_C_LOGICAL_OR: return LOGICAL;
    case IR_C_AND: case IR_C_OR: case IR_C_XOR:  return BITWISE;
    case IR_C_CMP:                               return COMPARISON;
    case IR_C_SHL: case IR_C_SHR:                return SHIFT;
    case IR_C_ADD: case IR_C_SUB:                return SUM;
    case IR_C_MUL: case IR_C_DIV: case IR_C_REM: return PRODUCT;
    case IR_C_SUBSCRIPT:                         return POSTFIX;
    default:                                     return UNARY;
    }
    /* clang-format on */
}

void c_put_variable(const Body *body, uint32_t variable)
{
    const char *name = body->variables.at[variable].name;
    if (name) {
        put(body->out, name);
    } else {
        put_char(body->out, 'v');
        put_unsigned(body->out, variable - ir_arg_count(body->fn, 0));
    }
}

static void put_cast_to_rows(const Body *body, IrType array)
{
    put_char(body->out, '(');
    c_put_row_pointer(body->out, ir_shape(body->fn->module, array), "");
    put_char(body->out, ')');
}

static void put_constant(const Body *body, const IrOp *op, bool typed)
{
    /* Nothing writes it, but only the host's side has const in its types. */
    if (ir_is_shaped(op->type) && ir_symbol(body->fn->module, op->a)->flags & IR_FIXED)
        put_cast_to_rows(body, op->type);
    if (op->code == IR_CONST) {
        c_put_number(body->out, op->type, ir_bits_of(op), typed);
    } else if (op->code == IR_NULL_REF) {
        put(body->out, typed ? "(laksa_ref)NULL" : "NULL");
    } else {
        put(body->out, op->code == IR_FUNCTION_REF ? "(laksa_ref)&ref"
                       : op->code == IR_HANDLE_OF  ? "&"
                                                   : "");
        put(body->out, body->c->names[op->a]);
    }
}

static bool is_spelled_out(const Body *body, IrRef value)
{
    return !ir_is_constant(value) &&
           (body->statement[value] != value || c_is_place(ir_op(body->fn, value)));
}

static void put_binary(Body *body, const IrOp *op, const char *symbol)
{
    Precedence own = precedence(op);
    /* Arithmetic reads well bare; mixtures of the other operators do not. */
    Precedence others = own == PRODUCT || own == SUM ? own + 1
                        : own == LOGICAL             ? COMPARISON
                        : own == COMPARISON          ? SHIFT
                                                     : UNARY;
    bool chains = own >= SUM || (own <= BITWISE && ir_op(body->fn, op->a)->code == op->code);
    put_operand(body, op->a, chains ? own : others, own == SHIFT || ir_is_constant(op->b));
    put_char(body->out, ' ');
    put(body->out, symbol);
    put_char(body->out, ' ');
    put_operand(body, op->b, others, false);
}

static void put_comparison(Body *body, const IrOp *op, bool negated)
{
    static const char *const symbols[] = {"==", "!=", "<", "<=", ">", ">="};
    static const IrRelation opposites[] = {IR_C_NE, IR_C_EQ, IR_C_GE, IR_C_GT, IR_C_LE, IR_C_LT};
    put_binary(body, op, symbols[negated ? opposites[op->c] : op->c]);
}

static void put_call(Body *body, const char *name, const IrOp *op)
{
    IrList args = ir_list(body->fn, op->a);
    put(body->out, name);
    put_char(body->out, '(');
    bool passes_self = op->code == IR_C_CALL && body->fn->module->settings.instances;
    if (passes_self)
        put(body->out, "self");
    for (uint32_t i = 0; i < args.count; i++) {
        if (i || passes_self)
            put(body->out, ", ");
        c_put_value(body, args.at[i]);
    }
    put_char(body->out, ')');
}

static void put_conditional(Body *body, const IrOp *op)
{
    put_operand(body, op->a, LOGICAL, false);
    put(body->out, " ? ");
    put_operand(body, op->b, LOGICAL, ir_is_constant(op->c));
    put(body->out, " : ");
    put_operand(body, op->c, LOGICAL, false);
}

static void put_array(Body *body, IrRef array, Precedence least)
{
    if (ir_is_constant(array))
        put(body->out, body->c->names[ir_op(body->fn, array)->a]);
    else
        put_operand(body, array, least, false);
}

static void put_subscript(Body *body, const IrOp *op)
{
    put_array(body, op->a, POSTFIX);
    for (uint32_t i = 0; i < ir_list(body->fn, op->b).count; i++) {
        put_char(body->out, '[');
        c_put_value(body, ir_list(body->fn, op->b).at[i]);
        put_char(body->out, ']');
    }
}

static void put_array_at(Body *body, const IrOp *op)
{
    IrType element = ir_shape_of(body->fn, op->a)->element;
    bool moves = !ir_is_number(body->fn, op->b) || ir_number_of(body->fn, op->b);
    put_cast_to_rows(body, op->type);
    put(body->out, element == ir_element_of(body->fn->module, op->type) ? "" : "(void *)");
    put(body->out, moves ? "(" : "");
    if (moves && ir_shape_of(body->fn, op->a)->rank > 1)
        putf(body->out, "(%s *)", c_element_type(element, false));
    put_array(body, op->a, UNARY);
    if (!moves)
        return;
    put(body->out, " + ");
    put_operand(body, op->b, PRODUCT, false);
    put_char(body->out, ')');
}

static void put_op(Body *body, const IrOp *op)
{
    GString *out = body->out;
    switch (op->code) {
    case IR_C_SUBSCRIPT:
        put_subscript(body, op);
        break;
    case IR_C_ARRAY_AT:
        put_array_at(body, op);
        break;
    case IR_C_GET_FIELD:
        put(out, body->c->names[op->a]);
        break;
    case IR_C_CALL:
        put_call(body, body->c->names[op->b], op);
        break;
    case IR_C_CALL_OPAQUE:
        put_call(body, body->fn->module->strings.at[op->b], op);
        break;
    case IR_C_CMP:
        put_comparison(body, op, false);
        break;
    case IR_C_CONDITIONAL:
        put_conditional(body, op);
        break;
    case IR_C_CAST:
        put_char(out, '(');
        put(out, c_type(op->type));
        put_char(out, ')');
        put_operand(body, op->a, UNARY, true);
        break;
    case IR_C_LOAD:
        put_operand(body, op->a, UNARY, false);
        break;
    default:
        if (ir_ops[op->code].arity == 2) {
            put_binary(body, op, ir_ops[op->code].c_spelling);
        } else {
            put(out, ir_ops[op->code].c_spelling);
            put_operand(body, op->a, UNARY, true);
        }
    }
}

/* Recurses only as deep as c_form_expressions lets an expression be. */
static void put_operand(Body *body, IrRef value, Precedence least, bool typed)
{
    const IrOp *op = ir_op(body->fn, value);
    if (ir_is_constant(value)) {
        put_constant(body, op, typed);
    } else if (!is_spelled_out(body, value)) {
        body->variables.at[body->variable_of[value]].is_read = true;
        put(body->out, op->code == IR_C_SUBSCRIPT ? "*" : "");
        c_put_variable(body, body->variable_of[value]);
    } else if (precedence(op) < least || (op->code == IR_C_NOT && least > COMPARISON)) {
        put_char(body->out, '(');
        put_op(body, op);
        put_char(body->out, ')');
    } else {
        put_op(body, op);
    }
}

void c_put_value(Body *body, IrRef value)
{
    /* These conversions C makes by itself. */
    const IrOp *op = ir_op(body->fn, value);
    if (op->code == IR_C_CAST && is_spelled_out(body, value) &&
        ir_type_of(body->fn, op->a) == IR_I1)
        value = op->a;
    put_operand(body, value, LOOSEST, false);
}

void c_put_condition(Body *body, IrRef value, bool negated)
{
    const IrOp *op = ir_op(body->fn, value);
    if (is_spelled_out(body, value) && op->code == IR_C_NOT) {
        c_put_condition(body, op->a, !negated);
        return;
    }
    if (is_spelled_out(body, value) && op->code == IR_C_CMP &&
        ir_is_integer(ir_type_of(body->fn, op->a))) {
        bool tests_zero =
            op->c <= IR_C_NE && ir_is_number(body->fn, op->b) && !ir_number_of(body->fn, op->b);
        if (!tests_zero) {
            put_comparison(body, op, negated);
            return;
        }
        negated ^= op->c == IR_C_EQ;
        value = op->a;
    }
    put(body->out, negated ? "!" : "");
    put_operand(body, value, negated ? UNARY : LOOSEST, false);
}

void c_put_trap(GString *out, IrTrap kind)
{
    static const char *const statuses[] = {
#define X(id, text, c) c,
        IR_TRAPS(X)
#undef X
    };
    put(out, "trap(");
    put(out, statuses[kind]);
    put(out, ");");
}

/* "v1 += 4" for "v1 = v1 + 4". */
static bool updates(const Body *body, IrRef ref, const IrOp *op)
{
    Precedence own = precedence(op);
    return own >= BITWISE && own <= PRODUCT && own != COMPARISON && !ir_is_constant(op->a) &&
           !is_spelled_out(body, op->a) && body->variable_of[op->a] == body->variable_of[ref];
}

/* To a compiler, an array of the function's own that is only written is unused. */
static void put_target(Body *body, IrRef place)
{
    const IrOp *op = ir_op(body->fn, place);
    IrRef own = op->code == IR_C_SUBSCRIPT ? op->a : place;
    Variable *variable = ir_op(body->fn, own)->code == IR_C_VARIABLE
                             ? &body->variables.at[body->variable_of[own]]
                             : NULL;
    bool was_read = variable && variable->is_read;
    c_put_value(body, place);
    if (variable)
        variable->is_read = was_read;
}

void c_put_statement(Body *body, IrRef ref)
{
    const IrOp *op = ir_op(body->fn, ref);
    GString *out = body->out;
    if (op->code == IR_TRAP_IF) {
        put(out, "if (");
        c_put_condition(body, op->a, false);
        put(out, ") ");
        c_put_trap(out, op->b);
        return;
    }
    if (op->code == IR_C_ASSIGN) {
        put_target(body, op->b);
        put(out, " = ");
        c_put_value(body, op->a);
    } else if (!body->is_used[ref]) {
        put(out, op->type && op->code != IR_C_CALL ? "(void)" : "");
        put_op(body, op);
    } else if (updates(body, ref, op)) {
        c_put_variable(body, body->variable_of[ref]);
        put_char(out, ' ');
        put(out, ir_ops[op->code].c_spelling);
        put(out, "= ");
        c_put_value(body, op->b);
    } else {
        c_put_variable(body, body->variable_of[ref]);
        put(out, " = ");
        if (op->code == IR_C_SUBSCRIPT)
            putf(out, "(%s *)&", c_element_type(ir_scalar(op->type), false));
        put_op(body, op);
    }
    put_char(out, ';');
}
