/* Every pass by its name, and those that a translation runs. */
#include "lowering/passes.h"
#include "backend/backend.h"
#include "lowering/kernel/kernel_passes.h"
#include "lowering/pipeline.h"

/* The C depends on what these work out, so they cannot be left out. */
static void prepare_for_c(IrModule *module, IrFunc *fn)
{
    (module->is_kernel ? legalize_kernel : lower_tail_calls)(module, fn);
    summarize(module, fn);
    root_exceptions(module, fn);
    limit_stack(module, fn);
}

static void wrap_state_in_classes(IrModule *module, IrFunc *fn)
{
    wrap_in_classes(module, fn);
    gather_state(module, fn);
}

enum {
    RAISE,
    TAIL_CALLS,
    MEM2REG,
    CANONICALIZE,
    CSE,
    EXPAND_BULK,
    DROP_FLOAT_GUARDS,
    SUMMARIZE,
    COUNT_FUEL,
    PLAN_RAM,
    ALIGN_GLOBALS,
    DROP_CHECKS,
    VERSION_LOOPS,
    MERGE_CHECKS,
    MAP_WINDOWS,
    MAP_SPACES,
    GATHER_STATE,
    CONVERT,
    WRAP,
    TILE_AND_FUSE,
    BUFFERIZE,
    OUT_PARAMS,
    LINALG_TO_LOOPS,
    FOLD_ALIASES,
    COPIES_TO_LOOPS,
    STRIDED_METADATA,
    LOWER_AFFINE,
    PLACE_BUFFERS,
    EXPAND_ARITH,
    RECONCILE_CASTS,
    STORAGE_CLASSES,
    KERNEL_PIPELINE,
    PASS_COUNT
};

#define ON_RAISED IR_STAGE_RAISED, IR_STAGE_RAISED, PASS_ON_BOTH
#define ON_WASM IR_STAGE_RAISED, IR_STAGE_RAISED, PASS_ON_WASM
#define ON_KERNEL IR_STAGE_RAISED, IR_STAGE_RAISED, PASS_ON_KERNELS

