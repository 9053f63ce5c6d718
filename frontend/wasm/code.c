/* Turns validated stack code into wasmssa: the stack holds SSA values, and each block, loop and if
 * becomes an op with regions. Unreachable code is left out. */
#include "frontend/wasm/builder.h"
#include "ir/pack.h"

static IrRef pop(WasmBuilder *builder)
{
    return vec_pop(&builder->stack);
}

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

IrRef builder_handle(WasmBuilder *builder, WasmSpace space, uint32_t index)
{
    return ir_symbol_constant(builder->module, IR_STAGE_WASMSSA, IR_HANDLE_OF,
                              builder_symbol(builder, space, index));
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
        *value = ir_number(builder->module, IR_I32, MIN(ir_number_of(fn, *value), UINT32_MAX));
        return;
    }
    IrRef is_beyond = ir_append(fn, IR_W_GT_UI, IR_I32, *value,
                                ir_number(builder->module, IR_I64, UINT32_MAX), 0);
    IrRef low = ir_append(fn, IR_W_WRAP, IR_I32, *value, 0, 0);
    *value = ir_append(fn, IR_W_SELECT, IR_I32, is_beyond,
                       ir_number(builder->module, IR_I32, UINT32_MAX), low);
}

/* Makes an i64 of the size on the stack. The -1 with which growing fails stays -1. */
static void widen_size(WasmBuilder *builder)
{
    IrFunc *fn = builder->fn;
    IrRef above =
        ir_append(fn, IR_W_ADD, IR_I32, pop(builder), ir_number(fn->module, IR_I32, 1), 0);
    IrRef wide = ir_append(fn, IR_W_EXTEND_I32_U, IR_I64, above, 0, 0);
    builder_push(builder,
                 ir_append(fn, IR_W_SUB, IR_I64, wide, ir_number(fn->module, IR_I64, 1), 0));
}

static void build_call(WasmBuilder *builder, const WasmInstruction *instruction)
{
    WasmOpcode opcode = instruction->opcode;
    IrFunc *fn = builder->fn;
    bool is_direct = opcode.code == IR_W_CALL || opcode.code == IR_TAIL_CALL;
    uint32_t callee = is_direct ? builder_symbol(builder, WASM_FUNCTION, instruction->index) : 0;
    IrSignature type = callee ? *ir_signature_of(builder->module, callee)
                              : builder_block_type(builder, (WasmType)instruction->other);
    if (!callee) {
        IrRef table = opcode.number ? build_table_for_reference(builder)
                                    : builder_handle(builder, WASM_TABLE, instruction->index);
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

static IrType declared_type(const WasmBuilder *builder, uint32_t local)
{
    uint32_t low = 0;
    for (uint32_t high = builder->local_runs.count - 1; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (local < builder->local_runs.at[middle].end)
            high = middle;
        else
            low = middle + 1;
    }
    return builder->local_runs.at[low].type;
}

/* A few bytes can declare 50,000 locals, so only those that are used cost anything. */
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
            (IrOp){.code = IR_W_LOCAL, .type = declared_type(builder, local) | IR_LOCAL};
        if (builder->debug) {
            fn->code.locations.at[slot->ref] = fn->location;
            debug_note_local(builder->debug, local, fn->location);
        }
    }
    return slot->ref;
}

static void build_local(WasmBuilder *builder, IrCode code, uint32_t index)
{
    IrRef local = local_ref(builder, index);
    IrType type = code == IR_W_LOCAL_SET ? IR_NONE : ir_scalar(ir_type_of(builder->fn, local));
    IrRef ref =
        ir_append(builder->fn, code, type, local, code == IR_W_LOCAL_GET ? 0 : pop(builder), 0);
    if (type)
        builder_push(builder, ref);
}

static void build_global(WasmBuilder *builder, IrCode code, uint32_t index)
{
    uint32_t global = builder_symbol(builder, WASM_GLOBAL, index);
    if (code == IR_W_GLOBAL_SET)
        ir_append(builder->fn, code, IR_NONE, pop(builder), global, 0);
    else
        builder_push(builder, ir_append(builder->fn, code, ir_symbol(builder->module, global)->type,
                                        global, 0, 0));
}

static void build_plain(WasmBuilder *builder, WasmOpcode opcode)
{
    IrType type = opcode.type;
    const IrOpInfo *info = &ir_ops[opcode.code];
    if (opcode.code == IR_W_SELECT) {
        builder_push_under(builder, pop(builder), 2);
        type = ir_type_of(builder->fn, vec_last(&builder->stack));
    } else if (info->types[info->arity + 1] == 'i') {
        type = IR_I32;
    }
    IrRef ref = builder_apply(builder, opcode.code, type, info->arity);
    if (opcode.number)
        ir_op(builder->fn, ref)->slot[info->arity] = opcode.number;
}

