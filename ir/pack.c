/* An op is its code, its type and its slots, as numbers of seven bits a byte. A value is stored
 * as its distance back, which is nearly always short. */
#include "ir/pack.h"

#include <stdlib.h>

enum {
    LONGEST_NUMBER = 5,
    HIGH_CODES = UINT8_MAX, /* from here on, a code takes a second byte */
    HIGH_TYPES = UINT8_MAX  /* a shaped type follows as a number */
};

typedef struct {
    const IrFunc *fn;
    uint8_t *next;
    IrMention *mentions;
    uint32_t mention_count;
    unsigned effects;
} Packer;

static inline void note_type(Packer *packer, IrType type)
{
    type = ir_scalar(type);
    packer->effects |= ir_is_vector(type) ? FX_VECTOR
                       : type == IR_F32   ? FX_HAS_F32
                       : type == IR_F64   ? FX_HAS_F64
                                          : FX_NONE;
}

static inline uint8_t *put_number(uint8_t *out, uint32_t number)
{
    for (; number >= 0x80; number >>= 7)
        *out++ = (uint8_t)(number | 0x80);
    *out++ = (uint8_t)number;
    return out;
}

static void mention(Packer *packer, IrMention mention)
{
    /* Most are the memory, again and again. */
    IrMention *last = &packer->mentions[packer->mention_count];
    if (last->symbol != mention.symbol)
        *++last = (IrMention){.symbol = mention.symbol};
    packer->mention_count = (uint32_t)(last - packer->mentions);
    last->changes |= mention.changes;
    if (mention.calls)
        last->calls = true;
}

static inline void pack_value(Packer *packer, IrRef user, IrRef value, bool changes)
{
    if (!ir_is_constant(value)) {
        packer->next = put_number(packer->next, (user - value) << 1);
        return;
    }
    packer->next = put_number(packer->next, value << 1 | 1);
    const IrOp *constant = ir_op(packer->fn, value);
    note_type(packer, constant->type);
    if (constant->code != IR_CONST && constant->code != IR_NULL_REF)
        mention(packer,
                (IrMention){constant->a, .changes = changes || constant->code == IR_FUNCTION_REF});
}

static void pack_list(Packer *packer, IrRef user, uint32_t index, bool changes_first)
{
    IrList list = ir_list(packer->fn, index);
    packer->next = put_number(packer->next, list.count);
    for (uint32_t i = 0; i < list.count; i++)
        pack_value(packer, user, list.at[i], changes_first && i == 0);
}

static void pack_slot(Packer *packer, IrRef ref, const IrOp *op, uint32_t index)
{
    const IrFunc *fn = packer->fn;
    uint32_t slot = op->slot[index];
    bool changes = ir_effects(op) & FX_OF_FIRST;

    switch (ir_ops[op->code].kinds[index]) {
    case SLOT_LIST:
        pack_list(packer, ref, slot, changes);
        break;
    case SLOT_NUMBERS:
        for (uint32_t i = 0; i <= ir_list(fn, slot).count; i++)
            packer->next = put_number(packer->next, fn->code.pool.at[slot + i]);
        break;
    case SLOT_EDGES:
        packer->next = put_number(packer->next, ir_edge_count(fn, op));
        IR_EACH_EDGE (edge, fn, op) {
            packer->next = put_number(packer->next, ir_edge(fn, edge)->block);
            pack_list(packer, ref, ir_edge(fn, edge)->args, false);
        }
        break;
    case SLOT_SYMBOL:
        mention(packer, (IrMention){slot, (ir_effects(op) & FX_CALL) == FX_CALL, changes});
        packer->next = put_number(packer->next, slot);
        break;
    default:
        packer->next = put_number(packer->next, slot);
    }
}

static int by_symbol(const void *left, const void *right)
{
    uint32_t a = ((const IrMention *)left)->symbol;
    uint32_t b = ((const IrMention *)right)->symbol;
    return (a > b) - (a < b);
}

/* Leaves each symbol once, in order, from index 1. */
static void merge_mentions(Packer *packer)
{
    uint32_t count = packer->mention_count;
    qsort(packer->mentions + 1, count, sizeof(IrMention), by_symbol);
    packer->mention_count = 0;
    for (uint32_t i = 1; i <= count; i++)
        mention(packer, packer->mentions[i]);
}

