/* The pass table, and the sequences that a translation runs. */
#include "lowering/passes.h"
#include "backend/backend.h"
#include "lowering/kernel/kernel_passes.h"
#include "lowering/pipeline.h"

/* Of the passes that give a property, those that must run earlier come first. */
typedef enum {
    RAISE,
    TAIL_CALLS,
    LEGALIZE_KERNEL,
    MAP_WINDOWS,
    SUMMARIZE,
    ROOT_EXCEPTIONS,
    LIMIT_STACK,
    THREAD_BASE,

    MEM2REG,
    CANONICALIZE,
    CSE,
    EXPAND_BULK,
    DROP_FLOAT_GUARDS,
    COUNT_FUEL,
    PLAN_RAM,
    ALIGN_GLOBALS,
    DROP_CHECKS,
    VERSION_LOOPS,
    MERGE_CHECKS,
    MAP_SPACES,
    GATHER_STATE,
    CONVERT,
    MOVE_INTO_CLASSES,
    WRAP,
    DISPATCHERS,
    THUNKS,
    IMPORT_SHIMS,
    EXPORT_WRAPPERS,
    SHIMS,
    THREAD_INSTANCE,

    TILE_AND_FUSE,
    PROTECT_ARGUMENTS,
    BUFFERIZE,
    OUT_PARAMS,
    LINALG_TO_LOOPS,
    FOLD_ALIASES,
    FOLD_STRIDED_VIEWS,
    COPIES_TO_LOOPS,
    STRIDED_COPIES_TO_LOOPS,
    STRIDED_METADATA,
    LOWER_AFFINE,
    PROMOTE_BUFFERS,
    PLACE_BUFFERS,
    EXPAND_ARITH,
    RECONCILE_CASTS,
    STORAGE_CLASSES,
    FIND_VARIABLES,
    CHECK_CONVERTIBLE,
    INFER_READ_ONLY,
    FLATTEN_MEMREFS,
    GUARD_OPS,
    NARROW_INDICES,
    LOWER_SCF,

    OPTIMIZE_WASM,
    OPTIMIZE_KERNEL,
    KERNEL_PIPELINE,
    PASS_COUNT
} PassId;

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

static bool has_sections(const IrModule *module)
{
    return module->settings.section_count;
}

/* plan-ram reads the layout from values, which locals would hide. */
static bool wants_ssa(const IrModule *module)
{
    return optimizes(module) || has_ram_budget(module);
}

/* A merged check would report the line of its neighbour. */
static bool may_merge_checks(const IrModule *module)
{
    return optimizes(module) && !module->tracks_locations;
}

static bool is_unoptimized(const IrModule *module)
{
    return module->stage < IR_STAGE_OPTIMIZED;
}

/* clang-format off */
#define STEPS(...) ((const PassStep[]){__VA_ARGS__, {NULL, NULL}})
#define DO(id) {&passes[id], NULL}
#define IF(is_wanted, id) {&passes[id], is_wanted}

#define ON_BOTH   IR_STAGE_RAISED, IR_STAGE_RAISED, PASS_ON_BOTH
#define ON_WASM   IR_STAGE_RAISED, IR_STAGE_RAISED, PASS_ON_WASM
#define ON_EMITC  IR_STAGE_EMITC, IR_STAGE_EMITC, PASS_ON_BOTH
#define ON_KERNEL IR_STAGE_RAISED, IR_STAGE_RAISED, PASS_ON_KERNELS

