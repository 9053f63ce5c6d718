/* Where a call's stack ends, by the host's word or the operating system's.
 *
 * The functions are declared here, under names of ours, because their headers would claim many
 * names that a module's exports may have.
 */
#pragma once

#include "../laksa.h"
#include "stack.h"

typedef struct laksa_stack {
    uintptr_t lowest;
    size_t size; /* 0 if the system does not tell */
} laksa_stack;

#if defined(__linux__) && LAKSA_GNU && __STDC_HOSTED__
#define LAKSA_KNOWS_THREAD_STACK

/* An older glibc has these only in a program that links its thread library. */
#if defined(__GLIBC__) && __GLIBC__ == 2 && __GLIBC_MINOR__ < 34
#define LAKSA_IN_LIBC(name) __asm__(#name) __attribute__((weak))
#define LAKSA_IS_LINKED(function) (function != NULL)
#else
#define LAKSA_IN_LIBC(name) __asm__(#name)
#define LAKSA_IS_LINKED(function) 1
#endif
uintptr_t laksa_pthread_self(void) LAKSA_IN_LIBC(pthread_self);
int laksa_pthread_getattr(uintptr_t thread, void *attributes) LAKSA_IN_LIBC(pthread_getattr_np);
int laksa_pthread_attr_getstack(const void *attributes, void **lowest, size_t *size)
    LAKSA_IN_LIBC(pthread_attr_getstack);
int laksa_pthread_attr_destroy(void *attributes) LAKSA_IN_LIBC(pthread_attr_destroy);
int laksa_getpid(void) LAKSA_IN_LIBC(getpid);
int laksa_gettid(void) LAKSA_IN_LIBC(gettid);

LAKSA_COLD void laksa_find_thread_stack(laksa_stack *stack)
{
    u64 attributes[16]; /* twice the largest pthread_attr_t */
    void *lowest;
#ifndef __GLIBC__
    /* Of the first thread's stack, musl tells only how much has been used so far. */
    if (laksa_gettid() == laksa_getpid())
        return;
#endif
    if (!LAKSA_IS_LINKED(laksa_pthread_getattr) ||
        laksa_pthread_getattr(laksa_pthread_self(), attributes))
        return;
    if (!laksa_pthread_attr_getstack(attributes, &lowest, &stack->size))
        stack->lowest = (uintptr_t)lowest;
    laksa_pthread_attr_destroy(attributes);
}

/* Asking is slow, so each thread asks once. */
LAKSA_INLINE laksa_stack laksa_thread_stack(void)
{
    static __thread laksa_stack stack;
    if (!LAKSA_LIKELY(stack.lowest)) {
        stack.lowest = UINTPTR_MAX;
        laksa_find_thread_stack(&stack);
    }
    return stack;
}

#elif defined(__APPLE__) && LAKSA_GNU && __STDC_HOSTED__
#define LAKSA_KNOWS_THREAD_STACK

void *laksa_pthread_self(void) __asm__("_pthread_self");
void *laksa_pthread_stack_end(void *thread) __asm__("_pthread_get_stackaddr_np");
size_t laksa_pthread_stack_size(void *thread) __asm__("_pthread_get_stacksize_np");

LAKSA_INLINE laksa_stack laksa_thread_stack(void)
{
    laksa_stack stack;
    stack.size = laksa_pthread_stack_size(laksa_pthread_self());
    stack.lowest = (uintptr_t)laksa_pthread_stack_end(laksa_pthread_self()) - stack.size;
    return stack;
}

#elif defined(_WIN64) && !defined(__TINYC__) && __STDC_HOSTED__
#define LAKSA_KNOWS_THREAD_STACK

LAKSA_EXTERN __declspec(dllimport) void GetCurrentThreadStackLimits(u64 *lowest, u64 *end);

LAKSA_INLINE laksa_stack laksa_thread_stack(void)
{
    u64 lowest, end;
    laksa_stack stack;
    GetCurrentThreadStackLimits(&lowest, &end);
    stack.lowest = lowest;
    stack.size = end - lowest;
    return stack;
}
#endif

/* Gives the limit for a call that has used `used` bytes to reach `here`, if the host set none. */
LAKSA_INLINE uintptr_t laksa_default_stack_limit(uintptr_t here, size_t used)
{
    /* A multiple of 64 fits an instruction's operand. */
    unsigned long left = LAKSA_STACK_SIZE > used ? (LAKSA_STACK_SIZE - used) / 64 * 64 : 0;
    uintptr_t limit = here - (uintptr_t)left;
    if (limit > here || (uintptr_t)left != left)
        limit = 0;
#ifdef LAKSA_KNOWS_THREAD_STACK
    /* Asking takes a few KiB of stack itself, and every thread has room for a size below this. */
    if (LAKSA_STACK_SIZE >= 8 * 1024) {
        /* Imports and signal handlers get a quarter of the thread's stack, or 64 KiB if that is
         * less. A coroutine's stack lies elsewhere, and nothing tells its size. */
        laksa_stack stack = laksa_thread_stack();
        size_t spare = stack.size / 4 < 0x10000 ? stack.size / 4 : 0x10000;
        uintptr_t least = stack.lowest + spare + LAKSA_UNTESTED_SAVES;
        if (limit < least && here - stack.lowest < stack.size)
            limit = least < here ? LAKSA_STACK_ALIGNED(least) : here;
    }
#endif
    return limit;
}

/* How far the limit lies above the lowest address that the host allows, at most. */
#define LAKSA_LIMIT_MARGIN (LAKSA_STACK_OVERSHOOT + 15)

/* Whether the system says that both addresses are on the running thread's stack. */
LAKSA_INLINE int laksa_share_thread_stack(uintptr_t first, uintptr_t second)
{
#ifdef LAKSA_KNOWS_THREAD_STACK
    laksa_stack stack = {0, 0};
    if (LAKSA_STACK_SIZE >= 8 * 1024)
        stack = laksa_thread_stack();
    return first - stack.lowest < stack.size && second - stack.lowest < stack.size;
#else
    (void)first;
    (void)second;
    return 0;
#endif
}

/* Whether a call from `here` is on the stack whose `lowest` address the host gave, unless that is
 * 0. One that begins below it is on some other stack, or else has overrun its thread's. */
LAKSA_INLINE int laksa_has_host_limit(uintptr_t here, uintptr_t lowest)
{
    return !LAKSA_LIKELY(!lowest) && (here >= lowest || laksa_share_thread_stack(here, lowest));
}
