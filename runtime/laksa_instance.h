/* wasm2laksa runtime: entering a module, trapping out of it, and limiting its stack.
 *
 * A trap is a longjmp to the innermost entry. On a target without setjmp, define
 * LAKSA_TRAP_HANDLER as the name of a `void handler(laksa_status)` that does not return.
 */
#ifndef LAKSA_INSTANCE_H
#define LAKSA_INSTANCE_H

#include "laksa_libc.h"
#include "laksa_self.h"
#include "laksa_thread_stack.h"

#ifdef LAKSA_TRAP_HANDLER
void LAKSA_TRAP_HANDLER(laksa_status status);
#define LAKSA_TRAPPED(entry) 0
#elif LAKSA_GNU && !__STDC_HOSTED__ && \
    (!defined(__clang__) || defined(__x86_64__) || defined(__i386__))
/* The compiler's own pair needs no library. Clang has it for few processors. */
typedef void *laksa_jump[5];
#define LAKSA_TRAPPED(entry) __builtin_setjmp((entry).jump)
#define LAKSA_JUMP __builtin_longjmp
#elif defined(LAKSA_HAS_LIBC)
#include <setjmp.h>
typedef jmp_buf laksa_jump;
#define LAKSA_TRAPPED(entry) setjmp((entry).jump)
#ifdef __unix__
/* A dynamic linker finds a callee on its first call, which takes kilobytes of stack. In
 * position-independent code it has found an address as the program was loaded. */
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
#ifdef LAKSA_HOLDS
    size_t root_depth; /* of the shadow stack of laksa_held.h */
#endif
#ifdef LAKSA_TRAP_NAMES
    const char *function; /* that is running; each entry has its own, since a trap may end one */
#endif
} laksa_entry;

/* At most, the frame of a function that begins with LAKSA_ENTER, without its arguments. */
#define LAKSA_ENTRY_FRAME (sizeof(laksa_entry) + 128)

/* Under --trap-names, these open and close each function that can trap. */
#define LAKSA_ARRIVE(name)                                 \
    const char *laksa_caller = laksa_self.entry->function; \
    (void)laksa_caller;                                    \
    laksa_self.entry->function = name
#define LAKSA_LEAVE() (void)(laksa_self.entry->function = laksa_caller)

enum {
    LAKSA_ABSENT,
    LAKSA_READY,
    LAKSA_FAILED, /* instantiation trapped, but may have put its functions in a shared table */
    LAKSA_LOADING /* under --fuel: instantiation is copying in the segments */
};

#ifdef LAKSA_FUEL
/* laksa_fuel.h defines these. */
static inline void laksa_pay_for_trap(laksa_instance *instance);
static inline void LAKSA_OWN(laksa_pay_for_items, u32 count);
#define LAKSA_PAY_FOR_ITEMS(count) LAKSA_CALL(laksa_pay_for_items, count)
#else
#define LAKSA_PAY_FOR_ITEMS(count) (void)0
#endif

LAKSA_COLD LAKSA_NORETURN void LAKSA_OWN(trap, laksa_status status)
{
#ifdef LAKSA_FUEL
    laksa_pay_for_trap(&laksa_self);
#endif
#ifdef LAKSA_TRAP_NAMES
    laksa_trap_site = laksa_self.entry->function;
#endif
#ifdef LAKSA_TRAP_HANDLER
    for (;;)
        LAKSA_TRAP_HANDLER(status);
#else
    laksa_self.trap = status;
    LAKSA_JUMP(laksa_self.entry->jump, 1);
#endif
}

LAKSA_COLD LAKSA_NORETURN void LAKSA_OWN0(laksa_stack_exhausted)
{
    trap(LAKSA_STACK_EXHAUSTED);
}

/* Traps unless the caller's frame, and `needed` bytes below it, lie within the limit. A frame that
 * does not may end anywhere in the host's data, so the trap runs from the limit instead. */
LAKSA_ALWAYS_INLINE void LAKSA_OWN(checkstack, u32 needed)
{
    uintptr_t limit = laksa_self.stack_limit, here = laksa_stack_pointer();
    if (!LAKSA_LIKELY(here >= limit && here - limit >= needed)) {
#if defined(LAKSA_CALL_ON) && defined(LAKSA_INSTANCE)
        register void *argument __asm__(LAKSA_ARGUMENT(0)) = self;
        __asm__ volatile(LAKSA_CALL_ON::"r"(limit), "r"(laksa_stack_exhausted), "r"(argument)
                         : "memory");
        __builtin_unreachable();
#elif defined(LAKSA_CALL_ON)
        __asm__ volatile(LAKSA_CALL_ON::"r"(limit), "r"(laksa_stack_exhausted) : "memory");
        __builtin_unreachable();
#else
        laksa_stack_exhausted();
#endif
    }
}

