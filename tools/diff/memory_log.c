#include "tools/diff/memory_log.h"

#include "tools/harness/target/diff_script.h"

enum {
    BLOCK_SIZE = 256
};

/* A run that the next block may lengthen. */
typedef struct {
    GString *script;
    size_t size_at; /* in the script */
    uint32_t size, end;
    unsigned fill;
} RunWriter;

static void put_block(RunWriter *run, uint32_t block, const uint8_t *bytes)
{
    uint32_t address = block * BLOCK_SIZE;
    unsigned fill = memcmp(bytes, bytes + 1, BLOCK_SIZE - 1) ? DIFF_LITERAL : *bytes;
    if (!run->size || address != run->end || fill != run->fill) {
        *run = (RunWriter){run->script, run->script->len, .fill = fill};
        binary_put_word(run->script, 0);
        binary_put_word(run->script, address);
        binary_put_word(run->script, fill);
    }
    if (fill == DIFF_LITERAL)
        put_bytes(run->script, (const char *)bytes, BLOCK_SIZE);
    run->size += BLOCK_SIZE;
    run->end = address + BLOCK_SIZE;
    uint32_t size = GUINT32_TO_LE(run->size);
    memcpy(run->script->str + run->size_at, &size, sizeof size);
}

void memory_log_begin(MemoryLog *log, uint32_t size)
{
    VEC_EACH (i, &log->written)
        log->is_written.at[log->written.at[i]] = false;
    log->written.count = log->before.count = 0;
    log->size_before = size;
}

void memory_log_write(MemoryLog *log, MemoryView memory, uint64_t address, uint64_t size)
{
    while (log->is_written.count < memory.size / BLOCK_SIZE)
        vec_push(&log->is_written, false);
    uint64_t end = MIN(address + size, memory.size);
    for (uint64_t block = address / BLOCK_SIZE; block * BLOCK_SIZE < end; block++) {
        if (log->is_written.at[block])
            continue;
        log->is_written.at[block] = true;
        vec_push(&log->written, (uint32_t)block);
        vec_reserve(&log->before, BLOCK_SIZE);
        memcpy(log->before.at + log->before.count, memory.bytes + block * BLOCK_SIZE, BLOCK_SIZE);
        log->before.count += BLOCK_SIZE;
    }
}

MemoryView memory_log_undo(const MemoryLog *log, MemoryView memory)
{
    VEC_EACH (i, &log->written)
        memcpy(memory.bytes + log->written.at[i] * BLOCK_SIZE, log->before.at + i * BLOCK_SIZE,
               BLOCK_SIZE);
    return (MemoryView){memory.bytes, log->size_before};
}

void memory_log_free(MemoryLog *log)
{
    vec_free(&log->is_written);
    vec_free(&log->written);
    vec_free(&log->before);
}

void memory_log_put_before(const MemoryLog *log, GString *script)
{
    RunWriter run = {.script = script};
    VEC_EACH (i, &log->written)
        if (log->written.at[i] < log->size_before / BLOCK_SIZE)
            put_block(&run, log->written.at[i], log->before.at + i * BLOCK_SIZE);
    binary_put_word(script, 0);
}

void memory_log_put_after(const MemoryLog *log, MemoryView memory, GString *script)
{
    RunWriter run = {.script = script};
    VEC_EACH (i, &log->written)
        put_block(&run, log->written.at[i], memory.bytes + log->written.at[i] * BLOCK_SIZE);
    binary_put_word(script, 0);
}

void memory_put_sweep(MemoryView memory, GString *script)
{
    RunWriter run = {.script = script};
    for (uint32_t block = 0; block < memory.size / BLOCK_SIZE; block++)
        put_block(&run, block, memory.bytes + block * BLOCK_SIZE);
    binary_put_word(script, 0);
}
