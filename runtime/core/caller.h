/* How a function that several modules share, through --host-api, reaches the one that called it. */
#pragma once

#include "types.h"

/* The fields after the name belong to the runtime. */
typedef struct laksa_module {
    const char *name; /* the prefix of its C names */
    laksa_status (*read)(void *instance, uint32_t address, void *destination, size_t size);
    laksa_status (*write)(void *instance, uint32_t address, const void *source, size_t size);
    laksa_status (*string)(void *instance, uint32_t address, char *buffer, size_t capacity);
    void *(*at)(void *instance, uint32_t address, size_t size);
    void (*trap)(void *instance, laksa_status status);
} laksa_module;

/* It may be kept, and stays valid as long as the instance's struct does. */
typedef struct laksa_caller {
    const laksa_module *module;
    void *instance; /* NULL without --instances */
} laksa_caller;

/* The field `user` of the caller's instance, or NULL without --instances. */
static inline void *laksa_caller_user(laksa_caller caller)
{
    return caller.instance ? *(void **)caller.instance : NULL;
}

/* These stand for the caller's own memory_read, memory_write, memory_string, memory_at and trap. */
static inline laksa_status laksa_caller_read(laksa_caller caller, uint32_t address,
                                             void *destination, size_t size)
{
    return (caller.module->read)(caller.instance, address, destination, size);
}

static inline laksa_status laksa_caller_write(laksa_caller caller, uint32_t address,
                                              const void *source, size_t size)
{
    return (caller.module->write)(caller.instance, address, source, size);
}

static inline laksa_status laksa_caller_string(laksa_caller caller, uint32_t address, char *buffer,
                                               size_t capacity)
{
    return (caller.module->string)(caller.instance, address, buffer, capacity);
}

static inline void *laksa_caller_at(laksa_caller caller, uint32_t address, size_t size)
{
    return (caller.module->at)(caller.instance, address, size);
}

static inline void laksa_caller_trap(laksa_caller caller, laksa_status status)
{
    (caller.module->trap)(caller.instance, status);
}