static inline void LAKSA_OWN(laksa_set_stack_limit, const void *lowest)
{
    laksa_self.has_host_limit = lowest != NULL;
    if (lowest)
        laksa_self.stack_limit =
            LAKSA_STACK_ALIGNED((uintptr_t)lowest + LAKSA_STACK_OVERSHOOT + 15);
}

LAKSA_SMALL laksa_status LAKSA_OWN(laksa_begin, laksa_entry *entry)
{
    uintptr_t here = laksa_stack_pointer();
#ifdef LAKSA_IMPORTED_MEMORY
    /* The code takes the memory's declared size for granted, so its owner must not have freed it,
     * and cannot until the call ends. */
    laksa_memory *memory = LAKSA_IMPORTED_MEMORY;
    if (!memory->bytes || memory->byte_pages || memory->size < LAKSA_LEAST_SIZE ||
        memory->max > LAKSA_LARGEST_MAX || (uintptr_t)memory->bytes % 8)
        return LAKSA_NO_INSTANCE;
#endif
    entry->outer = laksa_self.entry;
    if (LAKSA_LIKELY(!entry->outer && !laksa_self.has_host_limit))
        laksa_self.stack_limit = laksa_default_stack_limit(here, LAKSA_ENTRY_FRAME);
    else if (here < laksa_self.stack_limit)
        return LAKSA_STACK_EXHAUSTED;
#ifdef LAKSA_IMPORTED_MEMORY
    memory->users++;
#endif
#ifdef LAKSA_TRAP_NAMES
    entry->function = NULL;
#endif
#ifdef LAKSA_HOLDS
    entry->root_depth = laksa_kept.depth;
#endif
    laksa_self.entry = entry;
    return LAKSA_OK;
}

#ifdef LAKSA_HOLDS
static inline void LAKSA_OWN(laksa_return_to_host, size_t depth);
#endif

LAKSA_INLINE laksa_status LAKSA_OWN(laksa_end, laksa_status status)
{
#ifdef LAKSA_IMPORTED_MEMORY
    (LAKSA_IMPORTED_MEMORY)->users--;
#endif
#ifdef LAKSA_HOLDS
    LAKSA_CALL(laksa_return_to_host, laksa_self.entry->root_depth);
#endif
#ifdef LAKSA_UNWINDS
    if (laksa_self.is_unwinding && status == LAKSA_OK)
        status = LAKSA_UNCAUGHT_EXCEPTION;
    laksa_self.is_unwinding = 0;
#endif
    laksa_self.entry = laksa_self.entry->outer;
    return status;
}

/* Opens a function that calls into the module, and ends with `return laksa_end(LAKSA_OK)`. What it
 * calls must not be inlined: beside a setjmp, compilers keep values out of registers. */
#define LAKSA_ENTER()                           \
    laksa_entry entry;                          \
    laksa_status refusal = laksa_begin(&entry); \
    if (refusal != LAKSA_OK)                    \
        return refusal;                         \
    LAKSA_SAVE_FPU();                           \
    if (LAKSA_TRAPPED(entry))                   \
    return laksa_end(laksa_self.trap)

#define LAKSA_REQUIRE_INSTANCE()         \
    if (laksa_self.state != LAKSA_READY) \
    return LAKSA_NO_INSTANCE

#define LAKSA_REQUIRE_RANGE(memory, address, count)           \
    LAKSA_REQUIRE_INSTANCE();                                 \
    if (!(memory) || (u32)(count) != (count) ||               \
        !laksa_within(address, (u32)(count), (memory)->size)) \
    return LAKSA_MEMORY_OUT_OF_BOUNDS

/* A call from one module into another, while it runs. */
typedef struct laksa_crossing {
    struct laksa_crossing *outer; /* the caller's previous one */
    laksa_entry *caller_entry;
    /* Ends what the callee has begun since, and gives it back its own limit. */
    void (*leave)(const struct laksa_crossing *crossing);
    laksa_entry *callee_entry;
    uintptr_t callee_limit;
} laksa_crossing;

