#include "driver/pipeline.h"

#include "backend/backend.h"
#include "ir/call_graph.h"
#include "ir/pack.h"
#include "ir/verify.h"
#include "lowering/passes.h"

/* The C depends on what these work out, so they cannot be left out. */
static void prepare_for_c(IrModule *module, IrFunc *fn)
{
    lower_tail_calls(module, fn);
    summarize(module, fn);
    limit_stack(module, fn);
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
    PASS_COUNT
};

#define ON_RAISED IR_STAGE_RAISED, IR_STAGE_RAISED

const Pass passes[PASS_COUNT + 1] = {
    [RAISE] = {"raise-wasm-mlir", "wasmssa to arith, math, cf, func and memref", IR_STAGE_WASMSSA,
               IR_STAGE_RAISED, raise_symbols, raise_function, false},
    [TAIL_CALLS] = {"lower-tail-calls", "tail calls to loops and plain calls", ON_RAISED,
                    .on_module = lower_tail_calls},
    [MEM2REG] = {"mem2reg", "locals to SSA values", ON_RAISED, .on_function = promote_variables},
    [CANONICALIZE] = {"canonicalize", "fold, and drop what is dead", ON_RAISED,
                      .on_function = canonicalize},
    [CSE] = {"cse", "compute equal values once", ON_RAISED, .on_function = share_common_values},
    [EXPAND_BULK] = {"expand-bulk", "copy and fill a few bytes with loads and stores", ON_RAISED,
                     .on_function = expand_bulk},
    [DROP_FLOAT_GUARDS] = {"drop-float-guards", "drop the conversion traps that a branch rules out",
                           ON_RAISED, .on_function = drop_float_guards},
    [SUMMARIZE] = {"summarize", "drop what is unreachable; find what grows the memory", ON_RAISED,
                   .on_module = summarize},
    [COUNT_FUEL] = {"count-fuel", "under --fuel: make loops and calls spend it", ON_RAISED,
                    find_recursion, count_fuel, false},
    [PLAN_RAM] = {"plan-ram", "under --ram: find the layout, and choose the windows", ON_RAISED,
                  .on_module = plan_ram},
    [ALIGN_GLOBALS] = {"align-globals", "find globals that stay aligned, as a stack pointer",
                       ON_RAISED, .on_module = align_globals},
    [DROP_CHECKS] = {"drop-checks", "drop the bounds checks that cannot fail", ON_RAISED,
                     count_callers, drop_checks, true},
    [VERSION_LOOPS] = {"version-loops", "test a loop once, and run it unchecked", ON_RAISED,
                       .on_function = version_loops},
    [MERGE_CHECKS] = {"merge-checks", "make one check of neighbours", ON_RAISED,
                      .on_function = merge_checks},
    [MAP_WINDOWS] = {"map-windows", "after plan-ram: send accesses through the windows", ON_RAISED,
                     .on_function = map_windows, .callers_first = true},
    [MAP_SPACES] = {"map-spaces", "under --section: map memory spaces to sections", ON_RAISED,
                    .on_module = map_spaces},
    [GATHER_STATE] = {"gather-state", "under --instances: put all state in one struct", ON_RAISED,
                      .on_module = gather_state},
    [CONVERT] = {"convert-to-emitc", "summarize, place stack tests, and lower to emitc",
                 IR_STAGE_RAISED, IR_STAGE_EMITC, prepare_for_c, convert_to_emitc, false},
};

enum {
    FOR_SPEED = 1 << IR_GOAL_SPEED | 1 << IR_GOAL_DEFAULT,
    FOR_SIZE = 1 << IR_GOAL_SIZE,
    OPTIMIZING = FOR_SPEED | FOR_SIZE,
    ALWAYS = OPTIMIZING | 1 << IR_GOAL_NONE
};

static const struct {
    IrStage stage; /* that it leads up to */
    int pass;
    unsigned goals;
} standard[] = {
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
    {IR_STAGE_EMITC, MAP_SPACES, ALWAYS},
    {IR_STAGE_EMITC, GATHER_STATE, ALWAYS},
    {IR_STAGE_EMITC, CONVERT, ALWAYS},
};

/* A pass on functions costs a read of them all, even if it then does nothing. */
static bool has_work(const IrModule *module, int pass)
{
    if (pass == TAIL_CALLS)
        return has_tail_calls(module);
    return pass == COUNT_FUEL ? module->settings.fuel : pass != MAP_WINDOWS || module->settings.ram;
}

