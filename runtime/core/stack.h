/* The size of the native stack, and how to read and move its pointer on each processor. */
#pragma once

#include "target.h"

#include <stddef.h>

/* Bytes of native stack that one call into the module may use. */
#ifndef LAKSA_STACK_SIZE
#if defined(__linux__)
#define LAKSA_STACK_SIZE (1024 * 1024ul)
#elif defined(__unix__) || defined(__APPLE__) || defined(_WIN32)
#define LAKSA_STACK_SIZE (256 * 1024ul)
#elif defined(__ARM_ARCH_6M__) || defined(__ARM_ARCH_8M_BASE__) || UINTPTR_MAX <= 0xffff
#define LAKSA_STACK_SIZE (2 * 1024ul)
#else
#define LAKSA_STACK_SIZE (8 * 1024ul)
#endif
#endif

/* The translator bounds frames for optimised code with 32-bit registers. Wider registers double
 * them, and so does the lack of optimisation, or a canary in every frame. */
#if defined(__OPTIMIZE__) && !defined(__SSP_ALL__)
#define LAKSA_FRAME_SCALE (UINTPTR_MAX > 0xffffffff ? 2u : 1u)
#else
#define LAKSA_FRAME_SCALE (UINTPTR_MAX > 0xffffffff ? 4u : 2u)
#endif

/* Two prologues store at the far end of a frame, before any test can run: GCC for AArch64 saves
 * registers there, and 32-bit x86 makes a call to find where position-independent code lies. So
 * there the module's largest frame, at its worst, may lie past the limit. */
#if defined(LAKSA_WORST_FRAME) && \
    ((defined(__aarch64__) && !defined(__clang__)) || (defined(__i386__) && defined(__PIC__)))
#define LAKSA_UNTESTED_SAVES (LAKSA_WORST_FRAME * LAKSA_FRAME_SCALE)
#else
#define LAKSA_UNTESTED_SAVES 0
#endif

/* How far below its limit a call may write: the frames that no test covers, and the runtime's. */
#define LAKSA_STACK_OVERSHOOT (512 * LAKSA_FRAME_SCALE + LAKSA_UNTESTED_SAVES)

/* A trap may run from a limit, so limits are aligned as a stack pointer must be. */
#define LAKSA_STACK_ALIGNED(bytes) ((bytes) / 16 * 16)

#define LAKSA_PICK0(a, b, c, d) a
#define LAKSA_PICK1(a, b, c, d) b
#define LAKSA_PICK2(a, b, c, d) c
#define LAKSA_PICK3(a, b, c, d) d

/* For each processor: its stack pointer, the registers of the first arguments, how to read the
 * stack pointer into %0, and how to move it to %0 and call %1 there. */
#if !LAKSA_GNU
#elif defined(__arm__) && __ARM_ARCH >= 5
#define LAKSA_SP "sp"
#define LAKSA_ARGUMENT(n) LAKSA_PICK##n("r0", "r1", "r2", "r3")
#define LAKSA_READ_SP "mov %0, sp"
#define LAKSA_CALL_ON "mov sp, %0\n\tblx %1"
#elif defined(__aarch64__)
#define LAKSA_SP "sp"
#define LAKSA_ARGUMENT(n) LAKSA_PICK##n("x0", "x1", "x2", "x3")
#define LAKSA_READ_SP "mov %0, sp"
#define LAKSA_CALL_ON "mov sp, %0\n\tblr %1"
#elif defined(__riscv)
#define LAKSA_SP "sp"
#define LAKSA_ARGUMENT(n) LAKSA_PICK##n("a0", "a1", "a2", "a3")
#define LAKSA_READ_SP "mv %0, sp"
#define LAKSA_CALL_ON "mv sp, %0\n\tjalr %1"
#elif defined(__x86_64__) && !defined(__ILP32__)
#define LAKSA_SP "rsp"
#define LAKSA_ARGUMENT(n) LAKSA_PICK##n("rdi", "rsi", "rdx", "rcx")
#define LAKSA_READ_SP "mov {%%rsp, %0|%0, rsp}"
#define LAKSA_CALL_ON "mov {%0, %%rsp|rsp, %0}\n\tand {$-16, %%rsp|rsp, -16}\n\tcall {*%1|%1}"
#elif defined(__i386__)
#define LAKSA_SP "esp"
#define LAKSA_ARGUMENT(n) LAKSA_PICK##n("eax", "edx", "ecx", "eax")
#define LAKSA_READ_SP "mov {%%esp, %0|%0, esp}"
#define LAKSA_CALL_ON                                           \
    "mov {%0, %%esp|esp, %0}\n\tand {$-16, %%esp|esp, -16}\n\t" \
    "sub {$12, %%esp|esp, 12}\n\tpush {%%eax|eax}\n\tcall {*%1|%1}"
#elif defined(__s390x__)
#define LAKSA_SP "r15"
#define LAKSA_ARGUMENT(n) LAKSA_PICK##n("r2", "r3", "r4", "r5")
#define LAKSA_READ_SP "lgr %0, %%r15"
#define LAKSA_CALL_ON "lgr %%r15, %0\n\taghi %%r15, -160\n\tlgr %%r14, %1\n\tbasr %%r14, %%r14"
#endif

/* Windows unwinds through the frames that a longjmp leaves, and so does AddressSanitizer. */
#if defined(_WIN32) || defined(__CYGWIN__) || defined(__SANITIZE_ADDRESS__)
#undef LAKSA_CALL_ON
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#undef LAKSA_CALL_ON
#endif
#endif

/* Gives the low end of the caller's frame. */
#ifdef LAKSA_SP
LAKSA_ALWAYS_INLINE uintptr_t laksa_stack_pointer(void)
{
    /* A compiler may put off making a frame until it is needed. The use of `anchor` needs it. */
    uintptr_t pointer;
#ifdef __clang__
    char anchor;
    __asm__ volatile(LAKSA_READ_SP : "=r"(pointer), "=m"(anchor));
#else
    register uintptr_t anchor __asm__(LAKSA_SP);
    __asm__ volatile("" : "=r"(pointer) : "0"(anchor));
#endif
    return pointer;
}
#else
/* Without assembly, the frame of this function stands for that, since it lies just below. */
LAKSA_SHARED uintptr_t laksa_stack_pointer(void)
{
    volatile char here = 0;
#if LAKSA_GNU
    /* A sanitizer may move a local off the stack. */
    return (uintptr_t)__builtin_frame_address(0) + (uintptr_t)here;
#else
    volatile uintptr_t pointer = (uintptr_t)&here;
    return pointer;
#endif
}
#endif
