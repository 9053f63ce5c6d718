#include "lowering/memory/layout_hints.h"

#include "ir/access.h"
#include "ir/analysis/call_graph.h"
#include "ir/analysis/induction.h"
#include "ir/pack.h"

enum {
    LOWEST_STACK_TOP = 1024,
    HEAP_ALIGNMENT = 16,
    /* An allocator's first header and its last footer lie this near the ends of its heap. */
    ALLOCATOR_MARGIN = 64
};

/* That a function pushes a frame on a global. */
typedef struct {
    uint32_t function, global;
    uint32_t size; /* UINT32_MAX if it is not constant */
} Frame;

typedef struct {
    IrModule *module;
    LayoutHints found;
    uint32_t least;
    uint32_t *votes; /* by global: accesses through it */
    VEC(Frame) frames;
    Numbers aligned_constants; /* that could be the start of the heap */
    bool marks_last_page;
} Gatherer;

/* The global that `value` is a fixed distance from, perhaps rounded down; `*depth` is how far
 * below. */
static uint32_t pushed_on(const IrFunc *fn, const LowBits *known, IrRef value, uint32_t *depth)
{
    uint32_t offset = 0;
    value = strip_offset(fn, known, value, &offset);
    *depth = 0 - offset;
    const IrOp *op = ir_op(fn, value);
    if (op->code == IR_ANDI && ir_is_constant(op->rhs) &&
        ~ir_low_word(fn, op->rhs) < IR_PAGE_SIZE) {
        *depth += ~ir_low_word(fn, op->rhs);
        value = strip_offset(fn, known, op->lhs, &offset);
        *depth -= offset;
    }
    *depth = step_is_down(*depth) ? 0 : *depth;
    return ir_accessed_global(fn, ir_op(fn, value), IR_LOAD);
}

static void note_access(Gatherer *self, const IrFunc *fn, const LowBits *known, const IrOp *op,
                        IrAccess access)
{
    uint32_t depth = 0;
    uint32_t global = pushed_on(fn, known, access.pointer, &depth);
    self->votes[global]++;
    if (global && depth)
        vec_push(&self->frames, ((Frame){fn->symbol, global, depth}));
    if (!ir_is_constant(access.pointer))
        return;
    uint64_t address = ir_number_of(fn, access.pointer) + access.offset;
    if (address < self->found.data_start || address + ir_width(access) > self->least)
        return;
    if (address + ALLOCATOR_MARGIN >= self->least) {
        self->marks_last_page = true;
        return;
    }
    self->found.accesses_end = MAX(self->found.accesses_end, (uint32_t)address + ir_width(access));
    if (op->code == IR_STORE)
        self->found.lowest_store = MIN(self->found.lowest_store, (uint32_t)address);
}

static void note_constant(Gatherer *self, const IrOp *constant)
{
    /* An allocator may only ever subtract it. */
    uint32_t number = step_size(constant->number.low);
    if (constant->code == IR_CONST && constant->type == IR_I32 && number % HEAP_ALIGNMENT == 0 &&
        number >= self->found.data_end && number + ALLOCATOR_MARGIN < self->least)
        vec_push(&self->aligned_constants, number);
}

static void scan_function(Gatherer *self, IrFunc *fn)
{
    const LowBits *known = ir_low_bits(fn);
    IR_EACH_OP (ref, fn) {
        IrOp *op = ir_op(fn, ref);
        if (ir_storage_of(fn, op) == IR_IN_MEMORY)
            note_access(self, fn, known, op, ir_access(fn, op));
        if (ir_accessed_global(fn, op, IR_STORE)) {
            Frame frame = {fn->symbol, ir_accessed_global(fn, op, IR_STORE), 0};
            if (pushed_on(fn, known, op->store.value, &frame.size) != frame.global)
                frame.size = UINT32_MAX;
            vec_push(&self->frames, frame);
        }
        /* A constant that is only used as a pointer is no start of a heap. */
        IR_EACH_OPERAND (i, fn, op) {
            IrRef value = *ir_operand(fn, op, i);
            bool is_index = ir_memref_of(op) && i >= ir_ops[op->code].arity;
            if (op->code != IR_CHECK && !is_index && ir_is_constant(value))
                note_constant(self, ir_op(fn, value));
        }
    }
}

static uint32_t initial_value(const IrModule *module, uint32_t global)
{
    const IrSymbol *symbol = ir_symbol(module, global);
    return symbol->kind == IR_GLOBAL && symbol->type == IR_I32
               ? ir_constant(module, symbol->value)->number.low
               : 0;
}

