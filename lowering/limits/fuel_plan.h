/* Where a function spends fuel. fuel_plan.c says why that bounds its work. */
#pragma once

#include "ir/analysis/ranges.h"

enum {
    /* How many running functions may owe fuel at once. */
    MOST_DEBTORS = 2
};

/* What callers know of a function. One that has no plan yet has no spare debtors, and costs nothing
 * because calling it makes it pay on entry. */
typedef struct {
    bool has_planned_caller; /* if this is set before its own plan is made, it recurses */
    uint8_t spare_debtors;   /* how many of its callers may owe fuel while it runs */
    uint32_t cost;           /* the operations that its caller pays for */
} FuelSummary;

typedef enum {
    LOOP_SHORT,      /* its trips count as straight code; also for a block that heads no loop */
    LOOP_PREPAID,    /* pays for all repeats as it is entered */
    LOOP_PAYS,       /* pays at the start of each trip */
    LOOP_COUNTS_DOWN /* counts each trip in a local, and pays for them later */
} LoopPayment;

typedef struct {
    const RangeWalk *walk;
    uint32_t *units;    /* by block: paid at its start */
    LoopPayment *loops; /* by header */
    bool counts_down;
} FuelPlan;

/* By symbol, with the cost of each import and dispatcher filled in. */
FuelSummary *new_fuel_summaries(const IrModule *module, Arena *arena);

/* The operations of copying the largest exception. */
uint32_t largest_payload(const IrModule *module);

/* Also sets the function's cost. `summaries` is by symbol. */
void plan_fuel(FuelPlan *plan, IrFunc *fn, FuelSummary *summaries, uint32_t payload);

/* Whether the op is a call that its function must owe nothing across. */
static inline bool needs_settling(const IrOp *op, const FuelSummary *summaries)
{
    return op->code == IR_CALL && !summaries[op->call.callee].spare_debtors;
}
