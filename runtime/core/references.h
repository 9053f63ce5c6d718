/* Calls through function references, which may cross from one module into another. */
#pragma once

#include "entry.h"

/* Such a call passes an array of laksa_value. These read and write it in the module's own types. */
#define value32(values, i) ((u32)(values)[i].i32)
#define value64(values, i) ((u64)(values)[i].i64)
#define valuef32(values, i) ((values)[i].f32)
#define valuef64(values, i) ((values)[i].f64)
#define value128(values, i) laksa_from_host((values)[i].v128)
#define valueref(values, i) ((values)[i].externref)
#define setvalue32(values, i, x) (void)((values)[i].i32 = (s32)(x))
#define setvalue64(values, i, x) (void)((values)[i].i64 = (s64)(x))
#define setvaluef32(values, i, x) (void)((values)[i].f32 = (x))
#define setvaluef64(values, i, x) (void)((values)[i].f64 = (x))
#define setvalue128(values, i, x) (void)((values)[i].v128 = laksa_to_host(x))
#define setvalueref(values, i, x) (void)((values)[i].externref = (x))
#define clearvalues(values) memset(values, 0, sizeof(values))

/* A call from one module into another, while it runs. */
typedef struct laksa_crossing {
    struct laksa_crossing *outer; /* the caller's previous one */
    laksa_entry *caller_entry;
    /* Ends the entries that the callee has begun since, and restores its stack limit. */
    void (*leave)(const struct laksa_crossing *crossing);
    laksa_entry *callee_entry;
    uintptr_t callee_limit;
} laksa_crossing;

/* A jump to the innermost entry skips the other modules that were called since: this ends them. */
static inline void laksa_leave_callee(app_instance *self)
{
    laksa_crossing *crossing = self->laksa.crossing;
    if (crossing && crossing->caller_entry == self->laksa.entry) {
        self->laksa.crossing = crossing->outer;
        crossing->leave(crossing);
    }
}

#ifndef LAKSA_WITH_INSTANCES
static inline void laksa_leave(const laksa_crossing *crossing)
{
    laksa_store_relaxed(&self->laksa.stack_limit, crossing->callee_limit);
    for (int is_last = 0; !is_last;) {
        is_last = self->laksa.entry->outer == crossing->callee_entry;
        laksa_end_callbacks(self);
        laksa_leave_callee(self);
#ifdef LAKSA_WITH_FUEL
        laksa_pay_for_trap(self, LAKSA_INTERRUPTED); /* which costs nothing, but ends a refill */
#endif
        laksa_note_failure(self, LAKSA_HOST_TRAP);
        laksa_end(self, LAKSA_HOST_TRAP);
    }
}

LAKSA_SHARED laksa_status laksa_visit(laksa_thunk thunk, laksa_code code, laksa_value *values,
                                      uintptr_t stack_limit, laksa_gate found)
{
    LAKSA_ENTER(self, found);
    if (stack_limit > self->laksa.stack_limit)
        laksa_store_relaxed(&self->laksa.stack_limit, stack_limit);
    if (laksa_stack_pointer() < stack_limit)
        return laksa_pop_entry(self, LAKSA_STACK_EXHAUSTED);
    thunk(code, values);
    return laksa_pop_entry(self, LAKSA_OK);
}

/* Enters this module for a call through a reference. `caller` is NULL for the host. A call from
 * another module also stays within that module's stack limit. */
static inline laksa_status laksa_enter(laksa_thunk thunk, laksa_code code, laksa_value *values,
                                       laksa_instance *caller)
{
    laksa_crossing crossing;
    laksa_gate found = laksa_take_any_gate(self, LAKSA_FAILED);
    if (isrefusal(found))
        return refusal(found);
    crossing.callee_limit = self->laksa.stack_limit;
    if (caller) {
        crossing.outer = caller->crossing;
        crossing.caller_entry = caller->entry;
        crossing.leave = laksa_leave;
        crossing.callee_entry = self->laksa.entry;
        caller->crossing = &crossing;
    }
    laksa_status status = laksa_visit(thunk, code, values, caller ? caller->stack_limit : 0, found);
    if (caller)
        caller->crossing = crossing.outer;
    laksa_store_relaxed(&self->laksa.stack_limit, crossing.callee_limit);
    if (status == LAKSA_UNCAUGHT_EXCEPTION && values)
        values->externref = self->laksa.thrown;
    releasegate(self, found);
    return status;
}
#endif

/* Calls a function that may belong to another module, and passes its trap or exception on. */
LAKSA_SHARED void laksa_call_foreign(app_instance *self, laksa_funcref function, const char *type,
                                     laksa_value *values)
{
    checkstack(self, LAKSA_ENTRY_FRAME);
    callout(self);
    laksa_status status = laksa_call_from(&self->laksa, function, type, values);
    comeback(self);
    if (status == LAKSA_UNCAUGHT_EXCEPTION) {
        self->laksa.thrown = (laksa_tag *)values->externref;
#ifdef LAKSA_WITH_EXCEPTIONS
        self->laksa.is_unwinding = 1;
        return;
#endif
    }
    if (status != LAKSA_OK)
        trap(status);
}
