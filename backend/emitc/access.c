/* Checks and accesses, as the macros of runtime/memory/access.h. A check that stands right before
 * its access is fused with it, which lets the runtime pick the best form for the processor. */
#include "ir/access.h"
#include "backend/emitc/converter.h"

enum {
    MOST_INLINE_ACCESSES = 6
};

static bool is_short_innermost_loop(const Converter *self, uint32_t header)
{
    if (!ir_heads_innermost_loop(self->cfg, header))
        return false;
    uint32_t accesses = 0;
    IrRef end = ir_terminator(self->old, self->cfg->loop_end[header]);
    for (IrRef ref = ir_label(self->old, header); ref < end; ref++)
        accesses += ir_storage_of(self->old, ir_op(self->old, ref)) == IR_IN_MEMORY;
    return accesses <= MOST_INLINE_ACCESSES;
}

/* Under -Os only the accesses of short innermost loops are spelled out in full. */
void weigh_block(Converter *self, uint32_t block)
{
    if (self->cfg && is_short_innermost_loop(self, block))
        self->loops_until = self->cfg->loop_end[block];
    self->is_small = self->cfg && (!block || block > self->loops_until);
    self->is_cold = false;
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

/* Calls `name` with the memory's base and size, if they are a value, then a pointer, a count, and
 * the offset unless that is 0. */
static IrRef call_test(const Converter *self, const char *name, const IrOp *op, IrRef count,
                       uint32_t offset)
{
    size_t skipped = ir_is_constant(op->check.memory);
    const IrRef args[] = {emitc_value(self, op->check.memory), emitc_value(self, op->check.pointer),
                          count, offset ? emitc_u32(self, offset) : 0};
    bool traps = ir_effects(op) & FX_TRAPS;
    return emitc_call(self, name, traps ? IR_NONE : IR_I1, traps ? FX_TRAPS : FX_READS,
                      args + skipped, (uint32_t)(G_N_ELEMENTS(args) - skipped - !offset));
}

/* Under --trap-names, how far from a check's pointer its access begins. Else 0, and also if that
 * access was a dead load. */
static uint32_t offset_to_tell(const Converter *self, IrRef check)
{
    const IrFunc *fn = self->old;
    if (!fn->module->settings.trap_addresses || ir_op(fn, check)->code != IR_CHECK)
        return 0;
    uint32_t reach = ir_op(fn, check)->check.reach;
    for (IrRef ref = check + 1; ref < ir_op_count(fn); ref++) {
        const IrOp *op = ir_op(fn, ref);
        if (op->code == IR_CHECK || op->code == IR_LABEL)
            break;
        if (ir_storage_of(fn, op) == IR_IN_MEMORY && ir_access(fn, op).guard == check)
            return reach - MIN(reach, ir_width(ir_access(fn, op)));
    }
    return 0;
}

/* The access that can do the work of the check, or 0. In a pool, that is one which makes its own
 * span. */
static IrRef find_fused(const Converter *self, IrRef ref)
{
    const IrOp *check = ir_op(self->old, ref);
    IrRef access = check->code == IR_CHECK ? ir_fusable_access(self->old, ref) : 0;
    bool can_fuse = ir_memory_mode(self->fn->module) != IR_POOLED_MEMORY
                        ? is_short(self, check)
                        : check->check.reach <= IR_LONG_SPAN && !offset_to_tell(self, ref) &&
                              ir_is_constant(ir_memref_of(ir_op(self->old, access)));
    return can_fuse ? access : 0;
}

void convert_check(Converter *self, IrRef ref)
{
    const IrOp *op = ir_op(self->old, ref);
    self->fused = find_fused(self, ref);
    uint32_t offset = offset_to_tell(self, ref);
    const char *name = op->code == IR_ASSERT_CHECK ? "assertcheck"
                       : offset                    ? "checkat"
                       : is_short(self, op)        ? "check"
                                                   : "checkfar";
    if (!self->fused)
        call_test(self, name, op, emitc_u32(self, op->check.reach), offset);
}

IrRef convert_test(const Converter *self, const IrOp *op)
{
    if (op->code == IR_RUN_FITS)
        return call_test(self, "fitsfar", op, emitc_value(self, op->check.reach), 0);
    if (op->code == IR_FITS)
        return call_test(self, is_short(self, op) ? "fits" : "fitsfar", op,
                         emitc_u32(self, op->check.reach), 0);
    const IrRef args[] = {emitc_value(self, op->operand), emitc_u32(self, op->slot[1])};
    return emitc_call(self, "isaligned", IR_I1, FX_NONE, args, 2);
}

IrRef call_accessor(const Converter *self, const char *verb, const char *form, IrType type,
                    IrRef stored, unsigned effects, IrRef *args, uint32_t count)
{
    static const char *const sizes[] = {"8", "16", "32", "64", "128"};
    bool is_wide = ir_bits(type) == 64;
    IrType word = ir_is_vector(type) ? IR_C_VECTOR : is_wide ? IR_U64 : IR_U32;
    char name[16];
    /* A vector's access is the same whatever its alignment, and in cold code. */
    if (ir_is_vector(type))
        form = "";
    g_stpcpy(g_stpcpy(g_stpcpy(name, verb), sizes[g_bit_storage(ir_bits(type) / 8) - 1]), form);

    if (stored) {
        args[count] = emitc_value(self, stored);
        if (ir_is_float(type))
            args[count] =
                emitc_call(self, is_wide ? "bits64" : "bits32", word, FX_NONE, &args[count], 1);
        return emitc_call(self, name, IR_NONE, FX_WRITES | effects, args, count + 1);
    }
    effects |= effects & FX_TRAPS && !self->fn->module->settings.trap_addresses ? FX_BOUNDS : 0;
    IrRef value = emitc_call(self, name, word, FX_READS | effects, args, count);
    return ir_is_float(type)
               ? emitc_call(self, is_wide ? "asf64" : "asf32", type, FX_NONE, &value, 1)
               : value;
}

const char *form_of_access(const Converter *self, IrAccess access)
{
    return ir_width(access) == 1                             ? ""
           : access.alignment >= ir_useful_alignment(access) ? "a"
           : self->is_small                                  ? "s"
                                                             : "";
}

IrRef convert_access(const Converter *self, IrRef ref)
{
    IrAccess access = ir_access(self->old, ir_op(self->old, ref));
    bool checks = self->fused == ref;
    const char *verb = access.stored ? (checks ? "store" : "poke") : (checks ? "load" : "peek");
    const char *form = checks && self->is_cold ? "c" : form_of_access(self, access);
    IrRef args[4] = {emitc_value(self, access.memory), emitc_value(self, access.pointer),
                     emitc_u32(self, access.offset)};
    /* The check before such an access always traps. A linker may still refuse an address so far
     * past an array. */
    if (!checks && ir_is_number(self->old, access.pointer) &&
        ir_number_of(self->old, access.pointer) >= ir_memory_most(memory_of(self)))
        args[1] = emitc_u32(self, 0);
    uint32_t skipped = ir_is_constant(access.memory);
    return call_accessor(self, verb, form, access.type, access.stored,
                         checks ? FX_TRAPS : FX_GUARDED, args + skipped, 3 - skipped);
}
