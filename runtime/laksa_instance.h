/* wasm2laksa runtime: entering a module, trapping out of it, and limiting its stack.
 *
 * A trap is a longjmp to the innermost entry. On a target without setjmp, define
 * LAKSA_TRAP_HANDLER as the name of a `void handler(laksa_status)` that does not return.
 */
#ifndef LAKSA_INSTANCE_H
#define LAKSA_INSTANCE_H

#include "laksa.h"
#include "laksa_target.h"

#ifdef LAKSA_TRAP_HANDLER
void LAKSA_TRAP_HANDLER(laksa_status status);
typedef char laksa_entry[1];
#else
#include <setjmp.h>
typedef jmp_buf laksa_entry;
#endif

enum {
    LAKSA_ABSENT,
    LAKSA_READY,
    LAKSA_FAILED /* instantiation trapped, but may have put its functions in a shared table */
};

typedef struct laksa_instance {
    laksa_entry *entry; /* NULL unless a call is running */
    uintptr_t stack_limit;
    laksa_status trap;
    u8 state;
} laksa_instance;

/* The files of a split module define this as a name that they share. */
#ifdef laksa_self
extern laksa_instance laksa_self;
#else
static laksa_instance laksa_self;
#endif

LAKSA_COLD LAKSA_NORETURN void trap(laksa_status status)
{
#ifdef LAKSA_TRAP_HANDLER
    for (;;)
        LAKSA_TRAP_HANDLER(status);
#else
    laksa_self.trap = status;
    longjmp(*laksa_self.entry, 1);
#endif
}

LAKSA_COLD LAKSA_NORETURN void laksa_stack_exhausted(void)
{
    trap(LAKSA_STACK_EXHAUSTED);
}

/* `needed` is the frame of a large function that is about to be called. */
LAKSA_INLINE void checkstack(u32 needed)
{
    if (laksa_stack_pointer() < laksa_self.stack_limit + needed)
        laksa_stack_exhausted();
}

/* A function apart, so that the module's code is never inlined beside a setjmp. */
LAKSA_SHARED laksa_status laksa_catch(laksa_thunk thunk, laksa_code code, laksa_value *values)
{
    laksa_entry entry;
    laksa_entry *const outer = laksa_self.entry;
    uintptr_t here = laksa_stack_pointer();
    if (!outer)
        laksa_self.stack_limit = here > LAKSA_STACK_SIZE ? (uintptr_t)(here - LAKSA_STACK_SIZE) : 0;
    else if (here < laksa_self.stack_limit)
        return LAKSA_STACK_EXHAUSTED;
    laksa_self.entry = &entry;
#ifndef LAKSA_TRAP_HANDLER
    if (setjmp(entry)) {
        laksa_self.entry = outer;
        return laksa_self.trap;
    }
#endif
    thunk(code, values);
    laksa_self.entry = outer;
    return LAKSA_OK;
}

#ifdef LAKSA_IMPORTED_MEMORY
/* The code takes the memory's declared size for granted, so its owner must not have freed it, and
 * cannot until the call ends. */
static inline laksa_status laksa_run(laksa_thunk thunk, laksa_code code, laksa_value *values)
{
    laksa_memory *memory = LAKSA_IMPORTED_MEMORY;
    laksa_status status;
    if (!memory->bytes || memory->size < LAKSA_LEAST_SIZE || memory->max > LAKSA_LARGEST_MAX ||
        (uintptr_t)memory->bytes % 8)
        return LAKSA_NO_INSTANCE;
    memory->users++;
    status = laksa_catch(thunk, code, values);
    memory->users--;
    return status;
}
#else
#define laksa_run laksa_catch
#endif

/* For an export. */
LAKSA_INLINE laksa_status laksa_invoke(laksa_thunk thunk, laksa_code code, laksa_value *values)
{
    return laksa_self.state == LAKSA_READY ? laksa_run(thunk, code, values) : LAKSA_NO_INSTANCE;
}

/* For an export that cannot trap, and so calls no import. */
LAKSA_INLINE laksa_status laksa_invoke_bare(laksa_thunk thunk, laksa_code code, laksa_value *values)
{
    if (laksa_self.state != LAKSA_READY)
        return LAKSA_NO_INSTANCE;
    thunk(code, values);
    return LAKSA_OK;
}

typedef struct laksa_visit {
    laksa_thunk thunk;
    laksa_value *values;
    uintptr_t stack_limit;
} laksa_visit;

static inline void laksa_run_visit(laksa_code code, laksa_value *values)
{
    const laksa_visit *visit = (const laksa_visit *)values->externref;
    if (visit->stack_limit > laksa_self.stack_limit)
        laksa_self.stack_limit = visit->stack_limit;
    checkstack(0);
    visit->thunk(code, visit->values);
}

/* For a call through a reference. One from another module stays within that module's limit too. */
static inline laksa_status laksa_enter(laksa_thunk thunk, laksa_code code, laksa_value *values,
                                       uintptr_t stack_limit)
{
    uintptr_t own_limit = laksa_self.stack_limit;
    laksa_status status;
    laksa_visit visit;
    laksa_value argument;
    if (laksa_self.state == LAKSA_ABSENT)
        return LAKSA_NO_INSTANCE;
    visit.thunk = thunk;
    visit.values = values;
    visit.stack_limit = stack_limit;
    argument.externref = &visit;
    status = laksa_run(laksa_run_visit, code, &argument);
    laksa_self.stack_limit = own_limit;
    return status;
}

LAKSA_SHARED void laksa_call_foreign(laksa_funcref function, const char *type, laksa_value *values)
{
    laksa_status status = laksa_call_within(function, type, values, laksa_self.stack_limit);
    if (status != LAKSA_OK)
        trap(status);
}

/* Runs the initializers. */
static inline laksa_status laksa_start(laksa_thunk initialize)
{
    laksa_status status;
    laksa_self.state = LAKSA_READY;
    status = laksa_run(initialize, NULL, NULL);
    if (status != LAKSA_OK)
        laksa_self.state = status == LAKSA_OUT_OF_MEMORY ? LAKSA_ABSENT : LAKSA_FAILED;
    return status;
}

static inline void laksa_trap_from_host(laksa_status status)
{
    if (laksa_self.entry)
        trap(status == LAKSA_OK ? LAKSA_HOST_TRAP : status);
}

/* Data or elements that code can copy from, until it drops them. */
typedef struct laksa_segment {
    const void *items;
    u32 size;
} laksa_segment;

static inline void laksa_drop(laksa_segment *segment)
{
    segment->size = 0;
}

LAKSA_INLINE int laksa_within(u32 start, u32 count, u32 size)
{
    return count <= size && start <= size - count;
}

#endif
