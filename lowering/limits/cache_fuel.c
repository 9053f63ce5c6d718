/* Keeps the slice of the tank in a variable while a loop spends from it.
 *
 *     loop {                  left = load_fuel
 *         spend_fuel 1        loop { left = charge_fuel left, 1 }
 *     }                       store_fuel left
 *
 * The C compiler cannot do this itself, since any store to the memory might change the tank.
 *
 * The slice is loaded on the way into a loop that pays and is not cold. Any other payment stays a
 * call of the runtime, which is shorter. The slice is stored before anything else may use the tank:
 * the runtime, a callee that is not free of payments, or the caller. Only a trap leaves it
 * unstored, and the runtime then takes a whole slice. Where paths join, the slice is in the
 * variable if it is there on any of them.
 *
 * The collector pays from ops that a later pass adds, so a module that has one is left alone.
 *
 * Cost: one walk, and a copy of each function that has such a loop.
 */
#include "ir/access.h"
#include "ir/analysis/call_graph.h"
#include "ir/analysis/cfg.h"
#include "ir/pack.h"
#include "lowering/limits/fuel.h"
#include "lowering/passes.h"

typedef struct {
    IrFunc *fn;
    bool *is_free;       /* by function: neither it nor a callee uses the tank */
    bool *starts_cached; /* by block */
    IrRewrite rewrite;
    IrRef slice;    /* the variable */
    bool is_cached; /* the variable holds the slice, and the tank may be out of date */
} Cacher;

static bool needs_store(const Cacher *self, const IrFunc *code, const IrOp *op)
{
    return op->code == IR_RETURN || op->code == IR_TAIL_CALL || runtime_uses_tank(code, op) ||
           (op->code == IR_CALL && !self->is_free[op->call.callee]);
}

static bool pays_when_hot(const IrFunc *fn, uint32_t block)
{
    for (IrRef ref = ir_label(fn, block); ref < ir_label(fn, block + 1); ref++) {
        IrCode code = ir_op(fn, ref)->code;
        if (code == IR_COLD || code == IR_SPEND_FUEL)
            return code == IR_SPEND_FUEL;
    }
    return false;
}

/* Marks the headers of the loops that pay, and returns whether there are any. Recursion counts as a
 * loop that the entry heads. */
static bool find_paying_loops(const Cacher *self, bool recurses)
{
    const IrCfg *cfg = ir_cfg(self->fn);
    uint32_t next_paying = cfg->block_count;
    bool found = false;
    for (uint32_t block = cfg->block_count; block--;) {
        uint32_t end = cfg->loop_end[block];
        if (pays_when_hot(self->fn, block))
            next_paying = block;
        self->starts_cached[block] = (block ? end != 0 : recurses) && next_paying <= end;
        found |= self->starts_cached[block];
    }
    return found;
}

/* One forward walk is enough. A back edge brings the slice cached only if its loop was entered so,
 * or pays, and either way the header is marked already. */
static void spread_marks(const Cacher *self)
{
    const IrFunc *fn = self->fn;
    for (uint32_t block = 0; block < ir_block_count(fn); block++) {
        bool is_cached = self->starts_cached[block];
        for (IrRef ref = ir_label(fn, block); is_cached && ref < ir_label(fn, block + 1); ref++)
            is_cached = !needs_store(self, fn, ir_op(fn, ref));
        IR_EACH_EDGE (edge, fn, ir_op(fn, ir_terminator(fn, block)))
            self->starts_cached[ir_edge(fn, edge)->block] |= is_cached;
    }
}

static bool leads_to_cached_block(const Cacher *self)
{
    const IrFunc *old = self->rewrite.from;
    IR_EACH_EDGE (edge, old, self->rewrite.op)
        if (self->starts_cached[ir_edge(old, edge)->block])
            return true;
    return false;
}

static void load_slice(const Cacher *self)
{
    ir_store(self->fn, ir_append(self->fn, IR_LOAD_FUEL, IR_I32, 0, 0, 0), self->slice);
}

static void write_while_cached(Cacher *self)
{
    IrFunc *fn = self->fn;
    const IrRewrite *rewrite = &self->rewrite;
    const IrOp *op = rewrite->op;
    if (op->code == IR_SPEND_FUEL) {
        IrRef left = ir_load(fn, self->slice), amount = ir_mapped(rewrite, op->operand);
        ir_store(fn, ir_append(fn, IR_CHARGE_FUEL, IR_I32, left, amount, 0), self->slice);
    } else if (op->code == IR_LOAD_FUEL) {
        rewrite->map[rewrite->ref] = ir_load(fn, self->slice);
    } else if (op->code == IR_STORE_FUEL) {
        ir_store(fn, ir_mapped(rewrite, op->operand), self->slice);
    } else {
        self->is_cached = !needs_store(self, rewrite->from, op);
        if (!self->is_cached)
            ir_append(fn, IR_STORE_FUEL, IR_NONE, ir_load(fn, self->slice), 0, 0);
        ir_copy(rewrite, rewrite->ref);
    }
}

static void write_function(Cacher *self)
{
    IrFunc *fn = self->fn;
    IrRewrite *rewrite = &self->rewrite;
    *rewrite = ir_rewrite(fn, fn->stage);
    while (ir_rewrite_next(rewrite)) {
        if (rewrite->op->code == IR_LABEL) {
            ir_copy(rewrite, rewrite->ref);
            if (!rewrite->block)
                self->slice = ir_variable(fn, IR_I32);
            self->is_cached = self->starts_cached[rewrite->block];
            if (!rewrite->block && self->is_cached)
                load_slice(self);
        } else if (self->is_cached) {
            write_while_cached(self);
        } else {
            if (leads_to_cached_block(self))
                load_slice(self);
            ir_copy(rewrite, rewrite->ref);
        }
    }
}

static bool uses_tank(const IrFunc *fn)
{
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        if (op->code == IR_SPEND_FUEL || op->code == IR_LOAD_FUEL || runtime_uses_tank(fn, op))
            return true;
    }
    return false;
}

void cache_fuel(IrModule *module, IrFunc *fn)
{
    if (module->holds_exceptions)
        return;
    g_auto(Arena) arena = {0};
    IrCallGraph graph = ir_call_graph(module, &arena);
    const bool *recurses = ir_may_recurse(module, &graph, &arena);
    bool *is_free = arena_array(&arena, bool, graph.count);
    for (const uint32_t *id = ir_callees_first(module, &graph, NULL, &arena); *id; id++) {
        bool has_code = ir_visit_function(fn, *id);
        bool stays_free = !has_code || !uses_tank(fn);
        IR_EACH_ADJACENT (callee, graph.callees, *id)
            stays_free &= is_free[callee];
        is_free[*id] = stays_free;
        if (!has_code)
            continue;
        Cacher self = {fn, is_free, .starts_cached = ir_per_block(fn, bool)};
        if (find_paying_loops(&self, recurses[*id])) {
            spread_marks(&self);
            write_function(&self);
            ir_pack(fn);
            ir_symbol(module, *id)->flags |= IR_THEN_MEM2REG | IR_THEN_CANONICALIZE;
        }
    }
}
