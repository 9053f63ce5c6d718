#include "lowering/pipeline.h"

#include "ir/analysis/call_graph.h"
#include "ir/kernel/kernel.h"
#include "ir/pack.h"
#include "ir/verify/verify.h"

typedef struct {
    IrFunc *fn;
    const Pass *const *first, *const *end; /* passes that a function goes through in one go */
    bool verify;
    FunctionSink *sink;
    Diag *diag;
} Group;

static bool is_unrefused(const Group *group)
{
    const IrModule *module = group->fn->module;
    if (module->refusal_place)
        return diag_error_in_text(group->diag, module->text, module->refusal_place,
                                  module->refusal);
    return !module->refusal || diag_error(group->diag, "%s", module->refusal);
}

static bool run_on_function(const Group *group, uint32_t id)
{
    IrFunc *fn = group->fn;
    ir_unpack(fn, id, fn->module->stage);
    for (const Pass *const *pass = group->first; pass < group->end; pass++) {
        if ((*pass)->on_function)
            (*pass)->on_function(fn);
        else if (!fn->module->is_kernel)
            continue;
        if (!is_unrefused(group))
            return false;
        IrFault fault = group->verify ? ir_verify(fn) : (IrFault){0};
        arena_reset(&fn->scratch);
        if (fault.problem) {
            const IrOp *op = ir_op(fn, fault.op);
            const char *name = ir_op_name(fn, op);
            const char *place = ir_effects(op) & FX_KERNEL ? ir_detail(fn, op)->place : NULL;
            ir_refuse(fn->module, place, "@%s is invalid after %s: %s: %s",
                      ir_symbol(fn->module, id)->name, (*pass)->name, name ? name : "a block",
                      fault.problem);
            return is_unrefused(group);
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
    bool any_work = group->sink || (module->is_kernel && group->verify);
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
        if ((*pass)->inputs == (module->is_kernel ? PASS_ON_WASM : PASS_ON_KERNELS))
            return diag_error(group->diag, "%s is for %s, and this is %s", (*pass)->name,
                              module->is_kernel ? "wasm" : "kernels",
                              module->is_kernel ? "a kernel" : "wasm");
        if ((*pass)->from != IR_STAGE_C &&
            (*pass)->from != (stage == IR_STAGE_OPTIMIZED ? IR_STAGE_RAISED : stage))
            return diag_error(group->diag, "%s needs the stage %s, not %s", (*pass)->name,
                              ir_stage_names[(*pass)->from], ir_stage_names[stage]);
        stage = MAX(stage, (*pass)->to);
    }
    if (group->first < group->end && (*group->first)->on_module)
        (*group->first)->on_module(module, group->fn);
    if (group->sink && !module->refusal)
        group->sink->begin(group->sink);
    if (!is_unrefused(group))
        return false;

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
        if (next < end && (*next)->is_standard_pipeline) {
            done = pipeline_advance(module, IR_STAGE_EMITC, verify, NULL, diag);
            next++;
            continue;
        }
        group.first = next;
        while (next < end &&
               (next == group.first || !((*next)->on_module || (*next)->is_standard_pipeline)))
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
    list_standard_passes(module, stage, &list);
    bool done = pipeline_run(module, &list, verify, sink, diag);
    module->stage = MIN(stage, IR_STAGE_EMITC);
    vec_free(&list);
    return done;
}
