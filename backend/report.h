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
    double code_bytes;
    uint64_t kinds_seen;  /* a bit for each kind of code */
    Numbers helper_kinds; /* by the string that names a helper; 0 until it is first called */
} Report;

/* `fn` is at the emitc stage. */
void report_add_function(Report *report, const IrFunc *fn, uint64_t variable_bytes);
/* This also frees the report. */
void report_print(Report *report, GString *out, IrModule *module, const Interface *interface);