const Pass passes[PASS_COUNT + 1] = {
    [RAISE] = {"raise-wasm-mlir", "wasmssa to arith, math, cf, func and memref", IR_STAGE_WASMSSA,
               IR_STAGE_RAISED, PASS_ON_WASM, .on_module = raise_symbols,
               .on_function = raise_function},
    [TAIL_CALLS] = {"lower-tail-calls", "tail calls to loops and plain calls", ON_WASM,
                    .on_module = lower_tail_calls},
    [MEM2REG] = {"mem2reg", "locals to SSA values", ON_RAISED, .on_function = mem2reg},
    [CANONICALIZE] = {"canonicalize", "fold, and drop what is dead", ON_RAISED,
                      .on_function = canonicalize},
    [CSE] = {"cse", "compute equal values once", ON_RAISED, .on_function = cse},
    [EXPAND_BULK] = {"expand-bulk", "copy and fill a few bytes with loads and stores", ON_WASM,
                     .on_function = expand_bulk},
    [DROP_FLOAT_GUARDS] = {"drop-float-guards", "drop the conversion traps that a branch rules out",
                           ON_WASM, .on_function = drop_float_guards},
    [SUMMARIZE] = {"summarize", "drop what is unreachable; find what grows the memory", ON_RAISED,
                   .on_module = summarize},
    [COUNT_FUEL] = {"count-fuel", "under --fuel: make work spend it", ON_WASM,
                    .on_module = count_fuel},
    [PLAN_RAM] = {"plan-ram", "under --ram: find the layout, and choose the windows", ON_RAISED,
                  .on_module = plan_ram},
    [ALIGN_GLOBALS] = {"align-globals", "find globals that stay aligned, as a stack pointer",
                       ON_WASM, .on_module = align_globals},
    [DROP_CHECKS] = {"drop-checks", "drop the bounds checks that cannot fail", ON_WASM,
                     .on_module = count_callers, .on_function = drop_checks, .callers_first = true},
    [VERSION_LOOPS] = {"version-loops", "test a loop once, and run it unchecked", ON_WASM,
                       .on_function = version_loops},
    [MERGE_CHECKS] = {"merge-checks", "make one check of neighbours", ON_WASM,
                      .on_function = merge_checks},
    [MAP_WINDOWS] = {"map-windows", "after plan-ram: send accesses through the windows", ON_WASM,
                     .on_function = map_windows, .callers_first = true},
    [MAP_SPACES] = {"map-spaces", "under --section: map memory spaces to sections", ON_RAISED,
                    .on_module = map_spaces},
    [GATHER_STATE] = {"gather-state", "under --instances: put all state in one struct", ON_RAISED,
                      .on_module = gather_state},
    [CONVERT] = {"convert-to-emitc", "summarize, place stack tests, and lower to emitc",
                 IR_STAGE_RAISED, IR_STAGE_EMITC, PASS_ON_BOTH, .on_module = prepare_for_c,
                 .on_function = convert_to_emitc},
    [WRAP] = {"wrap-emitc-func-in-class", "make a C++ class of each public function",
              IR_STAGE_EMITC, IR_STAGE_EMITC, PASS_ON_BOTH, .on_module = wrap_state_in_classes},
    [TILE_AND_FUSE] = {"tile-and-fuse", "work out linalg ops on tensors together, in registers",
                       ON_KERNEL, .on_function = tile_and_fuse},
    [BUFFERIZE] = {"one-shot-bufferize", "tensors to memrefs, in place where that is safe",
                   ON_KERNEL, .on_module = bufferize},
    [OUT_PARAMS] = {"buffer-results-to-out-params", "memref results to parameters", ON_KERNEL,
                    .on_module = results_to_parameters},
    [LINALG_TO_LOOPS] = {"convert-linalg-to-loops", "linalg on memrefs to scf", ON_KERNEL,
                         .on_function = linalg_to_loops},
    [FOLD_ALIASES] = {"fold-memref-alias-ops", "load and store under slices and reshapes",
                      ON_KERNEL, .on_function = fold_aliases},
    [COPIES_TO_LOOPS] = {"convert-reshaped-copy-to-loops", "copies of slices and reshapes to loops",
                         ON_KERNEL, .on_function = copies_to_loops},
    [STRIDED_METADATA] = {"expand-strided-metadata", "slices and reshapes to reinterpret_cast",
                          ON_KERNEL, .on_function = expand_strided_metadata},
    [LOWER_AFFINE] = {"lower-affine", "affine to scf, memref and arith", ON_KERNEL,
                      .on_function = lower_affine},
    [PLACE_BUFFERS] = {"promote-buffers-to-stack",
                       "alloc to alloca, or in a translation to the arena", ON_KERNEL,
                       .on_module = place_buffers},
    [EXPAND_ARITH] = {"arith-expand", "min, max, rounding divisions and the like to plain ops",
                      ON_KERNEL, .on_function = expand_arith},
    [RECONCILE_CASTS] = {"reconcile-unrealized-casts", "drop the casts that undo one another",
                         IR_STAGE_C, IR_STAGE_WASMSSA, PASS_ON_BOTH,
                         .on_function = reconcile_casts},
    [STORAGE_CLASSES] = {"map-memref-spirv-storage-class",
                         "memory spaces to SPIR-V's storage classes", ON_KERNEL,
                         .on_module = map_storage_classes},
    [KERNEL_PIPELINE] = {"convert-to-laksa-emitc",
                         "all that a translation does to a kernel, up to emitc", ON_KERNEL,
                         .is_standard_pipeline = true},
};

enum {
    FOR_SPEED = 1 << IR_GOAL_SPEED | 1 << IR_GOAL_DEFAULT,
    FOR_SIZE = 1 << IR_GOAL_SIZE,
    OPTIMIZING = FOR_SPEED | FOR_SIZE,
    ALWAYS = OPTIMIZING | 1 << IR_GOAL_NONE
};

typedef struct {
    IrStage stage; /* that it leads up to */
    int pass;
    unsigned goals; /* 0 ends the list */
} Step;

