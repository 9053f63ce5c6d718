/* The first half of convert-to-emitc for a kernel. It finds which arrays each function only reads,
 * and brings its code to the form that a raised wasm function has: blocks, explicit traps, and ops
 * that C has. */
#include "ir/analysis/call_graph.h"
#include "ir/pack.h"
#include "lowering/kernel/building.h"
#include "lowering/kernel/kernel_passes.h"
#include "lowering/kernel/lifetimes.h"
#include "lowering/passes.h"

static void mark_writes(const IrFunc *fn, const Aliases *aliases, IrRef ref, uint32_t *writers)
{
    const IrOp *op = ir_op(fn, ref);
    if (op->code == IR_M_STORE || op->code == IR_M_COPY)
        writers[alias_node(aliases, ir_operands(fn, op).at[1])] = ref;
    for (uint32_t i = 0; op->code == IR_CALL && i < ir_operands(fn, op).count; i++)
        if (ir_is_shaped(ir_type_of(fn, ir_operands(fn, op).at[i])) &&
            !ir_symbol(fn->module, op->b)->ports[i].is_read_only)
            writers[alias_node(aliases, ir_operands(fn, op).at[i])] = ref;
}

static void refuse_written_constants(const IrFunc *fn, const Aliases *aliases,
                                     const uint32_t *writers)
{
    VEC_EACH (i, &aliases->globals) {
        const IrSymbol *global = ir_symbol_at(fn, aliases->globals.at[i]);
        const IrOp *writer = ir_op(fn, writers[ir_op_count(fn) + i]);
        /* The host answers for what its own functions write. */
        if (!(global->flags & IR_FIXED) || !writer->code ||
            (writer->code == IR_CALL && ir_symbol(fn->module, writer->b)->flags & IR_IMPORTED))
            continue;
        ir_refuse(fn->module,
                  writer->code == IR_CALL ? ir_symbol(fn->module, fn->symbol)->place
                                          : ir_detail(fn, writer)->place,
                  "@%s is constant, and may be written here", global->name);
    }
}

/* True if a parameter that was taken to be read only is not. */
static bool find_writes(IrFunc *fn)
{
    LoopNest nest = find_loop_nest(fn);
    Aliases aliases = find_aliases(fn, &nest);
    uint32_t *writers = arena_array(&fn->scratch, uint32_t, aliases.count);
    IR_EACH_OP (ref, fn)
        mark_writes(fn, &aliases, ref, writers);
    spread_to_sources(fn, &aliases, writers);
    refuse_written_constants(fn, &aliases, writers);
    refuse_carried_buffers(fn, &nest, &aliases);
    free_aliases(&aliases);
    bool changed = false;
    for (uint32_t i = 0; i < ir_arg_count(fn, 0); i++) {
        IrPort *port = &ir_symbol(fn->module, fn->symbol)->ports[i];
        changed |= port->is_read_only && writers[ir_arg(fn, 0, i)];
        port->is_read_only &= !writers[ir_arg(fn, 0, i)];
    }
    return changed;
}

static void find_read_only_parameters(IrModule *module, IrFunc *fn)
{
    Arena arena = {0};
    IrCallGraph graph = ir_call_graph(module, &arena);
    const uint32_t *order = ir_callees_first(module, &graph, NULL, &arena);
    for (const uint32_t *id = order; *id; id++) {
        const IrSignature *signature = ir_signature_of(module, *id);
        IrSymbol *function = ir_symbol(module, *id);
        for (uint32_t i = 0; ir_has_body(function) && i < signature->param_count; i++)
            function->ports[i].is_read_only =
                ir_is_shaped(signature->params[i]) && !function->ports[i].result;
    }
    /* Only recursion makes the second round find more. */
    for (bool changed = true; changed && !module->refusal;) {
        changed = false;
        for (const uint32_t *id = order; *id; id++) {
            if (!ir_has_body(ir_symbol(module, *id)))
                continue;
            ir_unpack(fn, *id, module->stage);
            changed |= find_writes(fn);
            ir_free_scratch(fn);
        }
    }
    arena_free(&arena);
}

static void give_array_types(IrModule *module, uint32_t id)
{
    IrSymbol *symbol = ir_symbol(module, id);
    if (symbol->kind == IR_GLOBAL) {
        symbol->space = ir_shape(module, symbol->type)->space;
        symbol->type = array_type_for(module, symbol->type, symbol->place);
        return;
    }
    IrSignature old = *ir_signature_of(module, id);
    g_autofree IrType *types = g_new(IrType, old.param_count + old.result_count + 1);
    for (uint32_t i = 0; i < old.param_count + old.result_count; i++) {
        types[i] = array_type_for(module, old.params[i], symbol->place);
        if (i >= old.param_count && ir_is_shaped(types[i]))
            ir_refuse(module, symbol->place,
                      "a function of C cannot give an array: it needs buffer-results-to-out-params "
                      "first");
    }
    symbol->signature = ir_intern_signature(module, types, old.param_count, old.result_count);
}

static void expand_function(IrFunc *fn)
{
    reconcile_casts(fn);
    expand_arith(fn);
    refuse_unconverted_ops(fn);
}

static void lower_function(IrFunc *fn)
{
    void (*const steps[])(IrFunc *) = {flatten_views, cse,          guard_ops, narrow_indices,
                                       lower_scf,     canonicalize, cse};
    for (size_t i = 0; i < G_N_ELEMENTS(steps) && !fn->module->refusal; i++) {
        steps[i](fn);
        ir_free_scratch(fn);
    }
}

void legalize_kernel(IrModule *module, IrFunc *fn)
{
    ir_change_functions(fn, expand_function);
    if (!module->refusal)
        find_read_only_parameters(module, fn);
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL)
        give_array_types(module, id);
    ir_change_functions(fn, lower_function);
    module->is_legalized = true;
}

void find_variables(IrFunc *fn)
{
    bool *escapes = ir_per_op(fn, bool);
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        if (op->code == IR_REGION)
            return;
        IR_EACH_USE (value, fn, op)
            if (!ir_is_constant(value))
                escapes[value] |= op->code != IR_M_LOAD && op->code != IR_M_STORE;
    }
    IR_EACH_OP (ref, fn) {
        IrOp *op = ir_op(fn, ref);
        const IrRef *operands = ir_effects(op) & FX_KERNEL ? ir_operands(fn, op).at : NULL;
        if (op->code == IR_M_ALLOCA && !escapes[ref] && !ir_shape_of(fn, ref)->rank)
            *op = (IrOp){IR_ALLOCA, ir_shape_of(fn, ref)->element | IR_MEMREF, .a = 0};
        else if (op->code == IR_M_LOAD && ir_op(fn, operands[0])->code == IR_ALLOCA)
            *op = (IrOp){IR_LOAD, op->type, .a = operands[0]};
        else if (op->code == IR_M_STORE && ir_op(fn, operands[1])->code == IR_ALLOCA)
            *op = (IrOp){IR_STORE, IR_NONE, .a = operands[0], .b = operands[1]};
    }
}
