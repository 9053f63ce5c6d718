/* What the parts of convert-to-emitc share.
 *
 * Integers become unsigned, since C's signed arithmetic must not overflow; an op that needs a sign
 * casts for itself. An i8 or i16 is held in a ui32 whose upper bits mean nothing.
 */
#pragma once

#include "ir/access.h"
#include "ir/analysis/cfg.h"

#include "ir/rewrite.h"

typedef struct {
    IrFunc *fn;
    const IrFunc *old;
    IrRewrite rewrite;
    IrRef fused; /* the old load or store that does its own check */

    bool *is_permuted;    /* by old integer: it may be rotated, or have its bytes moved */
    const IrCfg *cfg;     /* of the old code, when optimising for size */
    uint32_t loops_until; /* the last block of the loops entered so far */
    bool is_small;        /* the block being converted puts flash first */
    bool is_cold;         /* the block being converted */

    Numbers result_variables[IR_SCALAR_COUNT]; /* by type */
} Converter;

static inline IrRef emitc_value(const Converter *self, IrRef old)
{
    return ir_mapped(&self->rewrite, old);
}

static inline IrRef emitc_u32(const Converter *self, uint32_t number)
{
    return ir_number(self->fn->module, IR_U32, number);
}

/* builder.c */
IrRef emitc_cast(const Converter *self, IrType type, IrRef value);
/* A call of the runtime. `effects` tell the C printer how far it may be moved. */
IrRef emitc_call(const Converter *self, const char *name, IrType type, unsigned effects,
                 const IrRef *args, uint32_t count);

/* arithmetic.c */
IrRef convert_arithmetic(const Converter *self, const IrOp *op);

/* arrays.c */
IrRef convert_array_op(const Converter *self, const IrOp *op);
/* A parameter, a result or an element, as a value of the function's own; and the way back. */
IrRef emitc_held(const Converter *self, IrRef value);
IrRef emitc_passed(const Converter *self, IrRef old, IrType declared);

/* floats.c */
IrRef convert_float_comparison(const Converter *self, const IrOp *op);
IrRef convert_integer_to_float(const Converter *self, IrType type, IrRef integer);
/* `value` is an operand or the result of `op`, which the op table spells as a call. */
IrRef hide_if_libm(const Converter *self, const IrOp *op, IrRef value);

/* barriers.c */
void find_permuted_values(Converter *self);
/* The value of the op's first operand, behind a barrier if the op needs one. */
IrRef first_operand(const Converter *self, const IrOp *op);
/* `value`, converted to `type`, behind the barrier of a sign extension. */
IrRef sign_barrier(const Converter *self, IrType type, IrRef value);

/* vector.c */
IrRef convert_vector(const Converter *self, const IrOp *op);
IrRef convert_vector_constant(const Converter *self, const IrOp *constant);

/* access.c */
void weigh_block(Converter *self, uint32_t block);
void convert_check(Converter *self, IrRef ref);
IrRef convert_test(const Converter *self, const IrOp *op);
IrRef convert_access(const Converter *self, IrRef ref);
/* The letter that tells an access's helper of its alignment. */
const char *form_of_access(const Converter *self, IrAccess access);

/* Calls the macro `verb`, width, `form`. `args` has room for the old value `stored`, if not 0. */
IrRef call_accessor(const Converter *self, const char *verb, const char *form, IrType type,
                    IrRef stored, unsigned effects, IrRef *args, uint32_t count);

/* spans.c */
IrRef convert_span(const Converter *self, const IrOp *op);
IrRef convert_pooled_access(const Converter *self, IrRef ref);
