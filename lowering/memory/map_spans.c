/* Lets the accesses of a memory in a pool share the work of finding their bytes.
 *
 *     check %p, 4;  load @memory[%p]           %s = read_span %p, 12, ...;  load %s[%p]
 *     check %p, 12; load @memory[%p + 8]       check %p, 12;  load %s[%p + 8]
 *
 * A span stands for the check at which it is made. Its other bytes may never be touched, so their
 * checks stay. One that a loop does not change is made before the loop, and stands for no check.
 *
 * No span outlives a call. One that outlives anything else which may move bytes takes one of a few
 * holds, through which the runtime keeps it good. A run cannot be held, so in a loop that has runs
 * only lone loads are left, which move nothing.
 *
 * A span that lies partly in RAM gets RAM for the rest, so a loop that only reads could drag an
 * extent through the whole memory. Where a copy of its bytes would do, it is a snapshot instead.
 *
 * Cost: a few walks and a copy.
 */
#include "ir/analysis/clobbers.h"
#include "ir/analysis/linear.h"
#include "ir/analysis/loops.h"
#include "ir/fold.h"
#include "ir/span.h"
#include "lowering/memory/windows.h"
#include "lowering/passes.h"

enum {
    MOST_CANDIDATES = 6,
    MOST_LEVELS = 2,

    /* A loop leaves the rest of the holds to the spans that are made within it. */
    MOST_HOLDS_FOR_LOOPS = IR_HOLDS - 2
};

typedef struct {
    Terms terms;
    Range bytes, checked; /* as offsets from the terms */
    IrRef position;       /* the op before which it is made; it replaces a check there */
    IrRef pointer;        /* if not 0, a value at `pointer_at` from the terms that exists by then */
    uint32_t pointer_at;
    IrRef first_access;
    uint32_t earlier;   /* 1 + the latest span before it with the same terms; 0 if none */
    uint32_t next_made; /* 1 + the next span at the same position; 0 if none */
    uint32_t hold;      /* 1 + the one that is set aside for it; 0 if none */
    bool writes, is_hoisted, is_shared, is_snapshot, needs_hold;
    IrRef address, value; /* in the new code */
} Span;

typedef struct {
    uint32_t span;       /* of an access: its index + 1 */
    uint32_t at;         /* its first byte, as an offset from the terms */
    uint32_t first_made; /* of any op: 1 + the first span that is made before it; 0 if none */
} Use;

typedef struct {
    uint32_t span; /* its index + 1 */
    IrRef busy_until;
} Hold;

typedef struct {
    IrFunc *fn;
    const IrCfg *cfg;
    const uint32_t *block_of;
    const IrLoopForest *loops;
    LinearRules rules;
    const IrRef *latest_call; /* by op */
    bool *makes_runs;         /* by block */
    bool *uses_runs;          /* by the header of a loop */
    Use *uses;                /* by op */
    VEC(Span) spans;
    GHashTable *latest; /* terms -> 1 + the latest span that has them */
    Hold holds[IR_HOLDS];

    IrRef latest_exit; /* the latest label, or op that may trap */
} Mapper;

/* Sets a hold aside for the span, from where it is made until `use` can no longer come. */
static bool reserve_hold(Mapper *self, Span *span, IrRef use)
{
    uint32_t id = (uint32_t)(span - self->spans.at) + 1, locked = 0;
    IrRef until = ir_needed_until(self->loops, span->position, use);
    Hold *hold = self->holds;
    for (Hold *other = self->holds; other < self->holds + IR_HOLDS; other++) {
        locked += other->span != id && other->busy_until > use;
        if (hold->span != id && (other->span == id || other->busy_until < hold->busy_until))
            hold = other;
    }
    if ((hold->span != id && hold->busy_until > span->position) ||
        (until > use && locked >= MOST_HOLDS_FOR_LOOPS))
        return false;
    *hold = (Hold){id, MAX(hold->busy_until, until)};
    span->hold = (uint32_t)(hold - self->holds) + 1;
    return true;
}

