/* A body is its list of symbols, and then its code. While the module's code is small, that is a
 * copy of the function's arrays, since packing takes a tenth of the time of a translation.
 *
 * Otherwise an op is 16 bits for its code and its type, and then its slots in LEB128. A value is
 * stored as its distance back, which is nearly always short. */
#include "ir/pack.h"

#include "support/leb128.h"

#include <stdlib.h>

enum {
    /* The bytes of bodies that may be plain copies. It is small in tests, so that they meet both
     * forms. */
    MOST_PLAIN_BYTES = LAKSA_VERIFY ? 4 << 10 : 48 << 20,
    CODE_BITS = 9,
    HIGH_TYPES = UINT16_MAX >> CODE_BITS /* from here on, the type follows as a number */
};

G_STATIC_ASSERT(IR_OP_COUNT <= 1 << CODE_BITS && IR_SCALAR_COUNT <= 64);

static inline void note_use(IrFunc *fn, IrSymbolUse use)
{
    if (!use.symbol)
        return;
    /* An index left from another function is out of range, or leads to another symbol. */
    uint32_t *index = &fn->use_of.at[use.symbol];
    if (*index >= fn->uses.count || fn->uses.at[*index].symbol != use.symbol) {
        *index = fn->uses.count;
        vec_push(&fn->uses, use);
    }
    fn->uses.at[*index].changes |= use.changes;
    fn->uses.at[*index].calls |= use.calls;
}

