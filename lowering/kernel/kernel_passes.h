/* The passes on kernels, in the order of a translation. See also lowering/passes.h. */
#ifndef LOWERING_KERNEL_KERNEL_PASSES_H
#define LOWERING_KERNEL_KERNEL_PASSES_H

#include "ir/func.h"

void tile_and_fuse(IrFunc *fn);
void bufferize(IrModule *module, IrFunc *fn);
void results_to_parameters(IrModule *module, IrFunc *fn);
void linalg_to_loops(IrFunc *fn);
void fold_aliases(IrFunc *fn);
void copies_to_loops(IrFunc *fn);
void expand_strided_metadata(IrFunc *fn);
void lower_affine(IrFunc *fn);
void place_buffers(IrModule *module, IrFunc *fn);
void expand_arith(IrFunc *fn);
void reconcile_casts(IrFunc *fn);

/* The first half of convert-to-emitc: leaves what the half that wasm shares can take. */
void legalize_kernel(IrModule *module, IrFunc *fn);

/* Its steps. What they leave is not valid MLIR, and is never printed. */
void refuse_unconverted_ops(const IrFunc *fn);
void flatten_views(IrFunc *fn);
void guard_ops(IrFunc *fn);
void narrow_indices(IrFunc *fn);
void lower_scf(IrFunc *fn);
/* The array of C that stands for a memref: a strided one is a row from its first element on. */
IrType array_type_for(IrModule *module, IrType type, const char *place);

/* For mem2reg: makes the buffers of one element that are only loaded and stored its variables. */
void find_variables(IrFunc *fn);

#endif