const Pass passes[PASS_COUNT + 1] = {
    [OPTIMIZE_WASM] = {"optimize-wasm", "all that a translation does to raised wasm, up to optimized",
        IR_STAGE_RAISED, IR_STAGE_OPTIMIZED, PASS_ON_WASM, .steps = STEPS(
            DO(TAIL_CALLS),
            IF(wants_ssa, MEM2REG),
            IF(wants_ssa, CANONICALIZE),
            IF(optimizes, CSE),
            IF(optimizes, EXPAND_BULK),
            IF(optimizes, DROP_FLOAT_GUARDS),
            IF(optimizes, SUMMARIZE),
            DO(COUNT_FUEL),
            DO(PLAN_RAM),
            IF(optimizes, ALIGN_GLOBALS),
            IF(optimizes, DROP_CHECKS),
            IF(optimizes, VERSION_LOOPS),
            IF(may_merge_checks, MERGE_CHECKS),
            DO(MAP_WINDOWS))},
    [OPTIMIZE_KERNEL] = {"optimize-kernel", "all that a translation does to a kernel, up to optimized",
        IR_STAGE_RAISED, IR_STAGE_OPTIMIZED, PASS_ON_KERNELS, .steps = STEPS(
            IF(optimizes, CANONICALIZE),
            IF(optimizes, TILE_AND_FUSE),
            DO(PROTECT_ARGUMENTS),
            DO(BUFFERIZE),
            DO(OUT_PARAMS),
            DO(LINALG_TO_LOOPS),
            DO(FOLD_STRIDED_VIEWS),
            DO(STRIDED_COPIES_TO_LOOPS),
            DO(STRIDED_METADATA),
            DO(LOWER_AFFINE),
            IF(optimizes, CSE),
            IF(optimizes, CANONICALIZE),
            DO(SUMMARIZE),
            DO(PLACE_BUFFERS),
            DO(EXPAND_ARITH),
            DO(PLAN_RAM))},
    [KERNEL_PIPELINE] = {"convert-to-laksa-emitc", "all that a translation does to a kernel, up to emitc",
        IR_STAGE_RAISED, IR_STAGE_EMITC, PASS_ON_KERNELS, .steps = STEPS(
            IF(is_unoptimized, OPTIMIZE_KERNEL),
            DO(MAP_SPACES),
            DO(GATHER_STATE),
            DO(CONVERT))},
    [WRAP] = {"wrap-emitc-func-in-class", "make a C++ class of each public function",
        IR_STAGE_EMITC, IR_STAGE_EMITC, PASS_ON_BOTH, .steps = STEPS(
            DO(MOVE_INTO_CLASSES),
            DO(GATHER_STATE))},
    [SHIMS] = {"build-shims", "all that a translation does between emitc and C",
        ON_EMITC, .steps = STEPS(
            DO(DISPATCHERS),
            DO(THUNKS),
            DO(IMPORT_SHIMS),
            DO(EXPORT_WRAPPERS))},

    [RAISE] = {"raise-wasm-mlir", "wasmssa to arith, math, cf, func and memref",
        IR_STAGE_WASMSSA, IR_STAGE_RAISED, PASS_ON_WASM, raise_symbols, raise_function},
    [TAIL_CALLS] = {"lower-tail-calls", "tail calls to loops and plain calls",
        ON_WASM, lower_tail_calls, .has_work = has_tail_calls, .needs = SUMMARY, .gives = NO_TAIL_CALLS},
    [SUMMARIZE] = {"summarize", "drop what is unreachable; find what grows the memory",
        ON_BOTH, summarize, .gives = SUMMARY, .keeps = EVERYTHING},
    [ROOT_EXCEPTIONS] = {"root-exceptions", "show the collector which exceptions are in use",
        ON_WASM, root_exceptions, .needs = NO_TAIL_CALLS | SUMMARY, .gives = EXCEPTION_ROOTS, .keeps = SUMMARY},
    [LIMIT_STACK] = {"limit-stack", "choose the functions that test the native stack",
        ON_BOTH, limit_stack, .needs = NO_TAIL_CALLS | LEGAL_KERNEL | SUMMARY, .gives = STACK_TESTS, .keeps = EVERYTHING},
    [THREAD_BASE] = {"thread-memory-base", "hold the base and size of a memory on the heap in a value",
        ON_WASM, .on_function = thread_memory_base, .needs = NO_TAIL_CALLS | SUMMARY, .gives = MEMORY_BASE, .keeps = EVERYTHING},

    [MEM2REG] = {"mem2reg", "locals to SSA values",
        ON_BOTH, .on_function = mem2reg, .needs = SCALAR_VARIABLES},
    [CANONICALIZE] = {"canonicalize", "fold, and drop what is dead",
        ON_BOTH, .on_function = canonicalize},
    [CSE] = {"cse", "compute equal values once",
        ON_BOTH, .on_function = cse, .keeps = BLOCK_ANALYSES},
    [EXPAND_BULK] = {"expand-bulk", "copy and fill a few bytes with loads and stores",
        ON_WASM, .on_function = expand_bulk, .keeps = ANALYSES},
    [DROP_FLOAT_GUARDS] = {"drop-float-guards", "drop the conversion traps that a branch rules out",
        ON_WASM, .on_function = drop_float_guards, .keeps = BLOCK_ANALYSES},
    [COUNT_FUEL] = {"count-fuel", "under --fuel: make work spend it",
        ON_BOTH, count_fuel, .has_work = has_fuel, .needs = SUMMARY},
    [PLAN_RAM] = {"plan-ram", "under --ram: find the layout, and choose the windows",
        ON_BOTH, plan_ram, .has_work = has_ram_budget, .needs = SUMMARY, .keeps = SUMMARY},
    [ALIGN_GLOBALS] = {"align-globals", "find globals that stay aligned, as a stack pointer",
        ON_WASM, align_globals, .keeps = EVERYTHING},
    [DROP_CHECKS] = {"drop-checks", "drop the bounds checks that cannot fail",
        ON_WASM, count_callers, drop_checks, .callers_first = true, .keeps = BLOCK_ANALYSES},
    [VERSION_LOOPS] = {"version-loops", "test a loop once, and run it unchecked",
        ON_WASM, .on_function = version_loops, .keeps = ANALYSES},
    [MERGE_CHECKS] = {"merge-checks", "make one check of neighbours",
        ON_WASM, .on_function = merge_checks, .keeps = ANALYSES},
    [MAP_WINDOWS] = {"map-windows", "after plan-ram: send accesses through the windows",
        ON_WASM, .on_function = map_windows, .has_work = has_ram_budget, .callers_first = true, .gives = MAPPED_WINDOWS, .keeps = ANALYSES},
    [MAP_SPACES] = {"map-spaces", "under --section: map memory spaces to sections",
        ON_BOTH, map_spaces, .has_work = has_sections, .needs = SUMMARY, .keeps = EVERYTHING},
    [GATHER_STATE] = {"gather-state", "under --instances: put all state in one struct",
        IR_STAGE_C, IR_STAGE_WASMSSA, PASS_ON_BOTH, gather_state, .keeps = EVERYTHING},
    [CONVERT] = {"convert-to-emitc", "lower to emitc, after the passes that the C depends on",
        IR_STAGE_RAISED, IR_STAGE_EMITC, PASS_ON_BOTH, .on_function = convert_to_emitc,
        .needs = LASTING | MAPPED_WINDOWS | SUMMARY | EXCEPTION_ROOTS | STACK_TESTS | MEMORY_BASE},
    [MOVE_INTO_CLASSES] = {"move-into-classes", "the first step of wrap-emitc-func-in-class",
        IR_STAGE_EMITC, IR_STAGE_EMITC, PASS_ON_BOTH, wrap_in_classes},
    [DISPATCHERS] = {"build-dispatchers", "write the functions behind call_indirect",
        ON_EMITC, build_dispatchers, .builds_shims = true},
    [THUNKS] = {"build-thunks", "write the functions by which others call a reference",
        ON_EMITC, build_thunks, .builds_shims = true},
    [IMPORT_SHIMS] = {"build-import-shims", "write the functions that call imports",
        ON_EMITC, build_import_shims, .builds_shims = true},
    [EXPORT_WRAPPERS] = {"build-export-wrappers", "write the functions by which the host calls exports",
        ON_EMITC, build_export_wrappers, .builds_shims = true},
    [THREAD_INSTANCE] = {"thread-instance", "under --instances: pass the instance to calls, and reach state through it",
        ON_EMITC, .on_function = thread_instance},

    [TILE_AND_FUSE] = {"tile-and-fuse", "work out linalg ops on tensors together, in registers",
        ON_KERNEL, .on_function = tile_and_fuse},
    [PROTECT_ARGUMENTS] = {"protect-tensor-arguments", "forbid bufferization to write a tensor argument",
        ON_KERNEL, protect_tensor_arguments},
    [BUFFERIZE] = {"one-shot-bufferize", "tensors to memrefs, in place where that is safe",
        ON_KERNEL, bufferize},
    [OUT_PARAMS] = {"buffer-results-to-out-params", "memref results to parameters",
        ON_KERNEL, results_to_parameters},
    [LINALG_TO_LOOPS] = {"convert-linalg-to-loops", "linalg on memrefs to scf",
        ON_KERNEL, .on_function = linalg_to_loops},
    [FOLD_ALIASES] = {"fold-memref-alias-ops", "load and store under slices and reshapes",
        ON_KERNEL, .on_function = fold_aliases},
    [FOLD_STRIDED_VIEWS] = {"fold-strided-views", "the same, but keep a contiguous collapse",
        ON_KERNEL, .on_function = fold_strided_views},
    [COPIES_TO_LOOPS] = {"convert-reshaped-copy-to-loops", "copies of slices and reshapes to loops",
        ON_KERNEL, .on_function = copies_to_loops},
    [STRIDED_COPIES_TO_LOOPS] = {"convert-strided-copy-to-loops", "the same, but keep a contiguous copy",
        ON_KERNEL, .on_function = strided_copies_to_loops},
    [STRIDED_METADATA] = {"expand-strided-metadata", "slices and reshapes to reinterpret_cast",
        ON_KERNEL, .on_function = expand_strided_metadata},
    [LOWER_AFFINE] = {"lower-affine", "affine to scf, memref and arith",
        ON_KERNEL, .on_function = lower_affine},
    [PROMOTE_BUFFERS] = {"promote-buffers-to-stack", "alloc to alloca",
        ON_KERNEL, promote_buffers_to_stack},
    [PLACE_BUFFERS] = {"place-buffers", "small buffers to the stack, and the rest to a shared arena",
        ON_KERNEL, place_buffers},
    [EXPAND_ARITH] = {"arith-expand", "min, max, rounding divisions and the like to plain ops",
        ON_KERNEL, .on_function = expand_arith},
    [RECONCILE_CASTS] = {"reconcile-unrealized-casts", "drop the casts that undo one another",
        IR_STAGE_C, IR_STAGE_WASMSSA, PASS_ON_BOTH, .on_function = reconcile_casts},
    [STORAGE_CLASSES] = {"map-memref-spirv-storage-class", "memory spaces to SPIR-V's storage classes",
        ON_KERNEL, map_storage_classes},
    [FIND_VARIABLES] = {"find-variables", "show mem2reg the buffers that are single variables",
        ON_KERNEL, .on_function = find_variables, .gives = SCALAR_VARIABLES},
    [CHECK_CONVERTIBLE] = {"check-convertible", "refuse the ops that C has nothing for",
        ON_KERNEL, .on_function = check_convertible, .gives = CONVERTIBLE_OPS, .keeps = EVERYTHING},
    [INFER_READ_ONLY] = {"infer-read-only", "find the memref parameters that are never written",
        ON_KERNEL, infer_read_only, .needs = CONVERTIBLE_OPS, .keeps = EVERYTHING},
    [FLATTEN_MEMREFS] = {"flatten-memrefs", "views and strided memrefs to arrays of C",
        ON_KERNEL, flatten_symbols, flatten_memrefs, .needs = CONVERTIBLE_OPS, .gives = FLAT_MEMREFS},
    [GUARD_OPS] = {"guard-ops", "trap, mask or saturate where MLIR leaves the outcome undefined",
        ON_KERNEL, .on_function = guard_ops, .needs = FLAT_MEMREFS, .gives = GUARDED_OPS},
    [NARROW_INDICES] = {"narrow-indices", "compute an index in 32 bits where it fits",
        ON_KERNEL, .on_function = narrow_indices, .needs = GUARDED_OPS},
    [LOWER_SCF] = {"lower-scf", "the regions of scf to blocks and branches",
        ON_KERNEL, .on_function = lower_scf, .needs = GUARDED_OPS},
    [LEGALIZE_KERNEL] = {"legalize-kernel", "a kernel to the form of raised wasm",
        ON_KERNEL, .gives = LEGAL_KERNEL, .steps = STEPS(
            DO(RECONCILE_CASTS),
            DO(EXPAND_ARITH),
            DO(CHECK_CONVERTIBLE),
            DO(INFER_READ_ONLY),
            DO(FLATTEN_MEMREFS),
            DO(CSE),
            DO(GUARD_OPS),
            DO(NARROW_INDICES),
            DO(LOWER_SCF),
            DO(CANONICALIZE),
            DO(CSE),
            DO(COUNT_FUEL))},
};
/* clang-format on */

const Pass *const cleanup_passes[2] = {&passes[MEM2REG], &passes[CANONICALIZE]};

void list_standard_passes(const IrModule *module, IrStage stage, PassList *list)
{
    const struct {
        IrStage leads_to;
        PassId pass;
    } sequence[] = {{IR_STAGE_RAISED, RAISE},
                    {IR_STAGE_OPTIMIZED, module->is_kernel ? OPTIMIZE_KERNEL : OPTIMIZE_WASM},
                    {IR_STAGE_EMITC, MAP_SPACES},
                    {IR_STAGE_EMITC, GATHER_STATE},
                    {IR_STAGE_EMITC, CONVERT}};
    for (size_t i = 0; i < G_N_ELEMENTS(sequence); i++)
        if (sequence[i].leads_to > module->stage && sequence[i].leads_to <= stage)
            vec_push(list, &passes[sequence[i].pass]);
    if (module->settings.classes && stage >= IR_STAGE_EMITC)
        vec_push(list, &passes[WRAP]);
    if (stage == IR_STAGE_C)
        vec_push(list, &passes[SHIMS]);
    if (stage == IR_STAGE_C && (module->settings.instances || module->settings.classes))
        vec_push(list, &passes[THREAD_INSTANCE]);
}
