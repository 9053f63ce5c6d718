/* A guess at which pointers lead to the same stretch of memory, so that they share a window. A
 * wrong guess only costs time. */
#pragma once

#include "ir/func.h"

typedef struct {
    IrFunc *fn;
    uint32_t *origins;   /* by op: a hash of where the value came from; 0 if it is no pointer */
    GHashTable *windows; /* origin -> window */
} Origins;

Origins origins_of(IrFunc *fn);
void origins_free(Origins *origins);

/* Each origin gets the module's next window in turn, so that code which is near shares none. Those
 * that a profile gives are left out. */
uint8_t window_for(Origins *origins, IrRef pointer, uint32_t offset);
