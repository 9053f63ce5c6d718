/* Modular exponentiation by Montgomery multiplication, as in RSA. */
#include "workload.h"

#include <string.h>

enum {
    MAX_LIMBS = 64
};

typedef struct {
    uint32_t limbs[MAX_LIMBS];
    size_t count;
    uint32_t negated_inverse; /* -1 / limbs[0], modulo 2^32 */
} Modulus;

STATIC_INPUT(3 * MAX_LIMBS * 4)

static uint32_t add_product(uint32_t *sum, const uint32_t *a, uint32_t factor, size_t count)
{
    uint64_t carry = 0;
    for (size_t i = 0; i < count; i++) {
        carry += (uint64_t)a[i] * factor + sum[i];
        sum[i] = (uint32_t)carry;
        carry >>= 32;
    }
    return (uint32_t)carry;
}

static uint32_t subtract(uint32_t *difference, const uint32_t *a, const uint32_t *b, size_t count)
{
    uint32_t borrow = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t wide = (uint64_t)a[i] - b[i] - borrow;
        difference[i] = (uint32_t)wide;
        borrow = (uint32_t)(wide >> 63);
    }
    return borrow;
}

static void multiply(uint32_t *product, const uint32_t *a, const uint32_t *b, const Modulus *m)
{
    uint32_t sum[2 * MAX_LIMBS], overflow = 0;
    memset(sum, 0, m->count * sizeof *sum);
    for (size_t i = 0; i < m->count; i++) {
        uint64_t top = (uint64_t)overflow + add_product(sum + i, a, b[i], m->count);
        top += add_product(sum + i, m->limbs, sum[i] * m->negated_inverse, m->count);
        sum[i + m->count] = (uint32_t)top;
        overflow = (uint32_t)(top >> 32);
    }
    if (subtract(product, sum + m->count, m->limbs, m->count) > overflow)
        memcpy(product, sum + m->count, m->count * sizeof *sum);
}

/* The input is three numbers of one length: modulus, base in Montgomery form, and exponent. */
uint32_t workload_run(const void *input, uint32_t size)
{
    Modulus modulus = {.count = size / 12};
    const uint32_t *base = (const uint32_t *)input + modulus.count;
    const uint32_t *exponent = base + modulus.count;
    memcpy(modulus.limbs, input, modulus.count * 4);
    modulus.limbs[0] |= 1;
    uint32_t inverse = 1;
    for (int i = 0; i < 5; i++)
        inverse *= 2 - modulus.limbs[0] * inverse;
    modulus.negated_inverse = -inverse;

    uint32_t power[MAX_LIMBS];
    memcpy(power, base, modulus.count * 4);
    for (size_t bit = modulus.count * 32; bit-- > 0;) {
        multiply(power, power, power, &modulus);
        if (exponent[bit / 32] >> bit % 32 & 1)
            multiply(power, power, base, &modulus);
    }
    return digest_bytes(0, power, modulus.count * 4);
}
