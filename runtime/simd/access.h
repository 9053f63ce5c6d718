/* Loads and stores of a whole v128. The file with the scalar ones must come first. */
#pragma once

#include "integer_ops.h"

#ifndef LAKSA_WITH_WINDOWS

#define peek128(view, p, offset) laksa_get128(LAKSA_AT(view, p, offset))
#define poke128(view, p, offset, x) laksa_put128(LAKSA_AT(view, p, offset), x)
#define load128(view, p, offset) peek128(view, LAKSA_CHECKED(128, view, p, offset), offset)
#define store128(view, p, offset, x) poke128(view, LAKSA_CHECKED(128, view, p, offset), offset, x)

#else

/* Without a span it is two words, behind one check: a store that traps writes neither. */
LAKSA_COLD laksa_vec laksa_far_load128(app_instance *self, u32 p, u32 offset)
{
    checkfar(view, p, offset + 16);
    return laksa_v128_const(laksa_far_load64(self, p, offset),
                            laksa_far_load64(self, p, offset + 8));
}

LAKSA_COLD void laksa_far_store128(app_instance *self, u32 p, u32 offset, laksa_vec x)
{
    checkfar(view, p, offset + 16);
    laksa_far_store64(self, p, offset, LAKSA_LANE(u64, x, 0));
    laksa_far_store64(self, p, offset + 8, LAKSA_LANE(u64, x, 1));
}

LAKSA_VECTOR_OP laksa_vec laksa_load128w(app_instance *self, laksa_ref span, u32 at, u32 p,
                                         u32 offset)
{
    return LAKSA_LIKELY(span) ? laksa_get128((u8 *)span + at) : laksa_far_load128(self, p, offset);
}

LAKSA_VECTOR_OP void laksa_store128w(app_instance *self, laksa_ref span, u32 at, u32 p, u32 offset,
                                     laksa_vec x)
{
    if (LAKSA_LIKELY(span))
        laksa_put128((u8 *)span + at, x);
    else
        laksa_far_store128(self, p, offset, x);
}

#define load128w(...) laksa_load128w(self, __VA_ARGS__)
#define store128w(...) laksa_store128w(self, __VA_ARGS__)

#endif
