/* Affine maps and integer sets. */
#pragma once

#include "ir/func.h"

enum {
    IR_MAX_TERMS = 4096 /* in one map */
};

typedef enum {
    IR_TERM_NUMBER,
    IR_TERM_DIMENSION,
    IR_TERM_SYMBOL,
    /* These take the two values before them. */
    IR_TERM_ADD,
    IR_TERM_MULTIPLY,
    IR_TERM_MOD,
    IR_TERM_FLOORDIV,
    IR_TERM_CEILDIV,
    /* These end a result. In a set it must be at least zero, or zero. */
    IR_TERM_RESULT,
    IR_TERM_ZERO_RESULT
} IrTermKind;

typedef struct {
    IrTermKind kind;
    int64_t number;
} IrTerm;

/* The terms hold the results one after another, each in postfix order. The map's operands are its
 * dimensions and then its symbols. */
typedef struct {
    uint32_t dimension_count, symbol_count, result_count, term_count;
    const IrTerm *terms;
    const uint32_t *picks;    /* by result: the dimension that it is, or else UINT32_MAX */
    uint32_t used_dimensions; /* a bit for each of the first 32 that any result depends on */
    bool is_projection;       /* every result is one of those, and no two are the same */
} IrMap;

typedef VEC(IrTerm) IrTerms;

/* Makes a map that lives as long as the module, and frees `terms`. */
IrMap ir_keep_map(IrModule *module, uint32_t dimension_count, uint32_t symbol_count,
                  IrTerms *terms);
/* Result i is the dimension picks[i]. Without `picks` it is dimension i. */
IrMap ir_projection(IrModule *module, uint32_t dimension_count, const uint32_t *picks,
                    uint32_t result_count);

static inline uint32_t ir_map_operand_count(const IrMap *map)
{
    return map->dimension_count + map->symbol_count;
}

static inline bool ir_is_permutation(const IrMap *map)
{
    return map->is_projection && map->result_count == map->dimension_count;
}

static inline IrRef ir_index(const IrFunc *fn, int64_t number)
{
    return ir_number(fn->module, IR_INDEX, (uint64_t)number);
}

/* Appends arith ops that compute the results, and returns those in the function's scratch. Each
 * divisor must be positive: a constant that is not refuses the module, and any other is asserted.
 */
IrRef *ir_apply_map(IrFunc *fn, const IrMap *map, const IrRef *operands);
