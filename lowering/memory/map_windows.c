/* Sends every access of a memory that is in windows through a span.
 *
 *     %s = laksa.read_span %p, 0, 12, ...    where the 12 bytes from %p + 0 are, or null
 *     laksa.span_load %s, 8, %p, 8           8 bytes into %s, or else the slow way to %p + 8
 *
 * A span never traps, and is null unless all its bytes are in bounds and in one window. Windows
 * never move, so it stays good, and all the accesses through one pointer share it, on whichever
 * paths they lie. One that a loop does not change is made before the loop.
 *
 * An access whose span is null takes the slow path, which checks it and finds each byte's home. So
 * version-loops and merge-checks have nothing to do for such a memory.
 *
 * Cost: one walk and a copy.
 */
#include "ir/access.h"
#include "ir/analysis/linear.h"
#include "ir/analysis/loops.h"
#include "ir/fold.h"
#include "ir/rewrite.h"
#include "lowering/memory/provenance.h"
#include "lowering/passes.h"

typedef struct {
    Terms terms;
    /* As offsets from the terms. A large offset is the address of a table, so the bytes need not
     * begin at the pointers. */
    Range pointers, bytes;
    IrRef position; /* the op before which it is made */
    uint32_t block;
    IrRef pointer; /* if not 0, a value at `pointer_at` from the terms that exists by then */
    uint32_t pointer_at;
    uint32_t alignment, aligned_at; /* what the span must test */
    uint32_t next; /* 1 + the next span that is made at the same position; 0 if none */
    bool writes;
    IrRef base, value; /* in the new code */
} Span;

typedef struct {
    uint32_t span; /* its index + 1; 0 for any op but an access */
    uint32_t at;   /* its pointer, as an offset from the terms */
    bool is_aligned;
    uint32_t first_made; /* for any op: 1 + the first span that is made before it; 0 if none */
} Use;

typedef struct {
    IrFunc *fn;
    const IrCfg *cfg;
    LinearRules rules;
    const IrLoopForest *loops;
    const uint8_t *provenance; /* by op */
    Use *uses;                 /* by op */
    VEC(Span) spans;
    GHashTable *latest; /* terms -> 1 + the latest span that has them */
} Mapper;

/* The header of the innermost loop that the block is in, or 0. */
static uint32_t header_around(const Mapper *self, const IrFunc *old, uint32_t block)
{
    const IrLoop *loop = self->loops->around[ir_terminator(old, block)];
    while (!ir_dominates(self->cfg, loop->header, block))
        loop = loop->parent;
    return loop->header;
}

static void hoist_span(const Mapper *self, Span *span)
{
    enum {
        MOST_LEVELS = 2
    };
    IrRef latest = 0;
    for (size_t i = 0; i < MOST_TERMS; i++)
        latest = MAX(latest, span->terms.at[i].value);
    for (int level = 0; latest && level < MOST_LEVELS; level++) {
        uint32_t header = header_around(self, self->fn, span->block);
        if (!header || latest > ir_label(self->fn, header))
            return;
        span->block = self->cfg->dominator[header];
        span->position = ir_terminator(self->fn, span->block);
        span->pointer = 0;
    }
}

static Span *find_span(Mapper *self, IrRef ref, uint32_t block, const Linear *pointer, Range bytes)
{
    /* Constants each get their own, which the C compiler then folds. */
    g_autoptr(GBytes) key = g_bytes_new(&pointer->terms, sizeof pointer->terms);
    uint32_t index =
        pointer->terms.at[0].value ? GPOINTER_TO_UINT(g_hash_table_lookup(self->latest, key)) : 0;
    Span *span = index ? &self->spans.at[index - 1] : NULL;
    if (span && ir_dominates(self->cfg, span->block, block) &&
        range_union(span->bytes, bytes).extent < IR_WIDEST_SPAN &&
        range_union(span->pointers, pointer->offset).extent < IR_WIDEST_SPAN) {
        span->pointers = range_union(span->pointers, pointer->offset);
        span->bytes = range_union(span->bytes, bytes);
        return span;
    }
    IrRef value = ir_access(self->fn, ir_op(self->fn, ref)).pointer;
    vec_push(&self->spans, ((Span){pointer->terms, pointer->offset, bytes, ref, block, value,
                                   .pointer_at = pointer->offset.start}));
    span = &vec_last(&self->spans);
    hoist_span(self, span);
    span->next = self->uses[span->position].first_made;
    self->uses[span->position].first_made = self->spans.count;
    g_hash_table_insert(self->latest, g_steal_pointer(&key), GUINT_TO_POINTER(self->spans.count));
    return span;
}

static void plan_access(Mapper *self, IrRef ref, uint32_t block, IrAccess access)
{
    Linear pointer = linear_of(&self->rules, access.pointer);
    uint32_t skipped = access.offset < IR_WIDEST_SPAN / 2 ? 0 : access.offset;
    Range bytes = {pointer.offset.start + skipped, access.offset - skipped + ir_width(access) - 1};
    Span *span = find_span(self, ref, block, &pointer, bytes);
    span->writes |= ir_op(self->fn, ref)->code == IR_STORE;

    uint32_t wanted = ir_useful_alignment(access);
    uint32_t at = pointer.offset.start + access.offset;
    Use *use = &self->uses[ref];
    *use = (Use){(uint32_t)(span - self->spans.at) + 1, pointer.offset.start,
                 access.alignment >= wanted, use->first_made};
    if (use->is_aligned || access.hint < wanted ||
        (span->alignment && (at - span->aligned_at) % MIN(wanted, span->alignment)))
        return;
    use->is_aligned = true;
    if (wanted > span->alignment) {
        span->alignment = wanted;
        span->aligned_at = at;
    }
}

