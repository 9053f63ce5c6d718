/* The rewrite loop of the passes that replace single ops by others. */
#pragma once

#include "ir/analysis/ranges.h"
#include "ir/kernel/builder.h"
#include "ir/rewrite.h"

/* `replace` appends what stands for the op that the rewrite is at, and returns its value. That is
 * any op if there is no value, and 0 to have the op copied. It finds `pass` in the rewrite. */
static inline void replace_ops(IrFunc *fn, IrRef (*replace)(IrRewrite *rewrite), const void *pass)
{
    IrRewrite rewrite = ir_rewrite(fn, fn->stage);
    rewrite.pass = (void *)pass;
    while (ir_rewrite_next(&rewrite)) {
        IrRef value = replace(&rewrite);
        if (value)
            rewrite.map[rewrite.ref] = value;
        else
            ir_copy(&rewrite, rewrite.ref);
    }
    ir_erase_unused(fn);
}

/* For a rewrite whose `pass` is the result of ir_ranges_of_all_widths. */
static inline SignedRange range_of_old(const IrRewrite *rewrite, IrRef old)
{
    return ir_signed_range(rewrite->pass, rewrite->from, old);
}
