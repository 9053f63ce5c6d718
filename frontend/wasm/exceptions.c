/* Both forms of exception handling, as blocks and branches:
 *
 *     block                     the try, which labels see
 *       block                   the landing: a throw, or a call that unwinds, branches out of it
 *         body, br 1
 *       end
 *       block                   one for each clause, left early if the tag is another
 *         take the exception, handler
 *       end
 *       go on unwinding
 *     end
 *
 * Outside any try, the raise pass adds the test that follows a call.
 */
#include "frontend/wasm/builder.h"

static const IrSignature no_values;

static Control *top_control(const WasmBuilder *builder)
{
    return &vec_last(&builder->controls);
}

static void unwind_to(WasmBuilder *builder, uint32_t landing)
{
    IrSignature type = builder->controls.at[landing].type;
    for (uint32_t i = 0; i < type.result_count; i++)
        builder_push_zero(builder, type.results[i]);
    builder_br(builder, landing);
}

/* Control 0, the function's body, serves where there is no landing. */
static void unwind(WasmBuilder *builder)
{
    unwind_to(builder, top_control(builder)->landing);
}

void build_unwinding_test(WasmBuilder *builder)
{
    if (!top_control(builder)->landing)
        return;
    builder_apply(builder, IR_IS_UNWINDING, IR_I32, 0);
    builder_br_if(builder, top_control(builder)->landing);
}

/* The runtime moves floats as their bits. */
static IrType bits_type_of(IrType type)
{
    return type == IR_F32 ? IR_I32 : type == IR_F64 ? IR_I64 : type;
}

static void push_payload_slot(WasmBuilder *builder, uint32_t tag, uint32_t index, uint32_t depth)
{
    builder_push_under(builder, builder_handle(builder, IR_TAG, tag), depth);
    builder_push_under(builder, ir_number(builder->module, IR_I32, index), depth);
}

static IrSignature payload_of(WasmBuilder *builder, uint32_t tag)
{
    return *ir_signature_of(builder->module, builder_symbol(builder, IR_TAG, tag));
}

void build_throw(WasmBuilder *builder, const WasmInstruction *instruction)
{
    uint32_t tag = instruction->index;
    IrSignature payload = payload_of(builder, tag);
    for (uint32_t i = payload.param_count; i--;) {
        if (ir_is_float(payload.params[i]))
            builder_apply(builder, IR_W_REINTERPRET, bits_type_of(payload.params[i]), 1);
        push_payload_slot(builder, tag, i, 1);
        builder_apply(builder, IR_SET_PAYLOAD, IR_NONE, 3);
    }
    builder_push(builder, builder_handle(builder, IR_TAG, tag));
    builder_apply(builder, IR_THROW, IR_NONE, 1);
    unwind(builder);
}

void build_try(WasmBuilder *builder, const WasmInstruction *instruction)
{
    uint32_t first_clause = builder->clauses.count;
    for (uint32_t i = 0; i < instruction->count; i++) {
        WasmClause clause = instruction->clauses[i];
        clause.label = builder_label(builder, clause.label);
        vec_push(&builder->clauses, clause);
    }
    IrSignature type = *instruction->signature;
    builder_open_labelled(builder, IR_W_BLOCK, type);
    top_control(builder)->first_clause = first_clause;
    type.result_count = 0;
    builder_open(builder, IR_W_BLOCK, type);
    top_control(builder)->landing = builder->controls.count - 1;
}

/* Ends the body or a handler. What follows runs while an exception unwinds. */
static void close_part(WasmBuilder *builder)
{
    if (!builder->dead_depth)
        builder_br(builder, builder->controls.count - 2);
    builder_close(builder, IR_REGION_END);
}

static void open_handler(WasmBuilder *builder, const WasmClause *clause)
{
    builder_open(builder, IR_W_BLOCK, no_values);
    if (!clause->takes_all) {
        builder_push(builder, builder_handle(builder, IR_TAG, clause->tag));
        builder_apply(builder, IR_IS_THROWN, IR_I32, 1);
        builder_apply(builder, IR_W_EQZ, IR_I32, 1);
        builder_br_if(builder, builder->controls.count - 1);
    }
    IrSignature payload = clause->takes_all ? no_values : payload_of(builder, clause->tag);
    for (uint32_t i = 0; i < payload.param_count; i++) {
        push_payload_slot(builder, clause->tag, i, 0);
        builder_apply(builder, IR_PAYLOAD, bits_type_of(payload.params[i]), 2);
        if (ir_is_float(payload.params[i]))
            builder_apply(builder, IR_W_REINTERPRET, payload.params[i], 1);
    }
    builder_apply(builder, IR_CATCH, IR_NONE, 0);
    if (clause->gives_reference)
        builder_apply(builder, IR_HOLD, IR_EXTERNREF, 0);
}

/* Holding an exception costs, so a handler only reserves an op, which a rethrow fills in. */
void build_catch(WasmBuilder *builder, const WasmInstruction *instruction)
{
    close_part(builder);
    top_control(builder)->exception = ir_append(builder->fn, IR_NOP, IR_NONE, 0, 0, 0);
    open_handler(builder,
                 &(WasmClause){instruction->index, .takes_all = instruction->opcode.number});
}

void build_throw_ref(WasmBuilder *builder, const WasmInstruction *instruction G_GNUC_UNUSED)
{
    builder_apply(builder, IR_THROW_REF, IR_NONE, 1);
    unwind(builder);
}

void build_rethrow(WasmBuilder *builder, const WasmInstruction *instruction)
{
    IrRef exception = builder->controls.at[builder_label(builder, instruction->index)].exception;
    *ir_op(builder->fn, exception) = (IrOp){.code = IR_HOLD, .type = IR_EXTERNREF};
    builder_push(builder, exception);
    build_throw_ref(builder, instruction);
}

void build_end_of_try(WasmBuilder *builder)
{
    close_part(builder);
    uint32_t first_clause = top_control(builder)->first_clause;
    for (uint32_t i = first_clause; i < builder->clauses.count; i++) {
        open_handler(builder, &builder->clauses.at[i]);
        builder_br(builder, builder->clauses.at[i].label);
        builder_close(builder, IR_REGION_END);
    }
    builder->clauses.count = first_clause;
    unwind(builder);
}

/* The exception goes on as if it were thrown directly in the label's block, so it takes the
 * landing of the control that is open there. */
void build_delegate(WasmBuilder *builder, const WasmInstruction *instruction)
{
    close_part(builder);
    builder->labels.count--;
    unwind_to(builder,
              builder->controls.at[builder_label(builder, instruction->index) + 1].landing);
    builder_close(builder, IR_REGION_END);
}
