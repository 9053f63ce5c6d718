/* Entering a module, trapping out of it, and limiting its stack.
 *
 * A trap is a longjmp to the innermost entry. On a target without setjmp, define
 * LAKSA_TRAP_HANDLER as the name of a `void handler(laksa_status)` that does not return.
 */
#pragma once

#include "gate.h"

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
#ifdef LAKSA_WITH_CALLBACKS
    struct laksa_entry *outer;
#ifdef LAKSA_WITH_STACK_POINTER
    u32 stack_pointer; /* the module's own, as a callback found it */
#endif
#endif
    laksa_gate gate; /* as the call found it; kept only if there are callbacks */
#ifdef LAKSA_WITH_EXCEPTIONS
    laksa_tag *thrown; /* by an import that has yet to return, when this callback came between */
#endif
#ifdef LAKSA_WITH_COLLECTOR
    size_t root_depth; /* of the collector's shadow stack */
#endif
#ifdef LAKSA_WITH_TRAP_NAMES
    const char *function; /* the running one; kept for each entry, since a trap ends only one */
    u64 fault;            /* 1 + the address that is out of bounds; 0 if none */
#endif
} laksa_entry;

/* The largest frame of a function that begins with LAKSA_ENTER, without its arguments. */
#define LAKSA_ENTRY_FRAME (sizeof(laksa_entry) + 128)

#ifdef LAKSA_WITH_TRAP_NAMES
/* These open and close each function that can trap. */
#define LAKSA_ARRIVE(name)                                 \
    const char *laksa_outer = self->laksa.entry->function; \
    (void)laksa_outer;                                     \
    self->laksa.entry->function = name
#define LAKSA_LEAVE() (void)(self->laksa.entry->function = laksa_outer)
#endif

#ifdef LAKSA_WITH_FUEL
static inline void laksa_pay_for_trap(app_instance *self, laksa_status status);
static inline void laksa_pay_for_items(app_instance *self, u32 count);
#define LAKSA_PAY_FOR_ITEMS(self, count) laksa_pay_for_items(self, count)
static inline u32 laksa_next_piece(app_instance *self, u32 count);
#define LAKSA_NEXT_PIECE(self, count) laksa_next_piece(self, count)
#else
#define LAKSA_NEXT_PIECE(self, count) (count)
#define LAKSA_PAY_FOR_ITEMS(self, count) (void)0
#endif

#ifdef LAKSA_WITH_COLLECTOR
static inline void laksa_return_to_host(app_instance *self, size_t depth);
#endif

#ifdef LAKSA_WITH_POOL
LAKSA_SMALL void laksa_leave_pool(app_instance *self);
#endif

#ifdef LAKSA_WITH_CALLBACKS
#define LAKSA_FOUND_GATE self->laksa.entry->gate
#else
#define LAKSA_FOUND_GATE LAKSA_OPEN
#endif

#ifdef LAKSA_WITH_STACK_POINTER
/* Keeps what app_recover needs for an outermost call that did not return. Other contexts may trap
 * before this one recovers, so it keeps a few. */
LAKSA_INLINE void laksa_note_lost_frames(app_instance *self)
{
    self->laksa.unrecovered[2] = self->laksa.unrecovered[1];
    self->laksa.unrecovered[1] = self->laksa.unrecovered[0];
    self->laksa.unrecovered[0] = self->laksa.stack_pointer;
}
#endif

LAKSA_INLINE void laksa_note_failure(app_instance *self, laksa_status status)
{
    self->laksa.trap = status;
#ifdef LAKSA_WITH_TRAP_NAMES
    self->laksa_trap_fault = self->laksa.entry->fault;
#endif
#ifdef LAKSA_WITH_STACK_POINTER
#ifdef LAKSA_WITH_CALLBACKS
    self->laksa.survivor = self->laksa.entry->outer;
    if (self->laksa.survivor) {
        self->laksa.in_import = self->laksa.entry->stack_pointer;
        return;
    }
#endif
    laksa_note_lost_frames(self);
#endif
}

