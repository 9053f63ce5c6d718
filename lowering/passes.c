/* The pass table, and the sequences that a translation runs. */
#include "lowering/passes.h"
#include "backend/backend.h"
#include "lowering/pipeline.h"

static bool optimizes(const IrModule *module)
{
    return module->settings.goal != IR_GOAL_NONE;
}

static bool has_fuel(const IrModule *module)
{
    return module->settings.fuel;
}

static bool has_ram_budget(const IrModule *module)
{
    return module->settings.ram;
}

static bool has_profile(const IrModule *module)
{
    return module->profile;
}

static bool makes_profile(const IrModule *module)
{
    return module->settings.profiles;
}

static bool has_sections(const IrModule *module)
{
    return module->settings.section_count;
}

/* map-spans follows values, which locals would hide. */
static bool wants_ssa(const IrModule *module)
{
    return optimizes(module) || has_ram_budget(module);
}

/* A merged check would report the line of its neighbour. */
static bool may_merge_checks(const IrModule *module)
{
    return optimizes(module) && !module->keeps_locations;
}

static bool is_unoptimized(const IrModule *module)
{
    return module->stage < IR_STAGE_OPTIMIZED;
}

/* clang-format off */
#define STEPS(...) ((const PassStep[]){__VA_ARGS__, {NULL, NULL}})
#define DO(name) {name, NULL}
#define IF(is_wanted, name) {name, is_wanted}

#define ON_BOTH   IR_STAGE_RAISED, IR_STAGE_RAISED, PASS_ON_BOTH
#define ON_WASM   IR_STAGE_RAISED, IR_STAGE_RAISED, PASS_ON_WASM
#define ON_EMITC  IR_STAGE_EMITC, IR_STAGE_EMITC, PASS_ON_BOTH
#define ON_KERNEL IR_STAGE_RAISED, IR_STAGE_RAISED, PASS_ON_KERNELS

