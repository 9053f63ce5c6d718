/* Makes tail calls run in constant stack, whatever the C compiler does.
 *
 * One of the function itself becomes a loop, and one that is on no cycle of tail calls a plain
 * call. A function on such a cycle becomes a step: to make a tail call it leaves the arguments in
 * globals, and returns the callee's number before its results. A driver, one for each type of
 * results, calls steps until one returns the number 0.
 *
 * The step of a dispatcher finds the step of the function in the table. In a changeable table that
 * takes a comparison with each candidate, so several tables share one selector for each signature.
 */
#include "ir/access.h"
#include "ir/analysis/call_graph.h"
#include "ir/fold.h"
#include "ir/pack.h"
#include "ir/rewrite.h"
#include "lowering/passes.h"

/* What a selector returns in place of a step's number, if the reference has no step. */
#define NO_STEP UINT32_MAX

typedef struct {
    uint32_t step;     /* its step; 0 unless it is on a cycle of tail calls */
    uint32_t number;   /* among the driver's steps, from 1 */
    uint32_t driver;   /* symbol */
    uint32_t selector; /* symbol, for a dispatcher that represents those of other tables */
    uint32_t block;    /* that calls its step, in the function being written; 0 if none */
} Member;

typedef struct {
    IrModule *module;
    IrFunc *fn;
    IrCallGraph calls;
    IrAdjacency slots;
    Member *members;     /* by symbol */
    GHashTable *symbols; /* drivers and globals, by the name that they asked for */
} Lowering;

bool has_tail_calls(const IrModule *module)
{
    IR_EACH_SYMBOL (id, module, IR_FUNCTION)
        if (ir_symbol(module, id)->body.effects & FX_TAIL)
            return true;
    return false;
}

/* By symbol: whether it is on a cycle of tail calls, or on a path between two. */
static const bool *find_cycles(const Lowering *self, Arena *arena)
{
    IrCalls tails = {0};
    IR_EACH_SYMBOL (id, self->module, IR_FUNCTION) {
        const IrSymbol *function = ir_symbol(self->module, id);
        if (function->dispatch_table)
            IR_EACH_ADJACENT (callee, self->calls.callees, id)
                ir_add_call(&tails, id, callee);
        if (!(function->body.effects & FX_TAIL))
            continue;
        ir_unpack(self->fn, id, IR_STAGE_RAISED);
        IR_EACH_OP (ref, self->fn)
            if (ir_op(self->fn, ref)->code == IR_TAIL_CALL &&
                ir_op(self->fn, ref)->call.callee != id)
                ir_add_call(&tails, id, ir_op(self->fn, ref)->call.callee);
    }
    IrCallGraph graph = ir_graph_of(&tails, self->calls.count, arena);
    return ir_may_recurse(self->module, &graph, arena);
}

/* The symbol of this name, which is added on first use. Takes ownership of `name`. */
static uint32_t shared_symbol(const Lowering *self, IrSymbolKind kind, char *name)
{
    uint32_t id = GPOINTER_TO_UINT(g_hash_table_lookup(self->symbols, name));
    if (!id) {
        id = ir_add_symbol(self->module, kind);
        ir_name_symbol(self->module, id, bytes_of(name));
    }
    g_hash_table_insert(self->symbols, name, GUINT_TO_POINTER(id));
    return id;
}

/* Gives the function a step and a driver. Until a driver has code, its members list its functions.
 */
static void enrol(const Lowering *self, uint32_t id)
{
    IrModule *module = self->module;
    IrSignature own = *ir_signature_of(module, id);
    Member *member = &self->members[id];
    uint32_t of_step = ir_derive_signature(module, own, own.param_count, IR_NONE, IR_I32);
    member->step = ir_add_function(module, of_step, "%s::step", ir_symbol(module, id)->name);
    member->driver =
        shared_symbol(self, IR_FUNCTION, g_strconcat("tail_calls", strchr(own.letters, ':'), NULL));
    IrSymbol *driver = ir_symbol(module, member->driver);
    driver->signature = ir_derive_signature(module, own, 0, IR_I32, IR_NONE);
    vec_push(&driver->members, id);
    member->number = driver->members.count;
}

