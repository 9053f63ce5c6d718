/* Tells the collector of runtime/core/collector.h which exceptions the running functions need.
 *
 *     %e = hold
 *     %frame = set_root %frame, 0, %e      since the call is a safepoint: it may collect
 *     call @catches
 *     throw_ref %e
 *     drop_roots %frame
 *     return
 *
 * A reference that may be alive at a safepoint goes to a slot of the shadow stack as it is defined.
 * A call's arguments count as alive in it, so a callee leaves its parameters to its caller. The
 * first root opens the frame, so a path that meets no exception pays nothing. Each write to a table
 * of exnrefs that the host can read is logged.
 *
 * A value counts as alive over the ops that ir_needed_until gives, and a variable everywhere.
 *
 * Needs: the summary, no tail calls, and that no later pass moves an op. Cost: a few walks of each
 * function, in a module that holds exceptions.
 */
#include "ir/access.h"
#include "ir/analysis/call_graph.h"
#include "ir/analysis/loops.h"
#include "ir/analysis/users.h"
#include "ir/exnref.h"
#include "ir/pack.h"
#include "ir/rewrite.h"
#include "lowering/passes.h"

typedef struct {
    bool is_root;
    uint32_t slot;       /* its index + 1; 0 while it has none */
    const IrLink *dying; /* the roots that are needed up to this op */
} Lifetime;

typedef struct {
    IrFunc *fn;
    const bool *collects; /* by symbol: a call of it is a safepoint */
    /* Whether an exnref can leave the function that caught it. If none can, any exnref that a
     * function gets from elsewhere came from the host, and is pinned already. */
    bool exnrefs_escape;
    IrRewrite rewrite;
    Lifetime *lifetimes; /* by op */
    IrRef frame;         /* the variable that holds the function's frame on the shadow stack */
    uint32_t slot_count;
    Numbers free_slots;
} Rooter;

static bool is_reference(const IrFunc *fn, IrRef value)
{
    return !ir_is_constant(value) && ir_scalar(ir_type_of(fn, value)) == IR_PTR;
}

static bool stores_variable(const IrFunc *fn, const IrOp *op)
{
    return op->code == IR_STORE && ir_storage_of(fn, op) == IR_IN_VARIABLE;
}

/* All references have one type at this stage, so any of them may be an exnref. */
static bool lets_reference_escape(const IrFunc *fn)
{
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        if (op->code == IR_THROW_REF || op->code == IR_IS_NULL || op->code == IR_SELECT ||
            op->code == IR_LOAD || op->code == IR_SET_ROOT || stores_variable(fn, op))
            continue;
        IR_EACH_OPERAND_AT (operand, fn, op)
            if (is_reference(fn, *operand))
                return true;
    }
    return false;
}

/* Whether the op may give an exnref that the function did not have. */
static bool brings_exnref(const Rooter *self, const IrOp *op)
{
    const IrFunc *fn = self->fn;
    if (op->code == IR_HOLD)
        return true;
    if (!self->exnrefs_escape)
        return false;
    const IrSignature *callee =
        ir_signature_of(fn->module, op->code == IR_CALL ? op->call.callee : 0);
    for (uint32_t i = 0; i < callee->result_count; i++)
        if (callee->results[i] == IR_EXTERNREF)
            return true;
    if (op->code == IR_TABLE_GET || ir_accessed_global(fn, op, IR_LOAD))
        return ir_symbol_at(fn, op->operand)->type == IR_EXTERNREF;
    return op->code == IR_PAYLOAD && op->type == IR_PTR;
}

static bool is_safepoint(const Rooter *self, const IrOp *op)
{
    if (op->code == IR_CALL)
        return self->collects[op->call.callee];
    return op->code == IR_HOLD || op->code == IR_WAIT || op->code == IR_NOTIFY;
}

/* Fills in the lifetimes, and tells whether any value is a root. */
static bool find_roots(const Rooter *self)
{
    IrFunc *fn = self->fn;
    IrRef *latest_safepoint = ir_per_op(fn, IrRef), last = ir_op_count(fn) - 1;
    bool has_exnref = false, has_root = false;
    IR_EACH_OP (ref, fn) {
        /* The frames of two runs of this pass would overlap. */
        if (ir_op(fn, ref)->code == IR_SET_ROOT)
            return false;
        has_exnref |= brings_exnref(self, ir_op(fn, ref));
        latest_safepoint[ref] =
            is_safepoint(self, ir_op(fn, ref)) ? ref : latest_safepoint[ref - 1];
    }
    if (!has_exnref || !latest_safepoint[last])
        return false;

    for (IrRef value = ir_arg(fn, 0, ir_arg_count(fn, 0)); value < last; value++) {
        IrRef last_use = ir_users(fn)[value].last;
        if (!is_reference(fn, value) || !last_use)
            continue;
        bool is_variable = ir_op(fn, value)->code == IR_ALLOCA;
        IrRef until =
            is_variable ? last : MIN(ir_needed_until(ir_loops(fn), value, last_use), last);
        if (!is_variable && latest_safepoint[until] <= value)
            continue;
        has_root = self->lifetimes[value].is_root = true;
        ir_prepend(fn, &self->lifetimes[until].dying, value);
    }
    return has_root;
}

