/* Turns validated stack code into wasmssa: the stack holds SSA values, and each block, loop and if
 * becomes an op with regions. Unreachable code is left out. */
#include "frontend/builder.h"
#include "frontend/instructions.h"
#include "frontend/simd_instructions.h"
#include "ir/pack.h"

static void push(WasmBuilder *builder, IrRef value)
{
    vec_push(&builder->stack, value);
    builder->highest_stack = MAX(builder->highest_stack, builder->stack.count);
}

static IrRef pop(WasmBuilder *builder)
{
    return vec_pop(&builder->stack);
}

/* Good until the next push. */
static const IrRef *pop_many(WasmBuilder *builder, uint32_t count)
{
    builder->stack.count -= count;
    return count ? builder->stack.at + builder->stack.count : NULL;
}

static uint32_t pop_list(WasmBuilder *builder, uint32_t count)
{
    return ir_add_list(builder->fn, pop_many(builder, count), count);
}

static IrRef handle(WasmBuilder *builder, WasmSpace space, uint32_t index)
{
    return ir_symbol_constant(builder->module, IR_STAGE_WASMSSA, IR_HANDLE_OF,
                              builder_symbol(builder, space, index));
}

void builder_push_under(WasmBuilder *builder, IrRef value, uint32_t depth)
{
    push(builder, value);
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
        push(builder, ref);
    return ref;
}

static void begin_block(WasmBuilder *builder, uint32_t block, const IrType *types, uint32_t count)
{
    ir_begin_block(builder->fn, block);
    for (uint32_t i = 0; i < count; i++)
        push(builder, ir_add_arg(builder->fn, block, types[i]));
    builder->dead_depth = 0;
}

static void open_control(WasmBuilder *builder, IrCode code, IrSignature type)
{
    IrFunc *fn = builder->fn;
    IrRef condition = code == IR_W_IF ? pop(builder) : 0;
    uint32_t inputs = pop_list(builder, type.param_count);
    uint32_t exit = ir_new_block(fn);
    IrRef owner = code == IR_W_IF ? ir_append(fn, code, IR_NONE, condition, inputs, exit)
                                  : ir_append(fn, code, IR_NONE, inputs, exit, 0);
    vec_push(&builder->controls, ((Control){owner, builder->stack.count, exit, type}));
    begin_block(builder, ir_new_block(fn), type.params, type.param_count);
}

static void end_region(WasmBuilder *builder, IrCode mark)
{
    Control control = vec_last(&builder->controls);
    if (!builder->dead_depth)
        builder_apply(builder, IR_W_BLOCK_RETURN, IR_NONE, control.type.result_count);
    builder->stack.count = control.height;
    ir_append(builder->fn, mark, IR_NONE, 0, 0, 0);
    if (mark == IR_REGION_ELSE) {
        begin_block(builder, ir_new_block(builder->fn), control.type.params,
                    control.type.param_count);
    } else {
        builder->controls.count--;
        begin_block(builder, control.exit, control.type.results, control.type.result_count);
    }
}

static IrSignature block_type(const WasmBuilder *builder, WasmType type)
{
    static const IrType singles[] = {[IR_I32] = IR_I32,
                                     [IR_I64] = IR_I64,
                                     [IR_F32] = IR_F32,
                                     [IR_F64] = IR_F64,
                                     [IR_I128] = IR_I128,
                                     [IR_FUNCREF] = IR_FUNCREF,
                                     [IR_EXTERNREF] = IR_EXTERNREF};
    if (type >= 0)
        return builder->module->signatures.at[builder->signatures.at[type]];
    return (IrSignature){.result_count = type != WASM_NO_RESULT,
                         .results = &singles[builder_type(type)]};
}

static uint32_t label_arity(const WasmBuilder *builder, uint32_t level)
{
    const Control *control = &builder->controls.at[builder->controls.count - 1 - level];
    return ir_op(builder->fn, control->owner)->code == IR_W_LOOP ? control->type.param_count
                                                                 : control->type.result_count;
}

static void build_branch(WasmBuilder *builder, IrCode code, const WasmInstruction *instruction)
{
    IrFunc *fn = builder->fn;
    builder->dead_depth = 1;
    if (code == IR_TRAP) {
        ir_append(fn, IR_TRAP, IR_NONE, IR_TRAP_UNREACHABLE, 0, 0);
        return;
    }
    uint32_t level = code == IR_W_RETURN ? builder->controls.count - 1 : instruction->index;
    uint32_t arity = label_arity(builder, level);
    IrRef operand = ir_ops[code].arity ? pop(builder) : 0;
    uint32_t values = pop_list(builder, arity);

    if (code == IR_W_BRANCH_IF) {
        ir_append(fn, code, IR_NONE, operand, values, level);
        builder->stack.count += arity;
        begin_block(builder, ir_new_block(fn), NULL, 0);
    } else if (code == IR_W_BR_TABLE) {
        uint32_t levels = ir_reserve_list(fn, instruction->target_count + 1);
        for (uint32_t i = 0; i <= instruction->target_count; i++)
            ir_list(fn, levels).at[i] =
                i < instruction->target_count ? instruction->targets[i] : level;
        ir_append(fn, code, IR_NONE, operand, values, levels);
    } else {
        ir_append(fn, code, IR_NONE, values, code == IR_W_BR ? level : 0, 0);
    }
}

