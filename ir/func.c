#include "ir/func.h"

IrFunc *ir_func_new(IrModule *module)
{
    IrFunc *pair = g_new0(IrFunc, 2);
    pair[0].module = pair[1].module = module;
    pair[0].spare = &pair[1];
    return pair;
}

static void free_buffers(IrFunc *fn)
{
    vec_free(&fn->code.ops);
    vec_free(&fn->code.pool);
    vec_free(&fn->code.edges);
    vec_free(&fn->code.labels);
    vec_free(&fn->code.locations);
    vec_free(&fn->begun);
    vec_free(&fn->uses);
    vec_free(&fn->use_of);
    arena_free(&fn->scratch);
}

void ir_func_free(IrFunc *fn)
{
    free_buffers(fn->spare);
    free_buffers(fn);
    g_free(fn);
}

void ir_func_begin(IrFunc *fn, uint32_t symbol, IrStage stage)
{
    IrCodeBuffers *code = &fn->code;
    fn->symbol = symbol;
    fn->stage = stage;
    code->ops.count = code->pool.count = code->edges.count = code->labels.count = 0;
    code->locations.count = fn->begun.count = fn->location = 0;
    fn->analyses = (IrAnalyses){0};
    vec_push(&code->ops, (IrOp){0});
    vec_push(&code->pool, 0);
}

void ir_free_scratch(IrFunc *fn)
{
    fn->analyses = (IrAnalyses){0};
    arena_reset(&fn->scratch);
}

void ir_func_finish(IrFunc *fn)
{
    uint32_t *renamed = ir_per_block(fn, uint32_t);
    fn->code.labels.count = fn->begun.count;
    VEC_EACH (block, &fn->begun) {
        IrOp *label = &fn->code.ops.at[fn->begun.at[block]];
        fn->code.labels.at[block] = fn->begun.at[block];
        renamed[label->label.block] = block;
        label->label.block = block;
    }
    VEC_EACH (edge, &fn->code.edges)
        ir_edge(fn, edge)->block = renamed[ir_edge(fn, edge)->block];
    if (fn->stage == IR_STAGE_WASMSSA) {
        for (uint32_t block = 1; block < fn->code.labels.count; block++) {
            IrOp *before = &fn->code.ops.at[ir_label(fn, block) - 1];
            if (ir_effects(before) & FX_NESTS)
                *ir_destination(before) = renamed[*ir_destination(before)];
        }
    }
    vec_push(&fn->code.labels, ir_op_count(fn));
}

uint32_t ir_result_count(const IrFunc *fn, IrRef ref)
{
    if (ir_type_of(fn, ref))
        return 1;
    uint32_t count = 0;
    while (ref + 1 + count < ir_op_count(fn) && ir_op(fn, ref + 1 + count)->code == IR_RESULT)
        count++;
    return count;
}

void ir_replace_uses(IrFunc *fn, const IrRef *replacements)
{
    IR_EACH_OP (ref, fn)
        IR_EACH_USE_AT (use, fn, ir_op(fn, ref))
            if (!ir_is_constant(*use) && replacements[*use])
                *use = replacements[*use];
}

uint32_t ir_add_list(IrFunc *fn, const uint32_t *items, uint32_t count)
{
    uint32_t list = ir_reserve_list(fn, count);
    for (uint32_t i = 0; i < count; i++)
        ir_list(fn, list).at[i] = items[i];
    return list;
}

uint32_t ir_insert_in_list(IrFunc *fn, uint32_t list, uint32_t index, uint32_t item)
{
    uint32_t count = ir_list(fn, list).count, longer = ir_reserve_list(fn, count + 1);
    for (uint32_t i = 0; i <= count; i++)
        ir_list(fn, longer).at[i] = i == index ? item : ir_list(fn, list).at[i - (i > index)];
    return longer;
}

IrRef ir_append_operands(IrFunc *fn, IrCode code, IrType type, const IrRef *operands,
                         uint32_t count)
{
    const IrOpInfo *info = &ir_ops[code];
    uint32_t slots[4] = {0};
    for (uint32_t i = 0; i < info->arity && i < count; i++)
        slots[i] = operands[i];
    if (info->has_list && count > info->arity)
        slots[info->arity] = ir_add_list(fn, operands + info->arity, count - info->arity);
    return ir_append(fn, code, type, slots[0], slots[1], slots[2]);
}

