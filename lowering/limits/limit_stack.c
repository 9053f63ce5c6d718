/* Picks the functions that test the native stack, and then knows which can never trap.
 *
 * Only the C compiler knows the size of a frame, since it inlines, hoists and shares values as it
 * likes. So a function goes without a test only if its frame is small even at worst:
 *
 *   - every callee without a test is inlined, at each of its calls;
 *   - the ops are put in the order that keeps the most values alive.
 *
 * Unrolling a loop makes more values, and a second loop gives cause to keep them: they are hoisted
 * out of it, or shared with it. So a function with two loops on a path has a test in any case.
 *
 * A test compares the real stack pointer with the limit, after the frame is made and before
 * anything is stored in it. A function on each cycle of calls has one too. Below a test that has
 * passed, frames take IR_STACK_ALLOWANCE bytes at most before the next one. A call that comes back
 * in from outside is tested by the runtime.
 *
 * Needs: the summary. Cost: one walk of the short functions.
 */
#include "ir/access.h"
#include "ir/analysis/call_graph.h"
#include "ir/analysis/cfg.h"
#include "ir/kernel/shape.h"
#include "ir/pack.h"
#include "ir/stack.h"
#include "lowering/passes.h"

enum {
    FOREIGN_VALUE = 16, /* the size of a laksa_value */
    /* A longer function gets a test without being analysed. */
    MOST_UNTESTED_OPS = 1024
};

typedef struct {
    IrFunc *fn;
    IrCallGraph graph;
    uint32_t *depths; /* by function: the stack that a call of it may write before a test */
    uint32_t *loops;  /* by function: its loops_on_a_path */
} Planner;

/* Without a vector unit, each lane of a vector may be a value of its own. A guard is no value in
 * the C. */
static uint32_t worst_size(const IrOp *op)
{
    if (!op->type || ir_is_guard(op))
        return 0;
    return ir_is_vector(op->type) ? ir_bits(op->type) / 8 * IR_WORD : ir_slot_size(op->type);
}

/* The most bytes of values that can be alive at once, in any order of the ops. Those alive at some
 * point are no more than the ops before it have made, and no more than the ops after it use up. So
 * twice their size is at most the sum, over all ops, of the larger of the two. */
static uint64_t worst_pressure(IrFunc *fn)
{
    bool *is_used_later = ir_per_op(fn, bool);
    uint64_t twice = 0;
    for (IrRef ref = ir_op_count(fn); ref-- > 1;) {
        const IrOp *op = ir_op(fn, ref);
        /* An access also uses up its address, which the C compiler may have worked out early. */
        uint32_t used_up = ir_storage_of(fn, op) == IR_IN_MEMORY ? IR_WORD : 0;
        IR_EACH_USE (value, fn, op) {
            if (ir_is_constant(value) || is_used_later[value])
                continue;
            is_used_later[value] = true;
            used_up += worst_size(ir_op(fn, value));
        }
        twice += MAX(2 * worst_size(op), used_up) - worst_size(op);
    }
    return twice / 2;
}

/* 0 unless the op calls a function that has no test, and so may be inlined anywhere. */
static uint32_t untested_callee(const IrFunc *fn, const IrOp *op)
{
    bool is_untested =
        op->code == IR_CALL && !(ir_symbol(fn->module, op->call.callee)->flags & IR_CHECKS_STACK);
    return is_untested ? op->call.callee : 0;
}

/* The most loops that one path enters, in the function and in its untested callees. */
static uint32_t loops_on_a_path(const Planner *self)
{
    IrFunc *fn = self->fn;
    const IrCfg *cfg = ir_cfg(fn);
    uint32_t *counts = ir_per_block(fn, uint32_t);
    uint32_t most = 0;
    for (uint32_t block = 0; block < cfg->block_count; block++) {
        uint32_t count = counts[block] + (cfg->loop_end[block] != 0);
        for (IrRef ref = ir_label(fn, block); ref < ir_label(fn, block + 1); ref++)
            count += self->loops[untested_callee(fn, ir_op(fn, ref))];
        IR_EACH_EDGE (edge, fn, ir_op(fn, ir_terminator(fn, block)))
            counts[ir_edge(fn, edge)->block] = MAX(counts[ir_edge(fn, edge)->block], count);
        most = MAX(most, count);
    }
    return most;
}

