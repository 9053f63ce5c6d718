/* wasm2laksa runtime: loads and stores of a whole v128. It follows the header of the scalar ones.
 */
#ifndef LAKSA_SIMD_ACCESS_H
#define LAKSA_SIMD_ACCESS_H

#include "laksa_simd.h"

#ifndef LAKSA_WINDOWS_H

#define peek128(p, offset) laksa_get128(LAKSA_AT(p, offset))
#define poke128(p, offset, x) laksa_put128(LAKSA_AT(p, offset), x)
#define load128(p, offset) peek128(LAKSA_CHECKED(128, p, offset), offset)
#define store128(p, offset, x) poke128(LAKSA_CHECKED(128, p, offset), offset, x)

#else

/* Without a span it is two words, behind one check: a store that traps writes neither. */
LAKSA_COLD laksa_vec LAKSA_OWN(laksa_far_load128, u32 p, u32 offset)
{
    checkfar(p, offset + 16);
    return laksa_v128_const(LAKSA_CALL(laksa_far_load64, p, offset),
                            LAKSA_CALL(laksa_far_load64, p, offset + 8));
}

LAKSA_COLD void LAKSA_OWN(laksa_far_store128, u32 p, u32 offset, laksa_vec x)
{
    checkfar(p, offset + 16);
    LAKSA_CALL(laksa_far_store64, p, offset, LAKSA_LANE(u64, x, 0));
    LAKSA_CALL(laksa_far_store64, p, offset + 8, LAKSA_LANE(u64, x, 1));
}

LAKSA_VECTOR_OP laksa_vec LAKSA_OWN(laksa_load128w, laksa_ref span, u32 at, u32 p, u32 offset)
{
    return LAKSA_LIKELY(span) ? laksa_get128((u8 *)span + at)
                              : LAKSA_CALL(laksa_far_load128, p, offset);
}

LAKSA_VECTOR_OP void LAKSA_OWN(laksa_store128w, laksa_ref span, u32 at, u32 p, u32 offset,
                               laksa_vec x)
{
    if (LAKSA_LIKELY(span))
        laksa_put128((u8 *)span + at, x);
    else
        LAKSA_CALL(laksa_far_store128, p, offset, x);
}

#define load128w(...) LAKSA_CALL(laksa_load128w, __VA_ARGS__)
#define store128w(...) LAKSA_CALL(laksa_store128w, __VA_ARGS__)

#endif

#endif
