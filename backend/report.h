/* --report: what a module costs, and where its memory goes. */
#pragma once

#include "backend/interface.h"
#include "ir/func.h"

typedef struct {
    uint32_t symbol;
    uint32_t checks, accesses;
    uint64_t variable_bytes;
} FunctionCost;

/* An empty report is all zero. */
typedef struct {
    VEC(FunctionCost) functions;
    uint64_t code_bytes;
} Report;

/* `fn` is at the emitc stage. */
void report_add_function(Report *report, const IrFunc *fn, uint64_t variable_bytes);
/* This also frees the report. */
void report_print(Report *report, GString *out, IrModule *module, const Interface *interface);
