/* The rewrite loop. A pass that inserts ops copies the function, op by op, into fresh buffers:
 *
 *     IrRewrite rewrite = ir_rewrite(fn, fn->stage);
 *     while (ir_rewrite_next(&rewrite))
 *         if (is_mine(rewrite.op))
 *             rewrite.map[rewrite.ref] = build_another(&rewrite);
 *         else
 *             ir_copy(&rewrite, rewrite.ref);
 *
 * What the pass appends takes the location of the op that the loop is at. Blocks keep their
 * numbers until the loop ends, and those that were never begun then vanish.
 */
#pragma once

#include "ir/func.h"

typedef struct {
    IrFunc *to;
    const IrFunc *from;
    IrRef *map; /* old value -> new value */

    /* The old op that the loop is at, and its block. */
    IrRef ref;
    const IrOp *op;
    uint32_t block;
    IrRef next; /* the pass may move it, to skip ops or to go over them again */

    /* The pass may set these. Each hook gets `pass`. */
    uint32_t *block_map; /* old block -> the block that its label begins and its edges go to */
    IrEdge (*edge_hook)(void *pass, uint32_t old_edge); /* in place of ir_mapped_edge */
    IrRef (*constant_hook)(void *pass, IrRef old);      /* for a rewrite to another stage */
    void *pass;
} IrRewrite;

/* Moves the code of `fn` to `from`, and leaves `fn` empty. */
#define ir_rewrite(fn, stage) ir_rewrite_with(fn, stage, .pass = NULL)
/* The same, given designated initializers for the hooks, or for a `map` that is longer. */
#define ir_rewrite_with(fn, stage, ...) ir_begin_rewrite(fn, stage, (IrRewrite){__VA_ARGS__})
IrRewrite ir_begin_rewrite(IrFunc *fn, IrStage stage, IrRewrite rewrite);

static inline void ir_copy_location(const IrRewrite *rewrite, IrRef old)
{
    if (G_UNLIKELY(rewrite->to->module->tracks_locations))
        ir_set_location(rewrite->to, ir_location(rewrite->from, old));
}

/* Goes to the next op that is not erased. After the last, finishes the function and returns false.
 */
static inline bool ir_rewrite_next(IrRewrite *rewrite)
{
    const IrFunc *from = rewrite->from;
    IrRef ref = rewrite->next;
    for (;; ref++) {
        if (ref >= ir_op_count(from)) {
            ir_func_finish(rewrite->to);
            return false;
        }
        if (from->code.ops.at[ref].code != IR_NOP)
            break;
    }
    rewrite->ref = ref;
    rewrite->next = ref + 1;
    rewrite->op = &from->code.ops.at[ref];
    if (rewrite->op->code == IR_LABEL)
        rewrite->block = rewrite->op->label.block;
    ir_copy_location(rewrite, ref);
    return true;
}

static inline IrRef ir_mapped(const IrRewrite *rewrite, IrRef old)
{
    if (!ir_is_constant(old))
        return rewrite->map[old];
    return rewrite->constant_hook ? rewrite->constant_hook(rewrite->pass, old) : old;
}

uint32_t ir_mapped_list(const IrRewrite *rewrite, uint32_t old_list);
IrEdge ir_mapped_edge(const IrRewrite *rewrite, uint32_t old_edge);
/* The operands of an old op as new values, in the function's scratch. */
IrRef *ir_mapped_operands(const IrRewrite *rewrite, IrRef old);

G_ALWAYS_INLINE static inline uint32_t ir_mapped_slot(const IrRewrite *rewrite, const IrOp *op,
                                                      size_t index)
{
    IrSlotKind kind = ir_ops[op->code].kinds[index];
    return kind == SLOT_VALUE                     ? ir_mapped(rewrite, op->slot[index])
           : kind == SLOT_LIST && op->slot[index] ? ir_mapped_list(rewrite, op->slot[index])
                                                  : op->slot[index];
}

/* The op with its operands mapped, not yet appended. Not for branches. */
G_ALWAYS_INLINE static inline IrOp ir_mapped_op(const IrRewrite *rewrite, IrRef old)
{
    const IrOp *op = &rewrite->from->code.ops.at[old];
    uint32_t first = ir_mapped_slot(rewrite, op, 0), second = ir_mapped_slot(rewrite, op, 1);
    return ir_whole_op(op->code, op->type, first, second, ir_mapped_slot(rewrite, op, 2));
}

/* Copies an op with its location, and maps it. A label brings its arguments along, and a branch
 * its edges. Not for the regions of wasmssa. */
void ir_copy(const IrRewrite *rewrite, IrRef old);
/* Begins `block` with the arguments of `old_block`. */
void ir_copy_label(const IrRewrite *rewrite, uint32_t old_block, uint32_t block);

/* Appends what stands for the op that the rewrite is at, and returns its value. That is any op if
 * there is no value, and 0 to have the op copied. */
typedef IrRef IrReplace(IrRewrite *rewrite);
/* The whole loop, for a pass that replaces single ops. It then erases what has no use. */
void ir_replace_ops(IrFunc *fn, IrReplace *replace, const void *pass);
