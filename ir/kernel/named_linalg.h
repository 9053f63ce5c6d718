/* The named ops of linalg, each as the linalg.generic that it stands for. */
#pragma once

#include "ir/kernel/kernel.h"

typedef enum {
    NAMED_COPY,    /* out = in */
    NAMED_APPLY,   /* out = op(ins) */
    NAMED_COMBINE, /* out = op(out, first in) */
    NAMED_PRODUCT  /* out += (a - zero_a) * (b - zero_b), where the zero points are optional */
} NamedBody;

typedef struct {
    const char *name;
    /* `operands` has a word for each operand, with the out last. A word has a letter for each
     * dimension, and "-" is a scalar. The loops are the out's letters and then those of `reduced`.
     * H and W stand for h and w times the strides, plus y and x times the dilations. If `operands`
     * is NULL, every operand is indexed alike. */
    const char *operands, *reduced;
    NamedBody body;
    IrCode integer, floating; /* the op to use, by the type of the out's elements */
    bool is_unsigned;         /* how the inputs are converted to that type */
} NamedOp;

const NamedOp *find_named_op(const char *name);

/* The map of the operand whose word begins at `word`. */
IrMap named_op_map(IrModule *module, const NamedOp *op, const char *word, const int64_t *strides,
                   const int64_t *dilations);
/* Appends the body on the `count` arguments from `first` on. Returns what it yields, or 0 if they
 * do not fit. */
IrRef named_op_body(IrFunc *fn, const NamedOp *op, IrRef first, uint32_t count, bool is_unsigned);
