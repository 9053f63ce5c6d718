/* Checks and accesses, as the macros of runtime/memory/access.h. A check that stands right before
 * its access is fused with it, which lets the runtime pick the best form for the processor. */
#include "ir/access.h"
#include "backend/emitc/converter.h"

enum {
    MOST_INLINE_ACCESSES = 6
};

static bool needs_view(const IrFunc *fn, const IrOp *op)
{
    IrCode code = op->code;
    if (fn->module->layout.line_count)
        return code == IR_READ_SPAN || code == IR_WRITE_SPAN;
    return ir_storage_of(fn, op) == IR_IN_MEMORY || code == IR_CHECK || code == IR_ASSERT_CHECK ||
           code == IR_FITS || code == IR_RUN_FITS;
}

void open_view(Converter *self)
{
    const IrModule *module = self->fn->module;
    if (!module->memory || ir_memory_is_static(module))
        return;
    IR_EACH_OP (ref, self->old) {
        if (needs_view(self->old, ir_op(self->old, ref))) {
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
                accesses += ir_storage_of(self->old, ir_op(self->old, ref)) == IR_IN_MEMORY;
        }
        self->loops_until = accesses <= MOST_INLINE_ACCESSES ? end : 0;
    }
    self->is_small = !block || block > self->loops_until;
}

static const IrSymbol *memory_of(const Converter *self)
{
    return ir_symbol(self->fn->module, self->fn->module->memory);
}

/* Whether the reach can be taken from the memory's size without wrapping. */
static bool is_short(const Converter *self, const IrOp *check)
{
    return check->check.reach <= ir_memory_least(memory_of(self));
}

void convert_check(Converter *self, IrRef ref)
{
    const IrOp *op = ir_op(self->old, ref);
    bool is_near = is_short(self, op);
    self->fused = is_near && op->code == IR_CHECK ? ir_fusable_access(self->old, ref) : 0;
    if (self->fused)
        return;
    const char *name = op->code == IR_ASSERT_CHECK ? "assertcheck" : is_near ? "check" : "checkfar";
    const IrRef args[] = {emitc_value(self, op->check.pointer), emitc_u32(self, op->check.reach)};
    emitc_call(self, name, IR_NONE, FX_TRAPS, args, 2);
}

IrRef convert_test(const Converter *self, const IrOp *op)
{
    if (op->code == IR_IS_ALIGNED) {
        const IrRef args[] = {emitc_value(self, op->operand), emitc_u32(self, op->slot[1])};
        return emitc_call(self, "isaligned", IR_I1, FX_NONE, args, 2);
    }
    if (op->code == IR_FITS) {
        const IrRef args[] = {emitc_value(self, op->check.pointer),
                              emitc_u32(self, op->check.reach)};
        return emitc_call(self, is_short(self, op) ? "fits" : "fitsfar", IR_I1, FX_READS, args, 2);
    }
    const IrRef args[] = {emitc_value(self, op->check.pointer), emitc_value(self, op->check.reach)};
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
    effects |= effects & FX_TRAPS ? FX_BOUNDS : 0;
    IrRef value = emitc_call(self, name, word, FX_READS | effects, args, count);
    return ir_is_float(type)
               ? emitc_call(self, is_wide ? "asf64" : "asf32", type, FX_NONE, &value, 1)
               : value;
}

IrRef convert_access(const Converter *self, IrRef ref)
{
    IrAccess access = ir_access(self->old, ir_op(self->old, ref));
    bool checks = self->fused == ref;
    bool aligned = access.alignment >= ir_useful_alignment(access);
    const char *verb = access.stored ? (checks ? "store" : "poke") : (checks ? "load" : "peek");
    const char *form = checks && self->is_cold ? "c"
                       : ir_width(access) == 1 ? ""
                       : aligned               ? "a"
                       : self->is_small        ? "s"
                                               : "";
    IrRef args[3] = {emitc_value(self, access.pointer), emitc_u32(self, access.offset)};
    /* Its check always traps, but a linker may still refuse an address so far past an array. */
    if (!checks && ir_is_number(self->old, access.pointer) &&
        ir_number_of(self->old, access.pointer) >= ir_memory_most(memory_of(self)))
        args[0] = emitc_u32(self, 0);
    return call_accessor(self, verb, form, access.type, access.stored,
                         checks ? FX_TRAPS : FX_GUARDED, args, 2);
}

static IrType accessed_type(const IrFunc *fn, const IrOp *op)
{
    return op->type ? op->type : ir_type_of(fn, ir_list(fn, op->operands).at[4]);
}

/* A span that stands right before its only access is fused with it too. */
static bool can_make_span(const IrFunc *fn, IrRef ref, IrRef span)
{
    const IrOp *op = ir_op(fn, ref);
    IrCode code = ir_op(fn, span)->code;
    return span + 1 == ref && op->code == (code == IR_READ_SPAN ? IR_SPAN_LOAD : IR_SPAN_STORE) &&
           !ir_is_vector(accessed_type(fn, op)) && ir_list(fn, op->operands).at[0] == span &&
           ir_list(fn, op->operands).at[2] == *ir_operand(fn, ir_op(fn, span), 0);
}

bool is_span_fused(const Converter *self, IrRef span)
{
    const IrUsers *users = &self->users[span];
    return !users->count || (users->count == 1 && can_make_span(self->old, users->last, span));
}

IrRef convert_span_access(const Converter *self, const IrOp *op)
{
    static const char *const forms[2][2] = {{"w", "wa"}, {"wo", "wao"}};
    const IrRef *operands = ir_list(self->old, op->operands).at;
    IrRef stored = op->type ? 0 : operands[4];
    IrType type = accessed_type(self->old, op);
    IrCode maker = ir_op(self->old, operands[0])->code;
    bool makes_span =
        (maker == IR_READ_SPAN || maker == IR_WRITE_SPAN) && is_span_fused(self, operands[0]);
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
                         forms[makes_span][op->slot[1] && ir_bits(type) > 8], type, stored,
                         FX_TRAPS, args, count);
}
