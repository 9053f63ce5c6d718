/* The low bits of each i32 that are the same whenever it is computed. They prove alignment. */
#pragma once

#include "ir/func.h"

/* All zero: nothing is known. */
typedef struct LowBits {
    uint8_t mask; /* a run of ones from bit 0 */
    uint8_t bits; /* zero outside the mask */
} LowBits;

/* By op. */
const LowBits *ir_low_bits(IrFunc *fn);
/* The same, given those of the parameters, if that is not NULL. */
const LowBits *ir_low_bits_given(IrFunc *fn, const LowBits *parameters);

static inline LowBits low_bits_of(const IrFunc *fn, const LowBits *known, IrRef value)
{
    return ir_is_constant(value) ? (LowBits){UINT8_MAX, (uint8_t)ir_low_word(fn, value)}
                                 : known[value];
}

/* What two values have in common. */
LowBits low_bits_meet(LowBits a, LowBits b);

/* The largest power of two known to divide the value plus `offset`. */
static inline uint32_t low_bits_alignment(LowBits low, uint32_t offset)
{
    uint32_t unsure = ((low.bits + offset) & low.mask) | (low.mask + 1u);
    return unsure & (0 - unsure);
}
