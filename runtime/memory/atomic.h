/* Atomic accesses, wait and notify.
 *
 * They are C11 atomics, or the builtins behind those, wherever the processor has them without a
 * lock. Elsewhere they are plain accesses, which is right for one thread.
 */
#pragma once

#include "range.h"

#if defined(__GCC_ATOMIC_INT_LOCK_FREE)
#define LAKSA_LOCK_FREE(type) (__GCC_ATOMIC_##type##_LOCK_FREE == 2)
#define LAKSA_ATOMIC_LOAD(type, at) __atomic_load_n((type *)(at), __ATOMIC_SEQ_CST)
#define LAKSA_EXCHANGE(type, at, old, value) \
    __atomic_compare_exchange_n((type *)(at), old, value, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)
#define atomicfence() __atomic_thread_fence(__ATOMIC_SEQ_CST)
#elif defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L && !defined(__STDC_NO_ATOMICS__)
#include <stdatomic.h>
#define LAKSA_LOCK_FREE(type) (ATOMIC_##type##_LOCK_FREE == 2)
#define LAKSA_ATOMIC_LOAD(type, at) atomic_load((_Atomic type *)(at))
#define LAKSA_EXCHANGE(type, at, old, value) \
    atomic_compare_exchange_strong((_Atomic type *)(at), old, value)
#define atomicfence() atomic_thread_fence(memory_order_seq_cst)
#else
#define LAKSA_LOCK_FREE(type) 0
#define atomicfence() ((void)0)
#endif

enum {
    LAKSA_RMW_LOAD,
    LAKSA_RMW_STORE,
    LAKSA_RMW_ADD,
    LAKSA_RMW_SUB,
    LAKSA_RMW_AND,
    LAKSA_RMW_OR,
    LAKSA_RMW_XOR,
    LAKSA_RMW_XCHG,
    LAKSA_RMW_CMPXCHG
};

LAKSA_INLINE u64 laksa_combine(u32 operation, u64 old, u64 operand)
{
    /* clang-format off */
    switch (operation) {
    case LAKSA_RMW_ADD: return old + operand;
    case LAKSA_RMW_SUB: return old - operand;
    case LAKSA_RMW_AND: return old & operand;
    case LAKSA_RMW_OR:  return old | operand;
    case LAKSA_RMW_XOR: return old ^ operand;
    default:            return operand;
    }
    /* clang-format on */
}

/* The bytes are little-endian on any host, so the arithmetic is done between load and exchange. */
#define LAKSA_UPDATE(n, load, exchange)                                                     \
    LAKSA_INLINE u64 laksa_update##n(void *at, u32 operation, u64 expected, u64 operand)    \
    {                                                                                       \
        u##n seen, old, updated;                                                            \
        seen = load(u##n, at);                                                              \
        do {                                                                                \
            old = laksa_gather##n((const u8 *)&seen);                                       \
            if (operation == LAKSA_RMW_LOAD ||                                              \
                (operation == LAKSA_RMW_CMPXCHG && old != (u##n)expected))                  \
                break;                                                                      \
            laksa_scatter##n((u8 *)&updated, (u##n)laksa_combine(operation, old, operand)); \
        } while (!exchange(u##n, at, &seen, updated));                                      \
        return old;                                                                         \
    }
#define LAKSA_PLAIN_LOAD(type, at) (memcpy(&seen, at, sizeof seen), seen)
#define LAKSA_PLAIN_EXCHANGE(type, at, old, value) memcpy(at, &(value), sizeof(value))

/* clang-format off */
#if LAKSA_LOCK_FREE(CHAR) && LAKSA_LOCK_FREE(SHORT) && LAKSA_LOCK_FREE(LONG)
LAKSA_UPDATE(8, LAKSA_ATOMIC_LOAD, LAKSA_EXCHANGE)
LAKSA_UPDATE(16, LAKSA_ATOMIC_LOAD, LAKSA_EXCHANGE)
LAKSA_UPDATE(32, LAKSA_ATOMIC_LOAD, LAKSA_EXCHANGE)
#else
LAKSA_UPDATE(8, LAKSA_PLAIN_LOAD, LAKSA_PLAIN_EXCHANGE)
LAKSA_UPDATE(16, LAKSA_PLAIN_LOAD, LAKSA_PLAIN_EXCHANGE)
LAKSA_UPDATE(32, LAKSA_PLAIN_LOAD, LAKSA_PLAIN_EXCHANGE)
#endif
#if LAKSA_LOCK_FREE(LLONG)
LAKSA_UPDATE(64, LAKSA_ATOMIC_LOAD, LAKSA_EXCHANGE)
#else
LAKSA_UPDATE(64, LAKSA_PLAIN_LOAD, LAKSA_PLAIN_EXCHANGE)
#endif
/* clang-format on */

LAKSA_INLINE u64 laksa_update(u8 *at, u32 count, u32 operation, u64 expected, u64 operand)
{
    return count == 1   ? laksa_update8(at, operation, expected, operand)
           : count == 2 ? laksa_update16(at, operation, expected, operand)
           : count == 4 ? laksa_update32(at, operation, expected, operand)
                        : laksa_update64(at, operation, expected, operand);
}

static inline u8 *laksa_atomic_place(app_instance *self, const laksa_memory *memory, u32 p,
                                     u32 offset, u32 count)
{
    if (p + offset < p || p + offset == 0xfffffffful)
        laksa_fault(self, p, offset, memory->size);
    if ((p + offset) % count)
        trap(LAKSA_UNALIGNED_ATOMIC);
    return laksa_range(self, memory, p + offset, count);
}

#ifndef LAKSA_WAIT
#define LAKSA_NOTIFY(address, count) ((void)(address), (void)(count), 0u)
#endif

static inline u32 laksa_wait(app_instance *self, u8 *at, u32 count, u32 is_shared, u64 expected,
                             u64 timeout)
{
    if (!is_shared)
        trap(LAKSA_NOT_SHARED);
#ifdef LAKSA_WAIT
    callout(self);
    u32 outcome = LAKSA_WAIT(at, count, expected, (int64_t)timeout);
    comeback(self);
    return outcome;
#else
    if (laksa_update(at, count, LAKSA_RMW_LOAD, 0, 0) != expected)
        return 1;
    if (timeout >> 63)
        trap(LAKSA_WAITS_FOREVER);
    return 2;
#endif
}

/* These are functions, so that their operands are read before a pool moves its bytes. */
LAKSA_INLINE u64 atomicupdate(app_instance *self, const laksa_memory *memory, u32 p, u32 offset,
                              u32 count, u32 operation, u64 expected, u64 operand)
{
    return laksa_update(laksa_atomic_place(self, memory, p, offset, count), count, operation,
                        expected, operand);
}

LAKSA_INLINE u32 atomicwait(app_instance *self, const laksa_memory *memory, u32 p, u32 offset,
                            u32 count, u32 is_shared, u64 expected, u64 timeout)
{
    return laksa_wait(self, laksa_atomic_place(self, memory, p, offset, count), count, is_shared,
                      expected, timeout);
}

LAKSA_INLINE u32 atomicnotify(app_instance *self, const laksa_memory *memory, u32 p, u32 offset,
                              u32 count, u32 is_shared, u64 unused, u64 waiters)
{
    u8 *at = laksa_atomic_place(self, memory, p, offset, count);
    (void)unused;
    callout(self);
    u32 woken = is_shared ? LAKSA_NOTIFY(at, (u32)waiters) : 0;
    comeback(self);
    return woken;
}
