/* Adding doubles on an Arm core without an FPU for them.
 *
 * libgcc's routine for Arm and Thumb-2 keeps one bit too few of an operand that is 2^33 times
 * smaller than the other. That shows when their signs differ and the sum falls below a power of
 * two, and so gains a place. Those sums are worked out here, and the library does the rest.
 */
#pragma once

#define LAKSA_FRACTION64 ((UINT64_C(1) << 52) - 1)

/* Takes the bits of two doubles. Gives those of their sum if libgcc gets it wrong, and else 0. */
LAKSA_INLINE u64 laksa_sum_below_power(u64 large, u64 small)
{
    u32 exponent = (u32)(large >> 52) & 0x7ff, small_exponent = (u32)(small >> 52) & 0x7ff;
    u64 fraction = large & LAKSA_FRACTION64;
    /* Both count in the last place of `small`. 2^32 of those make the last place of the sum. */
    u64 taken = (small & LAKSA_FRACTION64) | (u64)(small_exponent != 0) << 52, shortfall;
    if (exponent != (small_exponent ? small_exponent : 1) + 33 || exponent == 0x7ff ||
        fraction >> 20 || fraction << 33 >= taken)
        return 0;
    shortfall = taken - (fraction << 33);
    return large - fraction - ((shortfall + 0x7fffffff + (shortfall >> 32 & 1)) >> 32);
}

LAKSA_SHARED double laksa_add64(double x, double y)
{
    u64 a = bits64(x), b = bits64(y);
    /* The sign and the exponent, whose difference is 0x800 and 33 or 34 either way. */
    u32 gap = (((u32)(a >> 52) - (u32)(b >> 52)) ^ 0x800) & 0xfff;
    if (!LAKSA_LIKELY(gap - 33 > 1 && 0x1000 - 33 - gap > 1) && (a ^ b) >> 63) {
        u64 sum = gap < 0x800 ? laksa_sum_below_power(a, b) : laksa_sum_below_power(b, a);
        if (sum)
            return asf64(sum);
    }
    return fadd64(x, y);
}

#define fadd64 laksa_add64
#define fsub64(x, y) laksa_add64(x, asf64(bits64(y) ^ UINT64_C(1) << 63))