static IrRef argument_place(const Lowering *self, uint32_t callee, uint32_t index)
{
    IrType type = ir_signature_of(self->module, callee)->params[index];
    uint32_t id = shared_symbol(
        self, IR_GLOBAL, g_strdup_printf("tail_argument::%c%u", ir_scalars[type].letter, index));
    IrSymbol *global = ir_symbol(self->module, id);
    global->type = type;
    global->flags |= IR_MUTABLE;
    return ir_global_address(self->fn, id);
}

static IrRef call(IrFunc *fn, uint32_t callee, uint32_t args)
{
    IrRef ref = ir_append(fn, IR_CALL, IR_NONE, args, callee, 0);
    const IrSignature *signature = ir_signature_of(fn->module, callee);
    ir_add_results(fn, signature->results, signature->result_count);
    return ref;
}

static void write_tail_call(const Lowering *self, uint32_t caller, uint32_t callee, uint32_t args)
{
    IrFunc *fn = self->fn;
    bool is_step = self->members[caller].step;
    if (!is_step || !self->members[callee].step) {
        ir_return(fn, is_step ? ir_i32(fn, 0) : 0, call(fn, callee, args));
        return;
    }
    for (uint32_t i = 0; i < ir_list(fn, args).count; i++)
        ir_store(fn, ir_list(fn, args).at[i], argument_place(self, callee, i));
    ir_return(fn, ir_i32(fn, self->members[callee].number), 0);
}

static uint32_t begin_function(IrFunc *fn, uint32_t id)
{
    ir_func_begin(fn, id, IR_STAGE_RAISED);
    return ir_begin_entry(fn, ir_new_block(fn));
}

/* Makes the old entry the block `top`, which a tail call of the function itself can branch to. */
static void write_entry_before(const IrRewrite *rewrite, uint32_t top)
{
    uint32_t args = ir_begin_entry(rewrite->to, 0);
    IR_EACH_OP (ref, rewrite->from)
        if (ir_op(rewrite->from, ref)->code == IR_ALLOCA)
            ir_copy(rewrite, ref);
    ir_br(rewrite->to, (IrEdge){top, args});
    ir_copy_label(rewrite, 0, top);
}

static void rewrite_body(const Lowering *self, uint32_t id)
{
    IrFunc *fn = self->fn;
    uint32_t step = self->members[id].step;
    ir_unpack(fn, id, IR_STAGE_RAISED);
    IrRewrite rewrite = ir_rewrite(fn, IR_STAGE_RAISED);
    fn->symbol = step ? step : id;
    uint32_t top = ir_new_block(fn);
    while (ir_rewrite_next(&rewrite)) {
        const IrOp *op = rewrite.op;
        if (op->code == IR_LABEL && !rewrite.block)
            write_entry_before(&rewrite, top);
        else if (op->code == IR_TAIL_CALL && op->call.callee == id)
            ir_br(fn, (IrEdge){top, ir_mapped_list(&rewrite, op->call.args)});
        else if (op->code == IR_TAIL_CALL)
            write_tail_call(self, id, op->call.callee, ir_mapped_list(&rewrite, op->call.args));
        else if (op->code == IR_RETURN && step)
            ir_append(
                fn, IR_RETURN, IR_NONE,
                ir_insert_in_list(fn, ir_mapped_list(&rewrite, op->operands), 0, ir_i32(fn, 0)), 0,
                0);
        else if (op->code != IR_ALLOCA)
            ir_copy(&rewrite, rewrite.ref);
    }
    ir_pack(fn);
    ir_free_scratch(fn);
}

/* Calls a step, and returns if that is the end. Otherwise the code goes on in a new block, with the
 * next step's number, which this gives as a list. */
static uint32_t take_step(IrFunc *fn, uint32_t step, uint32_t args)
{
    IrRef taken = call(fn, step, args);
    IrRef next = ir_result(fn, taken, 0);
    uint32_t more = ir_if(fn, ir_compare_number(fn, IR_EQ, next, 0));
    ir_return(fn, 0, taken);
    ir_begin_block(fn, more);
    return ir_add_list(fn, &next, 1);
}

static void write_wrapper(const Lowering *self, uint32_t id)
{
    IrFunc *fn = self->fn;
    uint32_t next = take_step(fn, self->members[id].step, begin_function(fn, id));
    ir_return(fn, 0, call(fn, self->members[id].driver, next));
    ir_end_function(fn);
}

