/* A pass that inserts ops copies the function, op by op, into fresh buffers. */
#ifndef IR_REWRITE_H
#define IR_REWRITE_H

#include "ir/func.h"

/* Blocks keep their numbers until the rewrite ends; those never begun vanish. */
typedef struct {
    IrFunc *to;
    const IrFunc *from;
    IrRef *map; /* old value -> new value */
} IrRewrite;

/* Moves the code of `fn` to `from`, and leaves `fn` empty. End with ir_func_finish. */
IrRewrite ir_rewrite(IrFunc *fn, IrStage stage);

static inline IrRef ir_mapped(const IrRewrite *rewrite, IrRef old)
{
    return ir_is_constant(old) ? old : rewrite->map[old];
}

uint32_t ir_mapped_list(const IrRewrite *rewrite, uint32_t old_list);
IrEdge ir_mapped_edge(const IrRewrite *rewrite, uint32_t old_edge);

static inline uint32_t ir_mapped_slot(const IrRewrite *rewrite, IrSlotKind kind, uint32_t slot)
{
    return kind == SLOT_VALUE  ? ir_mapped(rewrite, slot)
           : kind == SLOT_LIST ? ir_mapped_list(rewrite, slot)
                               : slot;
}

/* The op with its operands mapped, not yet appended. Not for branches. */
static inline IrOp ir_mapped_op(const IrRewrite *rewrite, IrRef old)
{
    const IrOp *op = &rewrite->from->code.ops.at[old];
    const uint8_t *kinds = ir_ops[op->code].kinds;
    return (IrOp){op->code, op->type, .a = ir_mapped_slot(rewrite, kinds[0], op->a),
                  .b = ir_mapped_slot(rewrite, kinds[1], op->b),
                  .c = ir_mapped_slot(rewrite, kinds[2], op->c)};
}

/* Copies any op but a region's, and maps it. A label brings its arguments along. */
void ir_copy(const IrRewrite *rewrite, IrRef old);
/* Begins `block` with the arguments of `old_block`. */
void ir_copy_label(const IrRewrite *rewrite, uint32_t old_block, uint32_t block);
/* Copies a branch with `value` as its operand, and `edges` in place of its own. */
void ir_copy_branch(const IrRewrite *rewrite, const IrOp *old, IrRef value, const IrEdge *edges);

#endif
