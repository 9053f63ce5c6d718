/* An op is 16 bits for its code and its type, and then its slots in LEB128. A value is stored as
 * its distance back, which is nearly always short. */
#include "ir/pack.h"

#include "support/leb128.h"

#include <stdlib.h>

enum {
    CODE_BITS = 9,
    HIGH_TYPES = UINT16_MAX >> CODE_BITS /* from here on, the type follows as a number */
};

G_STATIC_ASSERT(IR_OP_COUNT <= 1 << CODE_BITS);

typedef struct {
    IrFunc *fn;
    IrSymbolUse *uses;
    uint32_t use_count;
    uint64_t scalars; /* a bit for each that the body holds */
} Packer;

G_STATIC_ASSERT(IR_SCALAR_COUNT <= 64);

static inline void note_use(Packer *packer, IrSymbolUse use)
{
    if (!use.symbol)
        return;
    /* An index left from another function is out of range, or leads to another symbol. */
    uint32_t *index = &packer->fn->use_of.at[use.symbol];
    if (*index >= packer->use_count || packer->uses[*index].symbol != use.symbol) {
        *index = packer->use_count++;
        packer->uses[*index] = (IrSymbolUse){.symbol = use.symbol};
    }
    if (use.changes)
        packer->uses[*index].changes = true;
    if (use.calls)
        packer->uses[*index].calls = true;
}

/* `index` counts within the slots or within the list. No op that changes a symbol has both. */
static inline bool changes_operand(const IrOp *op, uint32_t index)
{
    /* A memory changes, as a symbol, only when it grows. */
    if (op->code == IR_STORE)
        return index == 1 && !op->store.indices;
    return !index && ir_effects(op) & FX_OF_FIRST && op->code != IR_W_GLOBAL_SET;
}

/* The cursor is passed along, not kept in the packer, where each byte written might alias it. */
static inline uint8_t *put_value(Packer *packer, uint8_t *out, IrRef user, IrRef value,
                                 const IrOp *op, uint32_t index)
{
    if (!ir_is_constant(value))
        return leb128_write(out, (user - value) << 1);
    const IrOp *constant = ir_op(packer->fn, value);
    packer->scalars |= UINT64_C(1) << ir_scalar(constant->type);
    if (constant->code != IR_CONST)
        note_use(packer,
                 (IrSymbolUse){constant->symbol, .changes = constant->code == IR_FUNCTION_REF ||
                                                            changes_operand(op, index)});
    return leb128_write(out, value << 1 | 1);
}

static inline uint8_t *put_list(Packer *packer, uint8_t *out, IrRef user, uint32_t index,
                                const IrOp *op)
{
    IrList list = ir_list(packer->fn, index);
    out = leb128_write(out, list.count);
    for (uint32_t i = 0; i < list.count; i++)
        out = put_value(packer, out, user, list.at[i], op, i);
    return out;
}

static inline uint8_t *put_slot(Packer *packer, uint8_t *out, IrRef ref, const IrOp *op,
                                IrSlotKind kind, uint32_t slot)
{
    const IrFunc *fn = packer->fn;
    switch (kind) {
    case SLOT_LIST:
        return put_list(packer, out, ref, slot, op);
    case SLOT_NUMBERS:
        for (uint32_t i = 0; i <= ir_list(fn, slot).count; i++)
            out = leb128_write(out, fn->code.pool.at[slot + i]);
        return out;
    case SLOT_EDGES:
        out = leb128_write(out, ir_edge_count(fn, op));
        IR_EACH_EDGE (edge, fn, op) {
            out = leb128_write(out, ir_edge(fn, edge)->block);
            out = put_list(packer, out, ref, ir_edge(fn, edge)->args, op);
        }
        return out;
    case SLOT_SYMBOL:
        note_use(packer, (IrSymbolUse){slot, (ir_effects(op) & FX_CALL) == FX_CALL,
                                       ir_effects(op) & FX_OF_FIRST});
        return leb128_write(out, slot);
    default:
        return leb128_write(out, slot);
    }
}

static inline uint8_t *put_head(uint8_t *out, const IrOp *op)
{
    uint16_t head = (uint16_t)(op->code | MIN(op->type, HIGH_TYPES) << CODE_BITS);
    memcpy(out, &head, sizeof head);
    out += sizeof head;
    return G_UNLIKELY(op->type >= HIGH_TYPES) ? leb128_write(out, op->type) : out;
}

static unsigned effects_of_types(uint64_t scalars)
{
    unsigned effects = FX_NONE;
    for (; scalars; scalars &= scalars - 1) {
        IrType type = (IrType)__builtin_ctzll(scalars);
        effects |= ir_is_vector(type)      ? FX_VECTOR
                   : ir_is_reference(type) ? FX_HAS_REFERENCE
                   : type == IR_F32        ? FX_HAS_F32
                   : type == IR_F64        ? FX_HAS_F64
                                           : FX_NONE;
    }
    return effects;
}

static int by_symbol(const void *left, const void *right)
{
    uint32_t a = ((const IrSymbolUse *)left)->symbol;
    uint32_t b = ((const IrSymbolUse *)right)->symbol;
    return (a > b) - (a < b);
}