static uint64_t worst_frame(const Planner *self, uint32_t id)
{
    IrFunc *fn = self->fn;
    if (ir_symbol(fn->module, id)->body.size > MOST_UNTESTED_OPS)
        return UINT32_MAX;
    ir_unpack(fn, id, fn->module->stage);
    self->loops[id] = loops_on_a_path(self);
    if (self->loops[id] > 1)
        return UINT32_MAX;
    uint64_t bytes = IR_FRAME_OVERHEAD + ir_size_of_arguments(ir_signature_of(fn->module, id));
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        if (op->code == IR_M_ALLOCA)
            bytes += ir_byte_count(ir_shape(fn->module, op->type));
        bytes += self->depths[untested_callee(fn, op)];
    }
    return bytes + worst_pressure(fn);
}

/* The greatest depth among the callees that have all of `flags`. */
static uint32_t deepest_callee(const Planner *self, uint32_t id, uint32_t flags)
{
    uint32_t deepest = 0;
    IR_EACH_ADJACENT (callee, self->graph.callees, id)
        if ((ir_symbol(self->fn->module, callee)->flags & flags) == flags)
            deepest = MAX(deepest, self->depths[callee]);
    return deepest;
}

/* An import's or a dispatcher's own code gets the arguments, and may copy them. If the call may
 * enter another module, it also packs them into an array. */
static uint32_t frame_of_shim(const IrModule *module, uint32_t id)
{
    const IrSignature *signature = ir_signature_of(module, id);
    bool stays_here = ir_symbol(module, ir_symbol(module, id)->dispatch_table)->flags & IR_FIXED;
    uint32_t packed = stays_here ? 0 : MAX(signature->param_count, signature->result_count);
    return 2 * ir_size_of_arguments(signature) + packed * FOREIGN_VALUE;
}

static void add_test(const Planner *self, uint32_t id)
{
    ir_symbol(self->fn->module, id)->flags |= IR_CHECKS_STACK;
    self->depths[id] = ir_depth_before_test(ir_signature_of(self->fn->module, id));
}

/* Returns the functions, callees first. */
static const uint32_t *place_tests(const Planner *self)
{
    IrModule *module = self->fn->module;
    bool *on_cycle = arena_array(&self->fn->scratch, bool, self->graph.count);
    const uint32_t *order = ir_callees_first(module, &self->graph, on_cycle, &self->fn->scratch);
    uint32_t allowance = IR_STACK_ALLOWANCE - (module->layout.pool_size ? IR_POOL_FRAMES : 0);
    IR_EACH_SYMBOL (id, module, IR_FUNCTION)
        if (on_cycle[id])
            add_test(self, id);
    for (const uint32_t *id = order; *id; id++) {
        if (!ir_has_body(ir_symbol(module, *id))) {
            self->depths[*id] = frame_of_shim(module, *id) + deepest_callee(self, *id, 0);
            continue;
        }
        uint64_t frame = worst_frame(self, *id);
        uint64_t depth = frame + deepest_callee(self, *id, IR_CHECKS_STACK);
        if (on_cycle[*id] ? frame > IR_STACK_RESERVE : depth > allowance) {
            add_test(self, *id);
            ir_symbol(module, *id)->flags |= IR_LARGE_FRAME;
        } else if (!on_cycle[*id]) {
            self->depths[*id] = (uint32_t)depth;
        }
    }
    return order;
}

/* A frame may be merged only into one that is taken to be large anyway. */
static bool may_be_inlined(const Planner *self, uint32_t id)
{
    IR_EACH_ADJACENT (caller, self->graph.callers, id)
        if (!(ir_symbol(self->fn->module, caller)->flags & IR_LARGE_FRAME))
            return false;
    return true;
}

/* The worst frame of any large function, by its count of ops alone: each op makes a value, half of
 * those are alive at once, and every callee is inlined that has no test or no other caller. */
