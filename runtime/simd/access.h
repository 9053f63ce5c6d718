/* Loads and stores of a whole v128. The file with the scalar ones must come first. */
#pragma once

#include "integer_ops.h"

#define peek128(view, p, offset) laksa_get128(LAKSA_AT(view, p, offset))
#define poke128(view, p, offset, x) laksa_put128(LAKSA_AT(view, p, offset), x)
#ifdef LAKSA_WITH_POOL
LAKSA_LONE_ACCESS(128, , laksa_vec)
#else
#define load128(view, p, offset) peek128(view, LAKSA_CHECKED(128, view, p, offset), offset)
#define store128(view, p, offset, x) poke128(view, LAKSA_CHECKED(128, view, p, offset), offset, x)

#endif
