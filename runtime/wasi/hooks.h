/* Gives each WASI hook that the module needs its platform's default. */
#pragma once

#include "../laksa.h"

#if defined(__GNUC__) && (defined(__ELF__) || defined(__APPLE__))
#define LAKSA_WASI_WEAK __attribute__((weak))
#define LAKSA_WASI_HAS_WEAK 1
#else
#define LAKSA_WASI_WEAK
#define LAKSA_WASI_HAS_WEAK 0
#endif

/* Without weak symbols, two modules could not both define a hook: each calls its own default. */
#if LAKSA_WASI_HAS_WEAK || defined(LAKSA_WASI_CUSTOM_HOOKS)
#define LAKSA_WASI_HOOK(name) laksa_wasi_hook_##name
#else
#define LAKSA_WASI_HOOK(name) laksa_wasi_default_##name
#endif

#if (defined(__unix__) || defined(__APPLE__)) && !defined(LAKSA_WASI_BARE_METAL)
#include "posix.h"
#else
#include "bare.h"
#endif

#if LAKSA_WASI_HAS_WEAK && !defined(LAKSA_WASI_CUSTOM_HOOKS)
#ifdef LAKSA_WITH_HOOK_READ
LAKSA_WASI_WEAK laksa_wasi_errno laksa_wasi_hook_read(void *bytes, size_t *size)
{
    return laksa_wasi_default_read(bytes, size);
}
#endif
#ifdef LAKSA_WITH_HOOK_WRITE
LAKSA_WASI_WEAK laksa_wasi_errno laksa_wasi_hook_write(laksa_wasi_stream stream, const void *bytes,
                                                       size_t *size)
{
    return laksa_wasi_default_write(stream, bytes, size);
}
#endif
#ifdef LAKSA_WITH_HOOK_TERMINAL
LAKSA_WASI_WEAK int laksa_wasi_hook_is_terminal(laksa_wasi_stream stream)
{
    return laksa_wasi_default_is_terminal(stream);
}
#endif
#ifdef LAKSA_WITH_HOOK_CLOCK
LAKSA_WASI_WEAK laksa_wasi_errno laksa_wasi_hook_clock(laksa_wasi_clock id, uint64_t *now,
                                                       uint64_t *resolution)
{
    return laksa_wasi_default_clock(id, now, resolution);
}
#endif
#ifdef LAKSA_WITH_HOOK_SLEEP
LAKSA_WASI_WEAK laksa_wasi_errno laksa_wasi_hook_sleep(uint64_t nanoseconds)
{
    return laksa_wasi_default_sleep(nanoseconds);
}
#endif
#ifdef LAKSA_WITH_HOOK_ENTROPY
LAKSA_WASI_WEAK laksa_wasi_errno laksa_wasi_hook_entropy(void *bytes, size_t size)
{
    return laksa_wasi_default_entropy(bytes, size);
}
#endif
#endif
