#include "ir/rewrite.h"

IrRewrite ir_rewrite(IrFunc *fn, IrStage stage)
{
    IrFunc *from = fn->spare;
    IrRewrite rewrite = {fn, from, ir_per_op(fn, IrRef)};

    IrCodeBuffers buffers = from->code;
    from->code = fn->code;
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
    uint32_t index = ir_reserve_list(rewrite->to, old.count);
    IrList list = ir_list(rewrite->to, index);
    for (uint32_t i = 0; i < old.count; i++)
        list.at[i] = ir_mapped(rewrite, old.at[i]);
    return index;
}

IrEdge ir_mapped_edge(const IrRewrite *rewrite, uint32_t old_edge)
{
    const IrEdge *old = ir_edge(rewrite->from, old_edge);
    return (IrEdge){old->block, ir_mapped_list(rewrite, old->args)};
}

void ir_copy_label(const IrRewrite *rewrite, uint32_t old_block, uint32_t block)
{
    ir_begin_block(rewrite->to, block);
    for (uint32_t i = 0; i < ir_arg_count(rewrite->from, old_block); i++) {
        IrRef arg = ir_arg(rewrite->from, old_block, i);
        IrType type = ir_type_at(rewrite->to->stage, ir_type_of(rewrite->from, arg));
        rewrite->map[arg] = ir_add_arg(rewrite->to, block, type);
    }
}

void ir_copy_branch(const IrRewrite *rewrite, const IrOp *old, IrRef value, const IrEdge *edges)
{
    IrFunc *fn = rewrite->to;
    if (old->code == IR_BR) {
        ir_br(fn, edges[0]);
    } else if (old->code == IR_COND_BR) {
        ir_cond_br(fn, value, edges[0], edges[1]);
    } else {
        uint32_t count = ir_case_count(rewrite->from, old);
        IrCase *cases = arena_array(&fn->scratch, IrCase, count);
        for (uint32_t i = 0; i < count; i++)
            cases[i] = ir_case(rewrite->from, old, i);
        ir_switch(fn, value, edges, ir_edge_count(rewrite->from, old), cases, count);
    }
}

void ir_copy(const IrRewrite *rewrite, IrRef old)
{
    const IrOp *op = &rewrite->from->code.ops.at[old];
    switch (op->code) {
    case IR_NOP:
    case IR_ARG:
        break;
    case IR_LABEL:
        ir_copy_label(rewrite, op->a, op->a);
        break;
    case IR_BR:
    case IR_COND_BR:
    case IR_SWITCH: {
        IrEdge *edges =
            arena_array(&rewrite->to->scratch, IrEdge, ir_edge_count(rewrite->from, op));
        IR_EACH_EDGE (edge, rewrite->from, op)
            edges[edge - op->b] = ir_mapped_edge(rewrite, edge);
        ir_copy_branch(rewrite, op, ir_mapped(rewrite, op->a), edges);
        break;
    }
    default: {
        IrOp copy = ir_mapped_op(rewrite, old);
        rewrite->map[old] = ir_append(rewrite->to, copy.code, copy.type, copy.a, copy.b, copy.c);
    }
    }
}
