/* Picks the functions that test the native stack, and then knows which can never trap.
 *
 * Only the C compiler knows the size of a frame, since it inlines, hoists and shares values as it
 * likes. So a function goes without a test only if its frame is small even at worst:
 *
 *   - every callee without a test is inlined, at each of its calls;
 *   - half of all values are alive at once. More cannot be, as it takes further ops to use them.
 *
 * Every other function compares the real stack pointer with the limit, after its frame is made and
 * before anything is stored in it. So does a function on each cycle of calls. Below a test that has
 * passed, IR_STACK_ALLOWANCE bytes at most are written before the next one. A call that comes back
 * in from outside is tested by the runtime.
 *
 * Needs: the summary. Cost: one walk of the short functions.
 */
#include "ir/call_graph.h"
#include "ir/pack.h"
#include "ir/shape.h"
#include "ir/stack.h"
#include "lowering/passes.h"

enum {
    FRAME_OVERHEAD = 24, /* bytes for the return address, scratch registers and padding */
    FOREIGN_VALUE = 16,  /* the size of a laksa_value */
    /* A longer function is tested without a look at it. */
    MOST_UNTESTED_OPS = 1024
};

typedef struct {
    IrFunc *fn;
    IrCallGraph graph;
    uint32_t *depths; /* by function: the stack that a call of it may write before a test */
} Planner;

static uint64_t worst_frame(const Planner *self, uint32_t id)
{
    IrFunc *fn = self->fn;
    if (ir_symbol(fn->module, id)->body.op_count > MOST_UNTESTED_OPS)
        return UINT32_MAX;
    ir_unpack(fn, id, fn->module->stage);
    uint64_t values = 0, arrays = 0, inlined_callees = 0;
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        if (op->type && op->code != IR_VIEW)
            values += ir_slot_size(op->type);
        if (op->code == IR_M_ALLOCA)
            arrays += ir_byte_count(ir_shape(fn->module, op->type));
        if (op->code == IR_CALL && !(ir_symbol(fn->module, op->b)->flags & IR_CHECKS_STACK))
            inlined_callees += self->depths[op->b];
    }
    uint32_t arguments = ir_size_of_arguments(ir_signature_of(fn->module, id));
    return FRAME_OVERHEAD + arguments + values / 2 + arrays + inlined_callees;
}

/* Among those that have all of `flags`. */
static uint32_t deepest_callee(const Planner *self, uint32_t id, uint32_t flags)
{
    const IrAdjacency *callees = &self->graph.callees;
    uint32_t deepest = 0;
    for (uint32_t i = callees->first[id]; i < callees->first[id + 1]; i++)
        if ((ir_symbol(self->fn->module, callees->symbols[i])->flags & flags) == flags)
            deepest = MAX(deepest, self->depths[callees->symbols[i]]);
    return deepest;
}

/* An import's or a dispatcher's own code gets the arguments, and may copy them. If the call may
 * enter another module, it also packs them into an array. */
static uint32_t frame_of_shim(const IrModule *module, uint32_t id)
{
    const IrSignature *signature = ir_signature_of(module, id);
    bool stays_here = ir_symbol(module, ir_symbol(module, id)->target)->flags & IR_FIXED;
    uint32_t packed = stays_here ? 0 : MAX(signature->param_count, signature->result_count);
    return 2 * ir_size_of_arguments(signature) + packed * FOREIGN_VALUE;
}

static void add_test(const Planner *self, uint32_t id)
{
    ir_symbol(self->fn->module, id)->flags |= IR_CHECKS_STACK;
    self->depths[id] = ir_depth_before_test(ir_signature_of(self->fn->module, id));
}

static void place_tests(const Planner *self)
{
    IrModule *module = self->fn->module;
    bool *on_cycle = arena_array(&self->fn->scratch, bool, self->graph.count);
    const uint32_t *order = ir_callees_first(module, &self->graph, on_cycle, &self->fn->scratch);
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
        /* The callers of a function on a cycle have counted on the depth that it has already. */
        if (on_cycle[*id] ? frame > self->depths[*id] : depth > IR_STACK_ALLOWANCE) {
            add_test(self, *id);
            ir_symbol(module, *id)->flags |= IR_LARGE_FRAME;
        } else if (!on_cycle[*id]) {
            self->depths[*id] = (uint32_t)depth;
        }
    }
}

/* A frame may be merged only into one that is taken to be large anyway. */
static bool may_be_inlined(const Planner *self, uint32_t id)
{
    const IrAdjacency *callers = &self->graph.callers;
    for (uint32_t i = callers->first[id]; i < callers->first[id + 1]; i++)
        if (!(ir_symbol(self->fn->module, callers->symbols[i])->flags & IR_LARGE_FRAME))
            return false;
    return true;
}

/* Making a memory traps only if it cannot be allocated, and a static one is not. */
static bool has_trap(IrFunc *fn, uint32_t id)
{
    const IrSymbol *function = ir_symbol(fn->module, id);
    if (!(function->body.effects & FX_TRAPS))
        return false;
    if (!(function->flags & IR_INITIALIZER) || !ir_memory_is_static(fn->module))
        return true;
    ir_unpack(fn, id, fn->module->stage);
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        if (ir_effects(op) & FX_TRAPS && op->code != IR_CALL && op->code != IR_MEMORY_CREATE)
            return true;
    }
    return false;
}

void limit_stack(IrModule *module, IrFunc *fn)
{
    Planner self = {fn, .graph = ir_call_graph(module, &fn->scratch)};
    self.depths = arena_array(&fn->scratch, uint32_t, self.graph.count);
    IR_EACH_SYMBOL (id, module, IR_FUNCTION)
        ir_symbol(module, id)->flags &=
            ~(uint32_t)(IR_CHECKS_STACK | IR_LARGE_FRAME | IR_NEVER_INLINED | IR_NEVER_TRAPS);
    place_tests(&self);

    bool *traps = arena_array(&fn->scratch, bool, self.graph.count);
    IR_EACH_SYMBOL (id, module, IR_FUNCTION) {
        IrSymbol *function = ir_symbol(module, id);
        bool is_tested = function->flags & IR_CHECKS_STACK;
        function->frame = is_tested ? deepest_callee(&self, id, 0) : self.depths[id];
        function->flags |= is_tested && !may_be_inlined(&self, id) ? IR_NEVER_INLINED : 0;
        traps[id] = is_tested || !ir_has_body(function) || has_trap(fn, id);
    }
    ir_mark_callers(&self.graph, traps, &fn->scratch);
    IR_EACH_SYMBOL (id, module, IR_FUNCTION)
        if (!traps[id])
            ir_symbol(module, id)->flags |= IR_NEVER_TRAPS;
}
