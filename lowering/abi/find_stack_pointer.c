/* Finds the global in which a module keeps the pointer to its own stack, for app_recover.
 *
 * That is the one called __stack_pointer. A stripped module has no such name, so it must show it:
 *
 *     %sp = load @g;  store %sp - 32, @g;  ...;  store %sp, @g;  return
 *
 * Some function makes such a frame, and every function returns with the global as it found it.
 * Putting it back after a trap then does what finishing the call would have done. The host's own
 * tools, such as Emscripten's stackAlloc, are exempt if they cannot trap and the module never calls
 * them. If two globals pass, neither is taken.
 *
 * Cost: without a name, one or two walks of each function that writes one of the first few globals.
 */
#include "ir/access.h"
#include "ir/analysis/loops.h"
#include "ir/pack.h"
#include "lowering/passes.h"

enum {
    MOST_CANDIDATES = 16,
    WORD = 4,
    FRAME_ALIGNMENT = 16 /* of the C ABI */
};

/* A value, measured from what the global held when the function began. */
typedef struct {
    enum {
        UNKNOWN,
        KNOWN,
        IRRELEVANT /* no path has come here yet, or an exception is on its way out */
    } kind;
    int32_t offset;
} Height;

static const Height unknown = {UNKNOWN, 0}, unmoved = {KNOWN, 0};

typedef struct {
    IrFunc *fn;
    uint32_t global;
    Height *values;   /* by op */
    Height *entering; /* by block: the global */
    IrRef *latest;    /* by variable: the store that the walk passed last */
    IrRef *last;      /* by variable: the one that it will pass last */

    bool a_loop_moves_it, returns, returns_moved, puts_it_back;
    int32_t frame; /* the first offset below zero that it stores */
} Walk;

static bool are_equal(Height left, Height right)
{
    return left.kind == right.kind && left.offset == right.offset;
}

static Height meet(Height left, Height right)
{
    if (left.kind == IRRELEVANT || right.kind == IRRELEVANT)
        return left.kind == IRRELEVANT ? right : left;
    return are_equal(left, right) ? left : unknown;
}

static Height height_of(const Walk *walk, IrRef value)
{
    return ir_is_constant(value) ? unknown : walk->values[value];
}

static Height height_of_sum(const Walk *walk, const IrOp *op)
{
    bool is_swapped = op->code == IR_ADDI && ir_is_number(walk->fn, op->lhs);
    Height base = height_of(walk, is_swapped ? op->rhs : op->lhs);
    IrRef step = is_swapped ? op->lhs : op->rhs;
    if (base.kind != KNOWN || !ir_is_number(walk->fn, step))
        return unknown;
    uint32_t amount = ir_low_word(walk->fn, step);
    return (Height){KNOWN,
                    (int32_t)((uint32_t)base.offset + (op->code == IR_ADDI ? amount : -amount))};
}

/* At -O0 the locals are still variables. */
static Height height_of_variable(const Walk *walk, IrRef load, IrRef variable)
{
    IrFunc *fn = walk->fn;
    IrRef store = walk->latest[variable];
    Height stored = store ? height_of(walk, ir_op(fn, store)->store.value) : unknown;
    if (stored.kind != KNOWN)
        return stored;
    const uint32_t *block_of = ir_blocks_of_ops(fn);
    bool is_only_source =
        ir_dominates(ir_dominators(fn), block_of[store], block_of[load]) &&
        (store == walk->last[variable] || !ir_outermost_loop(ir_loops(fn), load, store));
    return is_only_source ? stored : unknown;
}

static bool is_taken_by_exception(const IrFunc *fn, const IrOp *branch, uint32_t edge)
{
    const IrOp *test = branch->code == IR_COND_BR ? ir_op(fn, branch->branch.selector) : NULL;
    return test && test->code == IR_CMPI && ir_op(fn, test->lhs)->code == IR_IS_UNWINDING &&
           (test->predicate == IR_NE) == (edge == branch->branch.first_edge);
}

static void follow_edges(Walk *walk, uint32_t block, const IrOp *branch, Height height)
{
    IR_EACH_EDGE (edge, walk->fn, branch) {
        uint32_t target = ir_edge(walk->fn, edge)->block;
        if (is_taken_by_exception(walk->fn, branch, edge))
            continue;
        Height met = meet(walk->entering[target], height);
        walk->a_loop_moves_it |= target <= block && !are_equal(met, walk->entering[target]);
        walk->entering[target] = met;
    }
}

/* Gives the height of the global after the op. A call leaves it alone, since its callee must. */
static Height step(Walk *walk, IrRef ref, Height height)
{
    const IrFunc *fn = walk->fn;
    const IrOp *op = ir_op(fn, ref);
    bool is_of_variable = ir_storage_of(fn, op) == IR_IN_VARIABLE;
    if (ir_accessed_global(fn, op, IR_STORE) == walk->global) {
        height = height_of(walk, op->store.value);
        walk->puts_it_back |= walk->frame && are_equal(height, unmoved);
        walk->frame = walk->frame ? walk->frame : MIN(height.offset, 0);
    } else if (ir_accessed_global(fn, op, IR_LOAD) == walk->global) {
        walk->values[ref] = height;
    } else if (is_of_variable && op->code == IR_STORE) {
        walk->latest[op->store.memref] = ref;
    } else if (is_of_variable) {
        walk->values[ref] = height_of_variable(walk, ref, op->load.memref);
    } else if (op->code == IR_ADDI || op->code == IR_SUBI) {
        walk->values[ref] = height_of_sum(walk, op);
    } else if (op->code == IR_CALL && ir_operand_count(fn, op)) {
        /* LLVM knows that memset returns its first argument, and may find the frame from that. */
        Height first = height_of(walk, *ir_operand(fn, op, 0));
        bool is_ours = ir_has_body(ir_symbol(fn->module, op->call.callee));
        walk->values[ref] = is_ours && first.offset < 0 ? first : unknown;
    } else if (ir_effects(op) & FX_THROWS) {
        height = (Height){.kind = IRRELEVANT};
    } else if (op->code == IR_RETURN && height.kind != IRRELEVANT) {
        walk->returns = true;
        walk->returns_moved |= !are_equal(height, unmoved);
    }
    return height;
}

