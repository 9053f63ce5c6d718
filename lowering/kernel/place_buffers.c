/* promote-buffers-to-stack: each memref.alloc becomes a memref.alloca at the top of its function.
 *
 * place-buffers does the same while the buffers along a chain of calls take at most half of
 * --stack. The others go to the arena, where those that are never alive together share space, the
 * largest placed first. A callee's buffers lie at the bottom, so a caller's that are alive during
 * the call lie above them. A function that may recurse keeps all on the stack. Each memory space
 * has an arena of its own.
 */
#include "ir/analysis/call_graph.h"
#include "ir/analysis/loops.h"
#include "ir/pack.h"
#include "ir/rewrite.h"
#include "lowering/kernel/aliases.h"
#include "lowering/passes.h"

#include <stdlib.h>

enum {
    DEFAULT_STACK_SHARE = 512, /* a quarter of the runtime's smallest default */
    /* These keep the cost linear. */
    BATCH = 256, /* buffers that are placed together */
    MAX_NESTING = 64
};

typedef struct {
    uint32_t symbol, space;
    uint64_t size;
} StaticArena;

typedef struct {
    IrRef op;
    IrRef start, end;   /* its live range */
    StaticArena *arena; /* NULL is the stack */
    uint64_t size;
    uint64_t offset; /* until it is placed, the lowest that it may have */
} Buffer;

/* The sizes include those of the function's callees. */
typedef struct {
    VEC(Buffer) buffers;
    uint64_t stack, height; /* the height is in the first arena */
} Plan;

typedef struct {
    IrFunc *fn;
    bool uses_arenas;
    Plan *plans;             /* by symbol */
    const bool *may_recurse; /* by symbol */
    GHashTable *arenas;      /* by memory space */
    StaticArena *first_arena;
} Planner;

static void check_size(const Planner *self, IrRef ref)
{
    IrModule *module = self->fn->module;
    const IrOp *op = ir_op(self->fn, ref);
    uint64_t size = ir_byte_count(ir_shape(module, op->type));
    uint64_t limit = module->settings.passes.largest_buffer;
    limit = limit ? limit - 1 : IR_LARGEST_BUFFER;
    if (size <= limit || (op->code == IR_M_ALLOCA && !self->uses_arenas))
        return;
    const char *name = ir_properties(self->fn, op)->name;
    g_autoptr(GString) type = g_string_new(NULL);
    ir_put_any_type(type, module, op->type);
    ir_refuse(module, ir_location(self->fn, ref),
              "the buffer %s%s (%s) takes %" G_GUINT64_FORMAT
              " bytes, more than max-alloc-size-in-bytes=%" G_GUINT64_FORMAT,
              name && name[0] != '%' ? "for " : "", name ? name : "made here", type->str, size,
              limit);
}

/* A buffer comes alive at the op of its own region and block that holds its first use. */
static IrRef live_from(IrFunc *fn, const IrRegions *regions, IrRef buffer, IrRef use)
{
    const uint32_t *blocks = ir_blocks_of_ops(fn);
    for (int i = 0; use && i <= MAX_NESTING; i++, use = ir_owner(regions, use))
        if (regions->parent[use] == regions->parent[buffer])
            return blocks[use] == blocks[buffer] ? use : buffer;
    return buffer;
}

/* A buffer that the function returns stays as it is. */
static void find_buffers(const Planner *self, Plan *plan)
{
    IrFunc *fn = self->fn;
    IrRegions regions = ir_find_regions(fn);
    Aliases aliases = find_aliases(fn, &regions);
    IrRef *first_use = ir_per_op(fn, IrRef), *last_use = ir_per_op(fn, IrRef);
    refuse_carried_buffers(fn, &aliases);
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        IrRef until = op->code == IR_RETURN ? UINT32_MAX : MAX(ref, regions.end[ref]);
        IR_EACH_USE (value, fn, op) {
            if (ir_is_constant(value) || op->code == IR_M_DEALLOC)
                continue;
            first_use[value] = first_use[value] ? first_use[value] : ref;
            last_use[value] = MAX(last_use[value], until);
        }
    }
    spread_to_sources(fn, &aliases, last_use);
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        if ((op->code != IR_M_ALLOC && op->code != IR_M_ALLOCA) || last_use[ref] == UINT32_MAX)
            continue;
        check_size(self, ref);
        Buffer buffer = {ref, live_from(fn, &regions, ref, first_use[ref]),
                         ir_needed_until(ir_loops(fn), ref, MAX(last_use[ref], ref)),
                         .size = ir_padded_size(fn->module, op->type)};
        vec_push(&plan->buffers, buffer);
    }
}

