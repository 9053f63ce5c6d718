/* The ops that find a range of a memory that is in a pool. An access names one in place of the
 * memory, and then needs no test of its own. runtime/memory/spans.h tells how long each is good.
 *
 * The pointer of an access through a span is the span's address. Through a run, it is any. */
#pragma once

#include "ir/access.h"

/* The operands of IR_READ_SPAN, IR_WRITE_SPAN and IR_SNAPSHOT. Only the address varies. */
enum {
    IR_SPAN_ADDRESS,
    IR_SPAN_SIZE,
    /* It traps unless its bytes are in bounds, but for this many at its start and at its end. */
    IR_SPAN_HEAD,
    IR_SPAN_TAIL,
    IR_SPAN_WINDOW,
    IR_SPAN_HEAT,
    IR_SPAN_HOLD, /* 1 + the hold that keeps it good; 0 if it needs none */
    IR_SPAN_OPERANDS
};

/* The operands of IR_READ_RUN and IR_WRITE_RUN. */
enum {
    IR_RUN_ADDRESS,
    IR_RUN_SIZE,
    IR_RUN_WINDOW,
    IR_RUN_IS_FIRST, /* of its loop, so it may move bytes and still succeed */
    IR_RUN_OPERANDS
};

static inline bool ir_is_span(const IrOp *op)
{
    return op->code == IR_READ_SPAN || op->code == IR_WRITE_SPAN || op->code == IR_SNAPSHOT;
}

static inline bool ir_is_run(const IrOp *op)
{
    return op->code == IR_READ_RUN || op->code == IR_WRITE_RUN;
}

static inline uint32_t ir_span_figure(const IrFunc *fn, const IrOp *span, uint32_t operand)
{
    IrRef value = ir_list(fn, span->operands).at[operand];
    return ir_is_constant(value) ? ir_low_word(fn, value) : UINT32_MAX;
}

static inline bool ir_is_valid_span(const IrFunc *fn, const IrOp *span)
{
    uint32_t size = ir_span_figure(fn, span, IR_SPAN_SIZE);
    return size - 1 < (span->code == IR_SNAPSHOT ? IR_SNAPSHOT_SIZE : IR_LONG_SPAN) &&
           (uint64_t)ir_span_figure(fn, span, IR_SPAN_HEAD) +
                   ir_span_figure(fn, span, IR_SPAN_TAIL) <=
               size &&
           ir_span_figure(fn, span, IR_SPAN_WINDOW) < fn->module->layout.window_count &&
           ir_span_figure(fn, span, IR_SPAN_HOLD) <= IR_HOLDS;
}

/* Whether it is a load or a store of the memory that goes through neither. */
static inline bool ir_is_lone_access(const IrFunc *fn, const IrOp *op)
{
    return ir_storage_of(fn, op) == IR_IN_MEMORY && ir_is_constant(ir_memref_of(op));
}

/* Whether no span or run is good after the op. */
static inline bool ir_ends_spans(const IrOp *op)
{
    return op->code == IR_CALL || op->code == IR_MEMORY_GROW || op->code == IR_RESERVE ||
           ir_effects(op) & (FX_BULK | FX_ATOMIC);
}

/* Once it does, the passes that rearrange checks and accesses leave the function alone. */
static inline bool ir_has_spans(const IrFunc *fn)
{
    for (IrRef ref = 1; fn->module->layout.pool_size && ref < ir_op_count(fn); ref++)
        if (ir_is_span(ir_op(fn, ref)))
            return true;
    return false;
}
