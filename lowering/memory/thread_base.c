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

/* The slot in which the op names the memory's bytes, or NULL. */
static IrRef *bytes_slot(const IrFunc *fn, IrOp *op)
{
    if (ir_ops[op->code].types[0] != 'b' && ir_storage_of(fn, op) != IR_IN_MEMORY)
        return NULL;
    return op->code == IR_STORE ? &op->store.memref : &op->slot[0];
}

/* Leaves the bases that the function has without a use, for canonicalize to remove. */
static void drop_bases(IrFunc *fn)
{
    IR_EACH_OP (ref, fn) {
        IrOp *op = ir_op(fn, ref);
        if (bytes_slot(fn, op))
            *bytes_slot(fn, op) = ir_handle(fn, fn->module->memory);
        else if (op->code == IR_STORE && ir_type_of(fn, op->store.value) == IR_BYTES)
            ir_erase(fn, ref);
    }
    ir_symbol(fn->module, fn->symbol)->flags |= IR_THEN_CANONICALIZE;
}

static void write_function(IrFunc *fn, bool grows)
{
    /* Unoptimised, each access names the variable, so that the C needs no copies of it. */
    bool always_loads = grows && fn->module->settings.goal == IR_GOAL_NONE;
    IrRef variable = 0; /* stays 0 if nothing in the function can grow the memory */
    IrRef current = 0;  /* 0 if it is to be read from the variable */
    bool is_stale = true;
    IrRewrite rewrite = ir_rewrite(fn, fn->stage);
    while (ir_rewrite_next(&rewrite)) {
        IrOp op = *rewrite.op;
        if (is_stale && !(ir_effects(&op) & FX_MARKER)) {
            variable = grows && !variable ? ir_variable(fn, IR_BYTES) : variable;
            current = ir_append(fn, IR_CURRENT, IR_BYTES, ir_handle(fn, fn->module->memory), 0, 0);
            if (grows)
                ir_store(fn, current, variable);
            is_stale = false;
        }
        if (always_loads || (grows && op.code == IR_LABEL))
            current = 0;
        bool needs_base = bytes_slot(rewrite.from, &op);
        if (needs_base && !current)
            current = ir_load(fn, variable);
        ir_copy(&rewrite, rewrite.ref);
        if (needs_base)
            *bytes_slot(fn, &vec_last(&fn->code.ops)) = current;
        is_stale |= ir_may_grow_memory(rewrite.from, &op);
    }
    if (grows && !always_loads)
        ir_symbol(fn->module, fn->symbol)->flags |= IR_THEN_MEM2REG;
}

void thread_memory_base(IrFunc *fn)
{
    bool is_on_heap = ir_memory_mode(fn->module) == IR_HEAP_MEMORY;
    bool has_bases = false, has_uses = false, grows = false;
    IR_EACH_OP (ref, fn) {
        IrOp *op = &fn->code.ops.at[ref];
        has_bases |= ir_scalar(op->type) == IR_BYTES;
        has_uses = has_uses || (is_on_heap && bytes_slot(fn, op));
        grows = grows || (is_on_heap && ir_may_grow_memory(fn, op));
    }
    if (has_bases)
        drop_bases(fn);
    if (has_uses)
        write_function(fn, grows);
}
