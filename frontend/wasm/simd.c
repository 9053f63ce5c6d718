/* The SIMD instructions. An access of less than a whole vector becomes a scalar access and ops on
 * lanes, so that the passes meet no new kind of access. */
#include "ir/simd.h"
#include "frontend/wasm/builder.h"

typedef struct {
    const char *name;
    IrCode access;
    IrType shape;          /* of the lane that is accessed; IR_NONE for the whole vector */
    IrCode transfer;       /* takes the lane into the vector, or out of it */
    bool zeroes;           /* whether the other lanes become zero */
    const char *extension; /* the instruction that then widens the lanes, if any */
} VectorAccess;

static const VectorAccess accesses[] = {
    {"v128.load", IR_W_LOAD, IR_NONE, IR_NOP, false, NULL},
    {"v128.store", IR_W_STORE, IR_NONE, IR_NOP, false, NULL},
    {"v128.load8x8_s", IR_W_LOAD, IR_I64X2, IR_V_INSERT, true, "i16x8.extend_low_i8x16_s"},
    {"v128.load8x8_u", IR_W_LOAD, IR_I64X2, IR_V_INSERT, true, "i16x8.extend_low_i8x16_u"},
    {"v128.load16x4_s", IR_W_LOAD, IR_I64X2, IR_V_INSERT, true, "i32x4.extend_low_i16x8_s"},
    {"v128.load16x4_u", IR_W_LOAD, IR_I64X2, IR_V_INSERT, true, "i32x4.extend_low_i16x8_u"},
    {"v128.load32x2_s", IR_W_LOAD, IR_I64X2, IR_V_INSERT, true, "i64x2.extend_low_i32x4_s"},
    {"v128.load32x2_u", IR_W_LOAD, IR_I64X2, IR_V_INSERT, true, "i64x2.extend_low_i32x4_u"},
    {"v128.load32_zero", IR_W_LOAD, IR_I32X4, IR_V_INSERT, true, NULL},
    {"v128.load64_zero", IR_W_LOAD, IR_I64X2, IR_V_INSERT, true, NULL},
    {"v128.load8_splat", IR_W_LOAD8_U, IR_I8X16, IR_V_SPLAT, false, NULL},
    {"v128.load16_splat", IR_W_LOAD16_U, IR_I16X8, IR_V_SPLAT, false, NULL},
    {"v128.load32_splat", IR_W_LOAD, IR_I32X4, IR_V_SPLAT, false, NULL},
    {"v128.load64_splat", IR_W_LOAD, IR_I64X2, IR_V_SPLAT, false, NULL},
    {"v128.load8_lane", IR_W_LOAD8_U, IR_I8X16, IR_V_INSERT, false, NULL},
    {"v128.load16_lane", IR_W_LOAD16_U, IR_I16X8, IR_V_INSERT, false, NULL},
    {"v128.load32_lane", IR_W_LOAD, IR_I32X4, IR_V_INSERT, false, NULL},
    {"v128.load64_lane", IR_W_LOAD, IR_I64X2, IR_V_INSERT, false, NULL},
    {"v128.store8_lane", IR_W_STORE8, IR_I8X16, IR_V_EXTRACT, false, NULL},
    {"v128.store16_lane", IR_W_STORE16, IR_I16X8, IR_V_EXTRACT, false, NULL},
    {"v128.store32_lane", IR_W_STORE, IR_I32X4, IR_V_EXTRACT, false, NULL},
    {"v128.store64_lane", IR_W_STORE, IR_I64X2, IR_V_EXTRACT, false, NULL},
};

static void apply_row(WasmBuilder *builder, int row, uint32_t lane)
{
    const IrSimdInstruction *instruction = &ir_simd_instructions[row];
    uint32_t operands = builder_pop_list(builder, ir_ops[instruction->code].arity);
    IrType type = ir_simd_result(instruction, IR_STAGE_WASMSSA);
    builder_push(builder, ir_append(builder->fn, IR_W_SIMD, type, operands, (uint32_t)row, lane));
}

void build_vector_constant(WasmBuilder *builder, const uint8_t *bytes)
{
    uint64_t halves[2];
    memcpy(halves, bytes, sizeof halves);
    for (size_t i = 0; i < G_N_ELEMENTS(halves); i++)
        builder_push(builder, ir_number(builder->module, IR_I64, GUINT64_FROM_LE(halves[i])));
    apply_row(builder, ir_simd_with(IR_V_ELEMENTS, IR_I64X2), 0);
}

static void build_vector_access(WasmBuilder *builder, const WasmInstruction *instruction)
{
    const VectorAccess *access = &accesses[instruction->opcode.number];
    WasmInstruction scalar = *instruction;
    scalar.opcode = (WasmOpcode){.code = access->access, .type = IR_I128};
    if (!access->shape) {
        build_access(builder, &scalar);
        return;
    }
    int transfer = ir_simd_with(access->transfer, access->shape);
    scalar.opcode.type = ir_simd_type(&ir_simd_instructions[transfer], 'l', IR_STAGE_WASMSSA);
    if (access->transfer == IR_V_EXTRACT) {
        apply_row(builder, transfer, instruction->lane);
        build_access(builder, &scalar);
        return;
    }
    if (access->zeroes)
        builder_push_zero(builder, IR_I128);
    IrRef vector = access->transfer == IR_V_INSERT ? vec_pop(&builder->stack) : 0;
    build_access(builder, &scalar);
    if (vector)
        builder_push_under(builder, vector, 1);
    apply_row(builder, transfer, instruction->lane);
    if (access->extension)
        apply_row(builder, ir_simd_named(access->extension), 0);
}

static void build_simd(WasmBuilder *builder, const WasmInstruction *instruction)
{
    int row = instruction->opcode.number;
    if (ir_simd_instructions[row].code == IR_V_ELEMENTS) {
        build_vector_constant(builder, instruction->vector);
    } else if (ir_simd_instructions[row].code == IR_V_SHUFFLE) {
        IrRef shuffle = builder_apply(builder, IR_W_SHUFFLE, IR_I128, 2);
        ir_op(builder->fn, shuffle)->slot[2] =
            ir_intern_lanes(builder->module, instruction->vector);
    } else {
        apply_row(builder, row, instruction->lane);
    }
}

WasmOpcode simd_opcode_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(accesses); i++)
        if (!strcmp(accesses[i].name, name))
            return (WasmOpcode){build_vector_access, .number = (uint16_t)i};
    /* An old wabt calls the relaxed dot products by the names of a draft. */
    const char *dot = strstr(name, ".dot_i8x16");
    g_autofree char *renamed =
        dot ? g_strdup_printf("%.*s.relaxed_%s", (int)(dot - name), name, dot + 1) : NULL;
    int row = ir_simd_named(renamed ? renamed : name);
    return (WasmOpcode){row < 0 ? NULL : build_simd, .number = (uint16_t)row};
}
