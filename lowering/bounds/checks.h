/* What the passes that remove checks have in common. */
#ifndef LOWERING_BOUNDS_CHECKS_H
#define LOWERING_BOUNDS_CHECKS_H

#include "ir/access.h"
#include "ir/rewrite.h"

/* A check that cannot fail goes, or in the test mode becomes an assertion. */
static inline void remove_check(IrFunc *fn, IrRef check)
{
    if (fn->module->settings.assert_removed)
        ir_op(fn, check)->code = IR_ASSERT_CHECK;
    else
        ir_erase(fn, check);
}

#endif