static const Step for_wasm[] = {
    {IR_STAGE_RAISED, RAISE, ALWAYS},
    {IR_STAGE_OPTIMIZED, TAIL_CALLS, ALWAYS},
    {IR_STAGE_OPTIMIZED, MEM2REG, OPTIMIZING},
    {IR_STAGE_OPTIMIZED, CANONICALIZE, OPTIMIZING},
    {IR_STAGE_OPTIMIZED, CSE, OPTIMIZING},
    {IR_STAGE_OPTIMIZED, EXPAND_BULK, OPTIMIZING},
    {IR_STAGE_OPTIMIZED, DROP_FLOAT_GUARDS, OPTIMIZING},
    {IR_STAGE_OPTIMIZED, SUMMARIZE, OPTIMIZING},
    {IR_STAGE_OPTIMIZED, COUNT_FUEL, ALWAYS},
    {IR_STAGE_OPTIMIZED, PLAN_RAM, ALWAYS},
    {IR_STAGE_OPTIMIZED, ALIGN_GLOBALS, OPTIMIZING},
    {IR_STAGE_OPTIMIZED, DROP_CHECKS, OPTIMIZING},
    {IR_STAGE_OPTIMIZED, VERSION_LOOPS, OPTIMIZING},
    {IR_STAGE_OPTIMIZED, MERGE_CHECKS, OPTIMIZING},
    {IR_STAGE_OPTIMIZED, MAP_WINDOWS, ALWAYS},
    {0},
};

static const Step for_kernels[] = {
    {IR_STAGE_OPTIMIZED, CANONICALIZE, OPTIMIZING}, {IR_STAGE_OPTIMIZED, TILE_AND_FUSE, OPTIMIZING},
    {IR_STAGE_OPTIMIZED, BUFFERIZE, ALWAYS},        {IR_STAGE_OPTIMIZED, OUT_PARAMS, ALWAYS},
    {IR_STAGE_OPTIMIZED, LINALG_TO_LOOPS, ALWAYS},  {IR_STAGE_OPTIMIZED, FOLD_ALIASES, ALWAYS},
    {IR_STAGE_OPTIMIZED, COPIES_TO_LOOPS, ALWAYS},  {IR_STAGE_OPTIMIZED, STRIDED_METADATA, ALWAYS},
    {IR_STAGE_OPTIMIZED, LOWER_AFFINE, ALWAYS},     {IR_STAGE_OPTIMIZED, CSE, OPTIMIZING},
    {IR_STAGE_OPTIMIZED, CANONICALIZE, OPTIMIZING}, {IR_STAGE_OPTIMIZED, SUMMARIZE, ALWAYS},
    {IR_STAGE_OPTIMIZED, PLACE_BUFFERS, ALWAYS},    {IR_STAGE_OPTIMIZED, EXPAND_ARITH, ALWAYS},
    {IR_STAGE_OPTIMIZED, PLAN_RAM, ALWAYS},         {0},
};

static const Step for_both[] = {
    {IR_STAGE_EMITC, MAP_SPACES, ALWAYS},
    {IR_STAGE_EMITC, GATHER_STATE, ALWAYS},
    {IR_STAGE_EMITC, CONVERT, ALWAYS},
    {0},
};

/* A pass on functions costs a read of them all, even if it then does nothing. */
static bool has_work(const IrModule *module, int pass)
{
    if (pass == TAIL_CALLS)
        return has_tail_calls(module);
    return pass == COUNT_FUEL ? module->settings.fuel : pass != MAP_WINDOWS || module->settings.ram;
}

void list_standard_passes(IrModule *module, IrStage stage, PassList *list)
{
    IrPassOptions *options = &module->settings.passes;
    options->keeps_arguments = options->keeps_contiguous = options->uses_arena = true;
    const Step *const parts[] = {module->is_kernel ? for_kernels : for_wasm, for_both};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        for (const Step *step = parts[i]; step->goals; step++)
            if (step->stage > module->stage && step->stage <= stage &&
                step->goals & 1u << module->settings.goal && has_work(module, step->pass))
                vec_push(list, &passes[step->pass]);
    if (module->settings.classes && stage >= IR_STAGE_EMITC)
        vec_push(list, &passes[WRAP]);
}