/* Puts the old `value` in the slot of `owner`, which is that value or a variable. */
static void set_root(Rooter *self, IrRef owner, IrRef value)
{
    IrFunc *fn = self->fn;
    Lifetime *lifetime = &self->lifetimes[owner];
    /* A variable may be alive before its first store in the text, so no freed slot will do. */
    if (!lifetime->slot)
        lifetime->slot = owner == value && self->free_slots.count ? vec_pop(&self->free_slots)
                                                                  : ++self->slot_count;
    IrRef frame = ir_append(fn, IR_SET_ROOT, IR_I32, ir_load(fn, self->frame),
                            ir_i32(fn, lifetime->slot - 1), ir_mapped(&self->rewrite, value));
    ir_store(fn, frame, self->frame);
}

static bool writes_visible_table(const IrFunc *fn, const IrOp *op)
{
    if (op->code != IR_TABLE_SET && op->code != IR_TABLE_GROW && op->code != IR_TABLE_FILL &&
        op->code != IR_TABLE_COPY)
        return false;
    return ir_exposes_exnrefs(fn->module, ir_symbol_at(fn, *ir_operand(fn, op, 0)));
}

/* A table.grow that fails gives a start beyond any table. */
static void log_write(IrFunc *fn, IrRef write)
{
    IrOp op = *ir_op(fn, write);
    IrRef start =
        op.code == IR_TABLE_GROW ? write : *ir_operand(fn, &op, op.code == IR_TABLE_COPY ? 2 : 1);
    IrRef count = op.code == IR_TABLE_SET ? ir_i32(fn, 1)
                                          : *ir_operand(fn, &op, ir_operand_count(fn, &op) - 1);
    ir_append(fn, IR_LOG_WRITE, IR_NONE, *ir_operand(fn, &op, 0), start, count);
}

/* Copies the op that the rewrite is at, with the arguments or results that follow it. */
static void copy_with_values(IrRewrite *rewrite)
{
    const IrFunc *old = rewrite->from;
    ir_copy(rewrite, rewrite->ref);
    while (rewrite->next < ir_op_count(old) && (ir_op(old, rewrite->next)->code == IR_ARG ||
                                                ir_op(old, rewrite->next)->code == IR_RESULT))
        ir_copy(rewrite, rewrite->next++);
}

static void rewrite_function(Rooter *self, bool has_roots)
{
    IrFunc *fn = self->fn;
    IrRewrite *rewrite = &self->rewrite;
    *rewrite = ir_rewrite(fn, IR_STAGE_RAISED);
    const IrFunc *old = rewrite->from;
    while (ir_rewrite_next(rewrite)) {
        IrRef ref = rewrite->ref;
        const IrOp *op = rewrite->op;
        if (op->code == IR_RETURN && has_roots)
            ir_append(fn, IR_DROP_ROOTS, IR_NONE, ir_load(fn, self->frame), 0, 0);
        copy_with_values(rewrite);
        if (has_roots && !self->frame) {
            self->frame = ir_variable(fn, IR_I32);
            ir_store(fn, ir_i32(fn, 0), self->frame);
        }
        if (writes_visible_table(old, op))
            log_write(fn, rewrite->map[ref]);
        if (stores_variable(old, op) && self->lifetimes[op->store.memref].is_root &&
            !ir_is_constant(op->store.value))
            set_root(self, op->store.memref, op->store.value);
        for (const IrLink *root = self->lifetimes[ref].dying; root; root = root->next)
            if (self->lifetimes[root->item].slot)
                vec_push(&self->free_slots, self->lifetimes[root->item].slot);
        for (IrRef value = ref; value < rewrite->next && op->code != IR_ALLOCA; value++)
            if (self->lifetimes[value].is_root)
                set_root(self, value, value);
    }
    ir_pack(fn);
}

static void root_function(Rooter self)
{
    IrFunc *fn = self.fn;
    self.lifetimes = ir_per_op(fn, Lifetime);
    bool has_roots = find_roots(&self), has_writes = false;
    IR_EACH_OP (ref, fn)
        has_writes |= writes_visible_table(fn, ir_op(fn, ref));
    if (has_roots || has_writes)
        rewrite_function(&self, has_roots);
    vec_free(&self.free_slots);
}

void root_exceptions(IrModule *module, IrFunc *fn)
{
    if (!module->holds_exceptions)
        return;
    g_autofree bool *collects = g_new0(bool, module->symbols.count);
    bool exnrefs_escape = false;
    IR_EACH_SYMBOL (id, module, IR_FUNCTION) {
        /* The host's hooks for wait and notify may call the module. */
        unsigned effects = ir_symbol(module, id)->body.effects;
        collects[id] = effects & (FX_HOLDS | FX_ATOMIC);
        if (effects & FX_HOLDS && !exnrefs_escape && ir_visit_function(fn, id))
            exnrefs_escape = lets_reference_escape(fn);
    }
    IrCallGraph graph = ir_call_graph(module, &fn->scratch);
    ir_mark_callers(&graph, collects, &fn->scratch);
    IR_EACH_SYMBOL (id, module, IR_FUNCTION)
        if ((exnrefs_escape || ir_symbol(module, id)->body.effects & FX_HOLDS) &&
            ir_visit_function(fn, id))
            root_function((Rooter){fn, collects, .exnrefs_escape = exnrefs_escape});
}