void builder_access(WasmBuilder *builder, IrCode code, IrType type,
                    const WasmInstruction *instruction)
{
    bool stores = ir_ops[code].effects & FX_WRITES;
    builder_narrow_address(builder, stores);
    builder_push_under(builder, builder_handle(builder, WASM_MEMORY, instruction->index),
                       stores ? 2 : 1);
    uint32_t operands = builder_pop_list(builder, stores ? 3 : 2);
    IrRef access = ir_append(builder->fn, code, stores ? IR_NONE : type, operands,
                             (uint32_t)MIN(instruction->bits, UINT32_MAX), instruction->other);
    if (!stores)
        builder_push(builder, access);
}

static void build_runtime(WasmBuilder *builder, IrCode code, const WasmInstruction *instruction)
{
    static const char handle_letters[] = "mtde";
    static const WasmSpace spaces[] = {WASM_MEMORY, WASM_TABLE, WASM_DATA, WASM_ELEMENTS};
    const char *types = ir_ops[code].types;
    uint32_t handle_count = (uint32_t)strspn(types, handle_letters);
    uint32_t count = (uint32_t)strcspn(types, ":");
    IrType type = types[count + 1] ? IR_I32 : IR_NONE;

    bool is_64_bit = false;
    for (uint32_t i = handle_count; i < count; i++)
        builder_narrow_address(builder, count - 1 - i);
    for (uint32_t i = 0; i < handle_count; i++) {
        WasmSpace space = spaces[strchr(handle_letters, types[i]) - handle_letters];
        IrRef named = builder_handle(builder, space, i ? instruction->other : instruction->index);
        builder_push_under(builder, named, count - handle_count);
        if (code == IR_TABLE_GET)
            type = ir_symbol_at(builder->fn, named)->type;
        is_64_bit = builder_has_trait(builder, ir_op(builder->fn, named)->symbol, WASM_64_BIT);
    }
    builder_apply(builder, code, type, count);
    if (is_64_bit && type == IR_I32)
        widen_size(builder);
}

static IrRef constant(WasmBuilder *builder, IrCode code, const WasmInstruction *instruction)
{
    if (code == IR_CONST)
        return ir_number(builder->module, instruction->opcode.type, instruction->bits);
    if (code == IR_NULL_REF)
        return ir_zero(builder->module, builder_value_types[-instruction->type]);
    return ir_symbol_constant(builder->module, IR_STAGE_WASMSSA, code,
                              builder_symbol(builder, WASM_FUNCTION, instruction->index));
}

/* The wasmssa dialect has no branch to a function's own level, so the body is a block. */
static void open_body(WasmBuilder *builder)
{
    IrFunc *fn = builder->fn;
    builder->has_opened_body = true;
    uint32_t declared =
        builder->local_runs.count ? vec_last(&builder->local_runs).end - ir_arg_count(fn, 0) : 0;
    for (uint32_t i = MIN(declared, builder->most_locals); i; i--)
        ir_append(fn, IR_NOP, IR_NONE, 0, 0, 0);
    IrSignature type = *ir_signature_of(builder->module, fn->symbol);
    type.param_count = 0;
    build_open(builder, IR_W_BLOCK, type);
}

/* Follows the nesting of unreachable code. Returns false for the instruction that ends it. */
static bool skip_dead_code(WasmBuilder *builder, InstructionForm form)
{
    bool ends = form == FORM_END || form == FORM_DELEGATE;
    if (builder->dead_depth == 1 && (ends || form == FORM_ELSE || form == FORM_CATCH))
        return false;
    builder->dead_depth += form == FORM_OPEN || form == FORM_TRY;
    builder->dead_depth -= ends;
    return true;
}

/* Only a function's code has locations. */
static void locate(WasmBuilder *builder, InstructionForm form, uint32_t offset)
{
    if (form != FORM_END && form != FORM_ELSE && form != FORM_CATCH && form != FORM_DELEGATE)
        debug_note_instruction(builder->debug, offset);
    ir_set_location(builder->fn, offset + 1);
}

