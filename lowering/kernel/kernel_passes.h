/* The passes on kernels, in the order of a translation. lowering/passes.c gives their names. */
#pragma once

#include "ir/func.h"

void tile_and_fuse(IrFunc *fn);
void protect_tensor_arguments(IrModule *module, IrFunc *fn);
void bufferize(IrModule *module, IrFunc *fn);
void add_result_parameters(IrModule *module, IrFunc *fn);
void move_results_to_parameters(IrFunc *fn);
void linalg_to_loops(IrFunc *fn);
void fold_strided_views(IrFunc *fn);
void strided_copies_to_loops(IrFunc *fn);
void expand_strided_metadata(IrFunc *fn);
void lower_affine(IrFunc *fn);
void place_buffers(IrModule *module, IrFunc *fn);
void expand_arith(IrFunc *fn);

void reconcile_casts(IrFunc *fn);
void check_convertible(IrFunc *fn);
void infer_read_only(IrModule *module, IrFunc *fn);
void flatten_symbols(IrModule *module, IrFunc *fn);
void flatten_memrefs(IrFunc *fn);
void guard_ops(IrFunc *fn);
void narrow_indices(IrFunc *fn);
void lower_scf(IrFunc *fn);

/* A translation does not run these. */
void fold_aliases(IrFunc *fn);
void copies_to_loops(IrFunc *fn);
void promote_buffers_to_stack(IrModule *module, IrFunc *fn);
void find_variables(IrFunc *fn);