static void write_driver(const Lowering *self, uint32_t id)
{
    IrFunc *fn = self->fn;
    Numbers members = ir_symbol(self->module, id)->members;
    ir_symbol(self->module, id)->members = (Numbers){0};
    uint32_t first = begin_function(fn, id);
    uint32_t top = ir_new_block(fn);
    ir_br(fn, (IrEdge){top, first});
    ir_begin_entry(fn, top);
    IrEdge *edges = arena_array(&fn->scratch, IrEdge, members.count);
    IrCase *cases = arena_array(&fn->scratch, IrCase, members.count);
    VEC_EACH (i, &members) {
        edges[i] = (IrEdge){ir_new_block(fn), 0};
        cases[i] = (IrCase){i + 1, i};
    }
    ir_switch(fn, ir_arg(fn, top, 0), edges, members.count, cases, members.count);
    VEC_EACH (i, &members) {
        uint32_t callee = members.at[i];
        uint32_t args = ir_reserve_list(fn, ir_signature_of(self->module, callee)->param_count);
        ir_begin_block(fn, edges[i].block);
        for (uint32_t index = 0; index < ir_list(fn, args).count; index++)
            ir_list(fn, args).at[index] = ir_load(fn, argument_place(self, callee, index));
        ir_br(fn, (IrEdge){top, take_step(fn, self->members[callee].step, args)});
    }
    vec_free(&members);
    ir_end_function(fn);
}

/* The callees of a dispatcher that have a step, once each. Each gets a block. */
static Numbers list_candidates(const Lowering *self, uint32_t dispatcher)
{
    Numbers candidates = {0};
    IR_EACH_ADJACENT (callee, self->calls.callees, dispatcher) {
        Member *member = &self->members[callee];
        if (member->step && !member->block) {
            member->block = ir_new_block(self->fn);
            vec_push(&candidates, callee);
        }
    }
    return candidates;
}

/* Writes the candidates' blocks, and frees the list. */
static void call_candidates(const Lowering *self, Numbers *candidates)
{
    IrFunc *fn = self->fn;
    VEC_EACH (i, candidates) {
        Member *member = &self->members[candidates->at[i]];
        ir_begin_block(fn, member->block);
        ir_return(fn, 0, call(fn, member->step, ir_list_args(fn, 0, ir_arg_count(fn, 0) - 1)));
        member->block = 0;
    }
    vec_free(candidates);
}

static void choose_by_index(const Lowering *self, uint32_t dispatcher, IrRef index,
                            uint32_t otherwise)
{
    IrFunc *fn = self->fn;
    const IrSymbol *table =
        ir_symbol(self->module, ir_symbol(self->module, dispatcher)->dispatch_table);
    Numbers candidates = list_candidates(self, dispatcher);
    IrEdge *edges = arena_array(&fn->scratch, IrEdge, ir_degree(self->slots, dispatcher) + 1);
    IrCase *cases = arena_array(&fn->scratch, IrCase, ir_degree(self->slots, dispatcher));
    uint32_t count = 0;
    edges[0] = (IrEdge){otherwise, 0};
    IR_EACH_ADJACENT (slot, self->slots, dispatcher) {
        uint32_t block = self->members[table->items.at[slot]].block;
        if (block) {
            cases[count] = (IrCase){slot, count + 1};
            edges[++count] = (IrEdge){block, 0};
        }
    }
    ir_switch(fn, index, edges, count + 1, cases, count);
    call_candidates(self, &candidates);
}

static void choose_by_reference(const Lowering *self, uint32_t dispatcher, IrRef element,
                                uint32_t otherwise)
{
    IrFunc *fn = self->fn;
    Numbers candidates = list_candidates(self, dispatcher);
    VEC_EACH (i, &candidates) {
        uint32_t callee = candidates.at[i];
        IrRef wanted = ir_symbol_constant(fn->module, fn->stage, IR_FUNCTION_REF, callee);
        IrRef is_it = ir_append(fn, IR_IS_SAME, IR_I32, element, wanted, 0);
        ir_br_if(fn, ir_compare_number(fn, IR_NE, is_it, 0), self->members[callee].block);
    }
    ir_br(fn, (IrEdge){otherwise, 0});
    call_candidates(self, &candidates);
}

