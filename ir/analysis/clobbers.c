#include "ir/analysis/clobbers.h"

const IrRef *ir_latest_clobbers(IrFunc *fn, const bool *clobbers)
{
    const IrCfg *cfg = ir_cfg(fn);
    IrRef *latest = ir_per_op(fn, IrRef);
    IrRef *by_loop = ir_per_block(fn, IrRef); /* the latest on the way round */
    IrRef clobber = 0;
    IR_EACH_OP (ref, fn)
        latest[ref] = clobber = clobbers[ref] ? ref : clobber;
    for (uint32_t block = 0; block < cfg->block_count; block++)
        by_loop[block] = cfg->loop_end[block] ? latest[ir_terminator(fn, cfg->loop_end[block])] : 0;

    /* The first round takes any op in a loop's range to lead round it; the second knows better. */
    for (int round = 0; round < 2; round++) {
        IrRef *on_entry = ir_per_block(fn, IrRef);
        for (uint32_t block = 0; block < cfg->block_count; block++) {
            IrRef label = ir_label(fn, block);
            clobber = by_loop[block] > label ? label : on_entry[block];
            by_loop[block] = 0;
            for (IrRef ref = label; ref < ir_label(fn, block + 1); ref++) {
                latest[ref] = clobber;
                clobber = clobbers[ref] ? ref : clobber;
            }
            IR_EACH_EDGE (edge, fn, ir_op(fn, ir_terminator(fn, block))) {
                uint32_t target = ir_edge(fn, edge)->block;
                IrRef *reached = target > block ? &on_entry[target] : &by_loop[target];
                *reached = MAX(*reached, clobber);
            }
        }
    }
    return latest;
}
