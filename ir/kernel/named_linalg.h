/* The named ops of linalg, each as the linalg.generic that it stands for. */
#ifndef IR_KERNEL_NAMED_LINALG_H
#define IR_KERNEL_NAMED_LINALG_H

#include "ir/kernel/kernel.h"

typedef enum {
    NAMED_COPY,    /* out = in */
    NAMED_APPLY,   /* out = op(ins) */
    NAMED_COMBINE, /* out = op(out, first in) */
    NAMED_PRODUCT  /* out += a * b, each less its zero point if those follow */
} NamedBody;

typedef struct {
    const char *name;
    /* A word for each operand, the out last, with a letter for each dimension; "-" is a scalar. The
     * loops are the out's letters, then `reduced`. H and W are h and w times the strides, plus y
     * and x times the dilations. NULL: every operand is indexed alike. */
    const char *operands, *reduced;
    NamedBody body;
    IrCode integer, floating; /* by the out's element */
    bool is_unsigned;         /* how inputs are converted to that */
} NamedOp;

const NamedOp *find_named_op(const char *name);

/* The map of the operand whose word begins at `word`. */
IrMap named_op_map(IrModule *module, const NamedOp *op, const char *word, const int64_t *strides,
                   const int64_t *dilations);
/* Appends the body on the `count` arguments from `first` on. Gives what it yields, or 0 if they do
 * not fit. */
IrRef named_op_body(IrFunc *fn, const NamedOp *op, IrRef first, uint32_t count, bool is_unsigned);

#endif