static uint32_t largest_frame(const Planner *self, const uint32_t *order)
{
    const IrModule *module = self->fn->module;
    const IrCallGraph *graph = &self->graph;
    uint64_t *frames = arena_array(&self->fn->scratch, uint64_t, graph->count);
    uint64_t largest = 0;
    for (const uint32_t *id = order; *id; id++) {
        const IrSymbol *function = ir_symbol(module, *id);
        if (!(function->flags & IR_LARGE_FRAME))
            continue;
        uint32_t value = ir_slot_size(function->body.effects & FX_VECTOR ? IR_I128 : IR_I32);
        frames[*id] = IR_STACK_RESERVE + (uint64_t)function->body.size * value / 2;
        IR_EACH_ADJACENT (callee, graph->callees, *id)
            frames[*id] += self->depths[callee] +
                           (ir_degree(graph->callers, callee) == 1 ? frames[callee] : 0);
        largest = MAX(largest, frames[*id]);
    }
    return (uint32_t)MIN(largest, INT32_MAX);
}

/* Making a memory traps only if it cannot be allocated, and a static one is not. Any access of a
 * pool may trap. */
static bool has_trap(IrFunc *fn, uint32_t id)
{
    const IrSymbol *function = ir_symbol(fn->module, id);
    IR_EACH_SYMBOL_USE (use, function)
        if (use->symbol == fn->module->memory && fn->module->layout.pool_size)
            return true;
    if (!(function->body.effects & FX_TRAPS))
        return false;
    if (!(function->flags & IR_INITIALIZER) || ir_memory_mode(fn->module) != IR_STATIC_MEMORY)
        return true;
    ir_unpack(fn, id, fn->module->stage);
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        if (ir_effects(op) & FX_TRAPS && op->code != IR_CALL && op->code != IR_MEMORY_CREATE)
            return true;
    }
    return false;
}

/* Such a call needs an entry even if it cannot trap: the entry notes the module's stack pointer,
 * in case the call is abandoned. With bounds checks, a function that uses a frame can trap. */
static bool makes_unchecked_frame(const IrModule *module, uint32_t id)
{
    IR_EACH_SYMBOL_USE (use, ir_symbol(module, id))
        if (module->settings.unchecked && use->changes &&
            ir_symbol(module, use->symbol)->flags & IR_STACK_POINTER &&
            !(ir_symbol(module, id)->flags & IR_INITIALIZER))
            return true;
    return false;
}

void limit_stack(IrModule *module, IrFunc *fn)
{
    Planner self = {fn, .graph = ir_call_graph(module, &fn->scratch)};
    self.depths = arena_array(&fn->scratch, uint32_t, self.graph.count);
    self.loops = arena_array(&fn->scratch, uint32_t, self.graph.count);
    IR_EACH_SYMBOL (id, module, IR_FUNCTION)
        ir_symbol(module, id)->flags &=
            ~(uint32_t)(IR_CHECKS_STACK | IR_LARGE_FRAME | IR_NEVER_INLINED | IR_NEVER_TRAPS);
    module->worst_frame = largest_frame(&self, place_tests(&self));

    bool *traps = arena_array(&fn->scratch, bool, self.graph.count);
    IR_EACH_SYMBOL (id, module, IR_FUNCTION) {
        IrSymbol *function = ir_symbol(module, id);
        bool is_tested = function->flags & IR_CHECKS_STACK;
        function->frame = is_tested ? deepest_callee(&self, id, 0) : self.depths[id];
        function->flags |= is_tested && !may_be_inlined(&self, id) ? IR_NEVER_INLINED : 0;
        traps[id] = is_tested || !ir_has_body(function) || has_trap(fn, id) ||
                    makes_unchecked_frame(module, id);
    }
    ir_mark_callers(&self.graph, traps, &fn->scratch);
    IR_EACH_SYMBOL (id, module, IR_FUNCTION)
        if (!traps[id])
            ir_symbol(module, id)->flags |= IR_NEVER_TRAPS;
}
