/* Entering a module, trapping out of it, and limiting its stack.
 *
 * A trap is a longjmp to the innermost entry. On a target without setjmp, define
 * LAKSA_TRAP_HANDLER as the name of a `void handler(laksa_status)` that does not return.
 */
#pragma once

#include "thread_stack.h"

#ifdef LAKSA_TRAP_HANDLER
void LAKSA_TRAP_HANDLER(laksa_status status);
#define LAKSA_TRAPPED(entry) 0
#elif LAKSA_GNU && !__STDC_HOSTED__ && \
    (!defined(__clang__) || defined(__x86_64__) || defined(__i386__))
/* The compiler's own setjmp and longjmp need no library. Clang has them for few processors. */
typedef void *laksa_jump[5];
#define LAKSA_TRAPPED(entry) __builtin_setjmp((entry).jump)
#define LAKSA_JUMP __builtin_longjmp
#elif defined(LAKSA_HAS_LIBC)
#include <setjmp.h>
typedef jmp_buf laksa_jump;
#define LAKSA_TRAPPED(entry) setjmp((entry).jump)
#ifdef __unix__
/* A dynamic linker resolves a function on its first call, which takes kilobytes of stack. A call
 * through the function's address avoids that: the address is resolved as the program is loaded. */
static inline LAKSA_NORETURN void laksa_longjmp(jmp_buf target, int value)
{
    void (*volatile jump)(jmp_buf, int) = longjmp;
    for (;;)
        jump(target, value);
}
#define LAKSA_JUMP laksa_longjmp
#else
#define LAKSA_JUMP longjmp
#endif
#else
#error "a trap needs setjmp, which this target lacks: define LAKSA_TRAP_HANDLER"
#endif

/* On Arm, the setjmp of newlib and picolibc leaves out the FPU's callee-saved registers. A function
 * that claims to change them saves and restores them itself. */
#if LAKSA_GNU && defined(__arm__) && (defined(__ARM_FP) || defined(__ARM_FEATURE_MVE)) && \
    !defined(LAKSA_TRAP_HANDLER)
#define LAKSA_SAVE_FPU() \
    __asm__ volatile("" ::: "d8", "d9", "d10", "d11", "d12", "d13", "d14", "d15")
#else
#define LAKSA_SAVE_FPU() (void)0
#endif

typedef struct laksa_entry {
#ifndef LAKSA_TRAP_HANDLER
    laksa_jump jump;
#endif
    struct laksa_entry *outer;
#ifdef LAKSA_WITH_COLLECTOR
    size_t root_depth; /* of the collector's shadow stack */
#endif
#ifdef LAKSA_WITH_TRAP_NAMES
    const char *function; /* the running one; kept for each entry, since a trap ends only one */
#endif
} laksa_entry;

/* The largest frame of a function that begins with LAKSA_ENTER, without its arguments. */
#define LAKSA_ENTRY_FRAME (sizeof(laksa_entry) + 128)

#ifdef LAKSA_WITH_TRAP_NAMES
/* These open and close each function that can trap. */
#define LAKSA_ARRIVE(name)                                  \
    const char *laksa_caller = self->laksa.entry->function; \
    (void)laksa_caller;                                     \
    self->laksa.entry->function = name
#define LAKSA_LEAVE() (void)(self->laksa.entry->function = laksa_caller)
#endif

enum {
    LAKSA_ABSENT,
    LAKSA_READY,
    LAKSA_FAILED, /* instantiation trapped, but may have put its functions in a shared table */
    LAKSA_LOADING /* under --fuel: instantiation is copying in the segments */
};

#ifdef LAKSA_WITH_FUEL
static inline void laksa_pay_for_trap(laksa_instance *instance);
static inline void laksa_pay_for_items(app_instance *self, u32 count);
#define LAKSA_PAY_FOR_ITEMS(self, count) laksa_pay_for_items(self, count)
#else
#define LAKSA_PAY_FOR_ITEMS(self, count) (void)0
#endif

LAKSA_COLD LAKSA_NORETURN void trap(app_instance *self, laksa_status status)
{
#ifdef LAKSA_WITH_FUEL
    laksa_pay_for_trap(&self->laksa);
#endif
#ifdef LAKSA_WITH_TRAP_NAMES
    self->laksa_trap_site = self->laksa.entry->function;
#endif
#ifdef LAKSA_TRAP_HANDLER
    for (;;)
        LAKSA_TRAP_HANDLER(status);
#else
    self->laksa.trap = status;
    LAKSA_JUMP(self->laksa.entry->jump, 1);
#endif
}
#ifdef LAKSA_WITH_INSTANCES
#define trap(status) trap(self, status)
#endif