static void build_call(WasmBuilder *builder, IrCode code, const WasmInstruction *instruction)
{
    IrFunc *fn = builder->fn;
    uint32_t callee =
        code == IR_W_CALL ? builder_symbol(builder, WASM_FUNCTION, instruction->index) : 0;
    IrSignature type = callee ? *ir_signature_of(builder->module, callee)
                              : block_type(builder, (WasmType)instruction->other);
    if (!callee)
        builder_push_under(builder, handle(builder, WASM_TABLE, instruction->index),
                           type.param_count + 1);
    IrRef call = ir_append(fn, code, IR_NONE,
                           pop_list(builder, type.param_count + (callee ? 0 : 2)), callee, 0);
    ir_add_results(fn, type.results, type.result_count);
    for (uint32_t i = 0; i < type.result_count; i++)
        push(builder, ir_result(fn, call, i));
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
        push(builder, ref);
}

static void build_global(WasmBuilder *builder, IrCode code, uint32_t index)
{
    uint32_t global = builder_symbol(builder, WASM_GLOBAL, index);
    if (code == IR_W_GLOBAL_SET)
        ir_append(builder->fn, code, IR_NONE, pop(builder), global, 0);
    else
        push(builder,
             ir_append(builder->fn, code, ir_symbol(builder->module, global)->type, global, 0, 0));
}

static void build_plain(WasmBuilder *builder, const Instruction *row, IrType type)
{
    const IrOpInfo *info = &ir_ops[row->code];
    if (row->code == IR_W_SELECT) {
        builder_push_under(builder, pop(builder), 2);
        type = ir_type_of(builder->fn, vec_last(&builder->stack));
    } else if (info->types[info->arity + 1] == 'i') {
        type = IR_I32;
    }
    IrRef ref = builder_apply(builder, row->code, type, info->arity);
    if (row->number)
        ir_op(builder->fn, ref)->b = row->number;
}

void builder_access(WasmBuilder *builder, IrCode code, IrType type,
                    const WasmInstruction *instruction)
{
    bool stores = ir_ops[code].effects & FX_WRITES;
    builder_push_under(builder, handle(builder, WASM_MEMORY, instruction->index), stores ? 2 : 1);
    IrOp *op =
        ir_op(builder->fn, builder_apply(builder, code, stores ? IR_NONE : type, stores ? 3 : 2));
    op->b = (uint32_t)instruction->bits;
    op->c = instruction->other;
}

static void build_runtime(WasmBuilder *builder, IrCode code, const WasmInstruction *instruction)
{
    static const char handle_letters[] = "mtde";
    static const WasmSpace spaces[] = {WASM_MEMORY, WASM_TABLE, WASM_DATA, WASM_ELEMENTS};
    const char *types = ir_ops[code].types;
    uint32_t handle_count = (uint32_t)strspn(types, handle_letters);
    uint32_t count = (uint32_t)strcspn(types, ":");
    IrType type = types[count + 1] ? IR_I32 : IR_NONE;

    for (uint32_t i = 0; i < handle_count; i++) {
        WasmSpace space = spaces[strchr(handle_letters, types[i]) - handle_letters];
        IrRef named = handle(builder, space, i ? instruction->other : instruction->index);
        builder_push_under(builder, named, count - handle_count);
        if (code == IR_TABLE_GET)
            type = ir_symbol_at(builder->fn, named)->type;
    }
    builder_apply(builder, code, type, count);
}

static IrRef constant(WasmBuilder *builder, IrCode code, const WasmInstruction *instruction)
{
    if (code == IR_CONST)
        return ir_number(builder->module, instruction_type(instruction->opcode), instruction->bits);
    if (code == IR_NULL_REF)
        return ir_zero(builder->module, builder_type(instruction->type));
    return ir_symbol_constant(builder->module, IR_STAGE_WASMSSA, code,
                              builder_symbol(builder, WASM_FUNCTION, instruction->index));
}

/* Upstream has no branch to a function's own level, so the body is a block. */
static void start_body(WasmBuilder *builder)
{
    IrFunc *fn = builder->fn;
    builder->started = true;
    uint32_t declared =
        builder->local_runs.count ? vec_last(&builder->local_runs).end - ir_arg_count(fn, 0) : 0;
    for (uint32_t i = MIN(declared, builder->most_locals); i; i--)
        ir_append(fn, IR_NOP, IR_NONE, 0, 0, 0);
    IrSignature type = *ir_signature_of(builder->module, fn->symbol);
    type.param_count = 0;
    open_control(builder, IR_W_BLOCK, type);
}

