/* What `run --report` measures on a board: the module's flash and static RAM, and the instructions
 * of its calls. */
#pragma once

#include "tools/run/calls.h"

typedef struct {
    uint64_t flash, static_ram;
} Footprint;

/* Makes the harness count instructions, if its board can. */
void measure_instructions(Harness *harness);

/* The program must have been built. An error is left in its `failure`. */
bool measure_footprint(Footprint *footprint, Program *program, const Translation *module);

/* Prints lines of the report, once the harness has run. */
void put_measurements(GString *out, const Footprint *footprint, const Harness *harness,
                      const Calls *calls);