void ir_add_results(IrFunc *fn, const IrType *types, uint32_t count)
{
    if (count == 1) {
        vec_last(&fn->code.ops).type = ir_symbol_type_at(fn->module, fn->stage, types[0]);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        ir_append(fn, IR_RESULT, ir_symbol_type_at(fn->module, fn->stage, types[i]), 0, 0, 0);
}

uint32_t ir_new_block(IrFunc *fn)
{
    vec_push(&fn->code.labels, 0);
    return fn->code.labels.count - 1;
}

void ir_begin_block(IrFunc *fn, uint32_t block)
{
    fn->code.labels.at[block] = ir_append(fn, IR_LABEL, IR_NONE, block, 0, 0);
    vec_push(&fn->begun, fn->code.labels.at[block]);
}

IrRef ir_add_arg(IrFunc *fn, uint32_t block, IrType type)
{
    ir_op(fn, ir_label(fn, block))->label.arg_count++;
    return ir_append(fn, IR_ARG, type, 0, 0, 0);
}

uint32_t ir_list_args(IrFunc *fn, uint32_t block, uint32_t count)
{
    uint32_t list = ir_reserve_list(fn, count);
    for (uint32_t i = 0; i < count; i++)
        ir_list(fn, list).at[i] = ir_arg(fn, block, i);
    return list;
}

uint32_t ir_begin_entry(IrFunc *fn, uint32_t block)
{
    const IrSignature *own = ir_signature_of(fn->module, fn->symbol);
    ir_begin_block(fn, block);
    for (uint32_t i = 0; i < own->param_count; i++)
        ir_add_arg(fn, block, ir_symbol_type_at(fn->module, fn->stage, own->params[i]));
    for (uint32_t i = 1; fn->stage == IR_STAGE_EMITC && i < own->result_count; i++)
        ir_add_arg(fn, block,
                   ir_symbol_type_at(fn->module, fn->stage, own->results[i]) | IR_POINTER);
    return ir_list_args(fn, block, own->param_count);
}

void ir_br(IrFunc *fn, IrEdge edge)
{
    ir_append(fn, IR_BR, IR_NONE, 0, fn->code.edges.count, 0);
    vec_push(&fn->code.edges, edge);
}

void ir_cond_br(IrFunc *fn, IrRef condition, IrEdge taken, IrEdge other)
{
    ir_append(fn, IR_COND_BR, IR_NONE, condition, fn->code.edges.count, 0);
    vec_push(&fn->code.edges, taken);
    vec_push(&fn->code.edges, other);
}

uint32_t ir_if(IrFunc *fn, IrRef condition)
{
    uint32_t taken = ir_new_block(fn), other = ir_new_block(fn);
    ir_cond_br(fn, condition, (IrEdge){taken, 0}, (IrEdge){other, 0});
    ir_begin_block(fn, taken);
    return other;
}

void ir_br_if(IrFunc *fn, IrRef condition, uint32_t block)
{
    uint32_t next = ir_new_block(fn);
    ir_cond_br(fn, condition, (IrEdge){block, 0}, (IrEdge){next, 0});
    ir_begin_block(fn, next);
}

void ir_return(IrFunc *fn, IrRef first, IrRef call)
{
    const IrSignature *own = ir_signature_of(fn->module, fn->symbol);
    uint32_t list = ir_reserve_list(fn, own->result_count);
    uint32_t given = call ? ir_result_count(fn, call) : 0;
    for (uint32_t i = 0; i < own->result_count; i++)
        ir_list(fn, list).at[i] = first && !i ? first
                                  : call
                                      ? ir_result(fn, call, given + i - own->result_count)
                                      : ir_zero(fn->module, ir_type_at(fn->stage, own->results[i]));
    ir_append(fn, IR_RETURN, IR_NONE, list, 0, 0);
}

static bool same_edge(const IrFunc *fn, IrEdge left, IrEdge right)
{
    IrList a = ir_list(fn, left.args);
    IrList b = ir_list(fn, right.args);
    return left.block == right.block && a.count == b.count &&
           !memcmp(a.at, b.at, a.count * sizeof *a.at);
}

/* The edges of one switch, each once. */
typedef struct {
    uint32_t first;  /* in the function's edges */
    uint32_t *slots; /* a hash table of ordinals plus one */
    uint32_t mask;
} EdgeSet;

static uint32_t add_edge_once(IrFunc *fn, const EdgeSet *set, IrEdge edge)
{
    IrList args = ir_list(fn, edge.args);
    uint32_t hash = edge.block;
    for (uint32_t i = 0; i < args.count; i++)
        hash = hash * 31 + args.at[i];
    for (uint32_t at = hash * 0x9e3779b9u >> 7;; at++) {
        uint32_t *slot = &set->slots[at & set->mask];
        if (!*slot) {
            vec_push(&fn->code.edges, edge);
            *slot = fn->code.edges.count - set->first;
        }
        if (same_edge(fn, edge, *ir_edge(fn, set->first + *slot - 1)))
            return *slot - 1;
    }
}

void ir_switch(IrFunc *fn, IrRef value, const IrEdge *edges, uint32_t edge_count,
               const IrCase *cases, uint32_t case_count)
{
    uint32_t slot_count = 2u << g_bit_storage(edge_count);
    EdgeSet set = {fn->code.edges.count, arena_array(&fn->scratch, uint32_t, slot_count),
                   slot_count - 1};
    uint32_t *ordinals = arena_array(&fn->scratch, uint32_t, edge_count); /* plus one */
    uint32_t *numbers = arena_array(&fn->scratch, uint32_t, 1 + 2 * (size_t)case_count);
    uint32_t count = 1;

    add_edge_once(fn, &set, edges[0]);
    for (uint32_t i = 0; i < case_count; i++) {
        uint32_t *ordinal = &ordinals[cases[i].edge];
        if (!*ordinal)
            *ordinal = add_edge_once(fn, &set, edges[cases[i].edge]) + 1;
        if (*ordinal > 1) {
            numbers[count++] = cases[i].value;
            numbers[count++] = *ordinal - 1;
        }
    }
    numbers[0] = fn->code.edges.count - set.first;
    if (count == 1)
        ir_append(fn, IR_BR, IR_NONE, 0, set.first, 0);
    else
        ir_append(fn, IR_SWITCH, IR_NONE, value, set.first, ir_add_list(fn, numbers, count));
}
