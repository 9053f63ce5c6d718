/* Checks and accesses, as the macros of laksa_access.h. A check that stands right before its
 * access is fused with it, which lets the runtime pick the best form for the processor. */
#include "backend/emitc/converter.h"

enum {
    MOST_INLINE_ACCESSES = 6
};

void open_view(Converter *self)
{
    IR_EACH_OP (ref, self->old) {
        const IrOp *op = ir_op(self->old, ref);
        if (op->code != IR_VIEW && op->code != IR_CHECK && op->code != IR_FITS &&
            op->code != IR_ASSERT_CHECK && op->code != IR_RUN_FITS)
            continue;
        const IrSymbol *memory = ir_symbol_at(self->old, *ir_operand(self->old, op, 0));
        if (!ir_memory_is_static(memory))
            emitc_call(self, "view", IR_NONE, FX_WRITES, NULL, 0);
        self->refreshes = !(memory->flags & IR_FIXED);
        return;
    }
}

/* Under -Os only the accesses of short innermost loops are spelled out in full. */
void weigh_block(Converter *self, uint32_t block)
{
    self->is_cold = false;
    if (!self->loop_ends)
        return;
    uint32_t end = self->loop_ends[block];
    if (end) {
        uint32_t accesses = 0;
        for (uint32_t inner = block; inner <= end && accesses <= MOST_INLINE_ACCESSES; inner++) {
            accesses += inner > block && self->loop_ends[inner] ? MOST_INLINE_ACCESSES + 1 : 0;
            for (IrRef ref = ir_label(self->old, inner); ref < ir_label(self->old, inner + 1);
                 ref++)
                accesses += ir_op(self->old, ref)->code == IR_VIEW;
        }
        self->loops_until = accesses <= MOST_INLINE_ACCESSES ? end : 0;
    }
    self->is_small = !block || block > self->loops_until;
}

static IrRef skip_erased(const IrFunc *fn, IrRef ref)
{
    while (ir_op(fn, ref)->code == IR_NOP)
        ref++;
    return ref;
}

static IrRef access_after(const IrFunc *fn, IrRef check_ref)
{
    const IrOp *check = ir_op(fn, check_ref);
    IrRef address = skip_erased(fn, check_ref + 1);
    if (ir_op(fn, address)->code != IR_ADDRESS || ir_op(fn, address)->a != check->b)
        return 0;
    IrRef view = skip_erased(fn, address + 1);
    if (ir_op(fn, view)->code != IR_VIEW || ir_op(fn, view)->b != address ||
        (uint64_t)ir_op(fn, address)->b + ir_bits(ir_type_of(fn, view)) / 8 != check->c)
        return 0;
    IrRef access = skip_erased(fn, view + 1);
    const IrOp *op = ir_op(fn, access);
    return (op->code == IR_LOAD && op->a == view) || (op->code == IR_STORE && op->b == view)
               ? access
               : 0;
}

static bool is_near(const IrFunc *fn, const IrOp *check)
{
    return check->c <= ir_memory_least(ir_symbol_at(fn, check->a));
}

void convert_check(Converter *self, IrRef ref)
{
    const IrOp *op = ir_op(self->old, ref);
    bool near = is_near(self->old, op);
    self->fused = near && op->code == IR_CHECK ? access_after(self->old, ref) : 0;
    if (self->fused)
        return;
    const char *name = op->code == IR_ASSERT_CHECK ? "assertcheck" : near ? "check" : "checkfar";
    const IrRef args[] = {emitc_value(self, op->b), emitc_u32(self, op->c)};
    emitc_call(self, name, IR_NONE, FX_TRAPS, args, 2);
}

IrRef convert_test(const Converter *self, const IrOp *op)
{
    if (op->code == IR_IS_ALIGNED) {
        const IrRef args[] = {emitc_value(self, op->a), emitc_u32(self, op->b)};
        return emitc_call(self, "isaligned", IR_I1, FX_NONE, args, 2);
    }
    if (op->code == IR_FITS) {
        const IrRef args[] = {emitc_value(self, op->b), emitc_u32(self, op->c)};
        return emitc_call(self, is_near(self->old, op) ? "fits" : "fitsfar", IR_I1, FX_READS, args,
                          2);
    }
    const IrRef args[] = {emitc_value(self, op->b), emitc_value(self, op->c)};
    return emitc_call(self, "fitsfar", IR_I1, FX_READS, args, 2);
}

IrRef convert_access(const Converter *self, IrRef ref, const IrOp *view)
{
    const IrOp *op = ir_op(self->old, ref);
    const IrOp *address = ir_op(self->old, view->b);
    IrType type = ir_scalar(view->type);
    unsigned width = ir_bits(type) / 8;
    bool stores = op->code == IR_STORE;
    bool checks = self->fused == ref;
    bool aligned = (stores ? op->c : op->b) >= MIN(width, 4);
    const char *verb = stores ? (checks ? "store" : "poke") : (checks ? "load" : "peek");
    const char *form = checks && self->is_cold ? "c"
                       : width == 1            ? ""
                       : aligned               ? "a"
                       : self->is_small        ? "s"
                                               : "";
    static const char *const sizes[] = {"8", "16", "32", "64"};
    char name[16];
    g_stpcpy(g_stpcpy(g_stpcpy(name, verb), sizes[g_bit_storage(width) - 1]), form);
    IrType word = width == 8 ? IR_U64 : IR_U32;
    IrRef args[] = {emitc_value(self, address->a), emitc_u32(self, address->b), 0};

    if (stores) {
        args[2] = emitc_value(self, op->a);
        if (ir_is_float(type))
            args[2] =
                emitc_call(self, width == 8 ? "bits64" : "bits32", word, FX_NONE, &args[2], 1);
        return emitc_call(self, name, IR_NONE, FX_WRITES | (checks ? FX_TRAPS : FX_GUARDED), args,
                          3);
    }
    IrRef value =
        emitc_call(self, name, word, FX_READS | (checks ? FX_TRAPS : FX_GUARDED), args, 2);
    return ir_is_float(type)
               ? emitc_call(self, width == 8 ? "asf64" : "asf32", type, FX_NONE, &value, 1)
               : value;
}
