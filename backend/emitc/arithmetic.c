/* arith ops as the operators of C. */
#include "backend/emitc/converter.h"
#include "ir/access.h"

typedef enum {
    ANY_BITS, /* the low bits of the result depend on the low bits alone */
    UNSIGNED,
    SIGNED
} Reading;

static const struct {
    IrCode code;
    Reading reading;
} operators[IR_OP_COUNT] = {
    [IR_ADDI] = {IR_C_ADD, ANY_BITS}, [IR_SUBI] = {IR_C_SUB, ANY_BITS},
    [IR_MULI] = {IR_C_MUL, ANY_BITS}, [IR_ANDI] = {IR_C_AND, ANY_BITS},
    [IR_ORI] = {IR_C_OR, ANY_BITS},   [IR_XORI] = {IR_C_XOR, ANY_BITS},
    [IR_SHLI] = {IR_C_SHL, UNSIGNED}, [IR_SHRUI] = {IR_C_SHR, UNSIGNED},
    [IR_SHRSI] = {IR_C_SHR, SIGNED},  [IR_DIVUI] = {IR_C_DIV, UNSIGNED},
    [IR_DIVSI] = {IR_C_DIV, SIGNED},  [IR_REMUI] = {IR_C_REM, UNSIGNED},
    [IR_REMSI] = {IR_C_REM, SIGNED},
};

static IrRef operate(const Converter *self, IrCode code, IrRef left, IrRef right)
{
    return ir_append(self->fn, code, ir_type_of(self->fn, left), left, right, 0);
}

/* Makes `value`, which is the new form of `old`, fit to be read with or without a sign. */
static IrRef read_value_as(const Converter *self, IrRef old, IrRef value, Reading reading)
{
    const IrOp *op = ir_op(self->old, old);
    if (op->type == IR_I1) {
        value = emitc_cast(self, IR_U32, value);
        if (reading != SIGNED)
            return value;
        return emitc_cast(self, IR_I32, operate(self, IR_C_SUB, emitc_u32(self, 0), value));
    }
    if (reading == SIGNED)
        return emitc_cast(self, op->type, value);
    bool is_clean = op->code == IR_CONST || ir_storage_of(self->old, op) == IR_IN_MEMORY;
    if (reading == UNSIGNED && ir_bits(op->type) < 32 && !is_clean)
        return operate(self, IR_C_AND, value, emitc_u32(self, (uint32_t)ir_ones(op->type)));
    return value;
}

static IrRef read_as(const Converter *self, IrRef old, Reading reading)
{
    return read_value_as(self, old, emitc_value(self, old), reading);
}

/* Converts an integer to the form in which the emitc stage holds `type`. */
static IrRef hold_as(const Converter *self, IrType type, IrRef value)
{
    if (type != IR_I1)
        return emitc_cast(self, ir_type_at(IR_STAGE_EMITC, type), value);
    IrRef bit = operate(self, IR_C_AND, emitc_cast(self, IR_U32, value), emitc_u32(self, 1));
    return ir_append(self->fn, IR_C_CMP, IR_I1, bit, emitc_u32(self, 0), IR_C_NE);
}

static IrRef convert_logic(const Converter *self, const IrOp *op)
{
    IrRef left = emitc_value(self, op->lhs);
    IrRef right = emitc_value(self, op->rhs);
    if (op->code != IR_XORI)
        return operate(self, op->code == IR_ANDI ? IR_C_LOGICAL_AND : IR_C_LOGICAL_OR, left, right);
    if (right == ir_bool(self->fn, true))
        return operate(self, IR_C_NOT, left, 0);
    return ir_append(self->fn, IR_C_CMP, IR_I1, left, right, IR_C_NE);
}

/* x << n | x >> (width - n), for a constant n. */
static IrRef convert_rotation(const Converter *self, const IrOp *op)
{
    const IrOp *left = ir_op(self->old, op->lhs);
    const IrOp *right = ir_op(self->old, op->rhs);
    if (left->code == IR_SHRUI) {
        left = right;
        right = ir_op(self->old, op->lhs);
    }
    if (ir_bits(op->type) < 32 || left->code != IR_SHLI || right->code != IR_SHRUI ||
        left->lhs != right->lhs || !ir_is_constant(left->rhs) || !ir_is_constant(right->rhs) ||
        ir_number_of(self->old, left->rhs) + ir_number_of(self->old, right->rhs) !=
            ir_bits(op->type))
        return 0;
    const IrRef args[] = {emitc_value(self, left->lhs), emitc_value(self, left->rhs)};
    return emitc_call(self, ir_bits(op->type) == 64 ? "rotl64" : "rotl32",
                      ir_type_of(self->fn, args[0]), FX_NONE, args, 2);
}

static IrRef multiply(const Converter *self, const IrRef factors[2])
{
    IrType type = ir_type_of(self->fn, factors[0]);
    return type == IR_U64 ? emitc_call(self, "mul64", type, FX_NONE, factors, 2)
                          : operate(self, IR_C_MUL, factors[0], factors[1]);
}