static bool is_good_at(const Mapper *self, IrRef position, IrRef use)
{
    return self->latest_call[use] < position &&
           ir_dominates(self->cfg, self->block_of[position], self->block_of[use]);
}

static uint8_t access_window(const IrFunc *fn, IrRef ref)
{
    return ir_access(fn, ir_op(fn, ref)).window;
}

static bool stayed_in_one_home(const IrFunc *fn, IrRef first, IrRef second)
{
    uint8_t window = access_window(fn, first);
    return fn->module->profile && window < IR_FIRST_WINDOW + IR_HOME_WINDOWS &&
           window == access_window(fn, second);
}

/* A span that is written gets RAM, so a store on another path does not join one that only reads. */
static bool try_to_share(Mapper *self, Span *span, IrRef ref, Range bytes)
{
    bool writes = ir_op(self->fn, ref)->code == IR_STORE;
    bool may_write = span->writes || span->is_hoisted ||
                     self->block_of[span->position] == self->block_of[ref] ||
                     access_window(self->fn, ref) == IR_FRAME_WINDOW ||
                     stayed_in_one_home(self->fn, span->first_access, ref);
    if (range_union(span->bytes, bytes).extent >= IR_LONG_SPAN || (writes && !may_write) ||
        !is_good_at(self, span->position, ref) || !reserve_hold(self, span, ref))
        return false;
    span->bytes = range_union(span->bytes, bytes);
    span->writes |= writes;
    /* An access is in bounds. So are its bytes where the span is made, if nothing can stop it
     * coming. */
    if (self->latest_exit <= span->position && !span->is_hoisted)
        span->checked = range_union(span->checked, bytes);
    return span->is_shared = true;
}

static void try_to_hoist(Mapper *self, Span *span)
{
    IrRef ref = span->first_access, defined = 0;
    for (size_t i = 0; i < MOST_TERMS; i++)
        defined = MAX(defined, span->terms.at[i].value);
    const IrLoop *loop = self->loops->around[ref];
    IrRef positions[MOST_LEVELS];
    size_t count = 0;
    for (int level = 0; level < MOST_LEVELS && loop->header && defined < loop->start;
         level++, loop = loop->parent) {
        uint32_t above = self->cfg->dominator[loop->header];
        if (!self->makes_runs[above] &&
            self->loops->around[ir_terminator(self->fn, above)] == loop->parent &&
            is_good_at(self, ir_terminator(self->fn, above), ref) &&
            ir_dominates(self->cfg, loop->header, self->block_of[ref]))
            positions[count++] = ir_terminator(self->fn, above);
    }
    while (count-- && !span->is_hoisted) {
        span->position = positions[count];
        span->is_hoisted = reserve_hold(self, span, ref);
    }
    span->position = span->is_hoisted ? span->position : ref;
    span->pointer = span->is_hoisted ? 0 : span->pointer;
    span->is_shared = span->needs_hold = span->is_hoisted;
}

/* Makes the span at the check of its first access, if it can stand for that. */
static void take_over_check(const Mapper *self, Span *span, IrRef guard)
{
    const IrOp *check = ir_op(self->fn, guard);
    if (check->code != IR_CHECK || self->uses[guard].first_made ||
        self->block_of[guard] != self->block_of[span->position] ||
        !is_good_at(self, guard, span->position))
        return;
    Linear pointer = linear_of(&self->rules, check->check.pointer);
    Range checked = linear_bytes(&pointer, check->check.reach);
    if (!terms_equal(&pointer.terms, &span->terms) ||
        range_union(checked, span->bytes).extent >= IR_LONG_SPAN)
        return;
    span->bytes = range_union(checked, span->bytes);
    span->checked = checked;
    span->position = guard;
    span->pointer = check->check.pointer;
    span->pointer_at = pointer.offset.start;
}

