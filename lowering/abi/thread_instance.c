/* thread-instance: under --instances, gives each function the instance as a value.
 *
 *     call @f(%x)        ->   call @f(%self, %x)
 *     get_global @g      ->   member %self of @g
 *
 * Every function of the module and of the host takes the instance first, and so does each helper of
 * the runtime that says so in its effects. gather-state has marked the symbols that lie in it.
 * Cost: one walk.
 */
#include "ir/rewrite.h"
#include "lowering/passes.h"

typedef struct {
    IrFunc *fn;
    IrRef instance;
} Threader;

/* Each use gets an op of its own, so that no address stays live. */
static IrRef reach(void *pass, IrRef constant)
{
    const Threader *self = pass;
    const IrOp *op = ir_op(self->fn, constant);
    bool names_state = op->code == IR_C_GET_GLOBAL || op->code == IR_HANDLE_OF;
    if (!names_state || !ir_is_field(ir_symbol_at(self->fn, constant)))
        return constant;
    return ir_append(self->fn, IR_C_MEMBER, op->type, self->instance, op->symbol, 0);
}

static bool takes_instance(const IrModule *module, const IrOp *op)
{
    if (op->code == IR_C_CALL_HOST) /* A host API has it from its caller. */
        return !(ir_symbol(module, op->call.callee)->flags & IR_IN_HOST_API);
    return op->code == IR_C_CALL_OPAQUE ? op->call.effects & FX_INSTANCE
                                        : (ir_effects(op) & FX_CALL) == FX_CALL;
}

static IrRef pass_instance(const Threader *self, const IrRewrite *rewrite)
{
    IrFunc *fn = self->fn;
    IrOp call = ir_mapped_op(rewrite, rewrite->ref);
    uint32_t *args = &call.slot[ir_ops[call.code].arity];
    *args = ir_insert_in_list(fn, *args, 0, self->instance);
    return ir_append_op(fn, call);
}

static IrRef read_field(Threader *self, const IrOp *op)
{
    IrRef field = ir_global_address(self->fn, op->symbol);
    return ir_append(self->fn, IR_C_LOAD, op->type, reach(self, field), 0, 0);
}

void thread_instance(IrFunc *fn)
{
    /* Text may have been through this pass already. */
    IrRef first = ir_arg(fn, 0, ir_arg_count(fn, 0));
    if (!fn->module->settings.instances || ir_op(fn, first)->code == IR_C_INSTANCE)
        return;
    Threader self = {.fn = fn};
    IrRewrite rewrite = ir_rewrite_with(fn, fn->stage, .constant_hook = reach, .pass = &self);
    while (ir_rewrite_next(&rewrite)) {
        if (takes_instance(fn->module, rewrite.op))
            rewrite.map[rewrite.ref] = pass_instance(&self, &rewrite);
        else if (rewrite.op->code == IR_C_GET_FIELD)
            rewrite.map[rewrite.ref] = read_field(&self, rewrite.op);
        else
            ir_copy(&rewrite, rewrite.ref);
        if (!self.instance)
            self.instance = ir_append(fn, IR_C_INSTANCE, IR_C_STATE | IR_POINTER, 0, 0, 0);
    }
}
