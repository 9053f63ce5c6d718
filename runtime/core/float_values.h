/* Refuses a target that cannot hold every bit of a float. */
#pragma once

#include <float.h>

#if FLT_RADIX != 2 || FLT_MANT_DIG != 24
#error "this module has f32 values, and this target's float is not IEEE 754's of 32 bits"
#elif (defined(__i386__) || (defined(__x86_64__) && !defined(__TINYC__))) && !defined(__SSE2_MATH__)
#error "the x87 rounds twice, and changes a NaN that it moves: compile with -msse2 -mfpmath=sse"
#elif defined(_M_IX86) && !defined(__clang__)
#error "this compiler returns floats through the x87, which changes a NaN: compile for 64 bits"
#endif
#ifdef LAKSA_WITH_F64
#if DBL_MANT_DIG != 53
#error "this module has f64 values, which this target's double cannot hold: it must have 64 bits"
#endif
#endif