/* If both factors are narrow, their sign barriers move behind the product, so that GCC can still
 * multiply narrow lanes. */
static IrRef convert_product(const Converter *self, const IrOp *op)
{
    bool is_narrow = true;
    for (size_t i = 0; i < 2; i++) {
        IrCode code = ir_op(self->old, op->slot[i])->code;
        is_narrow &= code == IR_EXTSI || code == IR_EXTUI || code == IR_CONST;
    }
    IrRef factors[2];
    bool needs_barrier = false;
    for (size_t i = 0; i < 2; i++) {
        const IrOp *factor = ir_op(self->old, op->slot[i]);
        factors[i] = read_as(self, op->slot[i], ANY_BITS);
        if (is_narrow && factor->code == IR_EXTSI) {
            IrType type = ir_type_of(self->fn, factors[i]);
            factors[i] = emitc_cast(self, type, read_as(self, factor->operand, SIGNED));
            needs_barrier = true;
        }
    }
    IrRef product = hold_as(self, op->type, multiply(self, factors));
    return needs_barrier ? sign_barrier(self, ir_type_of(self->fn, product), product) : product;
}

static IrRef convert_binary(const Converter *self, const IrOp *op)
{
    IrCode code = operators[op->code].code;
    Reading reading = operators[op->code].reading;
    if (op->type == IR_I1 && (code == IR_C_AND || code == IR_C_OR || code == IR_C_XOR))
        return convert_logic(self, op);
    IrRef rotation = code == IR_C_OR ? convert_rotation(self, op) : 0;
    if (rotation)
        return rotation;
    if (code == IR_C_MUL)
        return convert_product(self, op);

    IrRef left = read_value_as(self, op->lhs, first_operand(self, op), reading);
    IrRef right = read_as(self, op->rhs, code == IR_C_SHR ? UNSIGNED : reading);
    if (ir_is_constant(right) && ir_bits(op->type) >= 32) {
        uint64_t number = ir_number_of(self->fn, right);
        if (code == IR_C_XOR && number == ir_ones(op->type))
            return operate(self, IR_C_COMPLEMENT, left, 0);
        if (code == IR_C_ADD && number > ir_sign_bit(op->type))
            return operate(self, IR_C_SUB, left,
                           ir_number(self->fn->module, ir_type_of(self->fn, left), 0 - number));
    }
    return hold_as(self, op->type, operate(self, code, left, right));
}

static IrRef convert_comparison(const Converter *self, const IrOp *op)
{
    Reading reading = ir_predicates[op->predicate].is_signed ? SIGNED : UNSIGNED;
    IrRef left = read_as(self, op->lhs, reading);
    return ir_append(self->fn, IR_C_CMP, IR_I1, left, read_as(self, op->rhs, reading),
                     ir_predicates[op->predicate].relation);
}

IrRef convert_arithmetic(const Converter *self, const IrOp *op)
{
    IrType type = ir_type_at(IR_STAGE_EMITC, op->type);
    switch (op->code) {
    case IR_CMPI:
        return convert_comparison(self, op);
    case IR_CMPF:
        return convert_float_comparison(self, op);
    case IR_SELECT:
        return ir_append(self->fn, IR_C_CONDITIONAL, type, emitc_value(self, op->select.condition),
                         emitc_value(self, op->select.if_true),
                         emitc_value(self, op->select.if_false));
    case IR_INDEX_CAST: /* to or from an i64 */
    case IR_INDEX_CASTUI:
    case IR_TRUNCI:
        return hold_as(self, op->type, first_operand(self, op));
    case IR_EXTUI:
        if (ir_type_of(self->old, op->operand) == IR_I1)
            return emitc_cast(self, type, emitc_value(self, op->operand));
        return emitc_cast(self, type, read_as(self, op->operand, UNSIGNED));
    case IR_EXTSI:
        return sign_barrier(self, type, read_as(self, op->operand, SIGNED));
    case IR_UITOFP:
        return convert_integer_to_float(self, type, read_as(self, op->operand, UNSIGNED));
    case IR_SITOFP:
        return convert_integer_to_float(self, type, read_as(self, op->operand, SIGNED));
    case IR_FPTOSI:
    case IR_FPTOUI: {
        IrRef integer = emitc_cast(self, op->code == IR_FPTOSI ? op->type : type,
                                   emitc_value(self, op->operand));
        return emitc_cast(self, type, integer);
    }
    case IR_BITCAST: {
        static const char *const names[] = {
            [IR_F32] = "asf32", [IR_F64] = "asf64", [IR_U32] = "bits32", [IR_U64] = "bits64"};
        return emitc_call(self, names[type], type, FX_NONE,
                          (const IrRef[]){emitc_value(self, op->operand)}, 1);
    }
    default:
        return convert_binary(self, op);
    }
}
