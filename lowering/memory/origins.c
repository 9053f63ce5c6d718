#include "lowering/memory/origins.h"

#include "ir/access.h"

enum {
    /* Toolchains put no data below this, and smaller numbers are common. */
    LOWEST_ADDRESS = 1024,
    STATIC_GRAIN = 512,
    /* An origin's low bit tells that it is surely the base of an address, and not an index. */
    IS_BASE = 1,
    FRAME = IS_BASE
};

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

Origins origins_of(IrFunc *fn)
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

void origins_free(Origins *origins)
{
    g_hash_table_unref(origins->windows);
}

uint8_t window_for(Origins *origins, IrRef pointer, uint32_t offset)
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
