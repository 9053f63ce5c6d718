/* Affine maps and integer sets. */
#ifndef IR_KERNEL_AFFINE_H
#define IR_KERNEL_AFFINE_H

#include "ir/func.h"

enum {
    IR_MOST_TERMS = 4096 /* in one map */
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

/* The results one after another, each in postfix order. Operands are dimensions, then symbols. */
typedef struct {
    uint32_t dimension_count, symbol_count, result_count, term_count;
    const IrTerm *terms;
} IrMap;

typedef VEC(IrTerm) IrTerms;

/* Frees `terms`. */
IrMap ir_keep_map(IrModule *module, uint32_t dimension_count, uint32_t symbol_count,
                  IrTerms *terms);
/* Result i is the dimension picks[i]. Without `picks` it is dimension i. */
IrMap ir_projection(IrModule *module, uint32_t dimension_count, const uint32_t *picks,
                    uint32_t result_count);

static inline uint32_t ir_map_operand_count(const IrMap *map)
{
    return map->dimension_count + map->symbol_count;
}

/* For each result, the dimension that it is, or UINT32_MAX. True if each is one, and none twice. */
bool ir_map_picks(const IrMap *map, uint32_t *picks);
/* A bit for each of the first 32 dimensions that the map depends on. */
uint32_t ir_map_dimensions(const IrMap *map);
bool ir_same_map(const IrMap *left, const IrMap *right);

/* Appends arith ops that work out the results. A divisor that is not a number is asserted to be
 * positive; if an operand shows that it is not, the module is refused at `place`. */
void ir_apply_map(IrFunc *fn, const IrMap *map, const IrRef *operands, IrRef *results,
                  const char *place);

#endif
