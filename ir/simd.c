#include "ir/simd.h"

/* clang-format off */
/* A group is X, the instruction's name after its shape, and the op. */
#define ON(X, prefix, shape, name, id) X(prefix name, id, shape, shape, NOP)
#define BITS(X, name, id)    ON(X, "v128.", I64X2, name, id)
#define I8(X, name, id)      ON(X, "i8x16.", I8X16, name, id)
#define I16(X, name, id)     ON(X, "i16x8.", I16X8, name, id)
#define I32(X, name, id)     ON(X, "i32x4.", I32X4, name, id)
#define I64(X, name, id)     ON(X, "i64x2.", I64X2, name, id)
#define FLOATS(X, name, id)  ON(X, "f32x4.", F32X4, name, id) ON(X, "f64x2.", F64X2, name, id)
#define TO16(X, name, id)    I8(X, name, id) I16(X, name, id)
#define TO32(X, name, id)    TO16(X, name, id) I32(X, name, id)
#define TO64(X, name, id)    TO32(X, name, id) I64(X, name, id)
#define ALL(X, name, id)     TO64(X, name, id) FLOATS(X, name, id)
#define MASKS(X, name, id)   X("f32x4." name, id, F32X4, I32X4, NOP) X("f64x2." name, id, F64X2, I64X2, NOP)
#define SIGNS(X, before, after, id, from, to)                                                      \
    X(before "_s" after, id##_S, from, to, NOP) X(before "_u" after, id##_U, from, to, NOP)
#define WIDENS16(X, name, id) SIGNS(X, "i16x8." name "_i8x16", "", id, I8X16, I16X8)
#define WIDENS32(X, name, id) SIGNS(X, "i32x4." name "_i16x8", "", id, I16X8, I32X4)
#define WIDENS(X, name, id)                                                                        \
    WIDENS16(X, name, id) WIDENS32(X, name, id) SIGNS(X, "i64x2." name "_i32x4", "", id, I32X4, I64X2)

#define INSTRUCTIONS(X)                                                                            \
    BITS(X, "const", ELEMENTS)         BITS(X, "any_true", ANY_TRUE)                               \
    BITS(X, "and", AND)                BITS(X, "or", OR)                BITS(X, "xor", XOR)        \
    BITS(X, "not", NOT)                BITS(X, "andnot", ANDNOT)                                   \
    BITS(X, "bitselect", BITSELECT)                                                                \
    ALL(X, "splat", SPLAT)             ALL(X, "replace_lane", INSERT)                              \
    X("i8x16.extract_lane_u", EXTRACT, I8X16, I8X16, EXTUI)                                        \
    X("i8x16.extract_lane_s", EXTRACT, I8X16, I8X16, EXTSI)                                        \
    X("i16x8.extract_lane_u", EXTRACT, I16X8, I16X8, EXTUI)                                        \
    X("i16x8.extract_lane_s", EXTRACT, I16X8, I16X8, EXTSI)                                        \
    I32(X, "extract_lane", EXTRACT)    I64(X, "extract_lane", EXTRACT)                             \
    FLOATS(X, "extract_lane", EXTRACT)                                                             \
    I8(X, "shuffle", SHUFFLE)          I8(X, "swizzle", SWIZZLE)        I8(X, "popcnt", POPCNT)    \
    TO64(X, "add", ADD)                TO64(X, "sub", SUB)                                         \
    I16(X, "mul", MUL)                 I32(X, "mul", MUL)               I64(X, "mul", MUL)         \
    TO64(X, "abs", ABS)                TO64(X, "neg", NEG)                                         \
    TO64(X, "shl", SHL)                TO64(X, "shr_s", SHR_S)          TO64(X, "shr_u", SHR_U)    \
    TO64(X, "all_true", ALL_TRUE)      TO64(X, "bitmask", BITMASK)                                 \
    TO64(X, "eq", EQ)                  TO64(X, "ne", NE)                                           \
    TO64(X, "lt_s", LT_S)              TO32(X, "lt_u", LT_U)                                       \
    TO64(X, "le_s", LE_S)              TO32(X, "le_u", LE_U)                                       \
    TO64(X, "gt_s", GT_S)              TO32(X, "gt_u", GT_U)                                       \
    TO64(X, "ge_s", GE_S)              TO32(X, "ge_u", GE_U)                                       \
    TO32(X, "min_s", MIN_S)            TO32(X, "min_u", MIN_U)                                     \
    TO32(X, "max_s", MAX_S)            TO32(X, "max_u", MAX_U)                                     \
    TO16(X, "add_sat_s", ADD_SAT_S)    TO16(X, "add_sat_u", ADD_SAT_U)                             \
    TO16(X, "sub_sat_s", SUB_SAT_S)    TO16(X, "sub_sat_u", SUB_SAT_U)                             \
    TO16(X, "avgr_u", AVGR_U)          I16(X, "q15mulr_sat_s", Q15MULR)                            \
    SIGNS(X, "i8x16.narrow_i16x8", "", NARROW, I16X8, I8X16)                                       \
    SIGNS(X, "i16x8.narrow_i32x4", "", NARROW, I32X4, I16X8)                                       \
    WIDENS(X, "extend_low", EXTEND_LOW)       WIDENS(X, "extend_high", EXTEND_HIGH)                \
    WIDENS(X, "extmul_low", EXTMUL_LOW)       WIDENS(X, "extmul_high", EXTMUL_HIGH)                \
    WIDENS16(X, "extadd_pairwise", EXTADD)    WIDENS32(X, "extadd_pairwise", EXTADD)               \
    X("i32x4.dot_i16x8_s", DOT, I16X8, I32X4, NOP)                                                 \
    FLOATS(X, "add", ADDF)             FLOATS(X, "sub", SUBF)           FLOATS(X, "mul", MULF)     \
    FLOATS(X, "div", DIVF)             FLOATS(X, "min", MINF)           FLOATS(X, "max", MAXF)     \
    FLOATS(X, "pmin", PMIN)            FLOATS(X, "pmax", PMAX)          FLOATS(X, "sqrt", SQRT)    \
    FLOATS(X, "neg", NEGF)             FLOATS(X, "abs", ABSF)           FLOATS(X, "ceil", CEIL)    \
    FLOATS(X, "floor", FLOOR)          FLOATS(X, "trunc", TRUNC)                                   \
    FLOATS(X, "nearest", NEAREST)                                                                  \
    MASKS(X, "eq", EQF)                MASKS(X, "lt", LTF)              MASKS(X, "gt", GTF)        \
    MASKS(X, "ne", NEF)                MASKS(X, "le", LEF)              MASKS(X, "ge", GEF)        \
    X("f32x4.convert_i32x4_s", SITOFP, I32X4, F32X4, NOP)                                          \
    X("f32x4.convert_i32x4_u", UITOFP, I32X4, F32X4, NOP)                                          \
    SIGNS(X, "f64x2.convert_low_i32x4", "", CONVERT_LOW, I32X4, F64X2)                             \
    SIGNS(X, "i32x4.trunc_sat_f32x4", "", SATURATE, F32X4, I32X4)                                  \
    SIGNS(X, "i32x4.trunc_sat_f64x2", "_zero", SATURATE, F64X2, I32X4)                             \
    X("f64x2.promote_low_f32x4", PROMOTE_LOW, F32X4, F64X2, NOP)                                   \
    X("f32x4.demote_f64x2_zero", DEMOTE_ZERO, F64X2, F32X4, NOP)                                   \
    RELAXED_INSTRUCTIONS(X)

/* Each gives what the specification's deterministic profile does, so most are ops from above. */
#define RELAXED_INSTRUCTIONS(X)                                                                    \
    I8(X, "relaxed_swizzle", SWIZZLE)  I16(X, "relaxed_q15mulr_s", Q15MULR)                        \
    FLOATS(X, "relaxed_min", MINF)     FLOATS(X, "relaxed_max", MAXF)                              \
    FLOATS(X, "relaxed_madd", MADD)    FLOATS(X, "relaxed_nmadd", NMADD)                           \
    ON(X, "i8x16.", I64X2, "relaxed_laneselect", BITSELECT)                                        \
    ON(X, "i16x8.", I64X2, "relaxed_laneselect", BITSELECT)                                        \
    ON(X, "i32x4.", I64X2, "relaxed_laneselect", BITSELECT)                                        \
    I64(X, "relaxed_laneselect", BITSELECT)                                                        \
    SIGNS(X, "i32x4.relaxed_trunc_f32x4", "", SATURATE, F32X4, I32X4)                              \
    SIGNS(X, "i32x4.relaxed_trunc_f64x2", "_zero", SATURATE, F64X2, I32X4)                         \
    X("i16x8.relaxed_dot_i8x16_i7x16_s", DOT, I8X16, I16X8, NOP)                                   \
    X("i32x4.relaxed_dot_i8x16_i7x16_add_s", DOT_ADD, I8X16, I32X4, NOP)

#define NAME(name, id, from, to, widening) name,
#define ROW(name, id, from, to, widening) {IR_V_##id, IR_##from, IR_##to, IR_##widening},
const char *const ir_simd_names[] = {INSTRUCTIONS(NAME) NULL};
const IrSimdInstruction ir_simd_instructions[] = {INSTRUCTIONS(ROW)};
/* clang-format on */

int ir_simd_named(const char *name)
{
    for (int row = 0; ir_simd_names[row]; row++)
        if (!strcmp(ir_simd_names[row], name))
            return row;
    return -1;
}

int ir_simd_with(IrCode code, IrType from)
{
    for (int row = 0; ir_simd_names[row]; row++)
        if (ir_simd_instructions[row].code == code && ir_simd_instructions[row].from == from)
            return row;
    return -1;
}

IrType ir_simd_type(const IrSimdInstruction *instruction, char letter, IrStage stage)
{
    if (letter == 'i')
        return IR_I32;
    IrType lane = ir_lane_type(instruction->from);
    if (stage != IR_STAGE_WASMSSA)
        return letter == 'l' ? lane : letter == 'X' ? instruction->from : instruction->to;
    return letter != 'l' ? IR_I128 : ir_bits(lane) < 32 ? IR_I32 : lane;
}

IrType ir_simd_result(const IrSimdInstruction *instruction, IrStage stage)
{
    const IrOpInfo *info = &ir_ops[instruction->code];
    return ir_simd_type(instruction, info->types[info->arity + 1], stage);
}

static bool has_types_of(const IrFunc *fn, const IrOp *op, const IrSimdInstruction *instruction)
{
    const IrOpInfo *info = &ir_ops[instruction->code];
    if (ir_operand_count(fn, op) != info->arity)
        return false;
    IR_EACH_OPERAND (i, fn, op)
        if (ir_type_of(fn, *ir_operand(fn, op, i)) !=
            ir_simd_type(instruction, info->types[i], fn->stage))
            return false;
    return op->type == ir_simd_result(instruction, fn->stage);
}

int ir_simd_of(const IrFunc *fn, const IrOp *op)
{
    for (int row = 0; ir_simd_names[row]; row++)
        if (ir_simd_instructions[row].code == op->code &&
            has_types_of(fn, op, &ir_simd_instructions[row]))
            return row;
    return -1;
}

/* `number` is what follows the operands: a lane, a shuffle's lanes, or nothing. */
static bool number_fits(const IrSimdInstruction *instruction, uint32_t number)
{
    if (instruction->code == IR_V_EXTRACT || instruction->code == IR_V_INSERT)
        return number < ir_bits(instruction->from) / ir_bits(ir_lane_type(instruction->from));
    return (number != 0) == (instruction->code == IR_V_SHUFFLE);
}

bool ir_simd_types_fit(const IrFunc *fn, const IrOp *op)
{
    if (op->code == IR_V_BITCAST)
        return ir_has_lanes(op->type) && ir_has_lanes(ir_type_of(fn, op->operand));
    int row = op->code == IR_W_SIMD      ? (int)op->simd.instruction
              : op->code == IR_W_SHUFFLE ? ir_simd_with(IR_V_SHUFFLE, IR_I8X16)
                                         : ir_simd_of(fn, op);
    if (row < 0)
        return false;
    const IrSimdInstruction *instruction = &ir_simd_instructions[row];
    uint32_t arity = ir_ops[op->code].arity;
    uint32_t number = op->code == IR_W_SIMD ? op->simd.lane : arity < 3 ? op->slot[arity] : 0;
    return has_types_of(fn, op, instruction) && number_fits(instruction, number) &&
           (op->code != IR_W_SIMD || instruction->code != IR_V_SHUFFLE);
}

IrCode ir_vector_namesake(IrCode code)
{
    for (IrCode other = 0; other < IR_OP_COUNT; other++)
        if (ir_ops[other].effects & FX_VECTOR && !strcmp(ir_ops[other].name, ir_ops[code].name))
            return other;
    return code;
}

/* Kept among the module's strings, a character a lane. */
uint32_t ir_intern_lanes(IrModule *module, const uint8_t *lanes)
{
    char text[IR_SHUFFLE_LANES + 1] = "";
    for (size_t i = 0; i < IR_SHUFFLE_LANES; i++)
        text[i] = (char)('A' + lanes[i]);
    return ir_intern_string(module, text);
}

uint32_t ir_lane_at(const IrModule *module, uint32_t lanes, uint32_t index)
{
    return (uint32_t)(module->strings.at[lanes][index] - 'A');
}