void wasm_on_instruction(WasmBuilder *builder, const WasmInstruction *instruction)
{
    WasmOpcode opcode = instruction->opcode;
    if (!builder->has_opened_body)
        open_body(builder);
    if (builder->debug && builder->fn->location)
        locate(builder, opcode.form, instruction->offset);
    if (builder->dead_depth && skip_dead_code(builder, opcode.form))
        return;

    /* clang-format off */
    switch ((InstructionForm)opcode.form) {
    case FORM_PLAIN:    build_plain(builder, opcode); break;
    case FORM_ACCESS:   builder_access(builder, opcode.code, opcode.type, instruction); break;
    case FORM_RUNTIME:  build_runtime(builder, opcode.code, instruction); break;
    case FORM_OPEN:     build_open(builder, opcode.code, builder_block_type(builder, instruction->type)); break;
    case FORM_ELSE:     builder_close(builder, IR_REGION_ELSE); break;
    case FORM_END:      build_end(builder); break;
    case FORM_BRANCH:   build_branch(builder, opcode.code, instruction); break;
    case FORM_CALL:     build_call(builder, instruction); break;
    case FORM_LOCAL:    build_local(builder, opcode.code, instruction->index); break;
    case FORM_GLOBAL:   build_global(builder, opcode.code, instruction->index); break;
    case FORM_CONSTANT: builder_push(builder, constant(builder, opcode.code, instruction)); break;
    case FORM_SIMD:     build_simd(builder, instruction); break;
    case FORM_VECTOR_ACCESS: build_vector_access(builder, instruction); break;
    case FORM_ATOMIC:   build_atomic(builder, instruction); break;
    case FORM_TRY:
    case FORM_CATCH:
    case FORM_DELEGATE:
    case FORM_THROW:    build_exception(builder, instruction); break;
    case FORM_NULL_TEST: build_null_test(builder, opcode.number, instruction->index); break;
    case FORM_DROP:     pop(builder); break;
    case FORM_UNKNOWN:
    case FORM_NOP:      break;
    }
    /* clang-format on */
}

void wasm_on_element(WasmBuilder *builder, uint32_t segment, const WasmInstruction *item)
{
    IrCode code = item->opcode.code;
    WasmSpace space = code == IR_FUNCTION_REF ? WASM_FUNCTION : WASM_GLOBAL;
    uint32_t id = code == IR_NULL_REF ? 0 : builder_symbol(builder, space, item->index);
    IrSymbol *elements =
        ir_symbol(builder->module, builder_symbol(builder, WASM_ELEMENTS, segment));
    vec_push(&elements->items, id);
}

void wasm_on_code_begin(WasmBuilder *builder, WasmSpace space, uint32_t index, Bytes body)
{
    IrFunc *fn = builder->fn;
    ir_func_begin(fn, builder_symbol(builder, space, index), IR_STAGE_WASMSSA);
    if (builder->debug && space == WASM_FUNCTION)
        ir_set_location(fn, debug_note_function(builder->debug, index, body));
    builder->stack.count = builder->local_runs.count = 0;
    builder->most_locals = (uint32_t)(body.size / 2);
    builder->has_opened_body = space != WASM_FUNCTION;
    builder_begin_block(builder, ir_new_block(fn), NULL, 0);

    const IrSignature *type = ir_signature_of(builder->module, fn->symbol);
    for (uint32_t i = 0; i < type->param_count; i++)
        ir_add_arg(fn, 0, type->params[i] | IR_LOCAL);
    builder->next_local = ir_op_count(fn);
}

void wasm_on_locals(WasmBuilder *builder, uint32_t count, WasmType type)
{
    uint32_t first = builder->local_runs.count ? vec_last(&builder->local_runs).end
                                               : ir_arg_count(builder->fn, 0);
    vec_push(&builder->local_runs, ((LocalRun){first + count, builder_value_types[-type]}));
}

void wasm_on_code_end(WasmBuilder *builder)
{
    IrFunc *fn = builder->fn;
    IrSymbol *symbol = ir_symbol(builder->module, fn->symbol);
    if (symbol->kind == IR_FUNCTION) {
        if (!builder->has_opened_body)
            open_body(builder);
        if (builder->debug)
            ir_set_location(fn, debug_function_end(builder->debug));
        build_end(builder);
    } else if (symbol->kind == IR_ELEMENTS || symbol->kind == IR_DATA) {
        builder_narrow_address(builder, 0);
        if (ir_is_number(fn, vec_last(&builder->stack))) {
            symbol->offset = pop(builder);
            return;
        }
    }
    builder_apply(builder, IR_W_RETURN, IR_NONE, builder->stack.count);
    ir_func_finish(fn);
    ir_pack(fn);
    ir_free_scratch(fn);
}
