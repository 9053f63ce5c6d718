#include "ir/settings.h"

#include <glib.h>
#include <string.h>

const char *const ir_stage_names[] = {"wasmssa", "raised", "optimized", "emitc", NULL};

bool ir_is_section_name(const char *name)
{
    return *name && !name[strspn(name, "._-,$" G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS)];
}

const char *ir_section_for(const IrSection *table, uint32_t count, bool is_code, uint32_t space)
{
    while (count--)
        if (table[count].is_code == is_code && (is_code || table[count].space == space))
            return table[count].name;
    return NULL;
}