#ifdef LAKSA_WITH_IMPORTED_MEMORY
/* The flag never claims a count that was not made, wherever the task may be deleted. */
LAKSA_INLINE void laksa_use_memory(app_instance *self)
{
    ((laksa_memory *)self->importmem)->users++;
    LAKSA_COMPILER_BARRIER();
    self->laksa.uses_memory = 1;
}

LAKSA_INLINE void laksa_stop_using_memory(app_instance *self)
{
    self->laksa.uses_memory = 0;
    LAKSA_COMPILER_BARRIER();
    ((laksa_memory *)self->importmem)->users--;
}
#endif

LAKSA_INLINE laksa_status laksa_pop_entry(app_instance *self, laksa_status status)
{
#ifdef LAKSA_WITH_POOL
    laksa_leave_pool(self);
#endif
#ifdef LAKSA_WITH_IMPORTED_MEMORY
    if (!laksa_is_callback(LAKSA_FOUND_GATE))
        laksa_stop_using_memory(self);
#endif
#ifdef LAKSA_WITH_COLLECTOR
    laksa_return_to_host(self, self->laksa.entry->root_depth);
#endif
#ifdef LAKSA_WITH_EXCEPTIONS
    if (self->laksa.is_unwinding && status == LAKSA_OK) {
        status = LAKSA_UNCAUGHT_EXCEPTION;
        laksa_note_failure(self, status);
    }
    self->laksa.is_unwinding = self->laksa.entry->thrown != NULL;
    if (self->laksa.is_unwinding)
        self->laksa.thrown = self->laksa.entry->thrown;
#endif
#ifdef LAKSA_WITH_CALLBACKS
    self->laksa.entry = self->laksa.entry->outer;
#else
    self->laksa.entry = NULL;
#endif
    return status;
}

LAKSA_INLINE laksa_status laksa_end(app_instance *self, laksa_status status)
{
    laksa_gate found = LAKSA_FOUND_GATE;
    status = laksa_pop_entry(self, status);
    releasegate(self, found);
    return status;
}

/* Ends an instantiation, which has had the gate throughout. */
LAKSA_INLINE laksa_status laksa_end_start(app_instance *self, laksa_status status)
{
    if (status == LAKSA_OK)
        self->laksa.state = LAKSA_READY;
    else if (self->laksa.state != LAKSA_ABSENT)
        self->laksa.state = status == LAKSA_OUT_OF_MEMORY ? LAKSA_ABSENT : LAKSA_FAILED;
    releasegate(self, status == LAKSA_OK ? LAKSA_OPEN : LAKSA_CLOSED);
    return status;
}

