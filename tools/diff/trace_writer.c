/* Writes what the C must do, and what it must then find, as the steps of a trace.
 *
 * A call is checked on the blocks of memory that the interpreter wrote, both before and after it.
 * So a stray write in the C is never covered by a later, rightful one, and a sweep of the whole
 * memory finds it however much later that comes. Sweeps can then be rare where they are costly.
 */
#include "tools/diff/encoder.h"
#include "tools/diff/reference.h"

enum {
    /* What a call may spend on sweeps, on average, in bytes of trace. */
    SWEEP_BUDGET = 32 << 10,
    CONSTRAINED_SWEEP_BUDGET = 1 << 10,
    COST_OF_AN_ELEMENT = 64,
    BYTES_READ_FOR_ONE_WRITTEN = 8,
    STEP_HEADER_SIZE = 3 * sizeof(uint64_t)
};

#define PUT_WORDS(step, ...) encode_words(step, WORDS(__VA_ARGS__))

static void patch_word(GString *step, size_t offset, uint64_t word)
{
    word = GUINT64_TO_LE(word);
    memcpy(step->str + offset, &word, sizeof word);
}

/* The last run of memory in a step, which the next block may lengthen. */
typedef struct {
    size_t offset; /* in the step */
    uint32_t size, end;
    unsigned fill;
} MemoryRun;

static void put_block(GString *step, MemoryRun *run, uint32_t block, const uint8_t *bytes)
{
    uint32_t address = block * BLOCK_SIZE;
    unsigned fill = memcmp(bytes, bytes + 1, BLOCK_SIZE - 1) ? DIFF_LITERAL : *bytes;
    if (!run->size || address != run->end || fill != run->fill) {
        *run = (MemoryRun){step->len, .fill = fill};
        PUT_WORDS(step, 0, address, fill);
    }
    if (fill == DIFF_LITERAL)
        put_bytes(step, (const char *)bytes, BLOCK_SIZE);
    run->size += BLOCK_SIZE;
    run->end = address + BLOCK_SIZE;
    patch_word(step, run->offset, run->size);
}

static void put_memory(GString *step, Memory memory)
{
    MemoryRun run = {0};
    for (uint32_t block = 0; block < memory.size / BLOCK_SIZE; block++)
        put_block(step, &run, block, memory.bytes + block * BLOCK_SIZE);
    PUT_WORDS(step, 0);
}

static void put_dirty_blocks(GString *step, const Reference *reference, bool as_before)
{
    MemoryRun run = {0};
    Memory memory = wabt_memory(reference->interpreter);
    VEC_EACH (i, &reference->dirty) {
        const DirtyBlock *block = &reference->dirty.at[i];
        if (!as_before)
            put_block(step, &run, block->index, memory.bytes + block->index * BLOCK_SIZE);
        else if (block->index < reference->memory_size_before / BLOCK_SIZE)
            put_block(step, &run, block->index, block->before);
    }
    PUT_WORDS(step, 0);
}

static void put_elements(GString *step, WabtInterpreter *interpreter, uint32_t table)
{
    for (uint32_t at = 0, size = wabt_table_size(interpreter, table); at < size;) {
        uint32_t first = at++;
        uint64_t element = wabt_table_element(interpreter, table, first);
        while (at < size && wabt_table_element(interpreter, table, at) == element)
            at++;
        PUT_WORDS(step, at - first, element);
    }
}

/* Sweeps come by chance and not by count, so that no periodic fault in the C can hide from them. */
static bool is_sweep_due(const TraceWriter *self)
{
    uint64_t random = self->reference->record.call.seed ^ self->record_count;
    uint64_t budget = self->is_constrained ? CONSTRAINED_SWEEP_BUDGET : SWEEP_BUDGET;
    return random_next(&random) % (self->sweep_cost + 1) <= budget;
}

static void put_state(TraceWriter *self, bool sweeps)
{
    const TestModule *module = self->reference->module;
    WabtInterpreter *interpreter = self->reference->interpreter;
    VEC_EACH (i, &module->globals)
        PUT_WORDS(self->step, wabt_global(interpreter, module->index_of[module->globals.at[i]]));
    uint64_t elements = 0;
    VEC_EACH (i, &module->tables) {
        uint32_t table = module->index_of[module->tables.at[i]];
        if (sweeps || self->reference->changes_tables)
            put_elements(self->step, interpreter, table);
        PUT_WORDS(self->step, 0);
        elements += wabt_table_size(interpreter, table);
    }
    if (sweeps) {
        Memory memory = wabt_memory(interpreter);
        size_t start = self->step->len;
        put_memory(self->step, memory);
        self->sweep_cost = self->step->len - start + memory.size / BYTES_READ_FOR_ONE_WRITTEN +
                           elements * COST_OF_AN_ELEMENT;
    } else {
        put_dirty_blocks(self->step, self->reference, false);
    }
    self->is_swept = sweeps;
}

static void put_call(TraceWriter *self, bool must_sweep)
{
    const Reference *reference = self->reference;
    const TestModule *module = reference->module;
    const Record *record = &reference->record;
    const Call *call = &record->call;
    GString *step = self->step;
    bool instantiates = call->callable == CALL_INSTANTIATE;
    PUT_WORDS(step, instantiates ? DIFF_INSTANTIATE : DIFF_CALL, self->record_count, 0);
    if (self->is_swept)
        PUT_WORDS(step, 0);
    else
        put_dirty_blocks(step, reference, true);

    uint64_t entry =
        instantiates ? DIFF_INSTANTIATE_ENTRY : DIFF_FIRST_EXPORT_ENTRY + call->callable;
    PUT_WORDS(step, entry, record_ending(record), record->memory_size);
    VEC_EACH (i, &module->tables)
        PUT_WORDS(step,
                  wabt_table_size(reference->interpreter, module->index_of[module->tables.at[i]]));
    encode_words(step, call->arguments.at, call->arguments.count);
    encode_words(step, record->imports.at, record->imports.count);
    PUT_WORDS(step, 0);
    encode_words(step, record->results.at, record->results.count);
    if (record->outcome != OUTCOME_ENDLESS && (!instantiates || record->status == LAKSA_OK))
        put_state(self, must_sweep || is_sweep_due(self));
}

/* The C skips a call that was inconclusive in the interpreter, and the instance ends there. So the
 * call's writes are undone, and the C's memory is compared with what is left. */
static void put_last_sweep(const TraceWriter *self)
{
    const Reference *reference = self->reference;
    uint8_t *bytes = wabt_memory(reference->interpreter).bytes;
    VEC_EACH (i, &reference->dirty)
        memcpy(bytes + reference->dirty.at[i].index * BLOCK_SIZE, reference->dirty.at[i].before,
               BLOCK_SIZE);
    PUT_WORDS(self->step, DIFF_SWEEP, self->record_count, 0);
    put_memory(self->step, (Memory){bytes, reference->memory_size_before});
}

Bytes trace_step(TraceWriter *self, bool must_sweep)
{
    const Record *record = &self->reference->record;
    GString *step = g_string_truncate(self->step, 0);
    if (record->is_pending)
        put_call(self, must_sweep);
    else if (record->call.callable != CALL_INSTANTIATE && !self->is_swept)
        put_last_sweep(self);
    if (step->len)
        patch_word(step, STEP_HEADER_SIZE - sizeof(uint64_t), step->len - STEP_HEADER_SIZE);
    self->record_count++;
    return bytes_of_string(step);
}
