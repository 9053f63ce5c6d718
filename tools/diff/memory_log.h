/* Which of the interpreter's bytes the C must match, as the runs of a script.
 *
 * A call is checked on the blocks that the interpreter wrote, both before and after it. So a stray
 * write in the C is never covered by a later, rightful one, and a sweep of the whole memory finds
 * it however much later that comes. Sweeps can then be rare where they are dear.
 */
#ifndef TOOLS_DIFF_MEMORY_LOG_H
#define TOOLS_DIFF_MEMORY_LOG_H

#include "support/vec.h"
#include "tools/diff/binary.h"

#include <stdbool.h>

typedef struct {
    uint8_t *bytes;
    uint32_t size;
} MemoryView;

/* All zero is empty. */
typedef struct {
    uint32_t size_before;
    VEC(bool) is_written; /* by block */
    Numbers written;      /* blocks, in the order of their first write */
    VEC(uint8_t) before;  /* their bytes before it, in that order */
} MemoryLog;

void memory_log_begin(MemoryLog *log, uint32_t size);
/* Call it before the write. What lies outside the memory is ignored. */
void memory_log_write(MemoryLog *log, MemoryView memory, uint64_t address, uint64_t size);
/* Gives back the memory as it was when the log began. */
MemoryView memory_log_undo(const MemoryLog *log, MemoryView memory);
void memory_log_free(MemoryLog *log);

/* Each appends runs, and the 0 that ends them. */
void memory_log_put_before(const MemoryLog *log, GString *script);
void memory_log_put_after(const MemoryLog *log, MemoryView memory, GString *script);
void memory_put_sweep(MemoryView memory, GString *script);

#endif