/* A jump to the innermost entry passes over the modules that it has called, so they end first. */
static inline void LAKSA_OWN0(laksa_leave_callee)
{
    laksa_crossing *crossing = laksa_self.crossing;
    if (crossing && crossing->caller_entry == laksa_self.entry) {
        laksa_self.crossing = crossing->outer;
        crossing->leave(crossing);
    }
}

#ifndef LAKSA_INSTANCE
static inline void laksa_leave(const laksa_crossing *crossing)
{
    while (laksa_self.entry != crossing->callee_entry) {
        laksa_leave_callee();
        laksa_end(LAKSA_HOST_TRAP);
    }
    laksa_self.stack_limit = crossing->callee_limit;
}

LAKSA_SHARED laksa_status laksa_visit(laksa_thunk thunk, laksa_code code, laksa_value *values,
                                      uintptr_t stack_limit)
{
    LAKSA_ENTER();
    if (stack_limit > laksa_self.stack_limit)
        laksa_self.stack_limit = stack_limit;
    if (laksa_stack_pointer() < stack_limit)
        return laksa_end(LAKSA_STACK_EXHAUSTED);
    thunk(code, values);
    return laksa_end(LAKSA_OK);
}

/* For a call through a reference. `caller` is NULL for the host. One from another module stays
 * within that module's limit too. */
static inline laksa_status laksa_enter(laksa_thunk thunk, laksa_code code, laksa_value *values,
                                       laksa_instance *caller)
{
    laksa_crossing crossing;
    laksa_status status;
    if (laksa_self.state == LAKSA_ABSENT)
        return LAKSA_NO_INSTANCE;
    crossing.callee_limit = laksa_self.stack_limit;
    if (caller) {
        crossing.outer = caller->crossing;
        crossing.caller_entry = caller->entry;
        crossing.leave = laksa_leave;
        crossing.callee_entry = laksa_self.entry;
        caller->crossing = &crossing;
    }
    status = laksa_visit(thunk, code, values, caller ? caller->stack_limit : 0);
    if (caller)
        caller->crossing = crossing.outer;
    laksa_self.stack_limit = crossing.callee_limit;
    if (status == LAKSA_UNCAUGHT_EXCEPTION && values)
        values->externref = laksa_self.thrown;
    return status;
}

#endif

LAKSA_SHARED void LAKSA_OWN(laksa_call_foreign, laksa_funcref function, const char *type,
                            laksa_value *values)
{
    laksa_status status;
    checkstack(LAKSA_ENTRY_FRAME);
    status = laksa_call_from(&laksa_self, function, type, values);
    if (status == LAKSA_UNCAUGHT_EXCEPTION) {
        laksa_self.thrown = (laksa_tag *)values->externref;
#ifdef LAKSA_UNWINDS
        laksa_self.is_unwinding = 1;
        return;
#endif
    }
    if (status != LAKSA_OK)
        trap(status);
}

/* With the status that the initializers ended in. */
LAKSA_INLINE laksa_status LAKSA_OWN(laksa_started, laksa_status status)
{
    if (status != LAKSA_OK)
        laksa_self.state = status == LAKSA_OUT_OF_MEMORY ? LAKSA_ABSENT : LAKSA_FAILED;
    return status;
}

static inline void LAKSA_OWN(laksa_trap_from_host, laksa_status status)
{
    if (!laksa_self.entry)
        return;
    laksa_leave_callee();
    /* An exception has a tag, so it cannot come this way. */
    trap(status == LAKSA_OK || status == LAKSA_UNCAUGHT_EXCEPTION ? LAKSA_HOST_TRAP : status);
}

/* Initial data. A piece is short, because C99 promises strings of only 4095 bytes. */
typedef struct laksa_piece {
    u32 address, size;
    const char *bytes;
} laksa_piece;

LAKSA_INLINE u32 laksa_memory_pages(const laksa_memory *memory)
{
    return (u32)(memory->size / LAKSA_PAGE_SIZE);
}

static inline void laksa_drop(laksa_segment *segment)
{
    segment->size = 0;
}

LAKSA_INLINE int laksa_within(u32 start, u32 count, u32 size)
{
#if UINTPTR_MAX > 0xffffffff
    /* One branch, where a register holds the whole sum. */
    return (u64)start + count <= size;
#else
    return count <= size && start <= size - count;
#endif
}

#endif
