/* Checks and accesses, as the macros of runtime/memory/access.h. A check that stands right before
 * its access is fused with it, which lets the runtime pick the best form for the processor. */
#include "ir/access.h"
#include "backend/emitc/converter.h"

enum {
    MOST_INLINE_ACCESSES = 6
};

static bool needs_view(const IrModule *module, IrCode code)
{
    if (module->layout.line_count)
        return code == IR_READ_SPAN || code == IR_WRITE_SPAN;
    return code == IR_VIEW || code == IR_CHECK || code == IR_ASSERT_CHECK || code == IR_FITS ||
           code == IR_RUN_FITS;
}

void open_view(Converter *self)
{
    const IrModule *module = self->fn->module;
    if (!module->memory || ir_memory_is_static(module))
        return;
    IR_EACH_OP (ref, self->old) {
        if (needs_view(module, ir_op(self->old, ref)->code)) {
            emitc_call(self, "view", IR_NONE, FX_WRITES, NULL, 0);
            self->refreshes = !(ir_symbol(module, module->memory)->flags & IR_FIXED);
            return;
        }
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

static bool is_near(const IrFunc *fn, const IrOp *check)
{
    return check->c <= ir_memory_least(ir_symbol_at(fn, check->a));
}

void convert_check(Converter *self, IrRef ref)
{
    const IrOp *op = ir_op(self->old, ref);
    bool near = is_near(self->old, op);
    self->fused = near && op->code == IR_CHECK ? ir_access_after(self->old, ref) : 0;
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

/* `args` has room for the value that is stored, which `stored` is if it is not 0. */
static IrRef call_accessor(const Converter *self, const char *verb, const char *form, IrType type,
                           IrRef stored, unsigned effects, IrRef *args, uint32_t count)
{
    static const char *const sizes[] = {"8", "16", "32", "64", "128"};
    bool is_wide = ir_bits(type) == 64;
    IrType word = ir_is_vector(type) ? IR_C_VECTOR : is_wide ? IR_U64 : IR_U32;
    char name[16];
    /* A vector's access is the same whatever its alignment, and in cold code. */
    if (ir_is_vector(type))
        form = form[0] == 'w' ? "w" : "";
    g_stpcpy(g_stpcpy(g_stpcpy(name, verb), sizes[g_bit_storage(ir_bits(type) / 8) - 1]), form);

    if (stored) {
        args[count] = emitc_value(self, stored);
        if (ir_is_float(type))
            args[count] =
                emitc_call(self, is_wide ? "bits64" : "bits32", word, FX_NONE, &args[count], 1);
        return emitc_call(self, name, IR_NONE, FX_WRITES | effects, args, count + 1);
    }
    IrRef value = emitc_call(self, name, word, FX_READS | effects, args, count);
    return ir_is_float(type)
               ? emitc_call(self, is_wide ? "asf64" : "asf32", type, FX_NONE, &value, 1)
               : value;
}

IrRef convert_access(const Converter *self, IrRef ref, const IrOp *view)
{
    IrOp *op = ir_op(self->old, ref);
    IrAccess access = ir_access(self->old, op);
    bool stores = op->code == IR_STORE;
    bool checks = self->fused == ref;
    bool aligned = *access.alignment >= ir_useful_alignment(access.width);
    const char *verb = stores ? (checks ? "store" : "poke") : (checks ? "load" : "peek");
    const char *form = checks && self->is_cold ? "c"
                       : access.width == 1     ? ""
                       : aligned               ? "a"
                       : self->is_small        ? "s"
                                               : "";
    IrRef args[3] = {emitc_value(self, access.address->a), emitc_u32(self, access.address->b)};
    /* Its check always traps, but a linker may still refuse an address so far past an array. */
    if (!checks && ir_is_number(self->old, access.address->a) &&
        ir_number_of(self->old, access.address->a) >=
            ir_memory_most(ir_symbol_at(self->old, view->a)))
        args[0] = emitc_u32(self, 0);
    return call_accessor(self, verb, form, ir_scalar(view->type), stores ? op->a : 0,
                         checks ? FX_TRAPS : FX_GUARDED, args, 2);
}

static IrType accessed_type(const IrFunc *fn, const IrOp *op)
{
    return op->type ? op->type : ir_type_of(fn, ir_list(fn, op->a).at[4]);
}

/* A span that stands right before its only access is fused with it too. */
static bool can_make_span(const IrFunc *fn, IrRef ref, IrRef span)
{
    const IrOp *op = ir_op(fn, ref);
    IrCode code = ir_op(fn, span)->code;
    return span + 1 == ref && op->code == (code == IR_READ_SPAN ? IR_SPAN_LOAD : IR_SPAN_STORE) &&
           !ir_is_vector(accessed_type(fn, op)) &&
           ir_list(fn, op->a).at[2] == *ir_operand(fn, ir_op(fn, span), 0);
}

static void note_use(const Converter *self, IrRef value, bool shares)
{
    if (shares && !ir_is_constant(value))
        self->is_shared[value] = true;
}

void find_shared_spans(Converter *self)
{
    const IrFunc *fn = self->old;
    if (!fn->module->layout.line_count)
        return;
    self->is_shared = arena_array(&self->fn->scratch, bool, ir_op_count(fn));
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        IR_EACH_OPERAND (i, fn, op) {
            IrRef value = *ir_operand(fn, op, i);
            IrCode code = ir_op(fn, value)->code;
            bool is_span = code == IR_READ_SPAN || code == IR_WRITE_SPAN;
            note_use(self, value, i || !is_span || !can_make_span(fn, ref, value));
        }
        IR_EACH_EDGE (edge, fn, op)
            for (uint32_t i = 0; i < ir_edge_args(fn, edge).count; i++)
                note_use(self, ir_edge_args(fn, edge).at[i], true);
    }
}

IrRef convert_span_access(const Converter *self, const IrOp *op)
{
    static const char *const forms[2][2] = {{"w", "wa"}, {"wo", "wao"}};
    const IrRef *operands = ir_list(self->old, op->a).at;
    IrRef stored = op->type ? 0 : operands[4];
    IrType type = accessed_type(self->old, op);
    bool makes_span =
        self->is_shared && !ir_is_constant(operands[0]) && !self->is_shared[operands[0]];
    IrRef args[9];
    uint32_t count = 0;
    if (makes_span) {
        const IrOp *span = ir_op(self->old, operands[0]);
        IR_EACH_OPERAND (i, self->old, span)
            args[count++] = emitc_value(self, *ir_operand(self->old, span, i));
    }
    for (size_t i = 0; i < 4; i++)
        if (!makes_span || i % 2)
            args[count++] = emitc_value(self, operands[i]);
    return call_accessor(self, stored ? "store" : "load",
                         forms[makes_span][op->b && ir_bits(type) > 8], type, stored, FX_TRAPS,
                         args, count);
}