static bool changes_operand(const IrFunc *fn, const IrOp *op, const IrRef *operand)
{
    /* A memory changes, as a symbol, only when it grows. */
    if (op->code == IR_STORE)
        return operand == &op->store.memref && !op->store.indices;
    return ir_effects(op) & FX_OF_FIRST && op->code != IR_W_GLOBAL_SET &&
           operand == ir_operand(fn, op, 0);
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

/* Describes the code, and lists the symbols that it names in `fn->uses`. */
static IrBody survey(IrFunc *fn)
{
    while (fn->use_of.count < fn->module->symbols.count)
        vec_push(&fn->use_of, 0);
    fn->uses.count = 0;
    uint64_t scalars = 0; /* a bit for each that the body holds */
    unsigned effects = FX_NONE;
    uint32_t size = 1;
    IrRef memory = 0;
    for (const IrOp *op = fn->code.ops.at + 1, *end = fn->code.ops.at + ir_op_count(fn); op < end;
         op++) {
        const IrOpInfo *info = &ir_ops[op->code];
        size += op->code != IR_NOP;
        effects |= op->code == IR_CALL ? FX_NONE : info->effects;
        scalars |= UINT64_C(1) << ir_scalar(op->type);
        if (info->symbol_slot)
            note_use(fn, (IrSymbolUse){op->slot[info->symbol_slot - 1],
                                       (info->effects & FX_CALL) == FX_CALL,
                                       info->effects & FX_OF_FIRST});
        IR_EACH_USE_AT (use, fn, op) {
            /* Most accesses name the same memory as the one before, and do not change it. */
            if (!ir_is_constant(*use) || (*use == memory && !(info->effects & FX_OF_FIRST)))
                continue;
            const IrOp *constant = ir_constant(fn->module, *use);
            memory = constant->type == IR_BYTES ? *use : memory;
            scalars |= UINT64_C(1) << ir_scalar(constant->type);
            if (constant->code != IR_CONST)
                note_use(fn, (IrSymbolUse){constant->symbol,
                                           .changes = constant->code == IR_FUNCTION_REF ||
                                                      changes_operand(fn, op, use)});
        }
    }
    if (fn->uses.count)
        qsort(fn->uses.at, fn->uses.count, sizeof *fn->uses.at, by_symbol);
    return (IrBody){
        .use_count = fn->uses.count, ir_op_count(fn), size, effects | effects_of_types(scalars)};
}

static inline uint8_t *put_value(uint8_t *out, IrRef user, IrRef value)
{
    return leb128_write(out, ir_is_constant(value) ? value << 1 | 1 : (user - value) << 1);
}

/* Of values for `user`, or of plain numbers if that is 0. */
static inline uint8_t *put_list(uint8_t *out, IrList list, IrRef user)
{
    out = leb128_write(out, list.count);
    for (uint32_t i = 0; i < list.count; i++)
        out = user ? put_value(out, user, list.at[i]) : leb128_write(out, list.at[i]);
    return out;
}

static inline uint8_t *put_slot(uint8_t *out, const IrFunc *fn, IrRef ref, IrSlotKind kind,
                                uint32_t slot)
{
    if (kind == SLOT_VALUE)
        return put_value(out, ref, slot);
    if (kind == SLOT_LIST || kind == SLOT_NUMBERS)
        return put_list(out, ir_list(fn, slot), kind == SLOT_LIST ? ref : 0);
    if (kind != SLOT_EDGES)
        return leb128_write(out, slot);
    out = leb128_write(out, ir_edge_count(fn, ir_op(fn, ref)));
    IR_EACH_EDGE (edge, fn, ir_op(fn, ref))
        out = put_list(leb128_write(out, ir_edge(fn, edge)->block), ir_edge_args(fn, edge), ref);
    return out;
}

static uint8_t *put_packed(uint8_t *out, const IrFunc *fn)
{
    for (IrRef ref = 1, count = ir_op_count(fn); ref < count; ref++) {
        const IrOp *op = &fn->code.ops.at[ref];
        const IrOpInfo *info = &ir_ops[op->code];
        uint16_t head = (uint16_t)(op->code | MIN(op->type, HIGH_TYPES) << CODE_BITS);
        out = (uint8_t *)memcpy(out, &head, sizeof head) + sizeof head;
        if (G_UNLIKELY(op->type >= HIGH_TYPES))
            out = leb128_write(out, op->type);
#pragma GCC unroll 3
        for (uint32_t i = 0; i < 3; i++)
            if (i < info->slot_count)
                out = put_slot(out, fn, ref, info->kinds[i], op->slot[i]);
    }
    return out;
}

static uint8_t *put_array(uint8_t *out, const void *items, uint32_t count, size_t item_size)
{
    out = leb128_write(out, count);
    return count ? (uint8_t *)memcpy(out, items, count * item_size) + count * item_size : out;
}

#define PUT_ARRAY(out, vec) put_array(out, (vec).at, (vec).count, sizeof *(vec).at)

void ir_pack(IrFunc *fn)
{
    IrModule *module = fn->module;
    const IrCodeBuffers *code = &fn->code;
    IrBody body = survey(fn), *old = &ir_symbol(module, fn->symbol)->body;
    size_t words = (size_t)code->ops.count * 4 + code->pool.count + (size_t)code->edges.count * 2 +
                   code->labels.count;
    module->plain_bytes -= old->plain_bytes;
    body.plain_bytes =
        module->plain_bytes + words * 4 <= MOST_PLAIN_BYTES ? (uint32_t)words * 4 : 0;
    module->plain_bytes += body.plain_bytes;

    size_t head = body.use_count * sizeof *body.uses;
    size_t numbers =
        4 + (body.plain_bytes ? 0 : words) + (module->tracks_locations ? code->ops.count : 0);
    uint8_t *start = g_malloc(head + body.plain_bytes + numbers * LEB128_MAX_U32_SIZE),
            *out = start + head;
    if (head)
        memcpy(start, fn->uses.at, head);
    if (body.plain_bytes) {
        out = PUT_ARRAY(PUT_ARRAY(out, code->ops), code->pool);
        out = PUT_ARRAY(PUT_ARRAY(out, code->edges), code->labels);
    } else {
        out = put_packed(out, fn);
    }
    for (IrRef ref = 0; module->tracks_locations && ref < code->ops.count; ref++)
        out = leb128_write(out, ir_location(fn, ref));
    g_free(old->uses);
    *old = body;
    old->uses = body.plain_bytes ? (void *)start : g_memdup2(start, (size_t)(out - start));
    if (!body.plain_bytes)
        g_free(start);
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

static const uint8_t *take_packed(IrFunc *fn, const uint8_t *next, uint32_t count)
{
    vec_reserve(&fn->code.ops, count);
    fn->code.ops.count = count;
    IrOp *op = fn->code.ops.at + 1;
    for (IrRef ref = 1; ref < count; ref++, op++) {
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
    vec_push(&fn->code.labels, count);
    return next;
}

#define TAKE_ARRAY(next, vec)                             \
    do {                                                  \
        uint32_t count = leb128_read(&(next));            \
        (vec).count = 0;                                  \
        vec_reserve(&(vec), count + 1);                   \
        (vec).count = count;                              \
        memcpy((vec).at, next, count * sizeof *(vec).at); \
        (next) += count * sizeof *(vec).at;               \
    } while (0)

void ir_unpack(IrFunc *fn, uint32_t symbol, IrStage stage)
{
    const IrBody *body = &ir_symbol(fn->module, symbol)->body;
    const uint8_t *next = (const uint8_t *)(body->uses + body->use_count);
    ir_func_begin(fn, symbol, stage);
    if (body->plain_bytes) {
        TAKE_ARRAY(next, fn->code.ops);
        TAKE_ARRAY(next, fn->code.pool);
        TAKE_ARRAY(next, fn->code.edges);
        TAKE_ARRAY(next, fn->code.labels);
    } else {
        next = take_packed(fn, next, body->op_count);
    }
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
