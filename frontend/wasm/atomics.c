/* Atomic instructions, whose names give their operation and width: "i64.atomic.rmw16.add_u". */
#include "frontend/wasm/builder.h"

/* The operations. Those up to CMPXCHG are numbered as the runtime numbers them. */
enum {
    LOAD,
    STORE,
    CMPXCHG = 8,
    WAIT,
    NOTIFY,
    FENCE,
    OPERATION_COUNT
};

static const char *const words[OPERATION_COUNT] = {".load",    ".store", ".add",    ".sub",
                                                   ".and",     ".or",    ".xor",    ".xchg",
                                                   ".cmpxchg", ".wait",  ".notify", ".fence"};

/* Pops an operand as an i64. One that the instruction does not have is 0. */
static IrRef pop_widened(WasmBuilder *builder, bool is_present)
{
    if (!is_present)
        return ir_zero(builder->module, IR_I64);
    if (ir_type_of(builder->fn, vec_last(&builder->stack)) == IR_I32)
        builder_apply(builder, IR_W_EXTEND_I32_U, IR_I64, 1);
    return vec_pop(&builder->stack);
}

static void build_atomic(WasmBuilder *builder, const WasmInstruction *instruction)
{
    IrModule *module = builder->module;
    uint32_t operation = instruction->opcode.number;
    if (operation == FENCE) {
        builder_apply(builder, IR_FENCE, IR_NONE, 0);
        return;
    }
    IrRef last = pop_widened(builder, operation != LOAD);
    IrRef expected = pop_widened(builder, operation == CMPXCHG || operation == WAIT);
    IrRef memory = builder_handle(builder, IR_MEMORY, instruction->index);
    builder_narrow_address(builder, 0);
    bool waits = operation == WAIT || operation == NOTIFY;
    bool is_shared = builder_has_trait(builder, ir_op(builder->fn, memory)->symbol, WASM_SHARED);
    const IrRef operands[] = {memory,
                              vec_pop(&builder->stack),
                              ir_number(module, IR_I32, MIN(instruction->bits, UINT32_MAX)),
                              ir_number(module, IR_I32, instruction->opcode.width),
                              ir_number(module, IR_I32, waits ? is_shared : operation),
                              expected,
                              last};
    IrCode op = !waits ? IR_ATOMIC : operation == WAIT ? IR_WAIT : IR_NOTIFY;
    IrRef result = ir_append_operands(builder->fn, op, waits ? IR_I32 : IR_I64, operands,
                                      G_N_ELEMENTS(operands));
    if (operation != STORE)
        builder_push(builder, result);
    if (operation != STORE && !waits && instruction->opcode.type == IR_I32)
        builder_apply(builder, IR_W_WRAP, IR_I32, 1);
}

WasmOpcode atomic_opcode_named(const char *name)
{
    const char *rest = strstr(name, "atomic.");
    for (uint16_t operation = 0; operation < OPERATION_COUNT; operation++) {
        if (!strstr(rest, words[operation]))
            continue;
        bool is_64_bit = g_str_has_prefix(name, "i64") || g_str_has_suffix(name, "wait64");
        const char *bits = strpbrk(rest, G_CSET_DIGITS);
        uint64_t bytes = bits ? g_ascii_strtoull(bits, NULL, 10) / 8 : is_64_bit ? 8 : 4;
        return (WasmOpcode){build_atomic, .number = operation, .width = (uint8_t)bytes,
                            .type = is_64_bit ? IR_I64 : IR_I32};
    }
    return (WasmOpcode){0};
}