/* The global that frames are pushed on and most accesses go through. */
static uint32_t find_stack_pointer(const Gatherer *self)
{
    uint32_t best = 0;
    VEC_EACH (i, &self->frames) {
        Frame frame = self->frames.at[i];
        uint32_t top = initial_value(self->module, frame.global);
        if (frame.size && frame.size != UINT32_MAX && frame.size % 4 == 0 &&
            top >= LOWEST_STACK_TOP && top <= self->least && top % 4 == 0 &&
            (!best || self->votes[frame.global] > self->votes[best]))
            best = frame.global;
    }
    return best;
}

/* An import is taken not to call back: a wrong bound only ends in "out of RAM". */
static void bound_stack(Gatherer *self, Arena *arena)
{
    IrModule *module = self->module;
    IrCallGraph graph = ir_call_graph(module, arena);
    uint64_t *depths = arena_array(arena, uint64_t, graph.count);
    VEC_EACH (i, &self->frames) {
        Frame frame = self->frames.at[i];
        if (frame.global != self->found.stack_pointer)
            continue;
        if (frame.size == UINT32_MAX)
            self->found.stack_is_bounded = false;
        else
            depths[frame.function] = MAX(depths[frame.function], frame.size);
    }
    bool *on_cycle = arena_array(arena, bool, graph.count);
    uint64_t deepest = 0;
    for (const uint32_t *id = ir_callees_first(module, &graph, on_cycle, arena); *id; id++) {
        uint64_t below = 0;
        IR_EACH_ADJACENT (callee, graph.callees, *id)
            below = MAX(below, depths[callee]);
        depths[*id] += below;
        deepest = MAX(deepest, depths[*id]);
        self->found.stack_is_bounded &= !on_cycle[*id] || !depths[*id];
    }
    self->found.stack_depth = (uint32_t)MIN(deepest, INT32_MAX);
}

static bool heap_follows_data(const Gatherer *self)
{
    uint32_t heap_base = 0;
    VEC_EACH (i, &self->module->exports)
        if (bytes_are(self->module->exports.at[i].name, "__heap_base"))
            heap_base = initial_value(self->module, self->module->exports.at[i].symbol);
    if (self->marks_last_page || (heap_base && self->found.accesses_end > heap_base))
        return true;
    VEC_EACH (i, &self->aligned_constants) {
        uint32_t number = self->aligned_constants.at[i];
        if (heap_base ? number == heap_base : number + ALLOCATOR_MARGIN >= self->found.accesses_end)
            return true;
    }
    return ir_symbol(self->module, self->module->memory)->flags & IR_FIXED;
}

static void measure_data(const IrModule *module, LayoutHints *found)
{
    enum {
        LIKELY_WRITABLE = 1024
    };
    uint32_t count = 0;
    uint32_t first_end = UINT32_MAX;
    IR_EACH_SYMBOL (id, module, IR_DATA) {
        const IrSymbol *segment = ir_symbol(module, id);
        if (!(segment->flags & IR_PLACED) || !segment->bytes.size)
            continue;
        uint32_t start = ir_constant(module, segment->offset)->number.low;
        found->data_start = found->data_end ? MIN(found->data_start, start) : start;
        found->data_end = MAX(found->data_end, start + (uint32_t)segment->bytes.size);
        found->last_segment = MAX(found->last_segment, start);
        found->data_bytes += segment->bytes.size;
        first_end = MIN(first_end, start + (uint32_t)segment->bytes.size);
        count++;
    }
    /* wasm-opt splits segments at runs of zeros, so .data may be any number of the last ones. */
    uint32_t tail = MAX(first_end, found->data_end - MIN(found->data_end, LIKELY_WRITABLE));
    if (count > 2)
        found->last_segment = MIN(found->last_segment, tail);
}

LayoutHints gather_layout_hints(IrModule *module, IrFunc *fn)
{
    g_autofree uint32_t *votes = g_new0(uint32_t, module->symbols.count);
    Gatherer self = {module,
                     {.lowest_store = UINT32_MAX, .stack_is_bounded = true},
                     ir_memory_least(ir_symbol(module, module->memory)),
                     .votes = votes};
    measure_data(module, &self.found);
    IR_EACH_SYMBOL (id, module, IR_FUNCTION)
        if (ir_visit_function(fn, id))
            scan_function(&self, fn);
    self.found.stack_pointer = find_stack_pointer(&self);
    bound_stack(&self, &fn->scratch);
    self.found.heap_follows_data = heap_follows_data(&self);
    vec_free(&self.frames);
    vec_free(&self.aligned_constants);
    return self.found;
}
