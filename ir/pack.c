/* A body is its list of symbols, and then the function's arrays, taken as 32-bit words.
 *
 * The words are packed as group varints: a byte gives the sizes of four, which have 0, 2, 3 or 4
 * bytes. That needs no branch, and no knowledge of ops. An array's sizes all come before its words,
 * so that reading one need not wait for the group before. The words after the last group are only
 * copied, as all are while the module's code is small. */
#include "ir/pack.h"

#include <stdlib.h>

enum {
    /* The bytes of bodies that may be plain copies. It is small in tests, so that they meet both
     * forms. */
    MOST_PLAIN_BYTES = LAKSA_VERIFY ? 4 << 10 : 24 << 20,
    GROUP = 4, /* words */
    WORD = sizeof(uint32_t),
    ARRAY_COUNT = 5
};

G_STATIC_ASSERT(IR_SCALAR_COUNT <= 64);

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

typedef uint32_t Group __attribute__((vector_size(GROUP * WORD)));

static const uint32_t lengths[] = {0, 2, 3, 4};

/* This and take_words may touch a word's bytes beyond the end that they return. */
static uint8_t *put_words(uint8_t *out, const char *words, size_t count, bool is_plain)
{
    size_t rest = is_plain ? count : count % GROUP;
    uint8_t *head = out;
    for (out += (count - rest) / GROUP; count > rest; count -= GROUP) {
        Group group;
        memcpy(&group, words, sizeof group);
        words += sizeof group;
        group = group << 1 | group >> 31; /* a constant's bit goes to the low end */
        /* A comparison of vectors gives -1 where it holds. */
        Group sizes = 3 + (Group)((group == 0) + (group >> 16 == 0) + (group >> 24 == 0));
        *head++ = (uint8_t)(sizes[0] + 4 * sizes[1] + 16 * sizes[2] + 64 * sizes[3]);
#pragma GCC unroll 4
        for (size_t i = 0; i < GROUP; i++) {
            memcpy(out, &(uint32_t){GUINT32_TO_LE(group[i])}, WORD);
            out += lengths[sizes[i]];
        }
    }
    return rest ? (uint8_t *)memcpy(out, words, rest * WORD) + rest * WORD : out;
}

static const uint8_t *take_words(const uint8_t *next, char *words, size_t count, bool is_plain)
{
    static const uint32_t masks[] = {0, 0xffff, 0xffffff, 0xffffffff};
    size_t rest = is_plain ? count : count % GROUP;
    const uint8_t *head = next;
    for (next += (count - rest) / GROUP; count > rest; count -= GROUP) {
        unsigned sizes = *head++;
#pragma GCC unroll 4
        for (size_t i = 0; i < GROUP; i++, sizes >>= 2, words += WORD) {
            uint32_t word;
            memcpy(&word, next, WORD);
            word = GUINT32_FROM_LE(word) & masks[sizes & 3];
            next += lengths[sizes & 3];
            memcpy(words, &(uint32_t){word >> 1 | word << 31}, WORD);
        }
    }
    if (rest)
        memcpy(words, next, rest * WORD);
    return next + rest * WORD;
}

#define EACH_ARRAY(X, code) \
    X((code).ops) X((code).pool) X((code).edges) X((code).labels) X((code).locations)
#define WORDS_IN(vec) ((vec).count * (sizeof *(vec).at / WORD))

void ir_pack(IrFunc *fn)
{
    IrModule *module = fn->module;
    IrBody body = survey(fn), *old = &ir_symbol(module, fn->symbol)->body;
    ir_set_location(fn, fn->location); /* so that every op has one */
#define ADD(vec) +WORDS_IN(vec)
    size_t bytes = WORD * (EACH_ARRAY(ADD, fn->code)), head = body.use_count * sizeof *body.uses;
    module->plain_bytes -= old->plain_bytes;
    body.plain_bytes = module->plain_bytes + bytes <= MOST_PLAIN_BYTES ? (uint32_t)bytes : 0;
    module->plain_bytes += body.plain_bytes;

    size_t room = head + bytes + (body.plain_bytes ? 0 : bytes / WORD / GROUP);
    uint8_t *start = g_malloc(room + (size_t)ARRAY_COUNT * WORD + WORD);
    uint8_t *out = start + head;
    if (head)
        memcpy(start, fn->uses.at, head);
#define PUT(vec)                                                                     \
    out = put_words(put_words(out, (char *)&(vec).count, 1, true), (char *)(vec).at, \
                    WORDS_IN(vec), body.plain_bytes);
    EACH_ARRAY(PUT, fn->code)
    g_free(old->uses);
    *old = body;
    old->uses = g_realloc(start, (size_t)(out - start) + WORD);
}

void ir_end_function(IrFunc *fn)
{
    ir_func_finish(fn);
    ir_pack(fn);
    ir_free_scratch(fn);
}

void ir_unpack(IrFunc *fn, uint32_t symbol, IrStage stage)
{
    const IrBody *body = &ir_symbol(fn->module, symbol)->body;
    const uint8_t *next = (const uint8_t *)(body->uses + body->use_count);
    ir_func_begin(fn, symbol, stage);
#define TAKE(vec)                                     \
    next = take_words(next, (char *)&count, 1, true); \
    (vec).count = 0;                                  \
    vec_reserve(&(vec), count);                       \
    (vec).count = count;                              \
    next = take_words(next, (char *)(vec).at, WORDS_IN(vec), body->plain_bytes);
    uint32_t count;
    EACH_ARRAY(TAKE, fn->code)
}

bool ir_visit_function(IrFunc *fn, uint32_t symbol)
{
    ir_free_scratch(fn);
    if (!ir_has_body(ir_symbol(fn->module, symbol)) || fn->module->refusal)
        return false;
    ir_unpack(fn, symbol, fn->module->stage);
    return true;
}