LAKSA_COLD LAKSA_NORETURN void trap(app_instance *self, laksa_status status)
{
#ifdef LAKSA_WITH_FUEL
    laksa_pay_for_trap(self, status);
#endif
#ifdef LAKSA_WITH_TRAP_NAMES
    self->laksa_trap_site = self->laksa.entry->function;
#endif
    laksa_note_failure(self, status);
#ifdef LAKSA_TRAP_HANDLER
    /* The handler does not return, so the call ends here. */
    if (self->laksa.state == LAKSA_READY || laksa_is_callback(LAKSA_FOUND_GATE))
        laksa_end(self, status);
    else
        laksa_end_start(self, laksa_pop_entry(self, status));
    for (;;)
        LAKSA_TRAP_HANDLER(status);
#else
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

#ifdef LAKSA_WITH_CALLBACKS
/* These stand around each call of the host, which may call back in between. */
LAKSA_ALWAYS_INLINE void callout(app_instance *self)
{
#ifdef LAKSA_WITH_POOL
    laksa_leave_pool(self);
#endif
    laksa_store_release(&self->laksa.gate, laksa_stack_pointer());
}
#else
#define callout(self) (void)0
#endif

#ifdef LAKSA_WITH_HOST_API
#define thiscaller(self) app_caller(self)
#endif

/* Ends an import, be it by a return or by a trap. */
LAKSA_INLINE void laksa_end_callbacks(app_instance *self)
{
#ifdef LAKSA_WITH_CALLBACKS
    laksa_store_relaxed(&self->laksa.gate, LAKSA_RUNNING);
    LAKSA_COMPILER_BARRIER();
#ifdef LAKSA_WITH_STACK_POINTER
    self->laksa.survivor = NULL;
#endif
#endif
}

LAKSA_INLINE void comeback(app_instance *self)
{
    laksa_end_callbacks(self);
#ifdef LAKSA_WITH_FUEL
    if (!LAKSA_LIKELY(!laksa_is_interrupted(self)))
        trap(LAKSA_INTERRUPTED);
#endif
}

/* Gives whether a call from `here` has room to begin. */
LAKSA_INLINE int laksa_set_stack_limit(app_instance *self, uintptr_t here)
{
    uintptr_t lowest = laksa_load_relaxed(&self->laksa.host_limit);
#ifdef LAKSA_WITH_STACK_LIMIT
    uintptr_t limit = LAKSA_STACK_ALIGNED(lowest + LAKSA_LIMIT_MARGIN);
    if (LAKSA_LIKELY(!laksa_has_host_limit(here, lowest)))
        limit = laksa_default_stack_limit(here, LAKSA_ENTRY_FRAME);
    else if (here < limit)
        return 0;
    laksa_store_relaxed(&self->laksa.stack_limit, limit);
    return 1;
#else
    /* Nothing will ask for the limit, since all frames fit the overshoot. */
    return here - lowest >= LAKSA_LIMIT_MARGIN || !lowest;
#endif
}

/* Makes `entry` the place that a trap jumps to, for a call that has taken the gate and `found` it
 * so. The outermost entry sets the stack limit. */
LAKSA_SMALL laksa_status laksa_push_entry(app_instance *self, laksa_entry *entry, laksa_gate found)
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
#ifdef LAKSA_WITH_CALLBACKS
    entry->gate = found;
    entry->outer = self->laksa.entry;
#else
    (void)found;
#endif
    if (LAKSA_LIKELY(!laksa_is_callback(found))) {
        if (!laksa_set_stack_limit(self, here))
            return LAKSA_STACK_EXHAUSTED;
#ifdef LAKSA_WITH_CALLBACKS
        laksa_store_relaxed(&self->laksa.context, laksa_context());
#endif
#ifdef LAKSA_WITH_STACK_POINTER
        self->laksa.stack_pointer = (u32)LAKSA_STACK_POINTER;
#endif
#ifdef LAKSA_WITH_IMPORTED_MEMORY
        laksa_use_memory(self);
#endif
    } else {
        if (here < self->laksa.stack_limit)
            return LAKSA_STACK_EXHAUSTED;
#ifdef LAKSA_WITH_CALLBACKS
#ifdef LAKSA_WITH_STACK_POINTER
        entry->stack_pointer = (u32)LAKSA_STACK_POINTER;
#endif
#endif
    }
#ifdef LAKSA_WITH_TRAP_NAMES
    entry->function = NULL;
    entry->fault = 0;
#endif
#ifdef LAKSA_WITH_EXCEPTIONS
    entry->thrown = self->laksa.is_unwinding ? self->laksa.thrown : NULL;
    self->laksa.is_unwinding = 0;
#endif
#ifdef LAKSA_WITH_COLLECTOR
    entry->root_depth = self->laksa_collector.depth;
#endif
    LAKSA_COMPILER_BARRIER(); /* app_abandon trusts the rest once there is an entry */
    self->laksa.entry = entry;
    return LAKSA_OK;
}

/* Opens a function that has taken the gate, and that must return through laksa_pop_entry. */
#define LAKSA_ENTER(self, found)                                  \
    laksa_entry entry;                                            \
    laksa_status refused = laksa_push_entry(self, &entry, found); \
    if (refused != LAKSA_OK)                                      \
        return refused;                                           \
    LAKSA_SAVE_FPU();                                             \
    if (LAKSA_TRAPPED(entry))                                     \
    return laksa_pop_entry(self, self->laksa.trap)

/* The wrapper of an export takes the same steps, between this and laksa_end. */
LAKSA_SMALL laksa_status laksa_begin(app_instance *self, laksa_entry *entry)
{
    laksa_gate found = takegate(self);
    if (isrefusal(found))
        return refusal(found);
    laksa_status status = laksa_push_entry(self, entry, found);
    if (status != LAKSA_OK)
        releasegate(self, found);
    return status;
}

#define isabsent(self) (self->laksa.state < LAKSA_STARTING)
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
