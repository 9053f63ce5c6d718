/* Gives each WASI hook that the module needs its platform's default. */
#pragma once

#include "../laksa.h"

#if defined(__GNUC__) && (defined(__ELF__) || defined(__APPLE__))
#define LAKSA_WASI_WEAK __attribute__((weak))
#define LAKSA_WASI_DEFAULT LAKSA_WASI_WEAK
#else
#define LAKSA_WASI_WEAK
#endif

/* Without weak symbols, two modules could not both define a hook: each calls its own default. */
#if defined(LAKSA_WASI_DEFAULT) || defined(LAKSA_WASI_CUSTOM_HOOKS)
#define LAKSA_WASI_HOOK(name) laksa_wasi_hook_##name
#else
#define LAKSA_WASI_HOOK(name) laksa_wasi_default_##name
#define LAKSA_WASI_DEFAULT static inline
#endif

#if (defined(__unix__) || defined(__APPLE__)) && !defined(LAKSA_WASI_BARE_METAL)
#define LAKSA_WASI_POSIX 1
#else
#define LAKSA_WASI_POSIX 0
#endif
#ifndef LAKSA_WASI_BUFFER_SIZE
#define LAKSA_WASI_BUFFER_SIZE (LAKSA_WASI_POSIX ? 4096 : 64)
#endif

#ifdef LAKSA_WASI_CUSTOM_HOOKS
#elif LAKSA_WASI_POSIX
#include "posix.h"
#else
#include "bare.h"
#endif
