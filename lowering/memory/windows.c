#include "lowering/memory/windows.h"

#include "ir/analysis/loops.h"
#include "ir/span.h"

enum {
    /* Toolchains put no data below this, and smaller numbers are common. */
    LOWEST_ADDRESS = 1024,
    STATIC_GRAIN = 512,
    /* An origin's low bit tells that it is surely the base of an address, and not an index. */
    IS_BASE = 1,
    FRAME = IS_BASE,
    /* In a function whose accesses are all taken to be hot. */
    MOST_BUSY_ACCESSES = 100,
    MOST_BUSY_ACCESSES_FOR_SIZE = 12
};

typedef struct {
    IrFunc *fn;
    uint32_t *origins;   /* by op: a hash of where the value came from; 0 if it is no pointer */
    GHashTable *windows; /* origin -> window */
} Origins;

static uint32_t mix(uint32_t first, uint32_t second)
{
    return ((first * 0x9e3779b9u ^ second) * 0x85ebca6bu | 2) & ~(uint32_t)IS_BASE;
}

static uint32_t origin_of_number(uint32_t number)
{
    return number >= LOWEST_ADDRESS && number <= INT32_MAX ? mix(0, number / STATIC_GRAIN) | IS_BASE
                                                           : 0;
}

static uint32_t origin_of(const Origins *self, IrRef value)
{
    return ir_is_constant(value) ? origin_of_number(ir_low_word(self->fn, value))
                                 : self->origins[value];
}

/* A number that is added to a frame's address is an offset in it. */
static uint32_t origin_of_sum(uint32_t left, uint32_t right)
{
    if (left == FRAME || right == FRAME)
        return FRAME;
    if (!left || !right || left == right)
        return left | right;
    return left & IS_BASE ? left : mix(left, right);
}

static uint32_t origin_of_op(const Origins *self, IrRef ref)
{
    const IrFunc *fn = self->fn;
    const IrOp *op = ir_op(fn, ref);
    switch (op->code) {
    case IR_LOAD:
        if (ir_storage_of(fn, op) == IR_IN_MEMORY)
            return mix(origin_of(self, ir_access(fn, op).pointer), ir_access(fn, op).offset);
        /* A global that stays aligned is likely to be the stack pointer. */
        return ir_symbol(fn->module, ir_accessed_global(fn, op, IR_LOAD))->alignment
                   ? FRAME
                   : mix(1, op->load.memref);
    case IR_ADDI:
    case IR_ORI:
        return origin_of_sum(origin_of(self, op->lhs), origin_of(self, op->rhs));
    case IR_SUBI:
        return origin_of(self, op->lhs);
    case IR_ANDI:
        return ir_is_constant(op->rhs) && ir_low_word(fn, op->rhs) > INT32_MAX
                   ? origin_of(self, op->lhs)
                   : 0;
    case IR_SELECT:
        return origin_of(self, origin_of(self, op->select.if_true) ? op->select.if_true
                                                                   : op->select.if_false);
    case IR_CALL:
    case IR_RESULT:
        return mix(2, ref);
    case IR_ARG:
        return ref < ir_label(fn, 1) ? mix(2, ref) : self->origins[ref];
    default:
        return 0;
    }
}

static Origins origins_of(IrFunc *fn)
{
    Origins self = {fn, ir_per_op(fn, uint32_t), g_hash_table_new(NULL, NULL)};
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        if (op->type == IR_I32)
            self.origins[ref] = origin_of_op(&self, ref);
        IR_EACH_EDGE (edge, fn, op) {
            IrList args = ir_edge_args(fn, edge);
            IrRef first = ir_arg(fn, ir_edge(fn, edge)->block, 0);
            for (uint32_t i = 0; first > ref && i < args.count; i++)
                if (!self.origins[first + i])
                    self.origins[first + i] = origin_of(&self, args.at[i]);
        }
    }
    return self;
}

/* Each origin gets the module's next window in turn, so that code which is near shares none. Those
 * that a profile gives are left out. */
static uint8_t window_for(Origins *origins, IrRef pointer, uint32_t offset)
{
    IrModule *module = origins->fn->module;
    uint32_t origin = ir_is_constant(pointer)
                          ? origin_of_number(ir_low_word(origins->fn, pointer) + offset)
                          : origin_of_sum(origin_of(origins, pointer), origin_of_number(offset));
    if (origin == FRAME)
        return IR_FRAME_WINDOW;
    guint window =
        GPOINTER_TO_UINT(g_hash_table_lookup(origins->windows, GUINT_TO_POINTER(origin)));
    if (!window) {
        uint32_t count = module->layout.window_count, first = IR_FIRST_WINDOW;
        first += module->profile && count > first + IR_HOME_WINDOWS ? IR_HOME_WINDOWS : 0;
        window = first + module->windows_given++ % (count - first);
        g_hash_table_insert(origins->windows, GUINT_TO_POINTER(origin), GUINT_TO_POINTER(window));
    }
    return (uint8_t)window;
}

/* Whether the function calls itself, or is short and called often. It also tells the callees. */
static bool is_busy(IrFunc *fn, bool is_for_size)
{
    const IrLoopForest *loops = ir_loops(fn);
    const IrSymbol *function = ir_symbol(fn->module, fn->symbol);
    uint32_t accesses = 0;
    bool recurses = false;
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        accesses += ir_storage_of(fn, op) == IR_IN_MEMORY;
        recurses |= op->code == IR_CALL && op->call.callee == fn->symbol;
        if (op->code == IR_CALL && (loops->around[ref]->header || function->flags & IR_BUSY))
            ir_symbol(fn->module, op->call.callee)->flags |= IR_BUSY;
    }
    return (recurses || function->flags & (IR_BUSY | IR_INDIRECT)) &&
           accesses <=
               (is_for_size && !recurses ? MOST_BUSY_ACCESSES_FOR_SIZE : MOST_BUSY_ACCESSES);
}

void choose_windows(IrFunc *fn)
{
    Origins origins = origins_of(fn);
    bool is_for_size = fn->module->settings.goal == IR_GOAL_SIZE;
    bool is_all_hot = is_busy(fn, is_for_size), is_cold = false;
    bool *is_hot_loop = ir_per_block(fn, bool); /* by header */
    for (uint32_t header = 1; header < ir_block_count(fn); header++)
        is_hot_loop[header] = !is_for_size || ir_heads_innermost_loop(ir_cfg(fn), header);
    IR_EACH_OP (ref, fn) {
        IrOp *op = ir_op(fn, ref);
        /* A loop's cold copy is not rare in a pool: it runs whenever the loop's bytes lie in two
         * homes. */
        if (op->code == IR_LABEL)
            is_cold = ir_op(fn, ir_terminator(fn, op->label.block))->code == IR_TRAP;
        IrRef *operands = ir_listed_operands(fn, op).at;
        if (ir_is_run(op) && !ir_low_word(fn, operands[IR_RUN_WINDOW]))
            operands[IR_RUN_WINDOW] = ir_i32(fn, window_for(&origins, operands[IR_RUN_ADDRESS], 0));
        if (!ir_is_lone_access(fn, op))
            continue;
        IrAccess access = ir_access(fn, op);
        if (!access.window || access.window >= fn->module->layout.window_count)
            access.window = window_for(&origins, access.pointer, access.offset);

        if (is_cold)
            access.heat = IR_NEVER_RUN;
        else if (!access.heat)
            access.heat =
                is_all_hot || is_hot_loop[ir_loops(fn)->around[ref]->header] ? IR_HOT : IR_WARM;
        ir_set_access(fn, op, access);
    }
    g_hash_table_unref(origins.windows);
}