/* Added to the window to try first: how many others are then worth trying inline. */
enum {
    THEN_RAM = IR_WINDOW_COUNT,
    THEN_ALL = 2 * IR_WINDOW_COUNT
};

static uint32_t guess_window(const Mapper *self, const IrFunc *old, const Span *span)
{
    const IrLayout *layout = &old->module->layout;
    uint32_t last = span->bytes.start + span->bytes.extent;
    uint32_t then = header_around(self, old, span->block) ? THEN_ALL : THEN_RAM;
    for (IrWindowId id = 0; !span->terms.at[0].value && id < IR_WINDOW_COUNT; id++)
        if (last - layout->windows[id].start < layout->windows[id].size)
            return id;
    for (const Term *term = span->terms.at; term < span->terms.at + MOST_TERMS && term->value;
         term++) {
        if (term->factor != 1 || self->provenance[term->value] == IR_WINDOW_MAIN)
            continue;
        IrWindowId id = layout->windows[self->provenance[term->value]].size
                            ? self->provenance[term->value]
                            : IR_WINDOW_MAIN;
        bool is_stack_pointer = self->provenance[term->value] == IR_WINDOW_STACK &&
                                ir_op(old, term->value)->code == IR_LOAD;
        return id + (is_stack_pointer ? 0 : then);
    }
    /* A large constant in the sum is the address of a static array. */
    IrWindowId id = provenance_of_number(old->module, last);
    return id == IR_WINDOW_MAIN ? id + then : id;
}

static void write_span(const Mapper *self, const IrRewrite *rewrite, Span *span)
{
    IrFunc *fn = rewrite->to;
    uint32_t guess = guess_window(self, rewrite->from, span);
    span->base = span->pointer ? ir_binary_number(fn, IR_ADDI, ir_mapped(rewrite, span->pointer),
                                                  span->pointers.start - span->pointer_at)
                               : linear_build(rewrite, &span->terms, span->pointers.start);
    uint32_t alignment = MAX(span->alignment, 1);
    const uint32_t numbers[] = {span->bytes.start - span->pointers.start, span->bytes.extent + 1,
                                alignment, (span->aligned_at - span->pointers.start) % alignment,
                                guess};
    IrRef operands[1 + G_N_ELEMENTS(numbers)] = {span->base};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        operands[i + 1] = ir_i32(fn, numbers[i]);
    span->value = ir_append_operands(fn, span->writes ? IR_WRITE_SPAN : IR_READ_SPAN, IR_PTR,
                                     operands, G_N_ELEMENTS(operands));
}

static void write_access(const Mapper *self, const IrRewrite *rewrite, IrRef ref)
{
    IrFunc *fn = self->fn;
    IrAccess access = ir_access(rewrite->from, rewrite->op);
    Use use = self->uses[ref];
    const Span *span = &self->spans.at[use.span - 1];
    bool stores = access.stored;
    uint32_t offset = access.offset;
    const IrRef operands[] = {
        span->value, ir_i32(fn, use.at + offset - span->bytes.start),
        ir_binary_number(fn, IR_ADDI, span->base, use.at - span->pointers.start),
        ir_i32(fn, offset), stores ? ir_mapped(rewrite, access.stored) : 0};
    rewrite->map[ref] = ir_append_operands(fn, stores ? IR_SPAN_STORE : IR_SPAN_LOAD,
                                           rewrite->op->type, operands, 4 + (uint32_t)stores);
    vec_last(&fn->code.ops).slot[1] = use.is_aligned;
}

static void write_function(Mapper *self)
{
    IrRewrite rewrite = ir_rewrite(self->fn, self->fn->stage);
    while (ir_rewrite_next(&rewrite)) {
        IrRef ref = rewrite.ref;
        IrCode code = rewrite.op->code;
        for (uint32_t made = self->uses[ref].first_made; made; made = self->spans.at[made - 1].next)
            write_span(self, &rewrite, &self->spans.at[made - 1]);
        if (self->uses[ref].span)
            write_access(self, &rewrite, ref);
        else if (code == IR_PROVEN || (code == IR_CHECK && ir_fusable_access(rewrite.from, ref)))
            rewrite.map[ref] = ir_bool(self->fn, true); /* a span guards itself */
        else
            ir_copy(&rewrite, ref);
    }
}

void map_windows(IrFunc *fn)
{
    if (ir_memory_mode(fn->module) != IR_WINDOWED_MEMORY)
        return;
    g_autoptr(GHashTable) latest =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    Mapper self = {fn,           ir_dominators(fn),          {fn, .known = ir_low_bits(fn)},
                   ir_loops(fn), .uses = ir_per_op(fn, Use), .latest = latest};

    self.provenance = guess_provenance(fn);
    const uint32_t *order = self.cfg->preorder;
    for (uint32_t rank = 0; rank < self.cfg->block_count; rank++)
        for (IrRef ref = ir_label(fn, order[rank]); ref < ir_label(fn, order[rank] + 1); ref++)
            if (ir_storage_of(fn, ir_op(fn, ref)) == IR_IN_MEMORY)
                plan_access(&self, ref, order[rank], ir_access(fn, ir_op(fn, ref)));
    if (self.spans.count)
        write_function(&self);
    vec_free(&self.spans);
}