#ifdef LAKSA_WITH_STACK_TESTS
LAKSA_COLD LAKSA_NORETURN void laksa_stack_exhausted(app_instance *self)
{
    trap(LAKSA_STACK_EXHAUSTED);
}

/* Traps unless the caller's frame, and `needed` bytes below it, lie within the limit. A frame that
 * does not may end anywhere in the host's data, so the trap runs from the limit instead. */
LAKSA_ALWAYS_INLINE void checkstack(app_instance *self, u32 needed)
{
    uintptr_t limit = self->laksa.stack_limit, here = laksa_stack_pointer();
    if (!LAKSA_LIKELY(here >= limit && here - limit >= needed)) {
#ifdef LAKSA_CALL_ON
#ifdef LAKSA_WITH_INSTANCES
        register void *argument __asm__(LAKSA_ARGUMENT(0)) = self;
        __asm__ volatile(LAKSA_CALL_ON::"r"(limit), "r"(laksa_stack_exhausted), "r"(argument)
                         : "memory");
#else
        __asm__ volatile(LAKSA_CALL_ON::"r"(limit), "r"(laksa_stack_exhausted) : "memory");
#endif
        __builtin_unreachable();
#else
        laksa_stack_exhausted(self);
#endif
    }
}
#endif

/* Makes `entry` the place that a trap jumps to. The outermost entry sets the stack limit. */
LAKSA_SMALL laksa_status laksa_begin(app_instance *self, laksa_entry *entry)
{
    uintptr_t here = laksa_stack_pointer();
#ifdef LAKSA_WITH_IMPORTED_MEMORY
    /* The code takes the memory's declared size for granted, so its owner must not have freed it,
     * and cannot until the call ends. */
    laksa_memory *memory = (laksa_memory *)self->importmem;
    if (!memory->bytes || memory->byte_pages || memory->size < LAKSA_LEAST_SIZE ||
        memory->max > LAKSA_LARGEST_MAX || (uintptr_t)memory->bytes % 8)
        return LAKSA_NO_INSTANCE;
#endif
    entry->outer = self->laksa.entry;
    if (LAKSA_LIKELY(!entry->outer && !self->laksa.has_host_limit))
        self->laksa.stack_limit = laksa_default_stack_limit(here, LAKSA_ENTRY_FRAME);
    else if (here < self->laksa.stack_limit)
        return LAKSA_STACK_EXHAUSTED;
#ifdef LAKSA_WITH_IMPORTED_MEMORY
    memory->users++;
#endif
#ifdef LAKSA_WITH_TRAP_NAMES
    entry->function = NULL;
#endif
#ifdef LAKSA_WITH_COLLECTOR
    entry->root_depth = self->laksa_collector.depth;
#endif
    self->laksa.entry = entry;
    return LAKSA_OK;
}

#ifdef LAKSA_WITH_COLLECTOR
static inline void laksa_return_to_host(app_instance *self, size_t depth);
#endif

LAKSA_INLINE laksa_status laksa_end(app_instance *self, laksa_status status)
{
#ifdef LAKSA_WITH_IMPORTED_MEMORY
    ((laksa_memory *)self->importmem)->users--;
#endif
#ifdef LAKSA_WITH_COLLECTOR
    laksa_return_to_host(self, self->laksa.entry->root_depth);
#endif
#ifdef LAKSA_WITH_EXCEPTIONS
    if (self->laksa.is_unwinding && status == LAKSA_OK)
        status = LAKSA_UNCAUGHT_EXCEPTION;
    self->laksa.is_unwinding = 0;
#endif
    self->laksa.entry = self->laksa.entry->outer;
    return status;
}

/* Opens a function that calls into the module, and that must return through laksa_end. The wrapper
 * of an export takes the same steps. */
#define LAKSA_ENTER(self)                             \
    laksa_entry entry;                                \
    laksa_status refusal = laksa_begin(self, &entry); \
    if (refusal != LAKSA_OK)                          \
        return refusal;                               \
    LAKSA_SAVE_FPU();                                 \
    if (LAKSA_TRAPPED(entry))                         \
    return laksa_end(self, self->laksa.trap)

#define isabsent(self) (self->laksa.state != LAKSA_READY)
#define isrunning(self) (self->laksa.entry != NULL)
#define trapstatus(self) (self->laksa.trap)

static inline void laksa_drop(laksa_segment *segment)
{
    segment->size = 0;
}

/* Whether the `count` items from `start` lie within `size`. */
LAKSA_INLINE int laksa_within(u32 start, u32 count, u32 size)
{
#if UINTPTR_MAX > 0xffffffff
    /* A register holds the whole sum here, so one compare is enough. */
    return (u64)start + count <= size;
#else
    return count <= size && start <= size - count;
#endif
}