static StaticArena *arena_for(Planner *self, uint32_t space)
{
    IrModule *module = self->fn->module;
    StaticArena *arena = g_hash_table_lookup(self->arenas, GUINT_TO_POINTER(space));
    if (arena)
        return arena;
    arena = g_new(StaticArena, 1);
    *arena = (StaticArena){ir_add_symbol(module, IR_GLOBAL), space, 0};
    ir_symbol(module, arena->symbol)->flags = IR_MUTABLE | IR_ARENA;
    ir_name_symbol(module, arena->symbol, bytes_of("arena"));
    g_hash_table_insert(self->arenas, GUINT_TO_POINTER(space), arena);
    self->first_arena = self->first_arena ? self->first_arena : arena;
    return arena;
}

/* In any arena but the first, each function's buffers lie above those of all earlier functions. */
static void choose_arenas(Planner *self, Plan *plan)
{
    const IrSettings *settings = &self->fn->module->settings;
    uint64_t share = settings->stack ? settings->stack / 2 : DEFAULT_STACK_SHARE;
    VEC_EACH (i, &plan->buffers) {
        Buffer *buffer = &plan->buffers.at[i];
        uint32_t space = ir_shape_of(self->fn, buffer->op)->space;
        if (!self->uses_arenas || self->may_recurse[self->fn->symbol] ||
            (plan->stack + buffer->size <= share &&
             !ir_section_for(settings->sections, settings->section_count, false, space))) {
            plan->stack += buffer->size;
            continue;
        }
        buffer->arena = arena_for(self, space);
        buffer->offset = buffer->arena->size;
    }
}

/* Raises each buffer of the first arena above the highest call within its live range. `heights` is
 * by op, and each round makes it the highest among twice as many ops from there on. Two such spans
 * cover a range. */
static void raise_above_calls(const Planner *self, Plan *plan, uint64_t *heights)
{
    uint32_t count = ir_op_count(self->fn);
    for (uint32_t span = 1; span < count; span *= 2) {
        VEC_EACH (i, &plan->buffers) {
            Buffer *buffer = &plan->buffers.at[i];
            IrRef end = MIN(buffer->end + 1, count);
            if (buffer->arena == self->first_arena && buffer->start + span <= end)
                buffer->offset = MAX(heights[buffer->start], heights[end - span]);
        }
        for (IrRef ref = 0; ref + span < count; ref++)
            heights[ref] = MAX(heights[ref], heights[ref + span]);
    }
}

static int by_size(const void *left, const void *right)
{
    const Buffer *a = left, *b = right;
    return a->size != b->size ? (a->size < b->size ? 1 : -1) : (a->op > b->op) - (a->op < b->op);
}

static int by_start(const void *left, const void *right)
{
    const Buffer *a = left, *b = right;
    return a->start != b->start ? (a->start > b->start ? 1 : -1)
                                : (a->op > b->op) - (a->op < b->op);
}

static bool interfere(const Buffer *a, const Buffer *b)
{
    return a->arena == b->arena && a->start <= b->end && b->start <= a->end;
}

/* Gives placed[count] the lowest offset that is clear of the buffers before it, and inserts it
 * among them. They are in order of offset. */
static void first_fit(Buffer *placed, uint32_t count)
{
    Buffer buffer = placed[count];
    for (uint32_t i = 0; i < count; i++)
        if (interfere(&buffer, &placed[i]) && placed[i].offset < buffer.offset + buffer.size)
            buffer.offset = MAX(buffer.offset, placed[i].offset + placed[i].size);
    for (; count && placed[count - 1].offset > buffer.offset; count--)
        placed[count] = placed[count - 1];
    placed[count] = buffer;
}

/* Each batch lies above the buffers of earlier batches that are still alive when it starts. */
static void assign_offsets(const Planner *self, Plan *plan)
{
    Buffer *all = plan->buffers.at;
    for (uint32_t first = 0; first < plan->buffers.count; first += BATCH) {
        uint32_t count = MIN(plan->buffers.count - first, BATCH);
        uint64_t floor = 0;
        for (uint32_t i = 0; i < first; i++)
            if (all[i].arena && all[i].end >= all[first].start)
                floor = MAX(floor, all[i].offset + all[i].size);
        qsort(all + first, count, sizeof *all, by_size);
        for (uint32_t i = 0; i < count; i++) {
            all[first + i].offset = MAX(all[first + i].offset, floor);
            first_fit(all + first, i);
        }
    }
    VEC_EACH (i, &plan->buffers) {
        uint64_t top = all[i].offset + all[i].size;
        if (!all[i].arena)
            continue;
        if (top > INT32_MAX)
            ir_refuse(self->fn->module, ir_location(self->fn, all[i].op),
                      "the buffers that are alive here take more than 2 GiB");
        all[i].arena->size = MAX(all[i].arena->size, top);
        plan->height = all[i].arena == self->first_arena ? MAX(plan->height, top) : plan->height;
    }
}

