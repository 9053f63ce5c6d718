/* Under --profile-generate: tells the harness of each access, loop and write, by the offset of its
 * instruction. A note follows what it is about, so an access that traps is not counted.
 *
 * Needs: locations, and code that no pass has rearranged. Cost: a copy.
 */
#include "ir/access.h"
#include "ir/analysis/cfg.h"
#include "ir/fold.h"
#include "ir/rewrite.h"
#include "lowering/passes.h"

static void note_write(IrFunc *fn, IrRef memory, IrRef address, IrRef size)
{
    if (ir_op(fn, memory)->symbol == fn->module->memory)
        ir_append(fn, IR_NOTE_WRITE, IR_NONE, address, size, 0);
}

static void note_op(IrFunc *fn, IrOp op, IrLocation location)
{
    if (ir_storage_of(fn, &op) == IR_IN_MEMORY) {
        IrAccess access = ir_access(fn, &op);
        IrRef address = ir_binary_number(fn, IR_ADDI, access.pointer, access.offset);
        IrRef width = ir_i32(fn, ir_width(access));
        if (location)
            ir_append(fn, IR_NOTE_ACCESS, IR_NONE, ir_i32(fn, location - 1), address, width);
        if (access.stored)
            note_write(fn, access.memory, address, width);
    } else if (ir_effects(&op) & FX_BULK) {
        IrList operands = ir_list(fn, op.operands);
        note_write(fn, operands.at[0], operands.at[operands.count - 3],
                   operands.at[operands.count - 1]);
    } else if (op.code == IR_ATOMIC) {
        const IrRef *operands = ir_list(fn, op.operands).at;
        IrRef memory = operands[0], width = operands[3];
        note_write(fn, memory, ir_binary(fn, IR_ADDI, operands[1], operands[2]), width);
    }
}

void instrument_for_profile(IrFunc *fn)
{
    fn->module->settings.profiles = true;
    const IrCfg *cfg = ir_cfg(fn);
    IrRewrite rewrite = ir_rewrite(fn, fn->stage);
    const IrFunc *old = rewrite.from;
    while (ir_rewrite_next(&rewrite)) {
        const IrOp *op = rewrite.op;
        uint32_t target = op->code == IR_BR ? ir_edge(old, op->branch.first_edge)->block : 0;
        bool is_trip = op->code == IR_LABEL && cfg->loop_end[rewrite.block];
        bool enters = target > rewrite.block && cfg->loop_end[target];
        IrLocation loop = ir_location(old, ir_label(old, enters ? target : rewrite.block));
        if (enters && loop)
            ir_append(fn, IR_NOTE_LOOP, IR_NONE, ir_i32(fn, loop - 1), ir_i32(fn, 0), 0);
        ir_copy(&rewrite, rewrite.ref);
        if (is_trip && loop)
            ir_append(fn, IR_NOTE_LOOP, IR_NONE, ir_i32(fn, loop - 1), ir_i32(fn, 1), 0);
        else if (!(ir_effects(op) & FX_MARKER))
            note_op(fn, vec_last(&fn->code.ops), ir_location(old, rewrite.ref));
    }
}
