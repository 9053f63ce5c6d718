/* Turns validated stack code into wasmssa: the stack holds SSA values, and each block, loop and if
 * becomes an op with regions. Unreachable code is left out. */
#include "frontend/wasm/builder.h"
#include "ir/pack.h"

/* The result is valid until the next push. */
static const IrRef *pop_many(WasmBuilder *builder, uint32_t count)
{
    builder->stack.count -= count;
    return count ? builder->stack.at + builder->stack.count : NULL;
}

uint32_t builder_pop_list(WasmBuilder *builder, uint32_t count)
{
    return ir_add_list(builder->fn, pop_many(builder, count), count);
}

IrRef builder_handle(WasmBuilder *builder, IrSymbolKind kind, uint32_t index)
{
    return ir_handle(builder->fn, builder_symbol(builder, kind, index));
}

void builder_push_under(WasmBuilder *builder, IrRef value, uint32_t depth)
{
    builder_push(builder, value);
    IrRef *top = &vec_last(&builder->stack);
    for (; depth; depth--, top--)
        top[0] = top[-1];
    *top = value;
}

IrRef builder_apply(WasmBuilder *builder, IrCode code, IrType type, uint32_t operand_count)
{
    IrRef ref = ir_append_operands(builder->fn, code, type, pop_many(builder, operand_count),
                                   operand_count);
    if (type)
        builder_push(builder, ref);
    return ref;
}

void builder_push_zero(WasmBuilder *builder, IrType type)
{
    if (type == IR_I128)
        build_vector_constant(builder, (const uint8_t[sizeof((WasmInstruction){0}).vector]){0});
    else
        builder_push(builder, ir_zero(builder->module, type));
}

/* No memory or table reaches UINT32_MAX, so that stands for all that is larger. */
void builder_narrow_address(WasmBuilder *builder, uint32_t depth)
{
    IrFunc *fn = builder->fn;
    IrRef *value = &vec_last(&builder->stack) - depth;
    if (ir_type_of(fn, *value) != IR_I64)
        return;
    if (ir_is_number(fn, *value)) {
        *value = ir_i32(fn, MIN(ir_number_of(fn, *value), UINT32_MAX));
        return;
    }
    IrRef is_beyond = ir_append(fn, IR_W_GT_UI, IR_I32, *value,
                                ir_number(builder->module, IR_I64, UINT32_MAX), 0);
    IrRef low = ir_append(fn, IR_W_WRAP, IR_I32, *value, 0, 0);
    *value = ir_append(fn, IR_W_SELECT, IR_I32, is_beyond, ir_i32(fn, UINT32_MAX), low);
}

/* Makes an i64 of the size on the stack. The -1 with which growing fails stays -1. */
static void widen_size(WasmBuilder *builder)
{
    IrFunc *fn = builder->fn;
    IrRef above = ir_append(fn, IR_W_ADD, IR_I32, vec_pop(&builder->stack), ir_i32(fn, 1), 0);
    IrRef wide = ir_append(fn, IR_W_EXTEND_I32_U, IR_I64, above, 0, 0);
    builder_push(builder,
                 ir_append(fn, IR_W_SUB, IR_I64, wide, ir_number(fn->module, IR_I64, 1), 0));
}

void build_call(WasmBuilder *builder, const WasmInstruction *instruction)
{
    WasmOpcode opcode = instruction->opcode;
    IrFunc *fn = builder->fn;
    bool is_direct = opcode.code == IR_W_CALL || opcode.code == IR_TAIL_CALL;
    uint32_t callee = is_direct ? builder_symbol(builder, IR_FUNCTION, instruction->index) : 0;
    IrSignature type = callee ? *ir_signature_of(builder->module, callee) : *instruction->signature;
    if (!callee) {
        IrRef table = opcode.number ? build_table_for_reference(builder)
                                    : builder_handle(builder, IR_TABLE, instruction->index);
        builder_narrow_address(builder, 0);
        builder_push_under(builder, table, type.param_count + 1);
    }
    uint32_t operands = builder_pop_list(builder, type.param_count + (callee ? 0 : 2));
    IrRef call =
        ir_append(fn, opcode.code, IR_NONE, operands, callee ? callee : type.refinement, 0);
    if (ir_ops[opcode.code].effects & FX_TAIL) {
        builder->dead_depth = 1;
        return;
    }
    ir_add_results(fn, type.results, type.result_count);
    for (uint32_t i = 0; i < type.result_count; i++)
        builder_push(builder, ir_result(fn, call, i));
    build_unwinding_test(builder);
}

