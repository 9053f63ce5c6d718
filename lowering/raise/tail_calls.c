/* Makes tail calls run in constant stack, whatever the C compiler does.
 *
 * One of the function itself becomes a loop, and one that is on no cycle of tail calls a plain
 * call. A function on such a cycle becomes a step: to make a tail call it leaves the arguments in
 * globals, and returns the callee's number before its results. A driver, one for each type of
 * results, calls steps until one returns the number 0.
 */
#include "ir/call_graph.h"
#include "ir/fold.h"
#include "ir/pack.h"
#include "ir/rewrite.h"
#include "lowering/passes.h"
#include "lowering/raise/returns.h"

typedef struct {
    uint32_t step;   /* symbol; 0 off the cycles */
    uint32_t number; /* among the driver's steps, from 1 */
    uint32_t driver; /* symbol */
} Member;

typedef struct {
    IrModule *module;
    IrFunc *fn;
    IrCallGraph calls;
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

/* Takes out each function that has no edge of `own` left, until none is. */
static void trim(const IrAdjacency *own, const IrAdjacency *opposite, uint32_t count, bool *off)
{
    g_autofree uint32_t *left = g_new0(uint32_t, count);
    Numbers work = {0};
    for (uint32_t id = 0; id < count; id++) {
        left[id] = own->first[id + 1] - own->first[id];
        if (!left[id] || off[id])
            vec_push(&work, id);
        off[id] |= !left[id];
    }
    while (work.count) {
        uint32_t id = vec_pop(&work);
        for (uint32_t i = opposite->first[id]; i < opposite->first[id + 1]; i++) {
            uint32_t neighbour = opposite->symbols[i];
            if (!off[neighbour] && !--left[neighbour]) {
                off[neighbour] = true;
                vec_push(&work, neighbour);
            }
        }
    }
    vec_free(&work);
}

static bool *find_those_off_cycles(const Lowering *self, Arena *arena)
{
    IrCalls tails = {0};
    const IrAdjacency *callees = &self->calls.callees;
    IR_EACH_SYMBOL (id, self->module, IR_FUNCTION) {
        const IrSymbol *function = ir_symbol(self->module, id);
        for (uint32_t i = callees->first[id]; function->target && i < callees->first[id + 1]; i++)
            ir_add_call(&tails, id, callees->symbols[i]);
        if (!(function->body.effects & FX_TAIL))
            continue;
        ir_unpack(self->fn, id, IR_STAGE_RAISED);
        IR_EACH_OP (ref, self->fn)
            if (ir_op(self->fn, ref)->code == IR_TAIL_CALL && ir_op(self->fn, ref)->b != id)
                ir_add_call(&tails, id, ir_op(self->fn, ref)->b);
    }
    IrCallGraph graph = ir_graph_of(&tails, self->calls.count, arena);
    bool *off = arena_array(arena, bool, graph.count);
    trim(&graph.callees, &graph.callers, graph.count, off);
    trim(&graph.callers, &graph.callees, graph.count, off);
    return off;
}

static uint32_t add_symbol(const Lowering *self, IrSymbolKind kind, const char *name)
{
    uint32_t id = ir_add_symbol(self->module, kind);
    ir_name_symbol(self->module, id, bytes_of(name));
    return id;
}

/* Takes over `name`. */
static uint32_t shared_symbol(const Lowering *self, IrSymbolKind kind, char *name)
{
    uint32_t id = GPOINTER_TO_UINT(g_hash_table_lookup(self->symbols, name));
    id = id ? id : add_symbol(self, kind, name);
    g_hash_table_insert(self->symbols, name, GUINT_TO_POINTER(id));
    return id;
}

/* With an i32 between the first `param_count` parameters and the results. */
static uint32_t with_number(IrModule *module, IrSignature own, uint32_t param_count, bool is_result)
{
    g_autofree IrType *types = g_new(IrType, param_count + 1 + own.result_count);
    for (uint32_t i = 0; i <= param_count + own.result_count; i++)
        types[i] = i < param_count    ? own.params[i]
                   : i == param_count ? IR_I32
                                      : own.results[i - param_count - 1];
    return ir_intern_signature(module, types, param_count + !is_result,
                               own.result_count + is_result);
}

/* A driver lists its steps' functions as its items, until it has code. */
static void enrol(const Lowering *self, uint32_t id)
{
    IrModule *module = self->module;
    IrSignature own = *ir_signature_of(module, id);
    g_autofree char *name = g_strconcat(ir_symbol(module, id)->name, "::step", NULL);
    Member *member = &self->members[id];
    member->step = add_symbol(self, IR_FUNCTION, name);
    member->driver =
        shared_symbol(self, IR_FUNCTION, g_strconcat("tail_calls", strchr(own.letters, ':'), NULL));
    IrSymbol *step = ir_symbol(module, member->step);
    IrSymbol *driver = ir_symbol(module, member->driver);
    step->signature = with_number(module, own, own.param_count, true);
    driver->signature = with_number(module, own, 0, false);
    uint32_t values = (own.param_count + own.result_count) * (uint32_t)sizeof(uint64_t);
    step->frame = MAX(ir_symbol(module, id)->frame, values);
    driver->frame = MAX(driver->frame, values);
    ir_symbol(module, id)->frame = values;
    vec_push(&driver->items, id);
    member->number = driver->items.count;
}

static IrRef argument_place(const Lowering *self, uint32_t callee, uint32_t index)
{
    IrType type = ir_signature_of(self->module, callee)->params[index];
    uint32_t id = shared_symbol(
        self, IR_GLOBAL, g_strdup_printf("tail_argument::%c%u", ir_scalars[type].letter, index));
    IrSymbol *global = ir_symbol(self->module, id);
    global->type = type;
    global->flags |= IR_MUTABLE;
    return ir_symbol_constant(self->module, IR_STAGE_RAISED, IR_GET_GLOBAL, id);
}

static IrRef call(IrFunc *fn, uint32_t callee, uint32_t args)
{
    IrRef ref = ir_append(fn, IR_CALL, IR_NONE, args, callee, 0);
    const IrSignature *signature = ir_signature_of(fn->module, callee);
    ir_add_results(fn, signature->results, signature->result_count);
    return ref;
}

static IrRef number(const IrFunc *fn, uint32_t value)
{
    return ir_number(fn->module, IR_I32, value);
}

static void write_tail_call(const Lowering *self, uint32_t caller, uint32_t callee, uint32_t args)
{
    IrFunc *fn = self->fn;
    bool is_step = self->members[caller].step;
    if (!is_step || !self->members[callee].step) {
        raise_return(fn, is_step ? number(fn, 0) : 0, call(fn, callee, args));
        return;
    }
    for (uint32_t i = 0; i < ir_list(fn, args).count; i++)
        ir_append(fn, IR_STORE, IR_NONE, ir_list(fn, args).at[i], argument_place(self, callee, i),
                  0);
    raise_return(fn, number(fn, self->members[callee].number), 0);
}

/* Gives its arguments as a list. */
static uint32_t begin_entry(IrFunc *fn, uint32_t block)
{
    const IrSignature *own = ir_signature_of(fn->module, fn->symbol);
    uint32_t list = ir_reserve_list(fn, own->param_count);
    ir_begin_block(fn, block);
    for (uint32_t i = 0; i < own->param_count; i++)
        ir_list(fn, list).at[i] = ir_add_arg(fn, block, ir_type_at(fn->stage, own->params[i]));
    return list;
}

static uint32_t begin_function(IrFunc *fn, uint32_t id)
{
    ir_func_begin(fn, id, IR_STAGE_RAISED);
    return begin_entry(fn, ir_new_block(fn));
}

static void end_function(IrFunc *fn)
{
    ir_func_finish(fn);
    ir_pack(fn);
    arena_reset(&fn->scratch);
}

static void write_return_of_step(const IrRewrite *rewrite, const IrOp *op)
{
    IrList old = ir_list(rewrite->from, op->a);
    uint32_t list = ir_reserve_list(rewrite->to, old.count + 1);
    for (uint32_t i = 0; i <= old.count; i++)
        ir_list(rewrite->to, list).at[i] =
            i ? ir_mapped(rewrite, old.at[i - 1]) : number(rewrite->to, 0);
    ir_append(rewrite->to, IR_RETURN, IR_NONE, list, 0, 0);
}

static void rewrite_body(const Lowering *self, uint32_t id)
{
    IrFunc *fn = self->fn;
    uint32_t step = self->members[id].step;
    ir_unpack(fn, id, IR_STAGE_RAISED);
    IrRewrite rewrite = ir_rewrite(fn, IR_STAGE_RAISED);
    const IrFunc *old = rewrite.from;
    fn->symbol = step ? step : id;

    uint32_t top = ir_new_block(fn);
    uint32_t args = begin_entry(fn, 0);
    IR_EACH_OP (ref, old)
        if (ir_op(old, ref)->code == IR_ALLOCA)
            ir_copy(&rewrite, ref);
    ir_br(fn, (IrEdge){top, args});
    ir_copy_label(&rewrite, 0, top);
    for (IrRef ref = ir_label(old, 0) + 1; ref < ir_op_count(old); ref++) {
        const IrOp *op = ir_op(old, ref);
        if (op->code == IR_TAIL_CALL && op->b == id)
            ir_br(fn, (IrEdge){top, ir_mapped_list(&rewrite, op->a)});
        else if (op->code == IR_TAIL_CALL)
            write_tail_call(self, id, op->b, ir_mapped_list(&rewrite, op->a));
        else if (op->code == IR_RETURN && step)
            write_return_of_step(&rewrite, op);
        else if (op->code != IR_ALLOCA)
            ir_copy(&rewrite, ref);
    }
    end_function(fn);
}

/* Calls a step, and returns if that is the end. Else it begins a block, and gives the number. */
static uint32_t take_step(IrFunc *fn, uint32_t step, uint32_t args)
{
    IrRef taken = call(fn, step, args);
    IrRef next = ir_result(fn, taken, 0);
    uint32_t done = ir_new_block(fn);
    uint32_t more = ir_new_block(fn);
    ir_cond_br(fn, ir_compare_number(fn, IR_EQ, next, 0), (IrEdge){done, 0}, (IrEdge){more, 0});
    ir_begin_block(fn, done);
    raise_return(fn, 0, taken);
    ir_begin_block(fn, more);
    return ir_add_list(fn, &next, 1);
}

static void write_wrapper(const Lowering *self, uint32_t id)
{
    IrFunc *fn = self->fn;
    uint32_t next = take_step(fn, self->members[id].step, begin_function(fn, id));
    raise_return(fn, 0, call(fn, self->members[id].driver, next));
    end_function(fn);
}

static void write_driver(const Lowering *self, uint32_t id)
{
    IrFunc *fn = self->fn;
    Numbers members = ir_symbol(self->module, id)->items;
    ir_symbol(self->module, id)->items = (Numbers){0};
    uint32_t first = begin_function(fn, id);
    uint32_t top = ir_new_block(fn);
    ir_br(fn, (IrEdge){top, first});
    begin_entry(fn, top);
    IrEdge *edges = arena_array(&fn->scratch, IrEdge, members.count);
    IrCase *cases = arena_array(&fn->scratch, IrCase, members.count);
    VEC_EACH (i, &members) {
        edges[i] = (IrEdge){ir_new_block(fn), 0};
        cases[i] = (IrCase){i + 1, i};
    }
    ir_switch(fn, ir_arg(fn, top, 0), edges, members.count, cases, members.count);
    VEC_EACH (i, &members) {
        uint32_t callee = members.at[i];
        IrSignature type = *ir_signature_of(self->module, callee);
        uint32_t args = ir_reserve_list(fn, type.param_count);
        ir_begin_block(fn, edges[i].block);
        for (uint32_t index = 0; index < type.param_count; index++)
            ir_list(fn, args).at[index] =
                ir_append(fn, IR_LOAD, ir_type_at(fn->stage, type.params[index]),
                          argument_place(self, callee, index), 0, 0);
        ir_br(fn, (IrEdge){top, take_step(fn, self->members[callee].step, args)});
    }
    vec_free(&members);
    end_function(fn);
}

/* `blocks` is by symbol: where the step of that function is called, or 0. */
static void choose_by_index(IrFunc *fn, const Numbers *items, IrRef index, const uint32_t *blocks,
                            uint32_t otherwise)
{
    IrEdge *edges = arena_array(&fn->scratch, IrEdge, items->count + 1);
    IrCase *cases = arena_array(&fn->scratch, IrCase, items->count);
    edges[0] = (IrEdge){otherwise, 0};
    VEC_EACH (i, items) {
        edges[i + 1] = (IrEdge){blocks[items->at[i]] ? blocks[items->at[i]] : otherwise, 0};
        cases[i] = (IrCase){i, i + 1};
    }
    ir_switch(fn, index, edges, items->count + 1, cases, items->count);
}

static void choose_by_reference(IrFunc *fn, uint32_t table, IrRef index, const Numbers *callees,
                                const uint32_t *blocks, uint32_t otherwise)
{
    IrRef handle = ir_symbol_constant(fn->module, fn->stage, IR_HANDLE_OF, table);
    IrRef size = ir_append(fn, IR_TABLE_SIZE, IR_I32, handle, 0, 0);
    uint32_t next = ir_new_block(fn);
    ir_cond_br(fn, ir_compare(fn, IR_UGE, index, size), (IrEdge){otherwise, 0}, (IrEdge){next, 0});
    ir_begin_block(fn, next);
    IrRef element = ir_append(fn, IR_TABLE_GET, IR_PTR, handle, index, 0);
    VEC_EACH (i, callees) {
        IrRef wanted = ir_symbol_constant(fn->module, fn->stage, IR_FUNCTION_REF, callees->at[i]);
        IrRef is_it = ir_append(fn, IR_IS_SAME, IR_I32, element, wanted, 0);
        next = ir_new_block(fn);
        ir_cond_br(fn, ir_compare_number(fn, IR_NE, is_it, 0), (IrEdge){blocks[callees->at[i]], 0},
                   (IrEdge){next, 0});
        ir_begin_block(fn, next);
    }
    ir_br(fn, (IrEdge){otherwise, 0});
}

/* Any element that has no step, and any trap, is left to the dispatcher itself. */
static void write_dispatching_step(const Lowering *self, uint32_t id)
{
    IrFunc *fn = self->fn;
    uint32_t args = begin_function(fn, self->members[id].step);
    uint32_t count = ir_list(fn, args).count - 1;
    uint32_t otherwise = ir_new_block(fn);
    uint32_t *blocks = arena_array(&fn->scratch, uint32_t, self->calls.count);
    Numbers callees = {0};
    for (uint32_t i = self->calls.callees.first[id]; i < self->calls.callees.first[id + 1]; i++) {
        uint32_t callee = self->calls.callees.symbols[i];
        if (self->members[callee].step && !blocks[callee]) {
            blocks[callee] = ir_new_block(fn);
            vec_push(&callees, callee);
        }
    }
    uint32_t table = ir_symbol(self->module, id)->target;
    if (ir_symbol(self->module, table)->flags & IR_FIXED)
        choose_by_index(fn, &ir_symbol(self->module, table)->items, ir_arg(fn, 0, count), blocks,
                        otherwise);
    else
        choose_by_reference(fn, table, ir_arg(fn, 0, count), &callees, blocks, otherwise);
    VEC_EACH (i, &callees) {
        uint32_t passed = ir_reserve_list(fn, count);
        for (uint32_t index = 0; index < count; index++)
            ir_list(fn, passed).at[index] = ir_arg(fn, 0, index);
        ir_begin_block(fn, blocks[callees.at[i]]);
        raise_return(fn, 0, call(fn, self->members[callees.at[i]].step, passed));
    }
    ir_begin_block(fn, otherwise);
    raise_return(fn, number(fn, 0), call(fn, id, args));
    vec_free(&callees);
    end_function(fn);
}

void lower_tail_calls(IrModule *module, IrFunc *fn)
{
    if (!has_tail_calls(module))
        return;
    summarize(module, fn);
    Arena arena = {0};
    g_autoptr(GHashTable) symbols = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    uint32_t count = module->symbols.count;
    Lowering self = {module, fn, ir_call_graph(module, &arena), arena_array(&arena, Member, count),
                     symbols};
    const bool *off = find_those_off_cycles(&self, &arena);
    for (uint32_t id = 1; id < count; id++)
        if (!off[id])
            enrol(&self, id);

    for (uint32_t id = 1; id < count; id++) {
        if (ir_symbol(module, id)->body.effects & FX_TAIL)
            rewrite_body(&self, id);
        if (!off[id])
            (ir_symbol(module, id)->target ? write_dispatching_step : write_wrapper)(&self, id);
        if (self.members[id].number == 1)
            write_driver(&self, self.members[id].driver);
    }
    arena_free(&arena);
}