static Walk walk_function(IrFunc *fn, uint32_t global, bool distrusts_loops)
{
    Walk walk = {fn,
                 global,
                 .values = ir_per_op(fn, Height),
                 .entering = ir_per_block(fn, Height),
                 .latest = ir_per_op(fn, IrRef),
                 .last = ir_per_op(fn, IrRef)};
    IR_EACH_OP (ref, fn)
        if (ir_op(fn, ref)->code == IR_STORE && ir_storage_of(fn, ir_op(fn, ref)) == IR_IN_VARIABLE)
            walk.last[ir_op(fn, ref)->store.memref] = ref;
    for (uint32_t block = 0; block < ir_block_count(fn); block++)
        walk.entering[block].kind = !block                                           ? KNOWN
                                    : distrusts_loops && ir_cfg(fn)->loop_end[block] ? UNKNOWN
                                                                                     : IRRELEVANT;
    for (uint32_t block = 0; block < ir_block_count(fn); block++) {
        Height height = walk.entering[block];
        for (IrRef ref = ir_label(fn, block); ref < ir_label(fn, block + 1); ref++)
            height = step(&walk, ref, height);
        const IrOp *terminator = ir_op(fn, ir_terminator(fn, block));
        if (ir_is_branch(terminator))
            follow_edges(&walk, block, terminator, height);
    }
    return walk.a_loop_moves_it && !distrusts_loops ? walk_function(fn, global, true) : walk;
}

static bool writes(const IrSymbol *function, uint32_t global)
{
    IR_EACH_SYMBOL_USE (use, function)
        if (use->symbol == global && use->changes)
            return true;
    return false;
}

static bool is_tool_of_host(const IrModule *module, const IrSymbol *function, bool is_called)
{
    IR_EACH_SYMBOL_USE (use, function)
        if (ir_symbol(module, use->symbol)->kind == IR_FUNCTION)
            return false;
    return !is_called && !(function->body.effects & FX_TRAPS);
}

/* `is_called` says, by function, whether some code or segment names it. */
static bool behaves_as_stack_pointer(IrFunc *fn, uint32_t global, const bool *is_called)
{
    bool makes_frames = false;
    IR_EACH_SYMBOL (id, fn->module, IR_FUNCTION) {
        const IrSymbol *function = ir_symbol(fn->module, id);
        if (function->flags & IR_INITIALIZER || !writes(function, global) ||
            !ir_visit_function(fn, id))
            continue;
        Walk walk = walk_function(fn, global, false);
        if (walk.returns_moved && !is_tool_of_host(fn->module, function, is_called[id]))
            return false;
        makes_frames |= walk.frame && (walk.returns || walk.puts_it_back
                                           ? walk.puts_it_back && walk.frame % WORD == 0
                                           : walk.frame % FRAME_ALIGNMENT == 0);
    }
    return makes_frames;
}

static uint32_t find_by_behavior(IrFunc *fn)
{
    IrModule *module = fn->module;
    g_autofree bool *is_called = g_new0(bool, module->symbols.count);
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL) {
        const IrSymbol *symbol = ir_symbol(module, id);
        IR_EACH_SYMBOL_USE (use, symbol)
            is_called[use->symbol] = true;
        VEC_EACH (i, &symbol->items)
            is_called[symbol->items.at[i]] = true;
    }
    uint32_t found = 0, tried = 0;
    IR_EACH_SYMBOL (id, module, IR_GLOBAL) {
        if (!ir_may_be_stack_pointer(module, id) || ++tried > MOST_CANDIDATES ||
            !behaves_as_stack_pointer(fn, id, is_called))
            continue;
        if (found)
            return 0;
        found = id;
    }
    return found;
}

/* AssemblyScript puts a path before the name. */
static uint32_t find_by_name(const IrModule *module)
{
    static const char name[] = "__stack_pointer";
    IR_EACH_SYMBOL (id, module, IR_GLOBAL) {
        const IrSymbol *global = ir_symbol(module, id);
        if (ir_may_be_stack_pointer(module, id) &&
            (g_str_has_suffix(global->name, name) || bytes_are(global->field, name)))
            return id;
    }
    return 0;
}

void find_stack_pointer(IrModule *module, IrFunc *fn)
{
    IR_EACH_SYMBOL (id, module, IR_GLOBAL)
        ir_symbol(module, id)->flags &= ~(uint32_t)IR_STACK_POINTER;
    uint32_t found = find_by_name(module);
    found = found ? found : find_by_behavior(fn);
    if (found)
        ir_symbol(module, found)->flags |= IR_STACK_POINTER;
}