/* A few bytes can declare 50,000 locals, so only those that are used get an op. */
static IrRef local_ref(WasmBuilder *builder, uint32_t local)
{
    IrFunc *fn = builder->fn;
    if (local < ir_arg_count(fn, 0))
        return ir_arg(fn, 0, local);
    while (builder->locals.count <= local)
        vec_push(&builder->locals, (LocalSlot){0});
    LocalSlot *slot = &builder->locals.at[local];
    if (slot->symbol != fn->symbol) {
        *slot = (LocalSlot){fn->symbol, builder->next_local++};
        *ir_op(fn, slot->ref) =
            (IrOp){.code = IR_W_LOCAL, .type = builder->local_types.at[local] | IR_LOCAL};
        if (builder->debug) {
            fn->code.locations.at[slot->ref] = fn->location;
            debug_note_local(builder->debug, local, fn->location);
        }
    }
    return slot->ref;
}

void build_local(WasmBuilder *builder, const WasmInstruction *instruction)
{
    IrCode code = instruction->opcode.code;
    IrRef local = local_ref(builder, instruction->index);
    IrType type = code == IR_W_LOCAL_SET ? IR_NONE : ir_scalar(ir_type_of(builder->fn, local));
    IrRef ref = ir_append(builder->fn, code, type, local,
                          code == IR_W_LOCAL_GET ? 0 : vec_pop(&builder->stack), 0);
    if (type)
        builder_push(builder, ref);
}

void build_global(WasmBuilder *builder, const WasmInstruction *instruction)
{
    uint32_t global = builder_symbol(builder, IR_GLOBAL, instruction->index);
    IrType type = ir_symbol(builder->module, global)->type;
    if (instruction->opcode.code == IR_W_GLOBAL_SET)
        ir_append(builder->fn, IR_W_GLOBAL_SET, IR_NONE, vec_pop(&builder->stack), global, 0);
    else
        builder_push(builder, ir_append(builder->fn, IR_W_GLOBAL_GET, type, global, 0, 0));
}

/* The op pops its operands. Its result has the type in the instruction's name, unless it is a test.
 */
void build_plain(WasmBuilder *builder, const WasmInstruction *instruction)
{
    WasmOpcode opcode = instruction->opcode;
    IrType type = opcode.type;
    const IrOpInfo *info = &ir_ops[opcode.code];
    if (opcode.code == IR_W_SELECT) {
        builder_push_under(builder, vec_pop(&builder->stack), 2);
        type = ir_type_of(builder->fn, vec_last(&builder->stack));
    } else if (info->types[info->arity + 1] == 'i') {
        type = IR_I32;
    }
    IrRef ref = builder_apply(builder, opcode.code, type, info->arity);
    if (opcode.number)
        ir_op(builder->fn, ref)->slot[info->arity] = opcode.number;
}

void build_access(WasmBuilder *builder, const WasmInstruction *instruction)
{
    IrCode code = instruction->opcode.code;
    bool stores = ir_ops[code].effects & FX_WRITES;
    builder_narrow_address(builder, stores);
    builder_push_under(builder, builder_handle(builder, IR_MEMORY, instruction->index),
                       stores ? 2 : 1);
    uint32_t operands = builder_pop_list(builder, stores ? 3 : 2);
    IrRef access =
        ir_append(builder->fn, code, stores ? IR_NONE : instruction->opcode.type, operands,
                  (uint32_t)MIN(instruction->bits, UINT32_MAX), instruction->other);
    if (!stores)
        builder_push(builder, access);
}

/* The op takes handles before its other operands, and the op table gives its types. */
void build_runtime(WasmBuilder *builder, const WasmInstruction *instruction)
{
    static const char handle_letters[] = "mtde";
    static const IrSymbolKind kinds[] = {IR_MEMORY, IR_TABLE, IR_DATA, IR_ELEMENTS};
    IrCode code = instruction->opcode.code;
    const char *types = ir_ops[code].types;
    uint32_t handle_count = (uint32_t)strspn(types, handle_letters);
    uint32_t count = (uint32_t)strcspn(types, ":");
    IrType type = types[count + 1] ? IR_I32 : IR_NONE;

    bool is_64_bit = false;
    for (uint32_t i = handle_count; i < count; i++)
        builder_narrow_address(builder, count - 1 - i);
    for (uint32_t i = 0; i < handle_count; i++) {
        IrSymbolKind kind = kinds[strchr(handle_letters, types[i]) - handle_letters];
        IrRef named = builder_handle(builder, kind, i ? instruction->other : instruction->index);
        builder_push_under(builder, named, count - handle_count);
        if (code == IR_TABLE_GET)
            type = ir_symbol_at(builder->fn, named)->type;
        is_64_bit = builder_has_trait(builder, ir_op(builder->fn, named)->symbol, WASM_64_BIT);
    }
    builder_apply(builder, code, type, count);
    if (is_64_bit && type == IR_I32)
        widen_size(builder);
}

