/* Who uses each value, as an operand or as the argument of an edge. Ops have no use lists, so this
 * is worked out on demand. */
#pragma once

#include "ir/analysis/liveness.h"

typedef struct IrUsers {
    uint32_t count; /* of uses: an op that uses the value twice counts twice */
    IrRef last;
} IrUsers;

/* By op. */
const IrUsers *ir_users(IrFunc *fn);
/* By op: all its users, from the last to the first. This is not cached. */
const IrLink *const *ir_user_lists(IrFunc *fn);