/* Of the passes that give a property, those that must run earlier come first. */
const Pass passes[] = {
    {"raise-wasm-mlir", "wasmssa to arith, math, cf, func and memref",
        IR_STAGE_WASMSSA, IR_STAGE_RAISED, PASS_ON_WASM, .on_module = raise_symbols, raise_function},
    {"lower-tail-calls", "tail calls to loops and plain calls",
        ON_WASM, .on_module = lower_tail_calls, .has_work = has_tail_calls, .needs = SUMMARY, .gives = NO_TAIL_CALLS},
    {"legalize-kernel", "a kernel to the form of raised wasm",
        ON_KERNEL, .gives = LEGAL_KERNEL, .steps = STEPS(
            DO("reconcile-unrealized-casts"),
            DO("arith-expand"),
            DO("check-convertible"),
            DO("infer-read-only"),
            DO("flatten-memrefs"),
            DO("cse"),
            DO("guard-ops"),
            DO("narrow-indices"),
            DO("lower-scf"),
            DO("canonicalize"),
            DO("cse"),
            DO("count-fuel"),
            IF(optimizes, "cache-fuel"))},
    
    {"summarize", "drop what is unreachable; find what grows the memory",
        ON_BOTH, .on_module = summarize, .gives = SUMMARY, .keeps = EVERYTHING},
    {"root-exceptions", "show the collector which exceptions are in use",
        ON_WASM, .on_module = root_exceptions, .needs = NO_TAIL_CALLS | SUMMARY, .gives = EXCEPTION_ROOTS, .keeps = SUMMARY},
    {"limit-stack", "choose the functions that test the native stack",
        ON_BOTH, .on_module = limit_stack, .needs = NO_TAIL_CALLS | LEGAL_KERNEL | SUMMARY, .gives = STACK_TESTS, .keeps = EVERYTHING},
    {"thread-memory-base", "hold the base and size of a memory on the heap in a value",
        ON_WASM, .on_function = thread_memory_base, .needs = NO_TAIL_CALLS | SUMMARY, .gives = MEMORY_BASE, .keeps = EVERYTHING},

    {"use-profile", "under --profile-use: tell each access how it ran",
        ON_WASM, .on_module = use_profile, .has_work = has_profile},
    {"instrument", "under --profile-generate: note each access, loop and write",
        ON_WASM, .on_function = instrument_for_profile},
    {"mem2reg", "locals to SSA values",
        ON_BOTH, .on_function = mem2reg, .needs = SCALAR_VARIABLES},
    {"canonicalize", "fold, and drop what is dead",
        ON_BOTH, .on_function = canonicalize},
    {"cse", "compute equal values once",
        ON_BOTH, .on_function = cse, .keeps = BLOCK_ANALYSES},
    {"forward-globals", "load a global once between the calls",
        ON_WASM, .on_function = forward_globals, .keeps = BLOCK_ANALYSES},
    {"expand-bulk", "copy and fill a few bytes with loads and stores",
        ON_WASM, .on_function = expand_bulk, .keeps = ANALYSES},
    {"drop-float-guards", "drop the conversion traps that a branch rules out",
        ON_WASM, .on_function = drop_float_guards, .keeps = BLOCK_ANALYSES},
    {"find-stack-pointer", "find the global that app_recover puts back",
        ON_WASM, .on_module = find_stack_pointer, .needs = NO_TAIL_CALLS, .keeps = EVERYTHING},
    {"count-fuel", "under --fuel: make work spend it",
        ON_BOTH, .on_module = count_fuel, .has_work = has_fuel, .needs = SUMMARY},
    {"cache-fuel", "under --fuel: keep what a loop spends from in a variable",
        ON_BOTH, .on_module = cache_fuel, .has_work = has_fuel, .needs = SUMMARY},
    {"plan-ram", "under --ram: divide the budget",
        ON_BOTH, .on_module = plan_ram, .has_work = has_ram_budget, .needs = SUMMARY, .keeps = SUMMARY},
    {"align-globals", "find globals that stay aligned, as a stack pointer",
        ON_WASM, .on_module = align_globals, .keeps = EVERYTHING},
    {"drop-checks", "drop the bounds checks that cannot fail",
        ON_WASM, .on_module = count_callers, drop_checks, .callers_first = true, .keeps = BLOCK_ANALYSES},
    {"version-loops", "test a loop once, and run it unchecked",
        ON_WASM, .on_function = version_loops, .keeps = ANALYSES},
    {"merge-checks", "make one check of neighbours",
        ON_WASM, .on_function = merge_checks, .keeps = ANALYSES},
    {"map-spans", "after plan-ram: let accesses share the search for their bytes",
        ON_WASM, .on_function = map_spans, .has_work = has_ram_budget, .callers_first = true},
    {"map-spaces", "under --section: map memory spaces to sections",
        ON_BOTH, .on_module = map_spaces, .has_work = has_sections, .needs = SUMMARY, .keeps = EVERYTHING},
    {"gather-state", "under --instances: put all state in one struct",
        IR_STAGE_C, IR_STAGE_WASMSSA, PASS_ON_BOTH, .on_module = gather_state, .keeps = EVERYTHING},
    {"convert-to-emitc", "lower to emitc, after the passes that the C depends on",
        IR_STAGE_RAISED, IR_STAGE_EMITC, PASS_ON_BOTH, .on_function = convert_to_emitc,
        .needs = LASTING |  SUMMARY | EXCEPTION_ROOTS | STACK_TESTS | MEMORY_BASE},
    {"move-into-classes", "the first step of wrap-emitc-func-in-class",
        IR_STAGE_EMITC, IR_STAGE_EMITC, PASS_ON_BOTH, .on_module = wrap_in_classes},
    {"wrap-emitc-func-in-class", "make a C++ class of each public function",
        IR_STAGE_EMITC, IR_STAGE_EMITC, PASS_ON_BOTH, .steps = STEPS(
            DO("move-into-classes"),
            DO("gather-state"))},
    {"build-dispatchers", "write the functions behind call_indirect",
        ON_EMITC, .on_module = build_dispatchers, .builds_shims = true},
    {"build-thunks", "write the functions by which others call a reference",
        ON_EMITC, .on_module = build_thunks, .builds_shims = true},
    {"build-import-shims", "write the functions that call imports",
        ON_EMITC, .on_module = build_import_shims, .builds_shims = true},
    {"build-export-wrappers", "write the functions by which the host calls exports",
        ON_EMITC, .on_module = build_export_wrappers, .builds_shims = true},
    {"build-shims", "all that a translation does between emitc and C",
        ON_EMITC, .steps = STEPS(
            DO("build-dispatchers"),
            DO("build-thunks"),
            DO("build-import-shims"),
            DO("build-export-wrappers"))},
    {"thread-instance", "under --instances: pass the instance to calls, and reach state through it",
        ON_EMITC, .on_function = thread_instance},

    {"tile-and-fuse", "work out linalg ops on tensors together, in registers",
        ON_KERNEL, .on_function = tile_and_fuse},
    {"protect-tensor-arguments", "forbid bufferization to write a tensor argument",
        ON_KERNEL, .on_module = protect_tensor_arguments},
    {"one-shot-bufferize", "tensors to memrefs, in place where that is safe",
        ON_KERNEL, .on_module = bufferize},
    {"buffer-results-to-out-params", "memref results to parameters",
        ON_KERNEL, .on_module = add_result_parameters, move_results_to_parameters},
    {"convert-linalg-to-loops", "linalg on memrefs to scf",
        ON_KERNEL, .on_function = linalg_to_loops},
    {"fold-memref-alias-ops", "load and store under slices and reshapes",
        ON_KERNEL, .on_function = fold_aliases},
    {"fold-strided-views", "the same, but keep a contiguous collapse",
        ON_KERNEL, .on_function = fold_strided_views},
    {"convert-reshaped-copy-to-loops", "copies of slices and reshapes to loops",
        ON_KERNEL, .on_function = copies_to_loops},
    {"convert-strided-copy-to-loops", "the same, but keep a contiguous copy",
        ON_KERNEL, .on_function = strided_copies_to_loops},
    {"expand-strided-metadata", "slices and reshapes to reinterpret_cast",
        ON_KERNEL, .on_op = expand_strided_metadata},
    {"lower-affine", "affine to scf, memref and arith",
        ON_KERNEL, .on_op = lower_affine},
    {"promote-buffers-to-stack", "alloc to alloca",
        ON_KERNEL, .on_module = promote_buffers_to_stack},
    {"place-buffers", "small buffers to the stack, and the rest to a shared arena",
        ON_KERNEL, .on_module = place_buffers},
    {"arith-expand", "min, max, rounding divisions and the like to plain ops",
        ON_KERNEL, .on_op = expand_arith},
    {"reconcile-unrealized-casts", "drop the casts that undo one another",
        IR_STAGE_C, IR_STAGE_WASMSSA, PASS_ON_BOTH, .on_function = reconcile_casts},
    {"map-memref-spirv-storage-class", "memory spaces to SPIR-V's storage classes",
        ON_KERNEL, .on_module = map_storage_classes},
    {"find-variables", "show mem2reg the buffers that are single variables",
        ON_KERNEL, .on_function = find_variables, .gives = SCALAR_VARIABLES},
    {"check-convertible", "refuse the ops that C has nothing for",
        ON_KERNEL, .on_function = check_convertible, .gives = CONVERTIBLE_OPS, .keeps = EVERYTHING},
    {"infer-read-only", "find the memref parameters that are never written",
        ON_KERNEL, .on_module = infer_read_only, .needs = CONVERTIBLE_OPS, .keeps = EVERYTHING},
    {"flatten-memrefs", "views and strided memrefs to arrays of C",
        ON_KERNEL, .on_module = flatten_symbols, flatten_memrefs, .needs = CONVERTIBLE_OPS, .gives = FLAT_MEMREFS},
    {"guard-ops", "trap, mask or saturate where MLIR leaves the outcome undefined",
        ON_KERNEL, .on_function = guard_ops, .needs = FLAT_MEMREFS, .gives = GUARDED_OPS},
    {"narrow-indices", "compute an index in 32 bits where it fits",
        ON_KERNEL, .on_function = narrow_indices, .needs = GUARDED_OPS},
    {"lower-scf", "the regions of scf to blocks and branches",
        ON_KERNEL, .on_function = lower_scf, .needs = GUARDED_OPS},

    {"optimize-wasm", "all that a translation does to raised wasm, up to optimized",
        IR_STAGE_RAISED, IR_STAGE_OPTIMIZED, PASS_ON_WASM, .steps = STEPS(
            DO("use-profile"),
            IF(makes_profile, "instrument"),
            DO("lower-tail-calls"),
            IF(wants_ssa, "mem2reg"),
            IF(has_ram_budget, "forward-globals"),
            IF(wants_ssa, "canonicalize"),
            IF(optimizes, "cse"),
            IF(optimizes, "expand-bulk"),
            IF(optimizes, "drop-float-guards"),
            IF(optimizes, "summarize"),
            DO("find-stack-pointer"),
            DO("count-fuel"),
            DO("plan-ram"),
            IF(optimizes, "align-globals"),
            IF(optimizes, "drop-checks"),
            IF(optimizes, "version-loops"),
            IF(may_merge_checks, "merge-checks"),
            DO("map-spans"),
            IF(optimizes, "cache-fuel"))},
    {"optimize-kernel", "all that a translation does to a kernel, up to optimized",
        IR_STAGE_RAISED, IR_STAGE_OPTIMIZED, PASS_ON_KERNELS, .steps = STEPS(
            IF(optimizes, "canonicalize"),
            IF(optimizes, "tile-and-fuse"),
            DO("protect-tensor-arguments"),
            DO("one-shot-bufferize"),
            DO("buffer-results-to-out-params"),
            DO("convert-linalg-to-loops"),
            DO("fold-strided-views"),
            DO("convert-strided-copy-to-loops"),
            DO("expand-strided-metadata"),
            DO("lower-affine"),
            IF(optimizes, "cse"),
            IF(optimizes, "canonicalize"),
            DO("summarize"),
            DO("place-buffers"),
            DO("arith-expand"),
            DO("plan-ram"))},
    {"convert-to-laksa-emitc", "all that a translation does to a kernel, up to emitc",
        IR_STAGE_RAISED, IR_STAGE_EMITC, PASS_ON_KERNELS, .steps = STEPS(
            IF(is_unoptimized, "optimize-kernel"),
            DO("map-spaces"),
            DO("gather-state"),
            DO("convert-to-emitc"))},
    {0}
};
/* clang-format on */

const Pass *find_pass(const char *name)
{
    for (const Pass *pass = passes; pass->name; pass++)
        if (!strcmp(pass->name, name))
            return pass;
    return NULL;
}
