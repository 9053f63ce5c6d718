/* Which wasmssa op each wasm instruction becomes. Most are found by their name in the op table. */
#include "frontend/wasm/builder.h"

/* A name that begins with a dot follows a type, as in "i32" ".const".
 * A call with the number 1 goes through a reference, and a catch with it takes any exception. */
static const struct {
    const char *name;
    WasmOpcode opcode;
} irregular[] = {
    {"unreachable", {.build = build_branch, .code = IR_TRAP}},
    {"nop", {.build = build_pop}},
    {"drop", {.build = build_pop, .number = 1}},
    {"block", {.build = build_block, .code = IR_W_BLOCK, .nesting = WASM_OPENS}},
    {"loop", {.build = build_block, .code = IR_W_LOOP, .nesting = WASM_OPENS}},
    {"if", {.build = build_block, .code = IR_W_IF, .nesting = WASM_OPENS}},
    {"else", {.build = build_end, .code = IR_REGION_ELSE, .nesting = WASM_DIVIDES}},
    {"end", {.build = build_end, .code = IR_REGION_END, .nesting = WASM_CLOSES}},
    {"br", {.build = build_branch, .code = IR_W_BR}},
    {"br_if", {.build = build_branch, .code = IR_W_BRANCH_IF}},
    {"br_table", {.build = build_br_table}},
    {"return", {.build = build_branch, .code = IR_W_RETURN}},
    {"call", {.build = build_call, .code = IR_W_CALL}},
    {"call_indirect", {.build = build_call, .code = IR_W_CALL_INDIRECT}},
    {"call_ref", {.build = build_call, .code = IR_W_CALL_INDIRECT, .number = 1}},
    {"return_call", {.build = build_call, .code = IR_TAIL_CALL}},
    {"return_call_indirect", {.build = build_call, .code = IR_W_TAIL_INDIRECT}},
    {"return_call_ref", {.build = build_call, .code = IR_W_TAIL_INDIRECT, .number = 1}},
    {"try", {.build = build_try, .nesting = WASM_OPENS}},
    {"try_table", {.build = build_try, .nesting = WASM_OPENS}},
    {"catch", {.build = build_catch, .nesting = WASM_DIVIDES}},
    {"catch_all", {.build = build_catch, .number = 1, .nesting = WASM_DIVIDES}},
    {"delegate", {.build = build_delegate, .nesting = WASM_CLOSES}},
    {"throw", {.build = build_throw}},
    {"throw_ref", {.build = build_throw_ref}},
    {"rethrow", {.build = build_rethrow}},
    {"ref.as_non_null", {.build = build_as_non_null}},
    {"br_on_null", {.build = build_br_on_null}},
    {"br_on_non_null", {.build = build_br_on_non_null}},
    {"select", {.build = build_plain, .code = IR_W_SELECT}},
    {"local.get", {.build = build_local, .code = IR_W_LOCAL_GET}},
    {"local.set", {.build = build_local, .code = IR_W_LOCAL_SET}},
    {"local.tee", {.build = build_local, .code = IR_W_LOCAL_TEE}},
    {"global.get", {.build = build_global, .code = IR_W_GLOBAL_GET}},
    {"global.set", {.build = build_global, .code = IR_W_GLOBAL_SET}},
    {".const", {.build = build_constant, .code = IR_CONST}},
    {"ref.null", {.build = build_constant, .code = IR_NULL_REF}},
    {"ref.func", {.build = build_constant, .code = IR_FUNCTION_REF}},
    {"ref.is_null", {.build = build_runtime, .code = IR_IS_NULL}},
    {".extend8_s", {.build = build_plain, .code = IR_W_EXTEND, .number = 8}},
    {".extend16_s", {.build = build_plain, .code = IR_W_EXTEND, .number = 16}},
    {".extend32_s", {.build = build_plain, .code = IR_W_EXTEND, .number = 32}},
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
    for (size_t i = 0; i < G_N_ELEMENTS(irregular); i++) {
        WasmOpcode opcode = irregular[i].opcode;
        opcode.type = type;
        if (!strcmp(irregular[i].name, rest))
            return opcode;
    }
    if (strstr(name, "atomic."))
        return atomic_opcode_named(name);
    /* An instruction on a memory, a table or a segment: "memory.size" is "laksa.memory_size". */
    g_autofree char *joined = g_strdelimit(g_strdup(name), ".", '_');
    IrCode code = *rest == '.' ? numeric_op_named(rest + 1) : op_named(joined);
    if (!code)
        return simd_opcode_named(name);
    WasmBuild *typed = *ir_ops[code].types == 'm' ? build_access : build_plain;
    return (WasmOpcode){type ? typed : build_runtime, code, .type = type};
}
