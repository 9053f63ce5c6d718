#include "ir/kernel/shape.h"

enum {
    /* Sizes in the runtime where pointers have 64 bits, padding included. */
    INSTANCE_SIZE = 104 + 2 * 32,
    TABLE_SIZE = 64,
    SEGMENT_SIZE = 32,
    WASI_SIZE = 24,
    VALUE_SIZE = 8
};

static bool imports_wasi(const IrModule *module)
{
    IR_EACH_SYMBOL (id, module, IR_FUNCTION)
        if (bytes_are(ir_symbol(module, id)->module, IR_WASI_MODULE))
            return true;
    return false;
}

uint64_t ir_bookkeeping(const IrModule *module)
{
    uint64_t bytes = INSTANCE_SIZE + (imports_wasi(module) ? WASI_SIZE : 0);
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL) {
        const IrSymbol *symbol = ir_symbol(module, id);
        if (ir_is_shaped(symbol->type))
            bytes += symbol->flags & IR_FIXED ? 0 : ir_padded_size(module, symbol->type);
        else if (symbol->kind == IR_GLOBAL ||
                 (symbol->flags & IR_IMPORTED && symbol->kind != IR_FUNCTION))
            bytes += VALUE_SIZE;
        else if (symbol->kind == IR_TAG)
            bytes += (uint64_t)(1 + ir_signature_of(module, id)->param_count) * 2 * VALUE_SIZE;
        else if (symbol->kind == IR_TABLE && !(symbol->flags & IR_FIXED))
            bytes += TABLE_SIZE + (uint64_t)ir_static_table_size(symbol) * VALUE_SIZE;
        else if (symbol->kind == IR_TABLE && symbol->flags & IR_REFERENCED)
            bytes += TABLE_SIZE;
        else if (ir_is_segment(symbol) && symbol->flags & IR_REFERENCED)
            bytes +=
                SEGMENT_SIZE +
                (ir_holds_globals(module, symbol) ? (uint64_t)symbol->items.count * VALUE_SIZE : 0);
    }
    return bytes;
}
