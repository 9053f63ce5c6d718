/* What several passes on kernels build. */
#ifndef LOWERING_KERNEL_BUILDING_H
#define LOWERING_KERNEL_BUILDING_H

#include "ir/analysis/users.h"
#include "ir/fold.h"
#include "ir/kernel/kernel.h"
#include "ir/rewrite.h"

/* Loops from 0 up to each extent, the first outermost. An extent of 1 needs none. */
void open_nest(IrFunc *fn, const int64_t *extents, uint32_t count, IrRef *counters);
void close_nest(IrFunc *fn, const int64_t *extents, uint32_t count);

/* sum + index * stride */
IrRef add_scaled(IrFunc *fn, IrRef sum, IrRef index, IrRef stride);

/* Copies the function, but for the ops that `replace` deals with, which it says by giving true. */
void rewrite_ops(IrFunc *fn, bool (*replace)(const IrRewrite *rewrite, IrRef old));
/* Ends a rewrite, and drops what it left unused. */
void finish_rewrite(IrFunc *fn);

/* A memref.alloc. `origin` says what it is for. */
IrRef allocate(IrFunc *fn, IrType type, const IrDetail *origin);
void copy_memref(IrFunc *fn, IrRef from, IrRef to, const char *place);

#endif
