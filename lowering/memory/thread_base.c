/* Makes the base and the size of a memory on the heap a value of each function that touches it.
 *
 *     %m = laksa.current @memory        at the entry, and after each op that may grow it
 *     load %m[%p]                       in place of load @memory[%p]
 *
 * The C compiler must assume that any store to the memory changes the struct that holds them, so
 * it could not keep them in registers by itself. The value goes through a variable, which mem2reg
 * then removes.
 *
 * The input may have bases already, which are dropped: they may be stale, or the memory may have
 * left the heap since.
 *
 * Needs: the summary, and that no later pass moves an access across a call. Cost: a scan, and a
 * copy of a function that has accesses.
 */
#include "ir/access.h"
#include "ir/rewrite.h"
#include "lowering/passes.h"

typedef struct {
    IrFunc *fn;
    IrRef handle;
    IrRef variable; /* 0 if nothing in the function can grow the memory */
    IrRef current;  /* 0 if it is to be read from the variable */
} Threader;

/* The slot in which the op names the memory's bytes, or NULL. */
static IrRef *bytes_slot(const IrFunc *fn, IrOp *op)
{
    if (ir_ops[op->code].types[0] != 'b' && ir_storage_of(fn, op) != IR_IN_MEMORY)
        return NULL;
    return op->code == IR_STORE ? &op->store.memref : &op->slot[0];
}

/* Leaves the bases that the function has without a use, for canonicalize to remove. */
static void drop_bases(IrFunc *fn, IrRef handle)
{
    IR_EACH_OP (ref, fn) {
        IrOp *op = ir_op(fn, ref);
        if (bytes_slot(fn, op))
            *bytes_slot(fn, op) = handle;
        else if (op->code == IR_STORE && ir_type_of(fn, op->store.value) == IR_BYTES)
            ir_erase(fn, ref);
    }
    ir_symbol(fn->module, fn->symbol)->flags |= IR_THEN_CANONICALIZE;
}

static void read_current(Threader *self)
{
    self->current = ir_append(self->fn, IR_CURRENT, IR_BYTES, self->handle, 0, 0);
    if (!self->variable)
        return;
    ir_append(self->fn, IR_STORE, IR_NONE, self->current, self->variable, 0);
}

static IrRef current(Threader *self)
{
    /* Unoptimised, each access names the variable, so that the C needs no copies of it. */
    if (!self->current || (self->variable && self->fn->module->settings.goal == IR_GOAL_NONE))
        self->current = ir_append(self->fn, IR_LOAD, IR_BYTES, self->variable, 0, 0);
    return self->current;
}

void thread_memory_base(IrFunc *fn)
{
    IrModule *module = fn->module;
    if (!module->memory)
        return;
    Threader self = {fn,
                     .handle = ir_symbol_constant(module, fn->stage, IR_HANDLE_OF, module->memory)};
    IR_EACH_OP (ref, fn) {
        if (ir_scalar(fn->code.ops.at[ref].type) == IR_BYTES) {
            drop_bases(fn, self.handle);
            break;
        }
    }
    if (ir_memory_mode(module) != IR_HEAP_MEMORY)
        return;
    bool has_uses = false, grows = false;
    IR_EACH_OP (ref, fn) {
        has_uses = has_uses || bytes_slot(fn, ir_op(fn, ref));
        grows = grows || ir_may_grow_memory(fn, ir_op(fn, ref));
    }
    if (!has_uses)
        return;

    IrRewrite rewrite = ir_rewrite(fn, fn->stage);
    bool is_stale = true;
    while (ir_rewrite_next(&rewrite)) {
        IrOp op = *rewrite.op;
        if (is_stale && op.code != IR_LABEL && op.code != IR_ARG && op.code != IR_RESULT) {
            if (grows && !self.variable)
                self.variable = ir_append(fn, IR_ALLOCA, IR_BYTES | IR_MEMREF, 0, 0, 0);
            read_current(&self);
            is_stale = false;
        }
        if (op.code == IR_LABEL && grows)
            self.current = 0;
        IrRef bytes = bytes_slot(rewrite.from, &op) ? current(&self) : 0;
        ir_copy(&rewrite, rewrite.ref);
        if (bytes)
            *bytes_slot(fn, &vec_last(&fn->code.ops)) = bytes;
        is_stale |= ir_may_grow_memory(rewrite.from, &op);
    }
    if (grows && module->settings.goal != IR_GOAL_NONE)
        ir_symbol(module, fn->symbol)->flags |= IR_THEN_MEM2REG;
}
