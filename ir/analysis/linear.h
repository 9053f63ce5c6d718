/* A pointer as a sum of a few values times constants, plus an offset, all modulo 2^32. Pointers
 * with the same terms lie at a known distance from each other, however each was computed. */
#pragma once

#include "ir/analysis/induction.h"
#include "ir/rewrite.h"

enum {
    MOST_TERMS = 4
};

typedef struct {
    IrRef value;
    uint32_t factor;
} Term;

/* Sorted by value, and zero after the last. */
typedef struct {
    Term at[MOST_TERMS];
} Terms;

typedef struct {
    Terms terms;
    Range offset;
} Linear;

typedef struct {
    const IrFunc *fn;
    const LowBits *known;
    /* A value that is defined before this op stays one term; only a constant is split off it. */
    IrRef whole_before;
    /* If given, a later value whose range is narrower than `widest` is folded into the offset. */
    const Range *ranges;
    uint32_t widest;
    /* If given, an induction variable that moves by less than `widest` is replaced by its initial
     * value, and its movement is folded into the offset. */
    const Induction *inductions;
    const Range *travels;
} LinearRules;

Linear linear_of(const LinearRules *rules, IrRef value);
/* Adds `value` times `factor`. False if there are too many terms. */
bool linear_add(const LinearRules *rules, Linear *sum, IrRef value, uint32_t factor);

static inline bool terms_equal(const Terms *a, const Terms *b)
{
    return !memcmp(a, b, sizeof *a);
}

/* The bytes that a check of this pointer covers, as offsets from its terms. */
static inline Range linear_bytes(const Linear *pointer, uint32_t reach)
{
    return range_add(pointer->offset, (Range){0, reach - 1});
}

/* Computes `terms`, whose values are those of the old code, plus `offset`. */
IrRef linear_build(const IrRewrite *rewrite, const Terms *terms, uint32_t offset);