static void plan_access(Mapper *self, IrRef ref, IrAccess access)
{
    Linear pointer = linear_of(&self->rules, access.pointer);
    Range bytes = {pointer.offset.start + access.offset, ir_width(access) - 1};
    self->uses[ref].at = bytes.start;
    g_autoptr(GBytes) key = g_bytes_new(&pointer.terms, sizeof pointer.terms);
    uint32_t latest = GPOINTER_TO_UINT(g_hash_table_lookup(self->latest, key));
    for (uint32_t id = latest, tried = 0; id && tried < MOST_CANDIDATES;
         id = self->spans.at[id - 1].earlier, tried++) {
        self->uses[ref].span = id;
        if (try_to_share(self, &self->spans.at[id - 1], ref, bytes))
            return;
    }
    /* To start at the pointer saves an addition. */
    if (access.offset + ir_width(access) <= IR_SHORT_SPAN)
        bytes = linear_bytes(&pointer, access.offset + ir_width(access));
    vec_push(&self->spans, ((Span){pointer.terms, bytes, bytes, ref, access.pointer,
                                   pointer.offset.start, ref, latest, .writes = access.stored}));
    Span *span = &vec_last(&self->spans);
    self->uses[ref].span = self->spans.count;
    if (access.heat != IR_NEVER_RUN)
        try_to_hoist(self, span);
    /* A span cannot tell which of its accesses is out of bounds. */
    if (!span->is_hoisted && !self->fn->module->settings.trap_addresses)
        take_over_check(self, span, access.guard);
    span->next_made = self->uses[span->position].first_made;
    self->uses[span->position].first_made = self->spans.count;
    if (span->is_hoisted || !self->uses_runs[self->loops->around[ref]->header])
        g_hash_table_insert(self->latest, g_steal_pointer(&key),
                            GUINT_TO_POINTER(self->spans.count));
}

static Span *shared_span(const Mapper *self, IrRef ref)
{
    Span *span = self->uses[ref].span ? &self->spans.at[self->uses[ref].span - 1] : NULL;
    return span && span->is_shared ? span : NULL;
}

/* A store would leave the copy stale, and the runtime has one buffer for snapshots. */
static void find_snapshots(const Mapper *self)
{
    IrFunc *fn = self->fn;
    bool *spoils = ir_per_op(fn, bool);
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        spoils[ref] =
            ir_is_run(op) || (op->code == IR_STORE && ir_storage_of(fn, op) == IR_IN_MEMORY);
    }
    VEC_EACH (i, &self->spans) {
        Span *span = &self->spans.at[i];
        spoils[span->position] |= span->is_shared;
        span->is_snapshot =
            !span->writes && !span->is_hoisted && span->bytes.extent < IR_SNAPSHOT_SIZE;
    }
    const IrRef *latest = ir_latest_clobbers(fn, spoils);
    IR_EACH_OP (ref, fn)
        if (shared_span(self, ref))
            shared_span(self, ref)->is_snapshot &= latest[ref] <= shared_span(self, ref)->position;
}

static void find_held_spans(const Mapper *self)
{
    IrFunc *fn = self->fn;
    bool *moves = ir_per_op(fn, bool);
    IR_EACH_OP (ref, fn)
        moves[ref] = ir_is_run(ir_op(fn, ref));
    VEC_EACH (i, &self->spans) {
        const Span *span = &self->spans.at[i];
        moves[span->is_shared ? span->position : span->first_access] |=
            span->is_shared ? !span->is_snapshot : span->writes;
    }
    const IrRef *latest_move = ir_latest_clobbers(fn, moves);
    IR_EACH_OP (ref, fn)
        if (shared_span(self, ref))
            shared_span(self, ref)->needs_hold |=
                latest_move[ref] > shared_span(self, ref)->position;
}

static void find_calls_and_runs(Mapper *self)
{
    IrFunc *fn = self->fn;
    bool *calls = ir_per_op(fn, bool);
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        calls[ref] = ir_ends_spans(op);
        self->makes_runs[self->block_of[ref]] |= ir_is_run(op);
        self->uses_runs[self->loops->around[ref]->header] |=
            ir_storage_of(fn, op) == IR_IN_MEMORY && !ir_is_lone_access(fn, op);
    }
    self->latest_call = ir_latest_clobbers(fn, calls);
}

