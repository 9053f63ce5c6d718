#include "ir/rewrite.h"

IrRewrite ir_begin_rewrite(IrFunc *fn, IrStage stage, IrRewrite rewrite)
{
    IrFunc *from = fn->spare;
    rewrite.to = fn;
    rewrite.from = from;
    rewrite.map = rewrite.map ? rewrite.map : ir_per_op(fn, IrRef);
    rewrite.next = 1;

    IrCodeBuffers buffers = from->code;
    from->code = fn->code;
    from->location = fn->location;
    from->symbol = fn->symbol;
    from->stage = fn->stage;
    fn->code = buffers;

    ir_func_begin(fn, fn->symbol, stage);
    vec_reserve(&fn->code.labels, ir_block_count(from));
    fn->code.labels.count = ir_block_count(from);
    memset(fn->code.labels.at, 0, ir_block_count(from) * sizeof(IrRef));
    return rewrite;
}

uint32_t ir_mapped_list(const IrRewrite *rewrite, uint32_t old_list)
{
    IrList old = ir_list(rewrite->from, old_list);
    uint32_t list = ir_reserve_list(rewrite->to, old.count);
    for (uint32_t i = 0; i < old.count; i++) {
        IrRef value = ir_mapped(rewrite, old.at[i]); /* a hook may move the list */
        ir_list(rewrite->to, list).at[i] = value;
    }
    return list;
}

static uint32_t mapped_block(const IrRewrite *rewrite, uint32_t old_block)
{
    return rewrite->block_map ? rewrite->block_map[old_block] : old_block;
}

IrEdge ir_mapped_edge(const IrRewrite *rewrite, uint32_t old_edge)
{
    const IrEdge *old = ir_edge(rewrite->from, old_edge);
    return (IrEdge){mapped_block(rewrite, old->block), ir_mapped_list(rewrite, old->args)};
}

IrRef *ir_mapped_operands(const IrRewrite *rewrite, IrRef old)
{
    const IrOp *op = ir_op(rewrite->from, old);
    IrRef *operands =
        arena_array(&rewrite->to->scratch, IrRef, ir_operand_count(rewrite->from, op) + 1);
    IR_EACH_OPERAND (i, rewrite->from, op)
        operands[i] = ir_mapped(rewrite, *ir_operand(rewrite->from, op, i));
    return operands;
}

G_NO_INLINE void ir_copy_label(const IrRewrite *rewrite, uint32_t old_block, uint32_t block)
{
    ir_begin_block(rewrite->to, block);
    for (uint32_t i = 0; i < ir_arg_count(rewrite->from, old_block); i++) {
        IrRef arg = ir_arg(rewrite->from, old_block, i);
        IrType type = ir_type_of(rewrite->from, arg);
        if (rewrite->to->stage != rewrite->from->stage)
            type = ir_type_at(rewrite->to->stage, type);
        rewrite->map[arg] = ir_add_arg(rewrite->to, block, type);
    }
}

G_NO_INLINE static void copy_branch(const IrRewrite *rewrite, const IrOp *old)
{
    IrFunc *fn = rewrite->to;
    uint32_t edge_count = ir_edge_count(rewrite->from, old);
    IrEdge pair[2] = {0};
    IrEdge *edges = edge_count > 2 ? arena_array(&fn->scratch, IrEdge, edge_count) : pair;
    IR_EACH_EDGE (edge, rewrite->from, old)
        edges[edge - old->branch.first_edge] = rewrite->edge_hook
                                                   ? rewrite->edge_hook(rewrite->pass, edge)
                                                   : ir_mapped_edge(rewrite, edge);
    IrRef selector = ir_mapped(rewrite, old->branch.selector);
    if (old->code == IR_BR) {
        ir_br(fn, edges[0]);
    } else if (old->code == IR_COND_BR) {
        ir_cond_br(fn, selector, edges[0], edges[1]);
    } else {
        uint32_t case_count = ir_case_count(rewrite->from, old);
        IrCase *cases = arena_array(&fn->scratch, IrCase, case_count);
        for (uint32_t i = 0; i < case_count; i++)
            cases[i] = ir_case(rewrite->from, old, i);
        ir_switch(fn, selector, edges, edge_count, cases, case_count);
    }
}

void ir_copy(const IrRewrite *rewrite, IrRef old)
{
    const IrOp *op = &rewrite->from->code.ops.at[old];
    ir_copy_location(rewrite, old);
    if (op->code == IR_LABEL)
        ir_copy_label(rewrite, op->label.block, mapped_block(rewrite, op->label.block));
    else if (ir_is_branch(op))
        copy_branch(rewrite, op);
    else if (op->code != IR_NOP && op->code != IR_ARG)
        rewrite->map[old] = ir_append_op(rewrite->to, ir_mapped_op(rewrite, old));
}

void ir_replace_ops(IrFunc *fn, IrReplace *replace, const void *pass)
{
    IrRewrite rewrite = ir_rewrite_with(fn, fn->stage, .pass = (void *)pass);
    while (ir_rewrite_next(&rewrite)) {
        IrRef value = replace(&rewrite);
        if (value)
            rewrite.map[rewrite.ref] = value;
        else
            ir_copy(&rewrite, rewrite.ref);
    }
    ir_erase_unused(fn);
}