static void plan_function(Planner *self, Plan *plan)
{
    IrFunc *fn = self->fn;
    uint64_t *heights = ir_per_op(fn, uint64_t);
    uint64_t so_far = self->first_arena ? self->first_arena->size : 0;
    IR_EACH_OP (ref, fn) {
        if (ir_op(fn, ref)->code != IR_CALL)
            continue;
        const Plan *callee = &self->plans[ir_op(fn, ref)->call.callee];
        heights[ref] = self->may_recurse[ir_op(fn, ref)->call.callee] ? so_far : callee->height;
        plan->height = MAX(plan->height, heights[ref]);
        plan->stack = MAX(plan->stack, callee->stack);
    }
    find_buffers(self, plan);
    if (!plan->buffers.count || fn->module->refusal)
        return;
    qsort(plan->buffers.at, plan->buffers.count, sizeof(Buffer), by_start);
    choose_arenas(self, plan);
    raise_above_calls(self, plan, heights);
    assign_offsets(self, plan);
    qsort(plan->buffers.at, plan->buffers.count, sizeof(Buffer), by_start);
}

static void make_buffer(const IrRewrite *rewrite, const Buffer *buffer)
{
    IrFunc *fn = rewrite->to;
    IrOp op = *ir_op(rewrite->from, buffer->op);
    op.code = buffer->arena ? IR_M_VIEW : IR_M_ALLOCA;
    if (buffer->arena) {
        IrRef arena = ir_global_address(fn, buffer->arena->symbol);
        op.operands = ir_add_list(fn, (IrRef[]){arena, ir_index(fn, (int64_t)buffer->offset)}, 2);
    }
    ir_set_location(fn, ir_location(rewrite->from, buffer->op));
    rewrite->map[buffer->op] = ir_append_op(fn, op);
}

static void apply_plan(IrFunc *fn, const Plan *plan)
{
    const Buffer *buffers = plan->buffers.at;
    bool *is_planned = ir_per_op(fn, bool);
    VEC_EACH (i, &plan->buffers)
        is_planned[buffers[i].op] = true;
    IrRewrite rewrite = ir_rewrite(fn, fn->stage);
    for (uint32_t next = 0; ir_rewrite_next(&rewrite);) {
        for (; next < plan->buffers.count && buffers[next].start == rewrite.ref; next++)
            if (buffers[next].arena)
                make_buffer(&rewrite, &buffers[next]);
        if (!is_planned[rewrite.ref] && rewrite.op->code != IR_M_DEALLOC)
            ir_copy(&rewrite, rewrite.ref);
        if (rewrite.ref == ir_label(rewrite.from, 0))
            VEC_EACH (i, &plan->buffers)
                if (!buffers[i].arena)
                    make_buffer(&rewrite, &buffers[i]);
    }
    ir_erase_unused(fn);
    ir_pack(fn);
}

static void place_all(IrModule *module, IrFunc *fn, bool uses_arenas)
{
    g_auto(Arena) scratch = {0};
    g_autoptr(GHashTable) arenas = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Planner self = {fn, uses_arenas, arena_array(&scratch, Plan, module->symbols.count),
                    .arenas = arenas};
    IrCallGraph graph = ir_call_graph(module, &scratch);
    /* The outside cannot call in while the arena is in use. */
    graph.callers.first[0] = graph.callers.first[1];
    graph.callees.first[0] = graph.callees.first[1];
    self.may_recurse = ir_may_recurse(module, &graph, &scratch);
    for (const uint32_t *id = ir_callees_first(module, &graph, NULL, &scratch); *id; id++)
        if (ir_visit_function(fn, *id))
            plan_function(&self, &self.plans[*id]);
    g_autoptr(GList) all = g_hash_table_get_values(arenas);
    for (const GList *link = all; link; link = link->next) {
        const StaticArena *arena = link->data;
        ir_symbol(module, arena->symbol)->type =
            ir_row_type(module, IR_I8, (int64_t)arena->size, arena->space);
    }
    IR_EACH_SYMBOL (id, module, IR_FUNCTION) {
        if (ir_visit_function(fn, id))
            apply_plan(fn, &self.plans[id]);
        vec_free(&self.plans[id].buffers);
    }
}

void promote_buffers_to_stack(IrModule *module, IrFunc *fn)
{
    place_all(module, fn, false);
}

void place_buffers(IrModule *module, IrFunc *fn)
{
    place_all(module, fn, true);
}
