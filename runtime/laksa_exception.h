/* wasm2laksa runtime: exceptions. A throw leaves its values in its tag and sets a flag, which the
 * code tests after each call that can throw. */
#ifndef LAKSA_EXCEPTION_H
#define LAKSA_EXCEPTION_H

#include "laksa_instance.h"

LAKSA_INLINE void LAKSA_OWN(laksa_throw, void *tag)
{
    laksa_self.thrown = (laksa_tag *)tag;
    laksa_self.is_unwinding = 1;
}

/* Cleared, so that equal exceptions have equal bytes. */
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

#define throwtag(tag) LAKSA_CALL(laksa_throw, tag)
#define isunwinding() ((u32)!LAKSA_LIKELY(!laksa_self.is_unwinding))
#define isthrown(tag) ((u32)(laksa_self.thrown == (laksa_tag *)(tag)))
#define caught() (void)(laksa_self.is_unwinding = 0)
#define resume() (void)(laksa_self.is_unwinding = 1)

static inline laksa_status laksa_match_tag(const laksa_tag *tag, int32_t count)
{
    return tag->i32 == count ? LAKSA_OK : LAKSA_INCOMPATIBLE_IMPORT;
}

#endif
