/* Accesses of a memory in windows, as the macros of runtime/memory/windows.h. */
#include "backend/emitc/converter.h"
#include "ir/access.h"

static bool is_span(const IrOp *op)
{
    return op->code == IR_READ_SPAN || op->code == IR_WRITE_SPAN;
}

void open_windows(Converter *self)
{
    for (IrRef ref = 1; self->users && !self->has_spans && ref < ir_op_count(self->old); ref++)
        self->has_spans = is_span(ir_op(self->old, ref));
    if (self->has_spans)
        emitc_call(self, "openwindows", IR_NONE, FX_WRITES, NULL, 0);
}

void refresh_windows(const Converter *self, const IrOp *op)
{
    if (self->has_spans && ir_may_grow_memory(self->old, op))
        emitc_call(self, "refresh", IR_NONE, FX_WRITES, NULL, 0);
}

static IrType accessed_type(const IrFunc *fn, const IrOp *op)
{
    return op->type ? op->type : ir_type_of(fn, ir_list(fn, op->operands).at[4]);
}

/* A span that stands right before its only access is fused with it too. */
static bool can_make_span(const IrFunc *fn, IrRef ref, IrRef span)
{
    const IrOp *op = ir_op(fn, ref);
    IrCode code = ir_op(fn, span)->code;
    return span + 1 == ref && op->code == (code == IR_READ_SPAN ? IR_SPAN_LOAD : IR_SPAN_STORE) &&
           !ir_is_vector(accessed_type(fn, op)) && ir_list(fn, op->operands).at[0] == span &&
           ir_list(fn, op->operands).at[2] == *ir_operand(fn, ir_op(fn, span), 0);
}

bool is_span_fused(const Converter *self, IrRef span)
{
    if (!self->users)
        return false;
    const IrUsers *users = &self->users[span];
    return !users->count || (users->count == 1 && can_make_span(self->old, users->last, span));
}

IrRef convert_span_access(const Converter *self, const IrOp *op)
{
    static const char *const forms[2][2] = {{"w", "wa"}, {"wo", "wao"}};
    const IrRef *operands = ir_list(self->old, op->operands).at;
    IrRef stored = op->type ? 0 : operands[4];
    IrType type = accessed_type(self->old, op);
    bool makes_span = is_span(ir_op(self->old, operands[0])) && is_span_fused(self, operands[0]);
    IrRef args[9];
    uint32_t count = 0;
    if (makes_span) {
        const IrOp *span = ir_op(self->old, operands[0]);
        IR_EACH_OPERAND (i, self->old, span)
            args[count++] = emitc_value(self, *ir_operand(self->old, span, i));
    }
    for (size_t i = 0; i < 4; i++)
        if (!makes_span || i % 2)
            args[count++] = emitc_value(self, operands[i]);
    return call_accessor(self, stored ? "store" : "load",
                         forms[makes_span][op->slot[1] && ir_bits(type) > 8], type, stored,
                         FX_TRAPS, args, count);
}
