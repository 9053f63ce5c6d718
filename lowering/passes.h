/* The entry point of every pass. lowering/passes.c gives their names, needs and order. */
#pragma once

#include "ir/func.h"

void raise_symbols(IrModule *module, IrFunc *fn);
void raise_function(IrFunc *fn);
bool has_tail_calls(const IrModule *module);
void lower_tail_calls(IrModule *module, IrFunc *fn);

void mem2reg(IrFunc *fn);
void canonicalize(IrFunc *fn);
void cse(IrFunc *fn);
void expand_bulk(IrFunc *fn);
void drop_float_guards(IrFunc *fn);
void summarize(IrModule *module, IrFunc *fn);
void limit_stack(IrModule *module, IrFunc *fn);

void align_globals(IrModule *module, IrFunc *fn);
void count_callers(IrModule *module, IrFunc *fn);
void drop_checks(IrFunc *fn);
void version_loops(IrFunc *fn);
void merge_checks(IrFunc *fn);

void root_exceptions(IrModule *module, IrFunc *fn);
void count_fuel(IrModule *module, IrFunc *fn);
void plan_ram(IrModule *module, IrFunc *fn);
void map_windows(IrFunc *fn);
void thread_memory_base(IrFunc *fn);
void map_spaces(IrModule *module, IrFunc *fn);
void map_storage_classes(IrModule *module, IrFunc *fn);
void gather_state(IrModule *module, IrFunc *fn);
void thread_instance(IrFunc *fn);
void build_dispatchers(IrModule *module, IrFunc *fn);
void build_thunks(IrModule *module, IrFunc *fn);
void build_import_shims(IrModule *module, IrFunc *fn);
void build_export_wrappers(IrModule *module, IrFunc *fn);
