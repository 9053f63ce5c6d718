/* Runs passes. It first spells out the sequences and adds what each pass needs. It then takes each
 * function through as many consecutive passes as it can, so that it is unpacked only once. */
#include "lowering/pipeline.h"

#include "ir/analysis/call_graph.h"
#include "ir/kernel/kernel.h"
#include "ir/pack.h"
#include "ir/verify/verify.h"

typedef struct {
    IrModule *module;
    PassList passes;
    unsigned holds; /* PassProperty, after those passes */
} Schedule;

static bool takes(const Pass *pass, const IrModule *module)
{
    return pass->inputs != (module->is_kernel ? PASS_ON_WASM : PASS_ON_KERNELS);
}

static void schedule_pass(Schedule *schedule, const Pass *pass)
{
    IrModule *module = schedule->module;
    if (takes(pass, module) && (!pass->has_work || pass->has_work(module))) {
        /* The table lists the givers in the order in which they must run. */
        for (const Pass *giver = passes; giver->name; giver++)
            if (giver->gives & pass->needs & ~schedule->holds)
                schedule_pass(schedule, giver);
        for (const PassStep *step = pass->steps; step && step->name; step++)
            if (!step->is_wanted || step->is_wanted(module))
                schedule_pass(schedule, find_pass(step->name));
        vec_push(&schedule->passes, pass);
        schedule->holds &= pass->steps ? ~0u : pass->keeps | LASTING;
    }
    schedule->holds |= pass->gives;
}

typedef struct {
    IrFunc *fn;
    const Pass *const *first, *const *end; /* passes that a function goes through in one go */
    const Pass *mem2reg, *canonicalize;    /* what a pass may ask for */
    bool verify;
    FunctionSink *sink;
    Diag *diag;
} Group;

/* Reports the module's refusal, if it has one. */
static bool can_go_on(const Group *group)
{
    const IrModule *module = group->fn->module;
    if (module->refusal_location && module->text)
        return diag_error_in_text(group->diag, module->text,
                                  module->text + module->refusal_location - 1, module->refusal);
    return !module->refusal || diag_error(group->diag, "%s", module->refusal);
}

static void verify_after(IrFunc *fn, const Pass *pass)
{
    IrFault fault = ir_verify(fn);
    if (!fault.problem)
        return;
    const IrOp *op = ir_op(fn, fault.op);
    const char *name = ir_op_name(fn, op);
    ir_refuse(fn->module, ir_location(fn, fault.op), "@%s is invalid after %s: %s: %s",
              ir_symbol(fn->module, fn->symbol)->name, pass->name, name ? name : "a block",
              fault.problem);
}

/* The parser verifies text, but some faults show only once it is lowered. So text is verified again
 * as it reaches each stage, and once a kernel holds only what C has. */
static bool is_verified(const Group *group, const Pass *pass)
{
    if (group->verify)
        return pass->on_function || pass->keeps != EVERYTHING;
    return group->fn->module->text && (pass->to > pass->from || pass->gives & CONVERTIBLE_OPS);
}

/* Clears the request, and tells whether it was made. */
static bool take_request(const IrFunc *fn, uint32_t request)
{
    IrSymbol *function = ir_symbol(fn->module, fn->symbol);
    bool was_made = function->flags & request;
    function->flags &= ~request;
    return was_made;
}

static void run_pass(const Group *group, const Pass *pass)
{
    IrFunc *fn = group->fn;
    if (pass->on_function && !fn->module->refusal)
        pass->on_function(fn);
    if (pass->on_op && !fn->module->refusal)
        ir_replace_ops(fn, pass->on_op, NULL);
    if (!(pass->keeps & VALUE_ANALYSES))
        fn->analyses = (IrAnalyses){.of_blocks = fn->analyses.of_blocks};
    if (!(pass->keeps & BLOCK_ANALYSES) || !fn->analyses.of_blocks.cfg)
        ir_free_scratch(fn);
    if (!fn->module->refusal && is_verified(group, pass))
        verify_after(fn, pass);

    bool repeats = take_request(fn, IR_THEN_REPEAT);
    bool canonicalizes = take_request(fn, IR_THEN_CANONICALIZE);
    if (take_request(fn, IR_THEN_MEM2REG))
        run_pass(group, group->mem2reg);
    if (canonicalizes)
        run_pass(group, group->canonicalize);
    if (repeats)
        run_pass(group, pass);
}

static bool run_on_function(const Group *group, uint32_t id)
{
    IrFunc *fn = group->fn;
    bool is_shim = ir_symbol(fn->module, id)->shim.kind;
    ir_unpack(fn, id, is_shim ? IR_STAGE_EMITC : fn->module->stage);
    for (const Pass *const *pass = group->first; pass < group->end; pass++)
        if (!(*pass)->steps && !(*pass)->builds_shims &&
            (!is_shim || (*pass)->from >= IR_STAGE_EMITC))
            run_pass(group, *pass);
    if (is_shim && (group->verify || fn->module->text))
        verify_after(fn, group->end[-1]);
    if (!can_go_on(group))
        return false;
    if (group->sink)
        group->sink->take(group->sink, fn);
    else
        ir_pack(fn);
    ir_free_scratch(fn);
    return true;
}