void ir_pack(IrFunc *fn)
{
    const IrCodeBuffers *code = &fn->code;
    size_t numbers = (size_t)code->ops.count * 4 + code->pool.count + (size_t)code->edges.count * 2;
    g_autofree uint8_t *bytes = g_malloc_n(numbers, LONGEST_NUMBER);
    g_autofree IrMention *mentions = g_new(IrMention, numbers);
    Packer packer = {fn, bytes, mentions, 0, FX_NONE};
    mentions[0] = (IrMention){0};

    IR_EACH_OP (ref, fn) {
        const IrOp *op = &code->ops.at[ref];
        const IrOpInfo *info = &ir_ops[op->code];
        *packer.next++ = (uint8_t)MIN(op->code, HIGH_CODES);
        *packer.next++ = (uint8_t)MIN(op->type, HIGH_TYPES);
        if (op->code >= HIGH_CODES)
            *packer.next++ = (uint8_t)(op->code - HIGH_CODES);
        if (ir_is_shaped(op->type))
            packer.next = put_number(packer.next, op->type);
        note_type(&packer, op->type);
        if (op->code != IR_CALL)
            packer.effects |= info->effects;
        uint32_t index = 0;
        for (; index < info->arity; index++) {
            bool changes =
                op->code == IR_STORE ? index == 1 : !index && info->effects & FX_OF_FIRST;
            pack_value(&packer, ref, op->slot[index], changes && op->code != IR_W_GLOBAL_SET);
        }
        for (; index < 3; index++)
            if (info->kinds[index])
                pack_slot(&packer, ref, op, index);
    }
    merge_mentions(&packer);

    size_t head = packer.mention_count * sizeof(IrMention);
    size_t size = (size_t)(packer.next - bytes);
    IrSymbol *symbol = ir_symbol(fn->module, fn->symbol);
    ir_drop_body(symbol);
    symbol->body =
        (IrBody){g_malloc(head + size), packer.mention_count, code->ops.count, packer.effects};
    memcpy(symbol->body.mentions, mentions + 1, head);
    memcpy((char *)symbol->body.mentions + head, bytes, size);
}

static inline uint32_t take_number(const uint8_t **next)
{
    uint32_t number = *(*next)++;
    if (number < 0x80)
        return number;
    number &= 0x7f;
    for (unsigned shift = 7;; shift += 7) {
        uint32_t byte = *(*next)++;
        number |= (byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
}

static inline IrRef take_value(const uint8_t **next, IrRef user)
{
    uint32_t number = take_number(next);
    return number & 1 ? number >> 1 | IR_CONSTANT_BIT : user - (number >> 1);
}

/* Of values for `user`, or of plain numbers if that is 0. */
static inline uint32_t take_list(IrFunc *fn, const uint8_t **next, IrRef user)
{
    uint32_t index = ir_reserve_list(fn, take_number(next));
    IrList list = ir_list(fn, index);
    for (uint32_t i = 0; i < list.count; i++)
        list.at[i] = user ? take_value(next, user) : take_number(next);
    return index;
}

static inline uint32_t take_slot(IrFunc *fn, const uint8_t **next, IrRef ref, IrSlotKind kind)
{
    if (kind == SLOT_LIST || kind == SLOT_NUMBERS)
        return take_list(fn, next, kind == SLOT_LIST ? ref : 0);
    uint32_t number = take_number(next);
    if (kind != SLOT_EDGES)
        return number;
    for (uint32_t i = 0; i < number; i++) {
        IrEdge edge = {.block = take_number(next)};
        edge.args = take_list(fn, next, ref);
        vec_push(&fn->code.edges, edge);
    }
    return fn->code.edges.count - number;
}

void ir_unpack(IrFunc *fn, uint32_t symbol, IrStage stage)
{
    const IrBody *body = &ir_symbol(fn->module, symbol)->body;
    const uint8_t *next = (const uint8_t *)(body->mentions + body->mention_count);

    ir_func_begin(fn, symbol, stage);
    vec_reserve(&fn->code.ops, body->op_count);
    fn->code.ops.count = body->op_count;
    IR_EACH_OP (ref, fn) {
        IrOp *op = &fn->code.ops.at[ref];
        *op = (IrOp){.code = next[0], .type = next[1]};
        next += 2;
        if (op->code == HIGH_CODES)
            op->code += *next++;
        if (op->type == HIGH_TYPES)
            op->type = (IrType)take_number(&next);
        const IrOpInfo *info = &ir_ops[op->code];
        uint32_t index = 0;
        for (; index < info->arity; index++)
            op->slot[index] = take_value(&next, ref);
        for (; index < 3; index++)
            if (info->kinds[index])
                op->slot[index] = take_slot(fn, &next, ref, info->kinds[index]);
        if (op->code == IR_LABEL)
            vec_push(&fn->code.labels, ref);
    }
    vec_push(&fn->code.labels, body->op_count);
}

void ir_change_functions(IrFunc *fn, void (*change)(IrFunc *fn))
{
    IrModule *module = fn->module;
    IR_EACH_SYMBOL (id, module, IR_FUNCTION) {
        if (!ir_has_body(ir_symbol(module, id)) || module->refusal)
            continue;
        ir_unpack(fn, id, module->stage);
        change(fn);
        ir_pack(fn);
        arena_reset(&fn->scratch);
    }
}

G_STATIC_ASSERT(IR_OP_COUNT <= HIGH_CODES + 256);
