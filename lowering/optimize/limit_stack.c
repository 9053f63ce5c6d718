/* Picks the functions that test the native stack, and then knows which can never trap.
 *
 * One function on every cycle of calls tests it, and one wherever the frames below it could add up
 * to more than a margin. So a call overshoots its limit by about two margins at most. A call that
 * comes back in from outside is tested by the runtime.
 *
 * Needs: the summary.
 */
#include "ir/call_graph.h"
#include "lowering/passes.h"

enum {
    MARGIN = 1024,
    FRAME_OVERHEAD = 32
};

/* What a call of the function may add to the stack before the next test. */
static uint32_t place_tests(IrSymbol *function, bool on_cycle, uint32_t below)
{
    uint32_t frame = function->frame + FRAME_OVERHEAD;
    function->flags &= ~(uint32_t)(IR_CHECKS_STACK | IR_LARGE_FRAME | IR_NEVER_TRAPS);
    if (!ir_has_body(function))
        return below + FRAME_OVERHEAD;
    if (function->frame > MARGIN) {
        function->flags |= IR_CHECKS_STACK | IR_LARGE_FRAME;
        return FRAME_OVERHEAD;
    }
    if (!on_cycle && frame + below <= MARGIN)
        return frame + below;
    function->flags |= IR_CHECKS_STACK;
    return frame;
}

void limit_stack(IrModule *module, IrFunc *fn)
{
    Arena *arena = &fn->scratch;
    IrCallGraph graph = ir_call_graph(module, arena);
    bool *on_cycle = arena_array(arena, bool, graph.count);
    bool *traps = arena_array(arena, bool, graph.count);
    uint32_t *untested = arena_array(arena, uint32_t, graph.count);

    for (const uint32_t *id = ir_callees_first(module, &graph, on_cycle, arena); *id; id++) {
        IrSymbol *function = ir_symbol(module, *id);
        uint32_t below = 0;
        for (uint32_t i = graph.callees.first[*id]; i < graph.callees.first[*id + 1]; i++)
            below = MAX(below, untested[graph.callees.symbols[i]]);
        untested[*id] = place_tests(function, on_cycle[*id], below);
        traps[*id] = !ir_has_body(function) || function->body.effects & FX_TRAPS ||
                     function->flags & IR_CHECKS_STACK;
    }
    ir_mark_callers(&graph, traps, arena);
    IR_EACH_SYMBOL (id, module, IR_FUNCTION)
        if (!traps[id])
            ir_symbol(module, id)->flags |= IR_NEVER_TRAPS;
}
