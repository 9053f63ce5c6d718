/* Accesses of a memory in a pool, as the helpers of runtime/memory/spans.h. */
#include "backend/emitc/converter.h"
#include "ir/span.h"

static IrRef window_of(const Converter *self, uint32_t window, uint32_t heat)
{
    IrRef number = emitc_u32(
        self, window && window < self->fn->module->layout.window_count ? window : IR_FRAME_WINDOW);
    return heat == IR_HOT ? emitc_call(self, "hot", IR_U32, FX_NONE, &number, 1) : number;
}

IrRef convert_span(const Converter *self, const IrOp *op)
{
    IrRef address = emitc_value(self, *ir_operand(self->old, op, IR_SPAN_ADDRESS));
    IrRef size = emitc_u32(self, ir_span_figure(self->old, op, IR_SPAN_SIZE));
    uint32_t head = ir_span_figure(self->old, op, IR_SPAN_HEAD),
             tail = ir_span_figure(self->old, op, IR_SPAN_TAIL);
    if (head || tail)
        size = emitc_call(self, "partly", IR_U32, FX_NONE,
                          (IrRef[]){size, emitc_u32(self, head), emitc_u32(self, tail)}, 3);
    IrRef window = window_of(self, ir_span_figure(self->old, op, IR_SPAN_WINDOW),
                             ir_span_figure(self->old, op, IR_SPAN_HEAT));
    IrRef span = emitc_call(self, ir_ops[op->code].c_spelling, IR_C_VIEW, FX_CALL | FX_INSTANCE,
                            (IrRef[]){address, size, window}, 3);
    uint32_t hold = ir_span_figure(self->old, op, IR_SPAN_HOLD);
    if (hold)
        emitc_call(self, "hold", IR_NONE, FX_WRITES,
                   (IrRef[]){emitc_u32(self, hold - 1), address, span}, 3);
    return span;
}

/* Where the access's pointer is, in its span or its run. */
static IrRef place_of(const Converter *self, IrAccess access)
{
    const IrOp *range = ir_op(self->old, access.memory);
    IrRef bytes = emitc_value(self, access.memory);
    if (!ir_is_span(range))
        return emitc_call(self, "within", IR_C_VIEW, FX_NONE,
                          (IrRef[]){bytes, emitc_value(self, access.pointer)}, 2);
    uint32_t hold = ir_span_figure(self->old, range, IR_SPAN_HOLD);
    return hold ? emitc_call(self, "held", IR_C_VIEW, FX_READS,
                             (IrRef[]){emitc_u32(self, hold - 1)}, 1)
                : bytes;
}

IrRef convert_pooled_access(const Converter *self, IrRef ref)
{
    IrAccess access = ir_access(self->old, ir_op(self->old, ref));
    const char *form = form_of_access(self, access);
    bool checks = self->fused == ref;
    IrRef args[4] = {emitc_value(self, access.pointer), emitc_u32(self, access.offset)};
    if (!ir_is_constant(access.memory)) {
        args[0] = place_of(self, access);
        return call_accessor(self, access.stored ? "poke" : "peek", form, access.type,
                             access.stored, FX_GUARDED, args, 2);
    }
    /* It is in bounds, so the sum does not wrap, and a short span is quicker to test. */
    if (!checks && ir_is_constant(access.pointer)) {
        args[0] = emitc_u32(self, ir_low_word(self->old, access.pointer) + access.offset);
        args[1] = emitc_u32(self, 0);
    } else if (!checks && access.offset + ir_width(access) > IR_SHORT_SPAN) {
        args[0] = ir_append(self->fn, IR_C_ADD, IR_U32, args[0], args[1], 0);
        args[1] = emitc_u32(self, 0);
    }
    args[2] = window_of(self, access.window, access.heat);
    return call_accessor(self, access.stored ? "store" : "load", form, access.type, access.stored,
                         FX_TRAPS | FX_INSTANCE | (checks ? 0 : FX_GUARDED), args, 3);
}
