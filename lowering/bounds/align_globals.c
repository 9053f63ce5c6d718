/* Finds the globals that only ever hold multiples of a power of two, as a stack pointer does.
 *
 * Each is assumed to be as aligned as its initial value, and every store must then bear that out,
 * on any path and whatever the parameters. So it also holds after a trap.
 */
#include "ir/access.h"
#include "ir/analysis/low_bits.h"
#include "ir/pack.h"
#include "lowering/passes.h"

enum {
    LEAST_USEFUL = 4,
    MOST_USEFUL = 16,
    MOST_ROUNDS = 4
};

static bool changes_aligned_global(const IrModule *module, uint32_t function)
{
    IR_EACH_SYMBOL_USE (use, ir_symbol(module, function))
        if (use->changes && ir_symbol(module, use->symbol)->alignment)
            return true;
    return false;
}

static bool weaken(IrFunc *fn)
{
    const LowBits *known = ir_low_bits(fn);
    bool weakened = false;
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        uint32_t id = ir_accessed_global(fn, op, IR_STORE);
        if (!id)
            continue;
        IrSymbol *global = ir_symbol(fn->module, id);
        uint32_t alignment = low_bits_alignment(low_bits_of(fn, known, op->store.value), 0);
        if (alignment < global->alignment) {
            global->alignment = alignment < LEAST_USEFUL ? 0 : alignment;
            weakened = true;
        }
    }
    return weakened;
}

void align_globals(IrModule *module, IrFunc *fn)
{
    IR_EACH_SYMBOL (id, module, IR_GLOBAL) {
        IrSymbol *global = ir_symbol(module, id);
        bool is_ours = global->type == IR_I32 && global->value && !ir_is_open(module, global);
        uint32_t alignment =
            is_ours ? low_bits_alignment(low_bits_of(fn, NULL, global->value), 0) : 0;
        global->alignment = alignment < LEAST_USEFUL ? 0 : MIN(alignment, MOST_USEFUL);
    }
    /* A function after the last that weakened anything has already borne out what is left. */
    uint32_t last = UINT32_MAX;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        uint32_t weakener = 0;
        IR_EACH_SYMBOL (id, module, IR_FUNCTION)
            if ((weakener || id <= last) && changes_aligned_global(module, id) &&
                ir_visit_function(fn, id) && weaken(fn))
                weakener = id;
        if (!weakener)
            return;
        last = weakener;
    }
    IR_EACH_SYMBOL (id, module, IR_GLOBAL)
        ir_symbol(module, id)->alignment = 0;
}
