/* The instructions of typed function references, in terms of plain funcref and externref. */
#include "frontend/wasm/builder.h"

static void push_is_null(WasmBuilder *builder)
{
    builder_push(builder, vec_last(&builder->stack));
    builder_apply(builder, IR_IS_NULL, IR_I32, 1);
}

static void trap_if_null(WasmBuilder *builder, IrTrap kind)
{
    push_is_null(builder);
    builder_open(builder, IR_W_IF, (IrSignature){0});
    builder_trap(builder, kind);
    builder_close(builder, IR_REGION_END);
}

/* A call through a reference is one through a table of one element, which also tests its type. */
IrRef build_table_for_reference(WasmBuilder *builder)
{
    IrModule *module = builder->module;
    if (!builder->reference_table) {
        builder->reference_table = ir_add_symbol(module, IR_TABLE);
        ir_name_symbol(module, builder->reference_table, bytes_of("call_ref"));
        IrSymbol *table = ir_symbol(module, builder->reference_table);
        table->type = IR_FUNCREF;
        table->min = table->max = 1;
        table->flags = IR_HAS_MAX;
    }
    IrRef table = ir_handle(builder->fn, builder->reference_table);
    trap_if_null(builder, IR_TRAP_NULL_FUNCTION);
    ir_append(builder->fn, IR_TABLE_SET, IR_NONE, table, ir_zero(module, IR_I32),
              vec_pop(&builder->stack));
    builder_push_zero(builder, IR_I32);
    return table;
}

void build_as_non_null(WasmBuilder *builder, const WasmInstruction *instruction G_GNUC_UNUSED)
{
    trap_if_null(builder, IR_TRAP_NULL_REFERENCE);
}

void build_br_on_null(WasmBuilder *builder, const WasmInstruction *instruction)
{
    IrRef reference = vec_last(&builder->stack);
    builder_apply(builder, IR_IS_NULL, IR_I32, 1);
    builder_br_if(builder, builder_label(builder, instruction->index));
    builder_push(builder, reference);
}

void build_br_on_non_null(WasmBuilder *builder, const WasmInstruction *instruction)
{
    push_is_null(builder);
    builder_apply(builder, IR_W_EQZ, IR_I32, 1);
    builder_br_if(builder, builder_label(builder, instruction->index));
    builder->stack.count--;
}