/* Whether the instruction is left out, as it is unless it ends the unreachable stretch. */
static bool skips(WasmBuilder *builder, InstructionForm form)
{
    if (builder->dead_depth == 1 && (form == FORM_END || form == FORM_ELSE))
        return false;
    builder->dead_depth += form == FORM_OPEN;
    builder->dead_depth -= form == FORM_END;
    return true;
}

void wasm_on_instruction(WasmBuilder *builder, const WasmInstruction *instruction)
{
    const Instruction *row = instruction_of(instruction->opcode);
    if (!builder->started)
        start_body(builder);
    if (builder->dead_depth && skips(builder, row->form))
        return;

    /* clang-format off */
    switch (row->form) {
    case FORM_PLAIN:    build_plain(builder, row, instruction_type(instruction->opcode)); break;
    case FORM_ACCESS:   builder_access(builder, row->code, instruction_type(instruction->opcode), instruction); break;
    case FORM_RUNTIME:  build_runtime(builder, row->code, instruction); break;
    case FORM_OPEN:     open_control(builder, row->code, block_type(builder, instruction->type)); break;
    case FORM_ELSE:     end_region(builder, IR_REGION_ELSE); break;
    case FORM_END:      end_region(builder, IR_REGION_END); break;
    case FORM_BRANCH:   build_branch(builder, row->code, instruction); break;
    case FORM_CALL:     build_call(builder, row->code, instruction); break;
    case FORM_LOCAL:    build_local(builder, row->code, instruction->index); break;
    case FORM_GLOBAL:   build_global(builder, row->code, instruction->index); break;
    case FORM_CONSTANT: push(builder, constant(builder, row->code, instruction)); break;
    case FORM_SIMD:     build_simd(builder, instruction); break;
    case FORM_DROP:     pop(builder); break;
    case FORM_NOP:      break;
    }
    /* clang-format on */
}

void wasm_on_element(WasmBuilder *builder, uint32_t segment, const WasmInstruction *item)
{
    IrCode code = instruction_of(item->opcode)->code;
    WasmSpace space = code == IR_FUNCTION_REF ? WASM_FUNCTION : WASM_GLOBAL;
    uint32_t id = code == IR_NULL_REF ? 0 : builder_symbol(builder, space, item->index);
    IrSymbol *elements =
        ir_symbol(builder->module, builder_symbol(builder, WASM_ELEMENTS, segment));
    vec_push(&elements->items, id);
}

void wasm_on_code_begin(WasmBuilder *builder, WasmSpace space, uint32_t index, size_t size)
{
    IrFunc *fn = builder->fn;
    ir_func_begin(fn, builder_symbol(builder, space, index), IR_STAGE_WASMSSA);
    builder->stack.count = builder->local_runs.count = builder->highest_stack = 0;
    builder->most_locals = (uint32_t)(size / 2);
    builder->started = space != WASM_FUNCTION;
    begin_block(builder, ir_new_block(fn), NULL, 0);

    const IrSignature *type = ir_signature_of(builder->module, fn->symbol);
    for (uint32_t i = 0; i < type->param_count; i++)
        ir_add_arg(fn, 0, type->params[i] | IR_LOCAL);
    builder->next_local = ir_op_count(fn);
}

void wasm_on_locals(WasmBuilder *builder, uint32_t count, WasmType type)
{
    uint32_t first = builder->local_runs.count ? vec_last(&builder->local_runs).end
                                               : ir_arg_count(builder->fn, 0);
    vec_push(&builder->local_runs, ((LocalRun){first + count, builder_type(type)}));
}

static uint32_t frame_estimate(const WasmBuilder *builder)
{
    uint32_t bytes = builder->highest_stack * (uint32_t)sizeof(uint64_t);
    for (IrRef local = 2; local < builder->next_local; local++) {
        unsigned bits = ir_bits(ir_type_of(builder->fn, local));
        bytes += bits ? bits / 8 : (unsigned)sizeof(uint64_t);
    }
    return bytes;
}

void wasm_on_code_end(WasmBuilder *builder)
{
    IrFunc *fn = builder->fn;
    IrSymbol *symbol = ir_symbol(builder->module, fn->symbol);
    if (symbol->kind == IR_FUNCTION) {
        if (!builder->started)
            start_body(builder);
        end_region(builder, IR_REGION_END);
        symbol->frame = frame_estimate(builder);
    } else if (symbol->kind != IR_GLOBAL && ir_is_number(fn, vec_last(&builder->stack))) {
        symbol->value = pop(builder);
        return;
    }
    builder_apply(builder, IR_W_RETURN, IR_NONE, builder->stack.count);
    ir_func_finish(fn);
    ir_pack(fn);
    arena_reset(&fn->scratch);
}
