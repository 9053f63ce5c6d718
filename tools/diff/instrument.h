/* The module as the interpreter runs it: it reports to hooks, and has no start function. */
#ifndef TOOLS_DIFF_INSTRUMENT_H
#define TOOLS_DIFF_INSTRUMENT_H

#include "tools/diff/subject.h"

/* Each is called before the thing that it reports, with two numbers. */
typedef enum {
    HOOK_ENTER,       /* steps, function */
    HOOK_STEPS,       /* steps, whether the loop that takes them can never end */
    HOOK_STORE,       /* address, offset */
    HOOK_WRITE,       /* address, size */
    HOOK_MEMORY_GROW, /* pages */
    HOOK_TABLE_WRITE, /* elements */
    HOOK_TABLE_GROW,  /* elements, table */
    HOOK_OPEN_NAN_USED,
    HOOK_COUNT
} Hook;

GString *instrument(const Subject *subject);

#endif
