/* The state of --fuel. It belongs to the runtime, and is here because an instance contains it. */
#pragma once

#include <stdint.h>

typedef struct laksa_tank {
    uint32_t spent[2]; /* low word first; the high word seldom changes */
} laksa_tank;
