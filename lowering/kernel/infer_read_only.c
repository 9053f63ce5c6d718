/* infer-read-only: finds the memref parameters that each function never writes, which become
 * `const` in C. It refuses a write to a constant global, and a buffer that outlives its loop's
 * trip.
 *
 * Needs: no op that writes but memref.store, memref.copy and func.call.
 */
#include "ir/analysis/call_graph.h"
#include "ir/pack.h"
#include "lowering/kernel/aliases.h"
#include "lowering/passes.h"

enum {
    /* Stands for a call of an import, and is below any other op that writes. The host answers for
     * what its own functions do to a constant. */
    HOST_WRITER = 1
};

static void refuse_if_constant(const IrFunc *fn, IrRef memref, IrRef writer)
{
    if (ir_is_constant(memref) && writer > HOST_WRITER &&
        ir_symbol_at(fn, memref)->flags & IR_FIXED)
        ir_refuse(fn->module, ir_location(fn, writer), "@%s is constant, and may be written here",
                  ir_symbol_at(fn, memref)->name);
}

static void note_write(const IrFunc *fn, IrRef *writers, IrRef memref, IrRef writer)
{
    refuse_if_constant(fn, memref, writer);
    if (!ir_is_constant(memref))
        writers[memref] = MAX(writers[memref], writer);
}

/* By op: an op that may write the memref, or 0. */
static const IrRef *find_writers(IrFunc *fn, const Aliases *aliases)
{
    IrRef *writers = ir_per_op(fn, IrRef);
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        if (op->code == IR_STORE || op->code == IR_M_COPY)
            note_write(fn, writers, *ir_operand(fn, op, 1), ref);
        if (op->code != IR_CALL)
            continue;
        const IrSymbol *callee = ir_symbol(fn->module, op->call.callee);
        IR_EACH_OPERAND (i, fn, op) {
            IrRef argument = *ir_operand(fn, op, i);
            if (ir_is_shaped(ir_type_of(fn, argument)) && !callee->arg_attrs[i].is_read_only)
                note_write(fn, writers, argument, callee->flags & IR_IMPORTED ? HOST_WRITER : ref);
        }
    }
    spread_to_sources(fn, aliases, writers);
    IR_EACH_OP (ref, fn)
        for (const IrLink *source = aliases->sources[ref]; source; source = source->next)
            refuse_if_constant(fn, source->item, writers[ref]);
    return writers;
}

/* Returns whether it found a write to a parameter that was taken to be read-only. */
static bool update_parameters(IrFunc *fn)
{
    IrRegions regions = ir_find_regions(fn);
    Aliases aliases = find_aliases(fn, &regions);
    const IrRef *writers = find_writers(fn, &aliases);
    refuse_carried_buffers(fn, &aliases);
    bool changed = false;
    for (uint32_t i = 0; i < ir_arg_count(fn, 0); i++) {
        bool *is_read_only = &ir_symbol(fn->module, fn->symbol)->arg_attrs[i].is_read_only;
        changed |= *is_read_only && writers[ir_arg(fn, 0, i)];
        *is_read_only &= !writers[ir_arg(fn, 0, i)];
    }
    return changed;
}

void infer_read_only(IrModule *module, IrFunc *fn)
{
    IR_EACH_SYMBOL (id, module, IR_FUNCTION) {
        const IrSignature *signature = ir_signature_of(module, id);
        IrSymbol *function = ir_symbol(module, id);
        for (uint32_t i = 0; ir_has_body(function) && i < signature->param_count; i++)
            function->arg_attrs[i].is_read_only =
                ir_is_shaped(signature->params[i]) && !function->arg_attrs[i].result;
    }
    g_auto(Arena) arena = {0};
    IrCallGraph graph = ir_call_graph(module, &arena);
    bool *is_done = arena_array(&arena, bool, graph.count);
    Numbers queue = {0};
    for (const uint32_t *id = ir_callees_first(module, &graph, NULL, &arena); *id; id++)
        vec_push(&queue, *id);
    /* A caller is done before its callee, and must be done again, only where there is recursion. */
    VEC_EACH (next, &queue) {
        uint32_t id = queue.at[next];
        if (!ir_visit_function(fn, id))
            continue;
        is_done[id] = true;
        if (!update_parameters(fn))
            continue;
        IR_EACH_ADJACENT (caller, graph.callers, id) {
            if (is_done[caller])
                vec_push(&queue, caller);
            is_done[caller] = false;
        }
    }
    vec_free(&queue);
}
