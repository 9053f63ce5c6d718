/* The format of the trace that `diff` writes and its program plays. C99.
 *
 * The interpreter runs first, and leaves a trace of little-endian 64-bit words. A step is
 *
 *     kind, record number, size in bytes of the rest
 *     memory runs                     as they must be before the call
 *     entry, status                   (a sweep ends before these)
 *     size of memory, and of each table, after the call
 *     arguments
 *     import calls, then 0            its symbol, its arguments, its results
 *     results, globals                (a failed instantiation ends before these)
 *     element runs of each table
 *     memory runs
 *
 * A memory run is a size, an address, and a byte that fills it or DIFF_LITERAL and the bytes. An
 * element run is a count and a reference. A size or count of 0 ends a list of runs.
 *
 * The program prints "= RECORD" as it begins a step and "= ." at the end, "? STATUS" as it gives up
 * on an instance, and "! MISMATCH SYMBOL INDEX TYPE EXPECTED ACTUAL", in hexadecimal, before it
 * stops.
 */
#ifndef DIFF_TRACE_H
#define DIFF_TRACE_H

enum {
    DIFF_END,
    DIFF_INSTANTIATE,
    DIFF_CALL,
    DIFF_SWEEP
};

/* The program's entries: these, and then one for each exported function. */
enum {
    DIFF_RELEASE_ENTRY,
    DIFF_INSTANTIATE_ENTRY,
    DIFF_FIRST_EXPORT_ENTRY
};

enum {
    DIFF_LITERAL = 256,
    /* These are statuses, in addition to the runtime's. */
    DIFF_NEVER_ENDS = 1000,
    DIFF_GROWTH_REFUSED
};

/* Stands for any arithmetic NaN, of either sign. */
#define DIFF_OPEN_F32 0x7fd1ff5aul
#define DIFF_OPEN_F64 0x7ffa3feb5a17c3e9ull

/* The comments say what SYMBOL and INDEX are. SYMBOL is 0 where they name none. */
typedef enum {
    MISMATCH_NONE,
    MISMATCH_STATUS,
    MISMATCH_RESULT,          /* which result */
    MISMATCH_IMPORT,          /* how many import calls came before it */
    MISMATCH_IMPORT_ARGUMENT, /* the function, and which argument */
    MISMATCH_GLOBAL,          /* the global */
    MISMATCH_TABLE_SIZE,      /* the table */
    MISMATCH_TABLE,           /* the table, and which element */
    MISMATCH_MEMORY_SIZE,
    MISMATCH_MEMORY,         /* the address */
    MISMATCH_EARLIER_MEMORY, /* the address, which an earlier call changed */
    MISMATCH_STACK,          /* if it is watched: the most that is allowed, and what was used */
    /* The program cannot report these itself. */
    MISMATCH_HANG,
    MISMATCH_CRASH
} DiffMismatch;

#endif