static void write_span(const IrRewrite *rewrite, Span *span)
{
    IrFunc *fn = rewrite->to;
    IrAccess first = ir_access(rewrite->from, ir_op(rewrite->from, span->first_access));
    span->address = span->pointer ? ir_binary_number(fn, IR_ADDI, ir_mapped(rewrite, span->pointer),
                                                     span->bytes.start - span->pointer_at)
                                  : linear_build(rewrite, &span->terms, span->bytes.start);
    uint32_t size = span->bytes.extent + 1;
    uint32_t head = span->is_hoisted ? 0 : span->checked.start - span->bytes.start;
    const IrRef operands[IR_SPAN_OPERANDS] = {
        [IR_SPAN_ADDRESS] = span->address,
        [IR_SPAN_SIZE] = ir_i32(fn, size),
        [IR_SPAN_HEAD] = ir_i32(fn, head),
        [IR_SPAN_TAIL] =
            ir_i32(fn, size - head - (span->is_hoisted ? 0 : span->checked.extent + 1)),
        [IR_SPAN_WINDOW] = ir_i32(fn, first.window),
        [IR_SPAN_HEAT] = ir_i32(fn, span->is_hoisted ? MIN(first.heat, IR_WARM) : first.heat),
        [IR_SPAN_HOLD] = ir_i32(fn, span->needs_hold ? span->hold : 0)};
    IrCode code = span->writes ? IR_WRITE_SPAN : span->is_snapshot ? IR_SNAPSHOT : IR_READ_SPAN;
    span->value = ir_append_operands(fn, code, IR_BYTES, operands, IR_SPAN_OPERANDS);
}

static void write_function(const Mapper *self)
{
    IrFunc *fn = self->fn;
    IrRewrite rewrite = ir_rewrite(fn, fn->stage);
    while (ir_rewrite_next(&rewrite)) {
        IrRef ref = rewrite.ref;
        bool makes_span = false;
        for (uint32_t id = self->uses[ref].first_made; id; id = self->spans.at[id - 1].next_made) {
            makes_span |= self->spans.at[id - 1].is_shared;
            if (self->spans.at[id - 1].is_shared)
                write_span(&rewrite, &self->spans.at[id - 1]);
        }
        if (makes_span && rewrite.op->code == IR_CHECK)
            rewrite.map[ref] = ir_append(fn, IR_PROVEN, IR_I1, 0, 0, 0);
        else
            ir_copy(&rewrite, ref);
        const Span *span = shared_span(self, ref);
        if (!span)
            continue;
        IrOp *op = &vec_last(&fn->code.ops);
        *ir_memref_slot(op) = span->value;
        IrAccess access = ir_access(fn, op);
        access.pointer = span->address;
        access.offset = self->uses[ref].at - span->bytes.start;
        access.window = access.heat = access.trips = 0;
        ir_set_access(fn, op, access);
    }
}

void map_spans(IrFunc *fn)
{
    if (ir_memory_mode(fn->module) != IR_POOLED_MEMORY || ir_has_spans(fn))
        return;
    g_autoptr(GHashTable) latest =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    Mapper self = {fn,
                   ir_dominators(fn),
                   ir_blocks_of_ops(fn),
                   ir_loops(fn),
                   {fn, .known = ir_low_bits(fn)},
                   .makes_runs = ir_per_block(fn, bool),
                   .uses_runs = ir_per_block(fn, bool),
                   .uses = ir_per_op(fn, Use),
                   .latest = latest};
    choose_windows(fn);
    find_calls_and_runs(&self);
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        if (ir_is_lone_access(fn, op))
            plan_access(&self, ref, ir_access(fn, op));
        else if (op->code == IR_LABEL || (ir_effects(op) & FX_TRAPS && op->code != IR_ASSERT_CHECK))
            self.latest_exit = ref;
    }
    find_snapshots(&self);
    find_held_spans(&self);
    write_function(&self);
    vec_free(&self.spans);
}
