/* Exceptions. A throw leaves its values in its tag and sets a flag, which the
 * code tests after each call that can throw. */
#pragma once

#include "entry.h"

LAKSA_INLINE void throwtag(app_instance *self, void *tag)
{
    self->laksa.thrown = (laksa_tag *)tag;
    self->laksa.is_unwinding = 1;
}

/* Clears a value before it is set, so that equal exceptions have equal bytes. */
LAKSA_INLINE laksa_value *laksa_fresh(laksa_value *value)
{
    return (laksa_value *)memset(value, 0, sizeof *value);
}

#define LAKSA_PAYLOAD(tag, index) ((laksa_tag *)(tag) + 1 + (index))
#define setpayload32(tag, index, x) \
    (void)(laksa_fresh(LAKSA_PAYLOAD(tag, index))->i32 = (int32_t)(x))
#define setpayload64(tag, index, x) \
    (void)(laksa_fresh(LAKSA_PAYLOAD(tag, index))->i64 = (int64_t)(x))
#define setpayloadref(tag, index, x) (void)(laksa_fresh(LAKSA_PAYLOAD(tag, index))->externref = (x))
#define setpayload128(tag, index, x) laksa_put128(LAKSA_PAYLOAD(tag, index)->v128.bytes, x)
#define payload32(tag, index) ((u32)LAKSA_PAYLOAD(tag, index)->i32)
#define payload64(tag, index) ((u64)LAKSA_PAYLOAD(tag, index)->i64)
#define payloadref(tag, index) (LAKSA_PAYLOAD(tag, index)->externref)
#define payload128(tag, index) laksa_get128(LAKSA_PAYLOAD(tag, index)->v128.bytes)

#define isunwinding(self) ((u32)!LAKSA_LIKELY(!self->laksa.is_unwinding))
#define isthrown(self, tag) ((u32)(self->laksa.thrown == (laksa_tag *)(tag)))
#define caught(self) (void)(self->laksa.is_unwinding = 0)
#define resume(self) (void)(self->laksa.is_unwinding = 1)
