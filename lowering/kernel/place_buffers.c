/* promote-buffers-to-stack: each memref.alloc becomes a memref.alloca at the top of its function.
 *
 * In a translation the buffers along a chain of calls may take half of --stack. The others go to
 * the arena, where those that are never alive together share space, the largest placed first. A
 * callee's buffers lie at the bottom, so a caller's that are alive during the call lie above them.
 * A function that may recurse keeps all on the stack. Each memory space has an arena of its own.
 */
#include "ir/analysis/call_graph.h"
#include "ir/pack.h"
#include "lowering/kernel/building.h"
#include "lowering/kernel/kernel_passes.h"
#include "lowering/kernel/lifetimes.h"
#include "support/put.h"

#include <stdlib.h>

enum {
    USUAL_STACK_SHARE = 512, /* a quarter of the runtime's smallest default */
    BATCH = 256,             /* buffers that are placed together, so that the cost stays linear */
    FARTHEST_CLIMB = 64
};

typedef struct {
    IrRef op;
    IrRef start, end;
    uint32_t arena; /* its symbol; 0 is the stack */
    uint64_t size, offset;
    uint64_t floor; /* the height of what is called while it is alive */
} Buffer;

typedef struct {
    VEC(Buffer) buffers;
    uint64_t stack, height; /* with its callees'; the height is in the first arena */
    bool may_recurse;
} Plan;

typedef struct {
    IrFunc *fn;
    Plan *plans; /* by symbol */
    GHashTable *
        arenas; /* a space -> its symbol, whose `min` is its size in units of IR_BUFFER_ALIGNMENT */
    uint32_t first_arena;
} Planner;

static bool is_buffer(const IrOp *op)
{
    return op->code == IR_M_ALLOC || op->code == IR_M_ALLOCA;
}

static void check_size(const IrFunc *fn, const IrOp *op, uint64_t size)
{
    IrModule *module = fn->module;
    uint64_t most = module->settings.passes.largest_buffer;
    most = most ? most - 1 : IR_LARGEST_BUFFER;
    if (size <= most || (op->code == IR_M_ALLOCA && !module->settings.passes.is_in_sequence))
        return;
    const IrDetail *detail = ir_detail(fn, op);
    g_autoptr(GString) type = g_string_new(NULL);
    ir_put_any_type(type, module, op->type);
    ir_refuse(module, detail->place,
              "the buffer %s%s (%s) takes %" G_GUINT64_FORMAT
              " bytes, more than max-alloc-size-in-bytes=%" G_GUINT64_FORMAT,
              detail->name && detail->name[0] != '%' ? "for " : "",
              detail->name ? detail->name : "made here", type->str, size, most);
}

/* The op of the buffer's own region and block that first uses it. */
static IrRef birth(const IrRegions *regions, const uint32_t *next_label, IrRef op, IrRef use)
{
    for (int i = 0; use && i < FARTHEST_CLIMB && regions->parent[use] != regions->parent[op]; i++)
        use = regions->parent[regions->parent[use]];
    return use && regions->parent[use] == regions->parent[op] && use < next_label[op] ? use : op;
}

static void find_buffers(IrFunc *fn, Plan *plan)
{
    LoopNest nest = find_loop_nest(fn);
    Aliases aliases = find_aliases(fn, &nest);
    uint32_t *last_use = arena_array(&fn->scratch, uint32_t, aliases.count);
    IrRef *first_use = ir_per_op(fn, IrRef);
    IrRef *next_label = ir_per_op(fn, IrRef);
    refuse_carried_buffers(fn, &nest, &aliases);
    for (IrRef ref = ir_op_count(fn), label = ref; ref-- > 1;) {
        const IrOp *op = ir_op(fn, ref);
        next_label[ref] = label;
        label = op->code == IR_LABEL ? ref : label;
        IR_EACH_USE (value, fn, op) {
            if (ir_is_constant(value) || op->code == IR_M_DEALLOC)
                continue;
            first_use[value] = ref;
            bool leaves = op->code == IR_RETURN && ir_is_shaped(ir_type_of(fn, value));
            IrRef until = ir_effects(op) & FX_REGIONS ? nest.regions.end[ref] : ref;
            last_use[value] = MAX(last_use[value], leaves ? UINT32_MAX : until);
        }
    }
    spread_to_sources(fn, &aliases, last_use);
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        if (!is_buffer(op) || last_use[ref] == UINT32_MAX)
            continue;
        uint64_t size = ir_byte_count(ir_shape_of(fn, ref));
        check_size(fn, op, size);
        Buffer buffer = {ref, birth(&nest.regions, next_label, ref, first_use[ref]),
                         needed_until(&nest, ref, MAX(last_use[ref], ref)),
                         .size = ir_padded_size(fn->module, op->type)};
        vec_push(&plan->buffers, buffer);
    }
    free_aliases(&aliases);
}

