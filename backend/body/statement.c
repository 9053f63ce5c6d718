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
    case IR_C_SUBSCRIPT: case IR_C_MEMBER:       return POSTFIX;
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

/* For an array's type, the cast is to a pointer to its rows. */
static void put_cast(const Body *body, IrType type, const char *qualifier)
{
    put_char(body->out, '(');
    put(body->out, qualifier);
    if (ir_is_shaped(type))
        c_put_row_pointer(body->c, body->out, type, "");
    else
        c_put_declaration(body->c, body->out, type, "", false);
    put_char(body->out, ')');
}

/* `typed`: the context does not give a number its type. */
static void put_constant(const Body *body, const IrOp *op, bool typed)
{
    /* A constant array is defined as const, and the types inside the module are not. */
    if (ir_is_shaped(op->type) && ir_symbol(body->fn->module, op->symbol)->flags & IR_FIXED)
        put_cast(body, op->type, "");
    if (op->code == IR_CONST) {
        c_put_number(body->out, op->type, ir_bits_of(op), typed);
    } else if (op->code == IR_NULL_REF) {
        put(body->out, typed ? "(laksa_ref)NULL" : "NULL");
    } else {
        put(body->out, op->code == IR_FUNCTION_REF ? "(laksa_ref)&ref"
                       : op->code == IR_HANDLE_OF  ? "&"
                                                   : "");
        put(body->out, body->c->names[op->symbol]);
    }
}

static bool is_zero(const Body *body, IrRef value)
{
    return ir_is_number(body->fn, value) && !ir_number_of(body->fn, value);
}

static void put_binary(Body *body, const IrOp *op, const char *symbol)
{
    Precedence own = precedence(op);
    /* Arithmetic reads well bare; mixtures of the other operators do not. */
    Precedence others = own == PRODUCT || own == SUM ? own + 1
                        : own == LOGICAL             ? COMPARISON
                        : own == COMPARISON          ? SHIFT
                                                     : UNARY;
    bool chains = own >= SUM || (own <= BITWISE && ir_op(body->fn, op->lhs)->code == op->code);
    put_operand(body, op->lhs, chains ? own : others, own == SHIFT || ir_is_constant(op->rhs));
    put_char(body->out, ' ');
    put(body->out, symbol);
    put_char(body->out, ' ');
    put_operand(body, op->rhs, others, false);
}

static void put_comparison(Body *body, const IrOp *op, bool negated)
{
    static const char *const symbols[][2] = {
        [IR_C_EQ] = {"==", "!="}, [IR_C_NE] = {"!=", "=="}, [IR_C_LT] = {"<", ">="},
        [IR_C_LE] = {"<=", ">"},  [IR_C_GT] = {">", "<="},  [IR_C_GE] = {">=", "<"}};
    put_binary(body, op, symbols[op->predicate][negated]);
}

static void put_call(Body *body, const char *name, const IrOp *op)
{
    IrList args = ir_list(body->fn, op->slot[ir_ops[op->code].arity]);
    put(body->out, name);
    put_char(body->out, '(');
    for (uint32_t i = 0; i < args.count; i++) {
        if (i)
            put(body->out, ", ");
        c_put_value(body, args.at[i]);
    }
    put_char(body->out, ')');
}

static void put_conditional(Body *body, const IrOp *op)
{
    put_operand(body, op->select.condition, LOGICAL, false);
    put(body->out, " ? ");
    put_operand(body, op->select.if_true, LOGICAL, ir_is_constant(op->select.if_false));
    put(body->out, " : ");
    put_operand(body, op->select.if_false, LOGICAL, false);
}

static void put_array(Body *body, IrRef array, Precedence least)
{
    if (ir_is_constant(array))
        put(body->out, body->c->names[ir_op(body->fn, array)->symbol]);
    else
        put_operand(body, array, least, false);
}

