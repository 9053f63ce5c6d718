/* The loops behind memory.copy and memory.fill. */
#pragma once

#include "words.h"

#if LAKSA_WORDS && !defined(__unix__) && !defined(__APPLE__) && !defined(_WIN32)
/* The C libraries of small boards often move a byte at a time. The empty asm keeps the compiler
 * from turning these loops back into calls of theirs. */
#if LAKSA_STRICT
#define LAKSA_MOVE(n, to, from) LAKSA_PUT(aligned, n, to, LAKSA_GET(aligned, n, from))
#define LAKSA_FILL_WORD(to, word) LAKSA_PUT(aligned, 32, to, word)
#else
#define LAKSA_MOVE(n, to, from) LAKSA_PUT(loose, n, to, LAKSA_GET(loose, n, from))
#define LAKSA_FILL_WORD(to, word) LAKSA_PUT(loose, 32, to, word)
#endif

/* Left to itself, the compiler works the pointers out anew from one counter. */
#define LAKSA_MOVE_ON(n)            \
    do {                            \
        LAKSA_MOVE(n, to, from);    \
        to += n / 8, from += n / 8; \
        __asm__("" : "+r"(from));   \
    } while (0)

static inline void laksa_move_bytes(u8 *to, const u8 *from, u32 count)
{
    u32 blocks = count / 16;
    int by_words = !LAKSA_STRICT || ((uintptr_t)to | (uintptr_t)from) % 4 == 0;
    if (!LAKSA_LIKELY((uintptr_t)to - (uintptr_t)from >= count)) {
        for (; count && (!by_words || count % 4); keepframe(), count--)
            to[count - 1] = from[count - 1];
        for (; count; keepframe(), count -= 4)
            LAKSA_MOVE(32, to + count - 4, from + count - 4);
        return;
    }
    if (!by_words) {
        for (; count; count--)
            LAKSA_MOVE_ON(8);
        return;
    }
    if (blocks) {
        do {
            LAKSA_MOVE_ON(32);
            LAKSA_MOVE_ON(32);
            LAKSA_MOVE_ON(32);
            LAKSA_MOVE_ON(32);
            __asm__("" : "+r"(blocks));
        } while (--blocks);
    }
    if (count & 8) {
        LAKSA_MOVE_ON(32);
        LAKSA_MOVE_ON(32);
    }
    if (count & 4)
        LAKSA_MOVE_ON(32);
    if (count & 2)
        LAKSA_MOVE_ON(16);
    if (count & 1)
        *to = *from;
}

static inline void laksa_fill_bytes(u8 *to, u8 byte, u32 count)
{
    u8 *end = to + count;
    for (; LAKSA_STRICT && (uintptr_t)to % 4 && to != end; keepframe())
        *to++ = byte;
    if (end - to >= 4) {
        u8 *words_end = to + (end - to) / 4 * 4;
        do {
            LAKSA_FILL_WORD(to, byte * (u32)0x01010101);
            keepframe();
        } while ((to += 4) != words_end);
    }
    for (; to != end; keepframe())
        *to++ = byte;
}
#else
#define laksa_move_bytes memmove
#define laksa_fill_bytes memset
#endif
