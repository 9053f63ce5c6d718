/* Blocks and branches. A target is an index into the builder's controls. */
#include "frontend/wasm/builder.h"

void builder_begin_block(WasmBuilder *builder, uint32_t block, const IrType *types, uint32_t count)
{
    ir_begin_block(builder->fn, block);
    for (uint32_t i = 0; i < count; i++)
        builder_push(builder, ir_add_arg(builder->fn, block, types[i]));
    builder->dead_depth = 0;
}

void builder_open(WasmBuilder *builder, IrCode code, IrSignature type)
{
    IrFunc *fn = builder->fn;
    IrRef condition = code == IR_W_IF ? vec_pop(&builder->stack) : 0;
    uint32_t inputs = builder_pop_list(builder, type.param_count);
    uint32_t exit = ir_new_block(fn);
    IrRef owner = code == IR_W_IF ? ir_append(fn, code, IR_NONE, condition, inputs, exit)
                                  : ir_append(fn, code, IR_NONE, inputs, exit, 0);
    uint32_t landing = builder->controls.count ? vec_last(&builder->controls).landing : 0;
    vec_push(&builder->controls,
             ((Control){owner, builder->stack.count, exit, type, .landing = landing}));
    builder_begin_block(builder, ir_new_block(fn), type.params, type.param_count);
}

void builder_close(WasmBuilder *builder, IrCode mark)
{
    Control control = vec_last(&builder->controls);
    if (!builder->dead_depth)
        builder_apply(builder, IR_W_BLOCK_RETURN, IR_NONE, control.type.result_count);
    builder->stack.count = control.height;
    ir_append(builder->fn, mark, IR_NONE, 0, 0, 0);
    if (mark == IR_REGION_ELSE) {
        builder_begin_block(builder, ir_new_block(builder->fn), control.type.params,
                            control.type.param_count);
    } else {
        builder->controls.count--;
        builder_begin_block(builder, control.exit, control.type.results, control.type.result_count);
    }
}

static uint32_t level_of(const WasmBuilder *builder, uint32_t target)
{
    return builder->controls.count - 1 - target;
}

static uint32_t pop_values_for(WasmBuilder *builder, uint32_t target)
{
    const Control *control = &builder->controls.at[target];
    return builder_pop_list(builder, ir_op(builder->fn, control->owner)->code == IR_W_LOOP
                                         ? control->type.param_count
                                         : control->type.result_count);
}

void builder_br(WasmBuilder *builder, uint32_t target)
{
    ir_append(builder->fn, IR_W_BR, IR_NONE, pop_values_for(builder, target),
              level_of(builder, target), 0);
    builder->dead_depth = 1;
}

void builder_br_if(WasmBuilder *builder, uint32_t target)
{
    IrRef condition = vec_pop(&builder->stack);
    uint32_t height = builder->stack.count;
    ir_append(builder->fn, IR_W_BRANCH_IF, IR_NONE, condition, pop_values_for(builder, target),
              level_of(builder, target));
    builder->stack.count = height;
    builder_begin_block(builder, ir_new_block(builder->fn), NULL, 0);
}

void builder_trap(WasmBuilder *builder, IrTrap kind)
{
    ir_append(builder->fn, IR_TRAP, IR_NONE, kind, 0, 0);
    builder->dead_depth = 1;
}

void build_br_table(WasmBuilder *builder, const WasmInstruction *instruction)
{
    IrFunc *fn = builder->fn;
    IrRef operand = vec_pop(&builder->stack);
    uint32_t values = pop_values_for(builder, builder_label(builder, instruction->index));
    uint32_t levels = ir_reserve_list(fn, instruction->count + 1);
    for (uint32_t i = 0; i <= instruction->count; i++) {
        uint32_t label = i < instruction->count ? instruction->targets[i] : instruction->index;
        ir_list(fn, levels).at[i] = level_of(builder, builder_label(builder, label));
    }
    ir_append(fn, IR_W_BR_TABLE, IR_NONE, operand, values, levels);
    builder->dead_depth = 1;
}

void build_branch(WasmBuilder *builder, const WasmInstruction *instruction)
{
    IrCode code = instruction->opcode.code;
    if (code == IR_W_BR) {
        builder_br(builder, builder_label(builder, instruction->index));
    } else if (code == IR_W_BRANCH_IF) {
        builder_br_if(builder, builder_label(builder, instruction->index));
    } else if (code == IR_W_RETURN) {
        ir_append(builder->fn, code, IR_NONE, pop_values_for(builder, 0), 0, 0);
        builder->dead_depth = 1;
    } else {
        builder_trap(builder, IR_TRAP_UNREACHABLE);
    }
}

void builder_open_labelled(WasmBuilder *builder, IrCode code, IrSignature type)
{
    builder_open(builder, code, type);
    vec_push(&builder->labels, builder->controls.count - 1);
}

void build_block(WasmBuilder *builder, const WasmInstruction *instruction)
{
    builder_open_labelled(builder, instruction->opcode.code, *instruction->signature);
}

/* For `else` and `end`. */
void build_end(WasmBuilder *builder, const WasmInstruction *instruction)
{
    /* Only a try has a control above its own. */
    if (instruction->opcode.code == IR_REGION_END &&
        vec_pop(&builder->labels) != builder->controls.count - 1)
        build_end_of_try(builder);
    builder_close(builder, instruction->opcode.code);
}
