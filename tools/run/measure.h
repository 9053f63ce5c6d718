/* What `run --report` measures on a board: the module's flash and static RAM, and the instructions
 * of its calls. */
#pragma once

#include "tools/run/calls.h"

typedef struct {
    uint64_t flash, static_ram;
} Footprint;

/* Adds to the harness what the measurements need, before it runs. */
void measure_prepare(Harness *harness, const Translation *module);

/* The program must have been built. An error is left in its `failure`. */
bool measure_footprint(Footprint *footprint, Program *program, const Translation *module);

/* Prints lines of the report, once the harness has run. */
void put_measurements(GString *out, const Footprint *footprint, const Harness *harness,
                      const Calls *calls);
