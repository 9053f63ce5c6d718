/* The entry point of every pass. lowering/passes.c gives their names, needs and order. */
#pragma once

#include "ir/rewrite.h"

typedef void ModulePass(IrModule *module, IrFunc *fn);
typedef void FunctionPass(IrFunc *fn);

/* raise/, optimize/ and limits/ */
ModulePass raise_symbols, summarize, limit_stack, count_fuel, cache_fuel;
FunctionPass raise_function, mem2reg, canonicalize, cse, expand_bulk, drop_float_guards;
FunctionPass forward_globals;

/* bounds/ and memory/ */
ModulePass align_globals, count_callers, plan_ram;
FunctionPass drop_checks, version_loops, merge_checks, map_spans, thread_memory_base;

/* profile/ */
ModulePass use_profile;
FunctionPass instrument_for_profile;

/* abi/ */
bool has_tail_calls(const IrModule *module);
ModulePass lower_tail_calls, root_exceptions, map_spaces, map_storage_classes, gather_state;
ModulePass find_stack_pointer;
ModulePass build_dispatchers, build_thunks, build_import_shims, build_export_wrappers;
FunctionPass thread_instance;

/* kernel/ */
ModulePass protect_tensor_arguments, bufferize, add_result_parameters, infer_read_only;
ModulePass place_buffers, promote_buffers_to_stack, flatten_symbols;
FunctionPass tile_and_fuse, move_results_to_parameters, linalg_to_loops, lower_scf;
FunctionPass fold_aliases, fold_strided_views, copies_to_loops, strided_copies_to_loops;
FunctionPass reconcile_casts, find_variables, check_convertible, flatten_memrefs, guard_ops;
FunctionPass narrow_indices;
IrReplace expand_strided_metadata, lower_affine, expand_arith;
