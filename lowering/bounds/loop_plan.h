/* Which checks of a loop one test before it can stand for, and whether that pays. */
#pragma once

#include "ir/analysis/ranges.h"

enum {
    MOST_STREAMS = 8
};

/* The accesses of a loop that move together. They touch `bytes` from `terms` on the first trip, and
 * move on by `stride` on each later one. */
typedef struct {
    Terms terms;
    uint32_t stride;
    Range bytes;
    /* If not 0, the test also asks that `terms` + `aligned_at` be a multiple of this. */
    uint32_t alignment, aligned_at;
    uint32_t weight; /* what its checks cost on each trip */
    /* In a pool: it is a run, which the test finds as well as checks; some access stores to it. */
    bool is_run, writes;
    uint8_t window;
} Stream;

typedef struct {
    uint32_t header, end; /* `end` is its last block, and a latch */
    uint32_t stream_count;
    Stream streams[MOST_STREAMS];
    bool is_counted; /* some stream moves, so the test needs the number of trips */
    /* If the test fails the loop is sure to trap before it has done anything, so it needs no copy.
     */
    bool fails_only_to_trap;
    /* Under --fuel: the unit that each trip spends, if the test can pay for the trips instead, and
     * the most repeats that it may pay for. */
    IrRef payment;
    uint32_t most_prepaid;
} LoopPlan;

typedef struct {
    const RangeWalk *walk;
    uint32_t *loop_of;   /* by block: the header of the planned loop that it is in, or 0 */
    bool *is_covered;    /* by op: a check that the test stands for, or an access that it aligns */
    uint8_t *run_of;     /* by access: 1 + the stream that it goes through; 0 if none */
    VEC(LoopPlan) plans; /* in order */
} LoopPlans;

void plan_loops(LoopPlans *plans, IrFunc *fn);
