#include "ir/settings.h"

#include <glib.h>
#include <string.h>

const char *const ir_stage_names[] = {"wasmssa", "raised", "optimized", "emitc", NULL};

bool ir_is_section_name(const char *name)
{
    return *name && !name[strspn(name, "._-,$" G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS)];
}