static void put_subscript(Body *body, const IrOp *op)
{
    put_array(body, op->operand, POSTFIX);
    for (uint32_t i = 1; i < ir_operand_count(body->fn, op); i++) {
        put_char(body->out, '[');
        c_put_value(body, *ir_operand(body->fn, op, i));
        put_char(body->out, ']');
    }
}

/* Prints the array that begins `offset` elements into `base`. */
static void put_array_at(Body *body, IrType type, IrRef base, IrRef offset)
{
    const IrShape *shape = ir_shape_of(body->fn, base);
    put_cast(body, type, "");
    put(body->out, shape->element == ir_element_of(body->fn->module, type) ? "" : "(void *)");
    if (is_zero(body, offset)) {
        put_array(body, base, UNARY);
        return;
    }
    put_char(body->out, '(');
    if (shape->rank > 1)
        putf(body->out, "(%s *)", c_element_type(shape->element, false));
    put_array(body, base, UNARY);
    put(body->out, " + ");
    put_operand(body, offset, PRODUCT, false);
    put_char(body->out, ')');
}

/* The host's vectors are bytes, and it sees an array that is converted for it as const. */
static void put_conversion(Body *body, const IrOp *op)
{
    bool to_host = op->code == IR_C_TO_HOST;
    if (ir_is_vector(op->type))
        put(body->out, to_host ? "laksa_to_host(" : "laksa_from_host(");
    else
        put_cast(body, op->type, to_host && ir_is_shaped(op->type) ? "const " : "");
    put_operand(body, op->operand, UNARY, true);
    put(body->out, ir_is_vector(op->type) ? ")" : "");
}

static void put_op(Body *body, const IrOp *op)
{
    GString *out = body->out;
    switch (op->code) {
    case IR_C_SUBSCRIPT:
        put_subscript(body, op);
        break;
    case IR_C_ARRAY_AT:
        put_array_at(body, op->type, op->lhs, op->rhs);
        break;
    case IR_C_MEMBER:
        put(out, op->type == IR_C_HANDLE ? "&" : "");
        put(out, body->c->members[op->member.symbol].opening);
        put_operand(body, op->member.instance, UNARY, false);
        put(out, body->c->members[op->member.symbol].closing);
        break;
    case IR_C_CALL:
        put_call(body, body->c->names[op->call.callee], op);
        break;
    case IR_C_CALL_HOST:
        put_call(body, c_import_name(body->c, op->call.callee), op);
        break;
    case IR_C_CALL_CODE:
        put(out, "((");
        c_put_prototype(body->c, out, c_callee_of(body->c, op->slot[2]), "(*)", NULL);
        put_char(out, ')');
        put_operand(body, op->operand, UNARY, false);
        put_call(body, ")", op);
        break;
    case IR_C_CAST:
    case IR_C_TO_HOST:
    case IR_C_FROM_HOST:
        put_conversion(body, op);
        break;
    case IR_C_PART:
        put(out, c_part(body->c, op->symbol, op->slot[1]));
        break;
    case IR_C_LITERAL:
        put(out, body->fn->module->strings.at[op->slot[0]]);
        break;
    case IR_C_CALL_OPAQUE:
        put_call(body, body->fn->module->strings.at[op->call.callee], op);
        break;
    case IR_C_CMP:
        put_comparison(body, op, false);
        break;
    case IR_C_CONDITIONAL:
        put_conditional(body, op);
        break;
    case IR_C_LOAD:
        put_operand(body, op->operand, UNARY, false);
        break;
    default:
        if (ir_ops[op->code].arity == 2) {
            put_binary(body, op, ir_ops[op->code].c_spelling);
        } else {
            put(out, ir_ops[op->code].c_spelling);
            if (ir_ops[op->code].arity)
                put_operand(body, op->operand, UNARY, true);
        }
    }
}

