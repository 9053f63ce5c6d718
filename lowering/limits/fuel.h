/* What the passes of --fuel share. */
#pragma once

#include "ir/func.h"

enum {
    FUEL_CHUNK = 256, /* the items that a unit buys: LAKSA_FUEL_CHUNK */
    /* The operations of the longest loop that may pay before it starts. It notices no interrupt. */
    MOST_PREPAID = 1 << 20
};

static inline bool is_bulk(const IrOp *op)
{
    return ir_effects(op) & FX_BULK || op->code == IR_TABLE_COPY || op->code == IR_TABLE_FILL ||
           op->code == IR_TABLE_INIT;
}

static inline bool is_growth(const IrOp *op)
{
    return op->code == IR_MEMORY_GROW || op->code == IR_SECONDARY_GROW || op->code == IR_TABLE_GROW;
}

/* The bytes, elements or pages of a bulk op or a growth. */
static inline IrRef item_count(const IrFunc *fn, const IrOp *op)
{
    return *ir_operand(fn, op, ir_operand_count(fn, op) - 1);
}

/* Whether the runtime may use the tank while it does the op. A wait calls the host, which may. */
static inline bool runtime_uses_tank(const IrFunc *fn, const IrOp *op)
{
    if (is_bulk(op)) {
        IrRef count = item_count(fn, op);
        return !ir_is_number(fn, count) || ir_number_of(fn, count) >= FUEL_CHUNK;
    }
    return op->code == IR_MEMORY_PRICE || op->code == IR_TABLE_PRICE ||
           ir_effects(op) & (FX_ATOMIC | FX_HOLDS);
}