typedef struct {
    IrFunc *fn;
    const Pass *const *first, *const *end; /* passes that a function goes through in one go */
    bool verify;
    FunctionSink *sink;
    Diag *diag;
} Group;

static bool run_on_function(const Group *group, uint32_t id)
{
    IrFunc *fn = group->fn;
    ir_unpack(fn, id, fn->module->stage);
    for (const Pass *const *pass = group->first; pass < group->end; pass++) {
        if (!(*pass)->on_function)
            continue;
        (*pass)->on_function(fn);
        IrFault fault = group->verify ? ir_verify(fn) : (IrFault){0};
        arena_reset(&fn->scratch);
        if (fault.problem) {
            const char *op = ir_ops[ir_op(fn, fault.op)->code].name;
            return diag_error(group->diag, "@%s is invalid after %s: %s: %s",
                              ir_symbol(fn->module, id)->name, (*pass)->name, op ? op : "a block",
                              fault.problem);
        }
    }
    if (group->sink)
        group->sink->take(group->sink, fn);
    else
        ir_pack(fn);
    arena_reset(&fn->scratch);
    return true;
}

static void list_functions(const Group *group, Numbers *order)
{
    IrModule *module = group->fn->module;
    bool callers_first = false;
    bool any_work = group->sink;
    for (const Pass *const *pass = group->first; pass < group->end; pass++) {
        callers_first |= (*pass)->callers_first;
        any_work |= (*pass)->on_function != NULL;
    }
    if (callers_first) {
        IrCallGraph graph = ir_call_graph(module, &group->fn->scratch);
        const uint32_t *first = ir_callees_first(module, &graph, NULL, &group->fn->scratch);
        const uint32_t *last = first;
        while (*last)
            last++;
        while (last-- > first)
            vec_push(order, *last);
    } else if (any_work) {
        IR_EACH_SYMBOL (id, module, IR_FUNCTION)
            vec_push(order, id);
    }
}

static bool run_group(const Group *group)
{
    IrModule *module = group->fn->module;
    IrStage stage = module->stage;
    for (const Pass *const *pass = group->first; pass < group->end; pass++) {
        if ((*pass)->from != (stage == IR_STAGE_OPTIMIZED ? IR_STAGE_RAISED : stage))
            return diag_error(group->diag, "%s needs the stage %s, not %s", (*pass)->name,
                              ir_stage_names[(*pass)->from], ir_stage_names[stage]);
        stage = MAX(stage, (*pass)->to);
    }
    if (group->first < group->end && (*group->first)->on_module)
        (*group->first)->on_module(module, group->fn);
    if (module->refusal)
        return diag_error(group->diag, "%s", module->refusal);
    if (group->sink)
        group->sink->begin(group->sink);

    Numbers order = {0};
    list_functions(group, &order);
    arena_reset(&group->fn->scratch);
    bool done = true;
    for (uint32_t i = 0; done && i < order.count; i++)
        done = !ir_has_body(ir_symbol(module, order.at[i])) || run_on_function(group, order.at[i]);
    vec_free(&order);
    module->stage = stage;
    return done;
}

bool pipeline_run(IrModule *module, const PassList *list, bool verify, FunctionSink *sink,
                  Diag *diag)
{
    static const Pass *const none[1];
    const Pass *const *next = list->count ? list->at : none;
    const Pass *const *end = next + list->count;
    Group group = {ir_func_new(module), .verify = verify, .diag = diag};
    bool done = true;
    do {
        group.first = next;
        while (next < end && (next == group.first || !(*next)->on_module))
            next++;
        group.end = next;
        group.sink = next == end ? sink : NULL;
        done = run_group(&group);
    } while (done && next < end);
    ir_func_free(group.fn);
    return done;
}

bool pipeline_advance(IrModule *module, IrStage stage, bool verify, FunctionSink *sink, Diag *diag)
{
    if (stage < module->stage)
        return diag_error(diag, "the input is at the stage %s, which comes after %s",
                          ir_stage_names[module->stage], ir_stage_names[stage]);
    PassList list = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(standard); i++)
        if (standard[i].stage > module->stage && standard[i].stage <= stage &&
            standard[i].goals & 1u << module->settings.goal && has_work(module, standard[i].pass))
            vec_push(&list, &passes[standard[i].pass]);
    bool done = pipeline_run(module, &list, verify, sink, diag);
    module->stage = MIN(stage, IR_STAGE_EMITC);
    vec_free(&list);
    return done;
}