/* Recurses only as deep as c_form_expressions lets an expression be. */
static void put_operand(Body *body, IrRef value, Precedence least, bool typed)
{
    const IrOp *op = ir_op(body->fn, value);
    if (ir_is_constant(value)) {
        put_constant(body, op, typed);
    } else if (!c_is_inline(body, value)) {
        body->variables.at[body->variable_of[value]].is_read = true;
        if (op->code == IR_C_SUBSCRIPT)
            put_char(body->out, '*');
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
    /* C converts a truth value to a number by itself. */
    const IrOp *op = ir_op(body->fn, value);
    if (op->code == IR_C_CAST && c_is_inline(body, value) &&
        ir_type_of(body->fn, op->operand) == IR_I1)
        value = op->operand;
    put_operand(body, value, LOOSEST, false);
}

void c_put_condition(Body *body, IrRef value, bool negated)
{
    const IrOp *op = ir_op(body->fn, value);
    if (c_is_inline(body, value) && op->code == IR_C_NOT) {
        c_put_condition(body, op->operand, !negated);
        return;
    }
    if (c_is_inline(body, value) && op->code == IR_C_CMP &&
        ir_is_integer(ir_type_of(body->fn, op->lhs))) {
        if ((op->predicate != IR_C_EQ && op->predicate != IR_C_NE) || !is_zero(body, op->rhs)) {
            put_comparison(body, op, negated);
            return;
        }
        negated ^= op->predicate == IR_C_EQ;
        value = op->lhs;
    }
    put(body->out, negated ? "!" : "");
    put_operand(body, value, negated ? UNARY : LOOSEST, false);
}

static const char *const traps[] = {
#define X(id, text, c) "trap(" c ")",
    IR_TRAPS(X)
#undef X
};

/* Whether "v1 = v1 + 4" can be written as "v1 += 4". */
static bool is_compound_assignment(const Body *body, IrRef ref, const IrOp *op)
{
    Precedence own = precedence(op);
    return own >= BITWISE && own <= PRODUCT && own != COMPARISON && !ir_is_constant(op->lhs) &&
           !c_is_inline(body, op->lhs) && body->variable_of[op->lhs] == body->variable_of[ref];
}

/* Being assigned to does not count as a read: compilers warn of a variable that is only set. */
static void put_assignment(Body *body, IrRef lvalue, IrRef value)
{
    const IrOp *op = ir_op(body->fn, lvalue);
    IrRef storage = op->code == IR_C_SUBSCRIPT ? op->operand : lvalue;
    Variable *variable = ir_op(body->fn, storage)->code == IR_C_VARIABLE
                             ? &body->variables.at[body->variable_of[storage]]
                             : NULL;
    bool was_read = variable && variable->is_read;
    c_put_value(body, lvalue);
    if (variable)
        variable->is_read = was_read;
    put(body->out, " = ");
    c_put_value(body, value);
}

void c_put_statement(Body *body, IrRef ref)
{
    const IrOp *op = ir_op(body->fn, ref);
    GString *out = body->out;
    if (op->code == IR_TRAP) {
        put(out, traps[op->slot[0]]);
    } else if (op->code == IR_TRAP_IF) {
        put(out, "if (");
        c_put_condition(body, op->trap_if.condition, false);
        put(out, ") ");
        put(out, traps[op->trap_if.kind]);
    } else if (op->code == IR_C_ASSIGN) {
        put_assignment(body, op->store.memref, op->store.value);
    } else if (!body->users[ref].count) {
        put(out, op->type && op->code != IR_C_CALL ? "(void)" : "");
        put_op(body, op);
    } else if (is_compound_assignment(body, ref, op)) {
        c_put_variable(body, body->variable_of[ref]);
        put_char(out, ' ');
        put(out, ir_ops[op->code].c_spelling);
        put(out, "= ");
        c_put_value(body, op->rhs);
    } else {
        c_put_variable(body, body->variable_of[ref]);
        put(out, " = ");
        if (op->code == IR_C_SUBSCRIPT)
            putf(out, "(%s *)&", c_element_type(ir_scalar(op->type), false));
        put_op(body, op);
    }
}