/* A selector is like the step of a dispatcher, but takes a reference in place of the index. */
static void write_selector(const Lowering *self, uint32_t dispatcher)
{
    IrModule *module = self->module;
    IrFunc *fn = self->fn;
    Member *member = &self->members[dispatcher];
    IrSignature own = *ir_signature_of(module, member->step);
    uint32_t signature = ir_derive_signature(module, own, own.param_count - 1, IR_FUNCREF, IR_NONE);
    member->selector = ir_add_function(module, signature, "tail_calls::selector");
    begin_function(fn, member->selector);
    uint32_t otherwise = ir_new_block(fn);
    choose_by_reference(self, dispatcher, ir_arg(fn, 0, own.param_count - 1), otherwise);
    ir_begin_block(fn, otherwise);
    ir_return(fn, ir_i32(fn, NO_STEP), 0);
    ir_end_function(fn);
}

static void choose_by_selector(IrFunc *fn, uint32_t selector, IrRef element, uint32_t otherwise)
{
    uint32_t args = ir_list_args(fn, 0, ir_arg_count(fn, 0));
    ir_list(fn, args).at[ir_arg_count(fn, 0) - 1] = element;
    IrRef taken = call(fn, selector, args);
    ir_br_if(fn, ir_compare_number(fn, IR_EQ, ir_result(fn, taken, 0), NO_STEP), otherwise);
    ir_return(fn, 0, taken);
}

static IrRef load_element(IrFunc *fn, uint32_t table, IrRef index, uint32_t out_of_bounds)
{
    IrRef size = ir_append(fn, IR_TABLE_SIZE, IR_I32, ir_handle(fn, table), 0, 0);
    ir_br_if(fn, ir_compare(fn, IR_UGE, index, size), out_of_bounds);
    return ir_append(fn, IR_TABLE_GET, IR_PTR, ir_handle(fn, table), index, 0);
}

/* Any element that has no step, and any trap, is left to the dispatcher itself. */
static void write_dispatching_step(const Lowering *self, uint32_t id)
{
    IrFunc *fn = self->fn;
    uint32_t representative = ir_representative(self->module, &self->calls, id);
    uint32_t selector = self->members[representative].selector;
    uint32_t table = ir_symbol(self->module, id)->dispatch_table;
    uint32_t args = begin_function(fn, self->members[id].step);
    IrRef index = ir_arg(fn, 0, ir_list(fn, args).count - 1);
    if (representative != id && !selector) {
        /* Both have the same fixed table. */
        ir_return(fn, 0, call(fn, self->members[representative].step, args));
        ir_end_function(fn);
        return;
    }
    uint32_t otherwise = ir_new_block(fn);
    if (ir_fixed_table(self->module, id))
        choose_by_index(self, id, index, otherwise);
    else if (selector)
        choose_by_selector(fn, selector, load_element(fn, table, index, otherwise), otherwise);
    else
        choose_by_reference(self, id, load_element(fn, table, index, otherwise), otherwise);
    ir_begin_block(fn, otherwise);
    ir_return(fn, ir_i32(fn, 0), call(fn, id, args));
    ir_end_function(fn);
}

void lower_tail_calls(IrModule *module, IrFunc *fn)
{
    g_auto(Arena) arena = {0};
    g_autoptr(GHashTable) symbols = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    uint32_t count = module->symbols.count;
    Lowering self = {module,
                     fn,
                     ir_call_graph(module, &arena),
                     ir_dispatched_slots(module, &arena),
                     arena_array(&arena, Member, count),
                     symbols};
    const bool *on_cycle = find_cycles(&self, &arena);
    for (uint32_t id = 1; id < count; id++)
        if (on_cycle[id])
            enrol(&self, id);
    /* The representative of a dispatcher on a cycle is on that cycle too, so it has a step. */
    for (uint32_t id = 1; id < count; id++) {
        uint32_t representative = ir_representative(module, &self.calls, id);
        if (on_cycle[id] && representative != id && !ir_fixed_table(module, id) &&
            !self.members[representative].selector)
            write_selector(&self, representative);
    }

    for (uint32_t id = 1; id < count; id++) {
        if (ir_symbol(module, id)->body.effects & FX_TAIL)
            rewrite_body(&self, id);
        if (on_cycle[id] && ir_symbol(module, id)->dispatch_table)
            write_dispatching_step(&self, id);
        else if (on_cycle[id])
            write_wrapper(&self, id);
        if (self.members[id].number == 1)
            write_driver(&self, self.members[id].driver);
    }
}
