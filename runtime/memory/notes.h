/* Under --profile-generate, the harness defines these. */
#pragma once

#include "../core/target.h"

LAKSA_EXTERN void laksa_note_access(u32 offset, u32 address, u32 size);
LAKSA_EXTERN void laksa_note_loop(u32 offset, u32 is_trip);
LAKSA_EXTERN void laksa_note_write(u32 address, u32 size);