void ir_pack(IrFunc *fn)
{
    const IrCodeBuffers code = fn->code;
    size_t numbers = (size_t)code.ops.count * 5 + code.pool.count + (size_t)code.edges.count * 2;
    g_autofree uint8_t *bytes = g_malloc_n(numbers, LEB128_MAX_U32_SIZE);
    g_autofree IrSymbolUse *uses = g_new(IrSymbolUse, numbers);
    Packer packer = {fn, .uses = uses};
    while (fn->use_of.count < fn->module->symbols.count)
        vec_push(&fn->use_of, 0);

    uint8_t *out = bytes;
    unsigned effects = FX_NONE;
    uint32_t erased = 0;
    for (IrRef ref = 1; ref < code.ops.count; ref++) {
        const IrOp *op = &code.ops.at[ref];
        const IrOpInfo *info = &ir_ops[op->code];
        uint32_t arity = info->arity, slot_count = info->slot_count;
        erased += op->code == IR_NOP;
        if (op->code != IR_CALL)
            effects |= info->effects;
        packer.scalars |= UINT64_C(1) << ir_scalar(op->type);
        out = put_head(out, op);
#pragma GCC unroll 3
        for (uint32_t i = 0; i < 3; i++) {
            if (i < arity)
                out = put_value(&packer, out, ref, op->slot[i], op, i);
            else if (i < slot_count)
                out = put_slot(&packer, out, ref, op, info->kinds[i], op->slot[i]);
            else
                break;
        }
    }
    for (IrRef ref = 0; fn->module->tracks_locations && ref < code.ops.count; ref++)
        out = leb128_write(out, ir_location(fn, ref));
    qsort(uses, packer.use_count, sizeof *uses, by_symbol);

    size_t head = packer.use_count * sizeof *uses;
    size_t size = (size_t)(out - bytes);
    IrSymbol *symbol = ir_symbol(fn->module, fn->symbol);
    ir_drop_body(symbol);
    symbol->body = (IrBody){g_malloc(head + size), packer.use_count, code.ops.count,
                            code.ops.count - erased, effects | effects_of_types(packer.scalars)};
    memcpy(symbol->body.uses, uses, head);
    memcpy((char *)symbol->body.uses + head, bytes, size);
}

void ir_end_function(IrFunc *fn)
{
    ir_func_finish(fn);
    ir_pack(fn);
    ir_free_scratch(fn);
}

static inline IrRef take_value(const uint8_t **next, IrRef user)
{
    uint32_t number = leb128_read(next);
    return number & 1 ? number >> 1 | IR_CONSTANT_BIT : user - (number >> 1);
}

/* Of values for `user`, or of plain numbers if that is 0. */
G_ALWAYS_INLINE static inline uint32_t take_list(IrFunc *fn, const uint8_t **next, IrRef user)
{
    uint32_t count = leb128_read(next), index = ir_reserve_list(fn, count);
    for (uint32_t i = 0; i < count; i++)
        ir_list(fn, index).at[i] = user ? take_value(next, user) : leb128_read(next);
    return index;
}

G_ALWAYS_INLINE static inline uint32_t take_slot(IrFunc *fn, const uint8_t **next, IrRef ref,
                                                 IrSlotKind kind)
{
    if (kind == SLOT_LIST)
        return take_list(fn, next, ref);
    if (kind == SLOT_NUMBERS)
        return take_list(fn, next, 0);
    uint32_t number = leb128_read(next);
    if (kind != SLOT_EDGES)
        return number;
    for (uint32_t i = 0; i < number; i++) {
        IrEdge edge = {.block = leb128_read(next)};
        edge.args = take_list(fn, next, ref);
        vec_push(&fn->code.edges, edge);
    }
    return fn->code.edges.count - number;
}

void ir_unpack(IrFunc *fn, uint32_t symbol, IrStage stage)
{
    const IrBody *body = &ir_symbol(fn->module, symbol)->body;
    const uint8_t *next = (const uint8_t *)(body->uses + body->use_count);

    ir_func_begin(fn, symbol, stage);
    vec_reserve(&fn->code.ops, body->op_count);
    fn->code.ops.count = body->op_count;
    IrOp *op = fn->code.ops.at + 1;
    for (IrRef ref = 1, count = body->op_count; ref < count; ref++, op++) {
        uint16_t head;
        memcpy(&head, next, sizeof head);
        next += sizeof head;
        uint16_t code = head & ((1 << CODE_BITS) - 1), type = head >> CODE_BITS;
        if (G_UNLIKELY(type == HIGH_TYPES))
            type = (IrType)leb128_read(&next);
        *op = (IrOp){.code = code, .type = type};
        const IrOpInfo *info = &ir_ops[code];
        uint32_t arity = info->arity, slot_count = info->slot_count;
#pragma GCC unroll 3
        for (uint32_t i = 0; i < 3; i++) {
            if (i < arity)
                op->slot[i] = take_value(&next, ref);
            else if (i < slot_count)
                op->slot[i] = take_slot(fn, &next, ref, info->kinds[i]);
            else
                break;
        }
        if (code == IR_LABEL)
            vec_push(&fn->code.labels, ref);
    }
    vec_push(&fn->code.labels, body->op_count);
    for (IrRef ref = 0; fn->module->tracks_locations && ref < body->op_count; ref++)
        vec_push(&fn->code.locations, leb128_read(&next));
}

bool ir_visit_function(IrFunc *fn, uint32_t symbol)
{
    ir_free_scratch(fn);
    if (!ir_has_body(ir_symbol(fn->module, symbol)) || fn->module->refusal)
        return false;
    ir_unpack(fn, symbol, fn->module->stage);
    return true;
}
