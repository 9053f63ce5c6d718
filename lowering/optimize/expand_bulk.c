/* Spells out a memory.copy or memory.fill of a few bytes as loads and stores.
 *
 * Both ranges are checked before anything is written, and a copy loads all before it stores, so
 * traps and overlap are as they were. The checks then count for the passes that follow.
 *
 * Cost: a scan, and a copy if there is such an op.
 */
#include "ir/access.h"
#include "ir/fold.h"
#include "ir/rewrite.h"
#include "lowering/passes.h"

enum {
    MOST_BYTES = 32,
    MOST_BYTES_FOR_SIZE = 8,
    WORD = 4
};

/* 0 unless the op is to be expanded. */
static uint32_t small_size(const IrFunc *fn, const IrOp *op)
{
    if (op->code != IR_MEMORY_COPY && op->code != IR_MEMORY_FILL)
        return 0;
    IrList operands = ir_list(fn, op->operands);
    for (uint32_t i = 0; ir_type_of(fn, operands.at[i]) == IR_BYTES; i++)
        if (ir_op(fn, operands.at[i])->symbol != fn->module->memory)
            return 0;
    IrRef size = operands.at[operands.count - 1];
    uint32_t most = fn->module->settings.goal == IR_GOAL_SIZE ? MOST_BYTES_FOR_SIZE : MOST_BYTES;
    return ir_is_constant(size) && ir_number_of(fn, size) <= most ? ir_low_word(fn, size) : 0;
}

static IrType piece_type(uint32_t left)
{
    return left >= WORD ? IR_I32 : left >= 2 ? IR_I16 : IR_I8;
}

static void expand(IrFunc *fn, bool copies, const IrRef *operands, uint32_t size)
{
    IrRef memory = operands[0];
    IrRef target = operands[1 + copies];
    IrRef source = operands[2 + copies];
    IrRef target_guard = ir_build_check(fn, memory, target, size);
    IrRef source_guard = copies ? ir_build_check(fn, memory, source, size) : target_guard;

    IrRef pattern =
        copies ? 0
               : ir_binary_number(fn, IR_MULI, ir_binary_number(fn, IR_ANDI, source, UINT8_MAX),
                                  0x01010101);
    IrRef pieces[MOST_BYTES];
    for (uint32_t at = 0; at < size; at += ir_bits(piece_type(size - at)) / 8) {
        IrType type = piece_type(size - at);
        if (copies)
            pieces[at] = ir_build_access(
                fn, (IrAccess){type, memory, source, source_guard, .offset = at, 1, 1});
        else
            pieces[at] = type == IR_I32 ? pattern : ir_cast(fn, IR_TRUNCI, type, pattern);
    }
    for (uint32_t at = 0; at < size; at += ir_bits(piece_type(size - at)) / 8)
        ir_build_access(fn, (IrAccess){piece_type(size - at), memory, target,
                                       ir_later_guard(target_guard, source_guard), pieces[at],
                                       .offset = at, 1, 1});
}

void expand_bulk(IrFunc *fn)
{
    /* No pass brings such an op into a function that had none when it was last packed. */
    if (!(ir_symbol(fn->module, fn->symbol)->body.effects & FX_BULK))
        return;
    /* A check of a whole range would be taken for that of its last piece. */
    if (fn->module->settings.trap_addresses)
        return;
    IrRef first = 1;
    while (first < ir_op_count(fn) && !small_size(fn, &fn->code.ops.at[first]))
        first++;
    if (first == ir_op_count(fn))
        return;
    IrRewrite rewrite = ir_rewrite(fn, fn->stage);
    while (ir_rewrite_next(&rewrite)) {
        uint32_t size = small_size(rewrite.from, rewrite.op);
        if (size)
            expand(fn, rewrite.op->code == IR_MEMORY_COPY,
                   ir_mapped_operands(&rewrite, rewrite.ref), size);
        else
            ir_copy(&rewrite, rewrite.ref);
    }
}
