/* Which wasmssa op each wasm instruction becomes. Most are found by their name in the op table. */
#include "frontend/wasm/builder.h"

/* A name that begins with a dot follows a type, as in "i32" ".const". */
static const struct {
    const char *name;
    InstructionForm form;
    IrCode code;
    uint16_t number;
} irregular[] = {
    {"unreachable", FORM_BRANCH, IR_TRAP, 0},
    {"nop", FORM_NOP, IR_NOP, 0},
    {"block", FORM_OPEN, IR_W_BLOCK, 0},
    {"loop", FORM_OPEN, IR_W_LOOP, 0},
    {"if", FORM_OPEN, IR_W_IF, 0},
    {"else", FORM_ELSE, IR_NOP, 0},
    {"end", FORM_END, IR_NOP, 0},
    {"br", FORM_BRANCH, IR_W_BR, 0},
    {"br_if", FORM_BRANCH, IR_W_BRANCH_IF, 0},
    {"br_table", FORM_BRANCH, IR_W_BR_TABLE, 0},
    {"return", FORM_BRANCH, IR_W_RETURN, 0},
    {"call", FORM_CALL, IR_W_CALL, 0},
    {"call_indirect", FORM_CALL, IR_W_CALL_INDIRECT, 0},
    {"call_ref", FORM_CALL, IR_W_CALL_INDIRECT, 1},
    {"return_call", FORM_CALL, IR_TAIL_CALL, 0},
    {"return_call_indirect", FORM_CALL, IR_W_TAIL_INDIRECT, 0},
    {"return_call_ref", FORM_CALL, IR_W_TAIL_INDIRECT, 1},
    {"try", FORM_TRY, IR_NOP, 0},
    {"try_table", FORM_TRY, IR_NOP, 0},
    {"catch", FORM_CATCH, IR_NOP, 0},
    {"catch_all", FORM_CATCH, IR_NOP, 1},
    {"delegate", FORM_DELEGATE, IR_NOP, 0},
    {"throw", FORM_THROW, IR_THROW, 0},
    {"throw_ref", FORM_THROW, IR_THROW_REF, 0},
    {"rethrow", FORM_THROW, IR_HOLD, 0},
    {"ref.as_non_null", FORM_NULL_TEST, IR_NOP, TRAP_IF_NULL},
    {"br_on_null", FORM_NULL_TEST, IR_NOP, BRANCH_IF_NULL},
    {"br_on_non_null", FORM_NULL_TEST, IR_NOP, BRANCH_UNLESS_NULL},
    {"drop", FORM_DROP, IR_NOP, 0},
    {"select", FORM_PLAIN, IR_W_SELECT, 0},
    {"local.get", FORM_LOCAL, IR_W_LOCAL_GET, 0},
    {"local.set", FORM_LOCAL, IR_W_LOCAL_SET, 0},
    {"local.tee", FORM_LOCAL, IR_W_LOCAL_TEE, 0},
    {"global.get", FORM_GLOBAL, IR_W_GLOBAL_GET, 0},
    {"global.set", FORM_GLOBAL, IR_W_GLOBAL_SET, 0},
    {".const", FORM_CONSTANT, IR_CONST, 0},
    {"ref.null", FORM_CONSTANT, IR_NULL_REF, 0},
    {"ref.func", FORM_CONSTANT, IR_FUNCTION_REF, 0},
    {"ref.is_null", FORM_RUNTIME, IR_IS_NULL, 0},
    {".extend8_s", FORM_PLAIN, IR_W_EXTEND, 8},
    {".extend16_s", FORM_PLAIN, IR_W_EXTEND, 16},
    {".extend32_s", FORM_PLAIN, IR_W_EXTEND, 32},
};

/* The op of wasmssa that has this name, in any dialect, or IR_NOP. */
static IrCode op_named(const char *name)
{
    for (IrCode code = 0; code < IR_OP_COUNT; code++) {
        const char *dot = ir_ops[code].name ? strchr(ir_ops[code].name, '.') : NULL;
        if (dot && !strcmp(dot + 1, name) && ir_op_belongs(code, IR_STAGE_WASMSSA, false))
            return code;
    }
    return IR_NOP;
}

/* `name` is what follows "i32." or another type. The op may add an i, as "div_si" does for "div_s",
 * or leave out the operand's type, as "trunc_s" does for "trunc_f32_s". */
static IrCode numeric_op_named(const char *name)
{
    const char *type = strstr(name, "_i") ? strstr(name, "_i") : strstr(name, "_f");
    g_autofree char *other =
        type ? g_strdup_printf("%.*s%s", (int)(type - name), name, type + strlen("_i32"))
             : g_strconcat(name, "i", NULL);
    IrCode code = op_named(name);
    return code ? code : op_named(other);
}

WasmOpcode wasm_opcode_named(const char *name)
{
    IrType type = IR_NONE;
    for (IrType scalar = IR_I32; scalar <= IR_F64; scalar++)
        if (ir_scalars[scalar].letter && g_str_has_prefix(name, ir_scalars[scalar].text))
            type = scalar;
    const char *rest = type ? name + strlen(ir_scalars[type].text) : name;
    for (size_t i = 0; i < G_N_ELEMENTS(irregular); i++)
        if (!strcmp(irregular[i].name, rest))
            return (WasmOpcode){irregular[i].form, irregular[i].code, type, irregular[i].number, 0};
    if (strstr(name, "atomic."))
        return atomic_opcode_named(name);
    /* An instruction on a memory, a table or a segment: "memory.size" is "laksa.memory_size". */
    g_autofree char *joined = g_strdelimit(g_strdup(name), ".", '_');
    IrCode code = *rest == '.' ? numeric_op_named(rest + 1) : op_named(joined);
    if (!code)
        return simd_opcode_named(name);
    InstructionForm form = !type                        ? FORM_RUNTIME
                           : *ir_ops[code].types == 'm' ? FORM_ACCESS
                                                        : FORM_PLAIN;
    return (WasmOpcode){form, code, .type = type};
}