static uint32_t arena_for(Planner *self, uint32_t space)
{
    IrModule *module = self->fn->module;
    uint32_t id = GPOINTER_TO_UINT(g_hash_table_lookup(self->arenas, GUINT_TO_POINTER(space)));
    if (id)
        return id;
    id = ir_add_symbol(module, IR_GLOBAL);
    *ir_symbol(module, id) = (IrSymbol){.kind = IR_GLOBAL, IR_MUTABLE | IR_ARENA, .space = space};
    ir_name_symbol(module, id, bytes_of("arena"));
    g_hash_table_insert(self->arenas, GUINT_TO_POINTER(space), GUINT_TO_POINTER(id));
    self->first_arena = self->first_arena ? self->first_arena : id;
    return id;
}

static uint64_t size_of_arena(const Planner *self, uint32_t arena)
{
    return (uint64_t)ir_symbol(self->fn->module, arena)->min * IR_BUFFER_ALIGNMENT;
}

static void choose_homes(Planner *self, Plan *plan)
{
    const IrSettings *settings = &self->fn->module->settings;
    uint64_t share = settings->stack ? settings->stack / 2 : USUAL_STACK_SHARE;
    VEC_EACH (i, &plan->buffers) {
        Buffer *buffer = &plan->buffers.at[i];
        uint32_t space = ir_shape_of(self->fn, buffer->op)->space;
        if (!settings->passes.is_in_sequence || plan->may_recurse ||
            (plan->stack + buffer->size <= share &&
             !ir_section_for(settings->sections, settings->section_count, false, space))) {
            plan->stack += buffer->size;
            continue;
        }
        buffer->arena = arena_for(self, space);
        buffer->floor = buffer->arena == self->first_arena ? 0 : size_of_arena(self, buffer->arena);
    }
}

static int by_size(const void *left, const void *right)
{
    const Buffer *a = left;
    const Buffer *b = right;
    return a->size != b->size ? (a->size < b->size ? 1 : -1) : (a->op > b->op) - (a->op < b->op);
}

static int by_start(const void *left, const void *right)
{
    const Buffer *a = left;
    const Buffer *b = right;
    return a->start != b->start ? (a->start > b->start ? 1 : -1)
                                : (a->op > b->op) - (a->op < b->op);
}

static bool are_rivals(const Buffer *a, const Buffer *b)
{
    return a->arena == b->arena && a->start <= b->end && b->start <= a->end;
}

/* The lowest offset at which it is clear of the `count` before it, which are in order of offset. */
static void fit(Buffer *placed, uint32_t count)
{
    Buffer buffer = placed[count];
    buffer.offset = buffer.floor;
    for (uint32_t i = 0; i < count; i++)
        if (are_rivals(&buffer, &placed[i]) && placed[i].offset < buffer.offset + buffer.size)
            buffer.offset = MAX(buffer.offset, placed[i].offset + placed[i].size);
    for (; count && placed[count - 1].offset > buffer.offset; count--)
        placed[count] = placed[count - 1];
    placed[count] = buffer;
}

static void pack_buffers(Planner *self, Plan *plan)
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
            all[first + i].floor = MAX(all[first + i].floor, floor);
            fit(all + first, i);
        }
    }
    VEC_EACH (i, &plan->buffers) {
        uint64_t top = all[i].offset + all[i].size;
        IrSymbol *arena = ir_symbol(self->fn->module, all[i].arena);
        if (!all[i].arena)
            continue;
        if (top > INT32_MAX)
            ir_refuse(self->fn->module, ir_detail(self->fn, ir_op(self->fn, all[i].op))->place,
                      "the buffers that are alive here take more than 2 GiB");
        arena->min = MAX(arena->min, (uint32_t)(top / IR_BUFFER_ALIGNMENT));
        plan->height = all[i].arena == self->first_arena ? MAX(plan->height, top) : plan->height;
    }
}

/* Raises each buffer above the calls within its life. `tops` is a stack of the calls so far that no
 * later one is as high as. */
static void clear_calls(const Planner *self, Plan *plan, const uint64_t *heights)
{
    IrFunc *fn = self->fn;
    uint32_t *ending = ir_per_op(fn, uint32_t); /* chains of buffers, from 1 */
    uint32_t *next = arena_array(&fn->scratch, uint32_t, plan->buffers.count + 1);
    IrRef *tops = ir_per_op(fn, IrRef);
    uint32_t count = 0;
    VEC_EACH (i, &plan->buffers) {
        uint32_t *chain = &ending[MIN(plan->buffers.at[i].end, ir_op_count(fn) - 1)];
        next[i + 1] = *chain;
        *chain = i + 1;
    }
    IR_EACH_OP (ref, fn) {
        while (count && heights[tops[count - 1]] <= heights[ref])
            count--;
        tops[count++] = ref;
        for (uint32_t link = ending[ref]; link; link = next[link]) {
            Buffer *buffer = &plan->buffers.at[link - 1];
            uint32_t low = 0;
            for (uint32_t high = count - 1; low < high;)
                if (tops[(low + high) / 2] < buffer->start)
                    low = (low + high) / 2 + 1;
                else
                    high = (low + high) / 2;
            if (buffer->arena == self->first_arena)
                buffer->floor = heights[tops[low]];
        }
    }
}