static void list_functions(const Group *group, Numbers *order)
{
    IrModule *module = group->fn->module;
    bool callers_first = false;
    /* A pass on a whole kernel is verified too, since its input is any MLIR. */
    bool takes_all = group->sink || (module->is_kernel && group->verify);
    for (const Pass *const *pass = group->first; pass < group->end; pass++) {
        callers_first |= (*pass)->callers_first;
        takes_all |= (*pass)->on_function || (*pass)->on_op || (*pass)->builds_shims;
    }
    if (callers_first) {
        IrCallGraph graph = ir_call_graph(module, &group->fn->scratch);
        const uint32_t *first = ir_callees_first(module, &graph, NULL, &group->fn->scratch);
        const uint32_t *last = first;
        while (*last)
            last++;
        while (last > first)
            vec_push(order, *--last);
        return;
    }
    IR_EACH_SYMBOL (id, module, IR_FUNCTION)
        if (takes_all || ir_symbol(module, id)->flags & (IR_THEN_MEM2REG | IR_THEN_CANONICALIZE))
            vec_push(order, id);
}

static bool run_group(const Group *group)
{
    IrModule *module = group->fn->module;
    for (const Pass *const *pass = group->first; pass < group->end; pass++)
        if ((*pass)->on_module && !module->refusal)
            (*pass)->on_module(module, group->fn);
    if (group->sink && !module->refusal)
        group->sink->begin(group->sink);
    if (!can_go_on(group))
        return false;

    Numbers order = {0};
    list_functions(group, &order);
    ir_free_scratch(group->fn);
    bool done = true;
    for (uint32_t i = 0; done && i < order.count; i++)
        done = !ir_has_body(ir_symbol(module, order.at[i])) || run_on_function(group, order.at[i]);
    vec_free(&order);
    for (const Pass *const *pass = group->first; pass < group->end; pass++)
        module->stage = MAX(module->stage, (*pass)->to);
    return done;
}

static bool check_order(const IrModule *module, const PassList *list, Diag *diag)
{
    IrStage stage = module->stage;
    VEC_EACH (i, list) {
        const Pass *pass = list->at[i];
        if (!takes(pass, module))
            return diag_error(diag, "%s is for %s, and this is %s", pass->name,
                              module->is_kernel ? "wasm" : "kernels",
                              module->is_kernel ? "a kernel" : "wasm");
        if (pass->from != IR_STAGE_C &&
            pass->from != (stage == IR_STAGE_OPTIMIZED ? IR_STAGE_RAISED : stage))
            return diag_error(diag, "%s needs the stage %s, not %s%s", pass->name,
                              ir_stage_names[pass->from], ir_stage_names[stage],
                              pass->from < stage          ? ""
                              : stage == IR_STAGE_WASMSSA ? ": put --raise-wasm-mlir before it"
                                                          : ": put --convert-to-emitc before it");
        stage = MAX(stage, pass->to);
    }
    return true;
}

bool pipeline_run(IrModule *module, const PassList *list, bool verify, FunctionSink *sink,
                  Diag *diag)
{
    if (!check_order(module, list, diag))
        return false;
    Schedule schedule = {.module = module};
    vec_reserve(&schedule.passes, 1);
    VEC_EACH (i, list)
        schedule_pass(&schedule, list->at[i]);

    const Pass *const *end = schedule.passes.at + schedule.passes.count;
    Group group = {ir_func_new(module),
                   .end = schedule.passes.at,
                   find_pass("mem2reg"),
                   find_pass("canonicalize"),
                   verify,
                   .diag = diag};
    bool done = true;
    do {
        group.first = group.end;
        while (group.end < end &&
               (group.end == group.first || !(*group.end)->on_module || (*group.end)->builds_shims))
            group.end++;
        group.sink = group.end == end ? sink : NULL;
        done = run_group(&group);
    } while (done && group.end < end);
    ir_func_free(group.fn);
    vec_free(&schedule.passes);
    return done;
}

bool pipeline_advance(IrModule *module, IrStage stage, bool verify, FunctionSink *sink, Diag *diag)
{
    if (stage < module->stage)
        return diag_error(diag, "the input is at the stage %s, which comes after %s",
                          ir_stage_names[module->stage], ir_stage_names[stage]);
    const struct {
        IrStage leads_to;
        const char *name;
    } sequence[] = {{IR_STAGE_RAISED, "raise-wasm-mlir"},
                    {IR_STAGE_OPTIMIZED, module->is_kernel ? "optimize-kernel" : "optimize-wasm"},
                    {IR_STAGE_EMITC, "map-spaces"},
                    {IR_STAGE_EMITC, "gather-state"},
                    {IR_STAGE_EMITC, "convert-to-emitc"}};
    PassList list = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(sequence); i++)
        if (sequence[i].leads_to > module->stage && sequence[i].leads_to <= stage)
            vec_push(&list, find_pass(sequence[i].name));
    if (module->settings.classes && stage >= IR_STAGE_EMITC)
        vec_push(&list, find_pass("wrap-emitc-func-in-class"));
    if (stage == IR_STAGE_C)
        vec_push(&list, find_pass("build-shims"));
    if (stage == IR_STAGE_C && (module->settings.instances || module->settings.classes))
        vec_push(&list, find_pass("thread-instance"));
    bool done = pipeline_run(module, &list, verify, sink, diag);
    vec_free(&list);
    return done;
}