void build_constant(WasmBuilder *builder, const WasmInstruction *instruction)
{
    IrModule *module = builder->module;
    if (instruction->opcode.code == IR_CONST)
        builder_push(builder, ir_number(module, instruction->opcode.type, instruction->bits));
    else if (instruction->opcode.code == IR_NULL_REF)
        builder_push_zero(builder, instruction->signature->results[0]);
    else
        builder_push(builder,
                     ir_symbol_constant(module, IR_STAGE_WASMSSA, IR_FUNCTION_REF,
                                        builder_symbol(builder, IR_FUNCTION, instruction->index)));
}

/* For `drop` and `nop`, which only pop that many values. */
void build_pop(WasmBuilder *builder, const WasmInstruction *instruction)
{
    builder->stack.count -= instruction->opcode.number;
}

/* The wasmssa dialect has no branch to a function's own level, so the body is a block. */
static void open_body(WasmBuilder *builder)
{
    IrFunc *fn = builder->fn;
    builder->has_opened_body = true;
    uint32_t declared = builder->local_types.count - ir_arg_count(fn, 0);
    for (uint32_t i = MIN(declared, builder->most_locals); i; i--)
        ir_append(fn, IR_NOP, IR_NONE, 0, 0, 0);
    IrSignature type = *ir_signature_of(builder->module, fn->symbol);
    type.param_count = 0;
    builder_open_labelled(builder, IR_W_BLOCK, type);
}

void wasm_on_instruction(WasmBuilder *builder, const WasmInstruction *instruction)
{
    unsigned nesting = instruction->opcode.nesting;
    bool ends_part = nesting == WASM_DIVIDES || nesting == WASM_CLOSES;
    if (!builder->has_opened_body)
        open_body(builder);
    /* Only a function's code has locations. */
    if (builder->fn->location) {
        if (builder->debug && !ends_part)
            debug_note_instruction(builder->debug, instruction->offset);
        ir_set_location(builder->fn, instruction->offset + 1);
    }
    /* Unreachable code lasts until the end of the part of a block that it is in. */
    if (!builder->dead_depth || (builder->dead_depth == 1 && ends_part))
        instruction->opcode.build(builder, instruction);
    else if (nesting == WASM_OPENS)
        builder->dead_depth++;
    else if (nesting == WASM_CLOSES)
        builder->dead_depth--;
}

void wasm_on_code_begin(WasmBuilder *builder, IrSymbolKind kind, uint32_t index, Bytes body)
{
    IrFunc *fn = builder->fn;
    ir_func_begin(fn, builder_symbol(builder, kind, index), IR_STAGE_WASMSSA);
    if (kind == IR_FUNCTION)
        ir_set_location(fn, builder->debug ? debug_note_function(builder->debug, index, body) : 1);
    builder->stack.count = builder->local_types.count = 0;
    builder->most_locals = (uint32_t)(body.size / 2);
    builder->has_opened_body = kind != IR_FUNCTION;
    builder_begin_block(builder, ir_new_block(fn), NULL, 0);

    const IrSignature *type = ir_signature_of(builder->module, fn->symbol);
    for (uint32_t i = 0; i < type->param_count; i++) {
        ir_add_arg(fn, 0, type->params[i] | IR_LOCAL);
        wasm_on_locals(builder, 1, type->params[i]);
    }
    builder->next_local = ir_op_count(fn);
}

void wasm_on_locals(WasmBuilder *builder, uint32_t count, IrType type)
{
    vec_reserve(&builder->local_types, count + 1);
    memset(builder->local_types.at + builder->local_types.count, type, count);
    builder->local_types.count += count;
}

void wasm_on_code_end(WasmBuilder *builder)
{
    IrFunc *fn = builder->fn;
    IrSymbol *symbol = ir_symbol(builder->module, fn->symbol);
    if (ir_is_segment(symbol)) {
        builder_narrow_address(builder, 0);
        if (ir_is_number(fn, vec_last(&builder->stack))) {
            symbol->offset = vec_pop(&builder->stack);
            return;
        }
    }
    builder_apply(builder, IR_W_RETURN, IR_NONE, builder->stack.count);
    ir_end_function(fn);
}
