/* Words that several contexts share. A context is a thread, a task or an interrupt handler. */
#pragma once

#include "thread_stack.h"

#if LAKSA_GNU && defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#define LAKSA_CORTEX_M __ARM_ARCH
#else
#define LAKSA_CORTEX_M 0
#endif

#if LAKSA_GNU
#define LAKSA_COMPILER_BARRIER() __asm__ volatile("" ::: "memory")
#elif defined(_MSC_VER)
#include <intrin.h>
#define LAKSA_COMPILER_BARRIER() _ReadWriteBarrier()
#else
#define LAKSA_COMPILER_BARRIER() (void)0
#endif

/* Without atomic instructions, one core makes a step atomic by masking its interrupts. */
#if LAKSA_CORTEX_M == 6
#define LAKSA_DISABLE_INTERRUPTS(saved) \
    __asm__ volatile("mrs %0, primask\n\tcpsid i" : "=r"(saved)::"memory")
#define LAKSA_RESTORE_INTERRUPTS(saved) __asm__ volatile("msr primask, %0" ::"r"(saved) : "memory")
#elif LAKSA_GNU && defined(__AVR__)
#define LAKSA_DISABLE_INTERRUPTS(saved) \
    __asm__ volatile("in %0, __SREG__\n\tcli" : "=r"(saved)::"memory")
#define LAKSA_RESTORE_INTERRUPTS(saved) __asm__ volatile("out __SREG__, %0" ::"r"(saved) : "memory")
#else
#define LAKSA_DISABLE_INTERRUPTS(saved) (void)((saved) = 0)
#define LAKSA_RESTORE_INTERRUPTS(saved) (void)(saved)
#endif

/* Armv7-M has one core to a program, so it can do without the barriers of the builtins. */
#if LAKSA_GNU && LAKSA_CORTEX_M != 7 && \
    (defined(LAKSA_ATOMIC_LIBRARY) ||   \
     (defined(__GCC_ATOMIC_POINTER_LOCK_FREE) && __GCC_ATOMIC_POINTER_LOCK_FREE == 2))
#define laksa_load_acquire(word) __atomic_load_n(word, __ATOMIC_ACQUIRE)
#define laksa_load_relaxed(word) __atomic_load_n(word, __ATOMIC_RELAXED)
#define laksa_store_release(word, value) __atomic_store_n(word, value, __ATOMIC_RELEASE)
#define laksa_store_relaxed(word, value) __atomic_store_n(word, value, __ATOMIC_RELAXED)

/* Writes `value` if the word holds `expected`, and gives whether it did. */
LAKSA_INLINE int laksa_compare_exchange(uintptr_t *word, uintptr_t expected, uintptr_t value)
{
    return __atomic_compare_exchange_n(word, &expected, value, 0, __ATOMIC_ACQ_REL,
                                       __ATOMIC_ACQUIRE);
}
#else
#define laksa_load_acquire(word) (*(volatile uintptr_t *)(word))
#define laksa_load_relaxed(word) laksa_load_acquire(word)

LAKSA_INLINE void laksa_store_relaxed(uintptr_t *word, uintptr_t value)
{
#ifdef __AVR__ /* whose word takes two stores */
    unsigned char saved;
    LAKSA_DISABLE_INTERRUPTS(saved);
    *(volatile uintptr_t *)word = value;
    LAKSA_RESTORE_INTERRUPTS(saved);
#else
    *(volatile uintptr_t *)word = value;
#endif
}

LAKSA_INLINE void laksa_store_release(uintptr_t *word, uintptr_t value)
{
    LAKSA_COMPILER_BARRIER();
    laksa_store_relaxed(word, value);
}

LAKSA_INLINE int laksa_compare_exchange(uintptr_t *word, uintptr_t expected, uintptr_t value)
{
#if LAKSA_CORTEX_M == 7
    __asm__ goto("1: ldrex ip, [%0]\n\tcmp ip, %1\n\tbne %l3\n\t"
                 "strex ip, %2, [%0]\n\tcmp ip, #0\n\tbne 1b"
                 :
                 : "r"(word), "rI"(expected), "r"(value)
                 : "ip", "cc", "memory"
                 : differs);
    return 1;
differs:
    return 0;
#elif !LAKSA_GNU && defined(_MSC_VER)
    return _InterlockedCompareExchangePointer((void *volatile *)word, (void *)value,
                                              (void *)expected) == (void *)expected;
#else
    uint_fast8_t saved;
    LAKSA_DISABLE_INTERRUPTS(saved);
    int matches = laksa_load_acquire(word) == expected;
    if (LAKSA_LIKELY(matches))
        *(volatile uintptr_t *)word = value;
    LAKSA_RESTORE_INTERRUPTS(saved);
    LAKSA_COMPILER_BARRIER();
    return matches;
#endif
}
#endif

#ifdef LAKSA_WITH_CALLBACKS
/* Gives a number for the running context. Where the platform has none, contexts have the same. */
LAKSA_INLINE uintptr_t laksa_context(void)
{
#if LAKSA_CORTEX_M
    uintptr_t handler;
    __asm__ volatile("mrs %0, ipsr" : "=r"(handler));
#ifdef LAKSA_TASK
    return handler ? handler : (uintptr_t)LAKSA_TASK();
#else
    return handler;
#endif
#elif defined(LAKSA_TASK)
    return (uintptr_t)LAKSA_TASK();
#elif defined(LAKSA_KNOWS_THREAD_STACK) && defined(_WIN64)
    return laksa_thread_stack().lowest;
#elif defined(LAKSA_KNOWS_THREAD_STACK)
    return (uintptr_t)laksa_pthread_self();
#else
    return 0;
#endif
}
#endif