static void plan_function(Planner *self, Plan *plan)
{
    IrFunc *fn = self->fn;
    uint64_t *heights = ir_per_op(fn, uint64_t);
    IR_EACH_OP (ref, fn) {
        if (ir_op(fn, ref)->code != IR_CALL)
            continue;
        const Plan *callee = &self->plans[ir_op(fn, ref)->b];
        heights[ref] =
            callee->may_recurse ? size_of_arena(self, self->first_arena) : callee->height;
        plan->height = MAX(plan->height, heights[ref]);
        plan->stack = MAX(plan->stack, callee->stack);
    }
    find_buffers(fn, plan);
    if (!plan->buffers.count || fn->module->refusal)
        return;
    qsort(plan->buffers.at, plan->buffers.count, sizeof(Buffer), by_start);
    choose_homes(self, plan);
    clear_calls(self, plan, heights);
    pack_buffers(self, plan);
    qsort(plan->buffers.at, plan->buffers.count, sizeof(Buffer), by_start);
}

static void apply_plan(IrFunc *fn, const Plan *plan)
{
    IrRewrite rewrite = ir_rewrite(fn, fn->stage);
    const IrFunc *old = rewrite.from;
    bool *is_placed = arena_array(&fn->scratch, bool, ir_op_count(old));
    ir_copy(&rewrite, 1);
    VEC_EACH (i, &plan->buffers) {
        const IrOp *op = ir_op(old, plan->buffers.at[i].op);
        is_placed[plan->buffers.at[i].op] = true;
        if (!plan->buffers.at[i].arena)
            rewrite.map[plan->buffers.at[i].op] = ir_append(fn, IR_M_ALLOCA, op->type, 0, op->b, 0);
    }
    uint32_t next = 0;
    for (IrRef ref = 2; ref < ir_op_count(old); ref++) {
        for (; next < plan->buffers.count && plan->buffers.at[next].start == ref; next++) {
            const Buffer *buffer = &plan->buffers.at[next];
            if (!buffer->arena)
                continue;
            const IrRef operands[] = {
                ir_symbol_constant(fn->module, fn->stage, IR_GET_GLOBAL, buffer->arena),
                ir_index(fn, (int64_t)buffer->offset)};
            const IrOp *op = ir_op(old, buffer->op);
            rewrite.map[buffer->op] =
                ir_append(fn, IR_M_VIEW, op->type, ir_add_list(fn, operands, 2), op->b, 0);
        }
        if (!is_placed[ref] && ir_op(old, ref)->code != IR_M_DEALLOC)
            ir_copy(&rewrite, ref);
    }
    finish_rewrite(fn);
    ir_pack(fn);
}

/* A function that is both above and below a cycle of calls is taken to be on it. */
static const uint32_t *order_functions(Planner *self, Arena *arena)
{
    IrModule *module = self->fn->module;
    IrCallGraph graph = ir_call_graph(module, arena);
    bool *above = arena_array(arena, bool, graph.count);
    bool *below = arena_array(arena, bool, graph.count);
    const uint32_t *order = ir_callees_first(module, &graph, above, arena);
    memcpy(below, above, graph.count * sizeof *below);
    /* The outside cannot call in while the arena is in use. */
    graph.callers.first[0] = graph.callers.first[1];
    graph.callees.first[0] = graph.callees.first[1];
    ir_mark_callers(&graph, above, arena);
    ir_mark_callers(&(IrCallGraph){graph.count, graph.callers, graph.callees}, below, arena);
    for (uint32_t id = 1; id < graph.count; id++)
        self->plans[id].may_recurse = above[id] && below[id];
    return order;
}

void place_buffers(IrModule *module, IrFunc *fn)
{
    Arena arena = {0};
    g_autoptr(GHashTable) arenas = g_hash_table_new(NULL, NULL);
    uint32_t count = module->symbols.count;
    Planner self = {fn, arena_array(&arena, Plan, count), .arenas = arenas};
    for (const uint32_t *id = order_functions(&self, &arena); *id && !module->refusal; id++) {
        if (!ir_has_body(ir_symbol(module, *id)))
            continue;
        ir_unpack(fn, *id, module->stage);
        plan_function(&self, &self.plans[*id]);
        ir_free_scratch(fn);
    }
    for (uint32_t id = count; id < module->symbols.count; id++) {
        IrSymbol *symbol = ir_symbol(module, id);
        symbol->type = ir_row_type(module, IR_I8, (int64_t)size_of_arena(&self, id), symbol->space);
        symbol->min = symbol->space = 0;
    }
    for (uint32_t id = 1; id < count; id++) {
        if (ir_has_body(ir_symbol(module, id)) && !module->refusal) {
            ir_unpack(fn, id, module->stage);
            apply_plan(fn, &self.plans[id]);
            ir_free_scratch(fn);
        }
        vec_free(&self.plans[id].buffers);
    }
    arena_free(&arena);
}
