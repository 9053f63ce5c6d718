/* The state of --fuel. It belongs to the runtime, and is here because an instance contains it. */
#pragma once

#include <stdint.h>

typedef struct laksa_tank {
    uint32_t slice;       /* the few units that code spends from */
    uint8_t is_pinning;   /* a refill runs, and the shared memories must stay in place */
    void (*refill)(void); /* as given to app_on_fuel, but of another type; or NULL */
    uint64_t drawn;       /* the complement of all the other units, so that zero is a full tank */
} laksa_tank;
