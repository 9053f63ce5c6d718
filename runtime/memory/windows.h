/* A memory under --ram. Its size is logical, and each address has one home:
 *
 *     a window of RAM     the start of the heap, the top of the stack, the writable data
 *     the flash window    constant data; a write that would change it ends in a status
 *     a line              16 bytes, taken on the first write that changes one of them
 *     none                it reads as its initial value
 *
 * The module defines `mem`, `membytes` (the RAM windows, then the lines), `linetags`,
 * `laksa_constants`, `laksa_image` and the LAKSA_ figures of its layout above.
 */
#pragma once

#include "words.h"

#define memsize self->mem.size
#define LAKSA_LINE 16
#define LAKSA_WIDEST_SPAN 256
#define LAKSA_STACK_AT LAKSA_MAIN_SIZE
#define LAKSA_DATA_AT (LAKSA_STACK_AT + LAKSA_STACK_WINDOW_SIZE)
#define LAKSA_LINES_AT (LAKSA_DATA_AT + LAKSA_DATA_SIZE)

/* A guess is the window to try first, plus how many more to try inline. */
enum {
    LAKSA_TRY_MAIN,
    LAKSA_TRY_STACK,
    LAKSA_TRY_DATA,
    LAKSA_TRY_FLASH,
    LAKSA_THEN_RAM = 4,
    LAKSA_THEN_ALL = 8
};

#define LAKSA_HOLDS(start, size, p, reach) \
    ((reach) <= (size) && (u32)((p) - (start)) <= (size) - (reach))

/* The main window may reach past the memory's size, until that grows. */
#define LAKSA_MAIN_GROWS (LAKSA_MAIN_START + LAKSA_MAIN_SIZE > LAKSA_LEAST_SIZE)

#define LAKSA_UNGROWN_START LAKSA_MAIN_START
#define LAKSA_UNGROWN_SIZE                                                       \
    (!LAKSA_MAIN_GROWS                     ? LAKSA_MAIN_SIZE                     \
     : LAKSA_LEAST_SIZE > LAKSA_MAIN_START ? LAKSA_LEAST_SIZE - LAKSA_MAIN_START \
                                           : 0)

/* Where the `reach` bytes from `p` are, if they are in bounds and in one window; else NULL. */
LAKSA_SHARED u8 *laksa_find_span(app_instance *self, u32 p, u32 reach, int writes)
{
    if (!writes && LAKSA_HOLDS(LAKSA_FLASH_START, LAKSA_FLASH_SIZE, p, reach))
        return (u8 *)(uintptr_t)laksa_constants + (p - LAKSA_FLASH_START);
    if (LAKSA_HOLDS(LAKSA_DATA_START, LAKSA_DATA_SIZE, p, reach))
        return self->membytes + LAKSA_DATA_AT + (p - LAKSA_DATA_START);
    if (LAKSA_HOLDS(LAKSA_STACK_WINDOW_START, LAKSA_STACK_WINDOW_SIZE, p, reach))
        return self->membytes + LAKSA_STACK_AT + (p - LAKSA_STACK_WINDOW_START);
    if (LAKSA_HOLDS(LAKSA_MAIN_START, LAKSA_MAIN_SIZE, p, reach) &&
        (!LAKSA_MAIN_GROWS || p + reach <= memsize))
        return self->membytes + (p - LAKSA_MAIN_START);
    return NULL;
}

#define laksa_find_at(p, offset, reach, writes) \
    ((u32)((p) + (offset)) < (offset) ? NULL : laksa_find_span(self, (p) + (offset), reach, writes))

/* The step of the numbers up to `x` that have 8 significant bits, and so fit an Arm instruction. */
#define LAKSA_STEP(x)      \
    ((x) >> 20   ? 0x2000u \
     : (x) >> 17 ? 0x1000u \
     : (x) >> 16 ? 0x200u  \
     : (x) >> 15 ? 0x100u  \
     : (x) >> 14 ? 0x80u   \
                 : 0x40u)

/* How a test may shrink a window, in exchange for constants that are cheaper. */
enum {
    LAKSA_EXACT,
    LAKSA_TRIM_BOTTOM,
    LAKSA_TRIM_BOTH
};

/* Keeps the compiler from working a value out again in a longer way. */
#if LAKSA_GNU
#define LAKSA_KEEP(value) __asm__("" : "+r"(value))
#define LAKSA_IS_KNOWN(value) __builtin_constant_p(value)
#define LAKSA_FOUND(span) ((span) ? (void)0 : __builtin_unreachable())
#else
#define LAKSA_KEEP(value) (void)0
#define LAKSA_IS_KNOWN(value) 0
#define LAKSA_FOUND(span) (void)0
#endif

/* Whether the window at `home` holds the `size` bytes from `p` + `skip`, a sum that must not wrap.
 * All but `p` are constants. */
LAKSA_INLINE int laksa_holds(u8 **found, const u8 *home, u32 start, u32 window, u32 p, u32 skip,
                             u32 size, int trim)
{
    u32 least = start > skip ? start - skip : 0;
    u32 count, lost, at;
    if (window < size || start + window - size < skip)
        return 0;
    count = start + window - size - skip - least + 1;
    if (trim != LAKSA_EXACT && count > 2048 && !LAKSA_IS_KNOWN(p)) {
        lost = trim == LAKSA_TRIM_BOTTOM ? count % LAKSA_STEP(count) : -least % LAKSA_STEP(least);
        lost = lost > count / 16 || start >= LAKSA_HEAP_START || !LAKSA_STACK_ROOM ? 0 : lost;
        least += lost;
        count = (count - lost) / LAKSA_STEP(count) * LAKSA_STEP(count);
    }
    at = least;
    if (!LAKSA_IS_KNOWN(p) && least % LAKSA_STEP(least))
        LAKSA_KEEP(at);
    at = p - at;
    if (!LAKSA_LIKELY(at < count))
        return 0;
    home += least + skip - start;
    if (!LAKSA_IS_KNOWN(p) && least % LAKSA_STEP(least))
        LAKSA_KEEP(home);
    *found = (u8 *)(uintptr_t)home + at;
    return 1;
}

/* The same for the part of the main window that the memory has grown into. */
LAKSA_INLINE int laksa_has_grown_to(u8 **found, u8 *home, u32 admitted, u32 p, u32 skip)
{
    u32 at = p + skip - LAKSA_MAIN_START;
    LAKSA_KEEP(at);
    if (skip > LAKSA_MAIN_START || !LAKSA_LIKELY(at < admitted))
        return 0;
    *found = home + at;
    return 1;
}

/* How far into the main window a span of any width may begin: a local, as stores might change
 * `mem`. */
#define openwindows()                       \
    u32 admitted = (u32)self->mem.capacity; \
    (void)admitted
#define refresh() (void)(admitted = (u32)self->mem.capacity)

#define LAKSA_IN(home, window, trim) \
    laksa_holds(&found, home, LAKSA_##window##_START, LAKSA_##window##_SIZE, p, skip, size, trim)
#define LAKSA_IN_MAIN                                                              \
    (LAKSA_UNGROWN_SIZE >= LAKSA_MAIN_SIZE / 2                                     \
         ? LAKSA_IN(self->membytes, UNGROWN, then ? LAKSA_TRIM_BOTH : LAKSA_EXACT) \
         : laksa_has_grown_to(&found, self->membytes, admitted, p, skip))
#define LAKSA_IN_STACK LAKSA_IN(self->membytes + LAKSA_STACK_AT, STACK_WINDOW, LAKSA_TRIM_BOTTOM)
#define LAKSA_IN_DATA LAKSA_IN(self->membytes + LAKSA_DATA_AT, DATA, LAKSA_EXACT)
#define LAKSA_IN_FLASH (!writes && LAKSA_IN(laksa_constants, FLASH, LAKSA_EXACT))

LAKSA_INLINE u8 *laksa_first_guess(app_instance *self, u32 admitted, u32 p, u32 skip, u32 size,
                                   int guess, int writes)
{
    int first = guess % LAKSA_THEN_RAM;
    int then = guess - first;
    u8 *found = NULL;
    if (first == LAKSA_TRY_STACK   ? LAKSA_IN_STACK
        : first == LAKSA_TRY_DATA  ? LAKSA_IN_DATA
        : first == LAKSA_TRY_FLASH ? LAKSA_IN_FLASH
                                   : LAKSA_IN_MAIN)
        LAKSA_FOUND(found);
    return found;
}

LAKSA_INLINE u8 *laksa_later_guess(app_instance *self, u32 admitted, u32 p, u32 skip, u32 size,
                                   int guess, int writes)
{
    int first = guess % LAKSA_THEN_RAM;
    int then = guess - first;
    u8 *found = NULL;
    if (then && ((first != LAKSA_TRY_MAIN && LAKSA_IN_MAIN) ||
                 (first != LAKSA_TRY_STACK && LAKSA_IN_STACK) ||
                 (first != LAKSA_TRY_DATA && !LAKSA_FLASH_SIZE && LAKSA_IN_DATA) ||
                 (then == LAKSA_THEN_ALL && first != LAKSA_TRY_FLASH && LAKSA_IN_FLASH)))
        LAKSA_FOUND(found);
    return found;
}

#define LAKSA_GUESS(which, writes) \
    laksa_##which##_guess(self, admitted, p, skip, size, guess, writes)
#define LAKSA_SUITS_CORE (!LAKSA_STRICT || LAKSA_LIKELY((p + residue) % alignment == 0))
#define LAKSA_SPAN_PARAMETERS \
    u32 admitted, u32 p, u32 skip, u32 size, u32 alignment, u32 residue, int guess

/* Where the `size` bytes from `p` + `skip` are, with the likely windows tried inline. Where a
 * misaligned word faults, it is also NULL unless `p` + `residue` is a multiple of `alignment`. */
LAKSA_INLINE laksa_ref laksa_span(app_instance *self, LAKSA_SPAN_PARAMETERS, int writes)
{
    u8 *found;
    if (!LAKSA_SUITS_CORE)
        return NULL;
    if ((found = LAKSA_GUESS(first, writes)) || (found = LAKSA_GUESS(later, writes)))
        return found;
    return laksa_find_at(p, skip, size, writes);
}
#define span(...) laksa_span(self, admitted, __VA_ARGS__, 0)
#define wspan(...) laksa_span(self, admitted, __VA_ARGS__, 1)

static inline u8 laksa_initial_byte(u32 address)
{
    const laksa_piece *piece = laksa_image;
    u8 byte = 0;
    for (; address < LAKSA_IMAGE_END && piece->size; piece++)
        if (address - piece->address < piece->size)
            byte = (u8)piece->bytes[address - piece->address];
    return byte;
}

/* The RAM of an address that is in bounds, or NULL. Lines are a hash table, and are never freed. */
LAKSA_SHARED u8 *laksa_home(app_instance *self, u32 address, int takes_line)
{
    u8 *home = laksa_find_span(self, address, 1, 1);
    u32 tag = address / LAKSA_LINE + 1;
    u32 line = (u32)(tag * 0x9e3779b9ul) >> 16;
    u32 tried, i;
    if (home)
        return home;
    line = line * LAKSA_LINE_COUNT >> 16;
    for (tried = 0; tried < LAKSA_LINE_COUNT && self->linetags[line] && self->linetags[line] != tag;
         tried++)
        line = line + 1 < LAKSA_LINE_COUNT ? line + 1 : 0;
    home = self->membytes + LAKSA_LINES_AT + line * LAKSA_LINE;
    if (!self->linetags[line] && takes_line) {
        self->linetags[line] = tag;
        for (i = 0; i < LAKSA_LINE; i++)
            home[i] = laksa_initial_byte(address - address % LAKSA_LINE + i);
    }
    return self->linetags[line] == tag ? home + address % LAKSA_LINE : NULL;
}

LAKSA_SHARED u8 laksa_read_byte(app_instance *self, u32 address)
{
    const u8 *home = laksa_find_span(self, address, 1, 0);
    if (!home)
        home = laksa_home(self, address, 0);
    return home ? *home : laksa_initial_byte(address);
}

LAKSA_SHARED laksa_status laksa_write_byte(app_instance *self, u32 address, u8 byte)
{
    int is_constant = LAKSA_HOLDS(LAKSA_FLASH_START, LAKSA_FLASH_SIZE, address, 1);
    u8 *home;
    if (laksa_read_byte(self, address) == byte)
        return LAKSA_OK;
    home = is_constant ? NULL : laksa_home(self, address, 1);
    if (home) {
        *home = byte;
        return LAKSA_OK;
    }
    self->laksa.fault_address = address;
    self->laksa.ram_fault = is_constant ? LAKSA_CONSTANT_WRITTEN : LAKSA_OUT_OF_RAM;
    return self->laksa.ram_fault;
}

LAKSA_INLINE void laksa_run_out(app_instance *self, laksa_status status)
{
    if (status != LAKSA_OK)
        trap(status);
}

/* The access that no one window holds. */
LAKSA_SHARED u64 laksa_slow_load(app_instance *self, u32 p, u32 offset, u32 width)
{
    u64 value = 0;
    checkfar(view, p, offset + width);
    while (width--)
        value = value << 8 | laksa_read_byte(self, p + offset + width);
    return value;
}

LAKSA_SHARED void laksa_slow_store(app_instance *self, u32 p, u32 offset, u32 width, u64 value)
{
    u32 i;
    checkfar(view, p, offset + width);
    for (i = 0; i < width; i++, value >>= 8)
        laksa_run_out(self, laksa_write_byte(self, p + offset + i, (u8)value));
}

/* The access at `p` + `offset`, which is `at` bytes into the span if there is one. The "a" form is
 * aligned wherever a misaligned word faults. The "o" form makes a span of its own: apart from the
 * other windows, the access to the first can add the window's home itself. */
/* clang-format off */
#define LAKSA_SPAN_FORM(n, type, form, kind)                                                       \
    LAKSA_INLINE type laksa_load##n##form(app_instance *self, laksa_ref span, u32 at, u32 p, u32 offset)  \
    {                                                                                              \
        if (LAKSA_LIKELY(span))                                                                    \
            return LAKSA_GET(kind, n, (u8 *)span + at);                                 \
        return laksa_far_load##n(self, p, offset);                                    \
    }                                                                                              \
    LAKSA_INLINE void laksa_store##n##form(app_instance *self, laksa_ref span, u32 at, u32 p, u32 offset, type x) \
    {                                                                                              \
        if (LAKSA_LIKELY(span))                                                                    \
            LAKSA_PUT(kind, n, (u8 *)span + at, x);                                     \
        else                                                                                       \
            laksa_far_store##n(self, p, offset, x);                                   \
    }                                                                                              \
    LAKSA_INLINE type laksa_load##n##form##o(app_instance *self, LAKSA_SPAN_PARAMETERS, u32 at, u32 offset) \
    {                                                                                              \
        u8 *found = LAKSA_SUITS_CORE ? LAKSA_GUESS(first, 0) : NULL;                               \
        if (LAKSA_LIKELY(found))                                                                   \
            return LAKSA_GET(kind, n, found + at);                                                 \
        found = LAKSA_SUITS_CORE ? LAKSA_GUESS(later, 0) : NULL;                                   \
        return laksa_load##n##form(self, found, at, p, offset);                              \
    }                                                                                              \
    LAKSA_INLINE void laksa_store##n##form##o(app_instance *self, LAKSA_SPAN_PARAMETERS, u32 at, u32 offset, type x) \
    {                                                                                              \
        u8 *found = LAKSA_SUITS_CORE ? LAKSA_GUESS(first, 1) : NULL;                               \
        if (LAKSA_LIKELY(found)) {                                                                 \
            LAKSA_PUT(kind, n, found + at, x);                                                     \
            return;                                                                                \
        }                                                                                          \
        found = LAKSA_SUITS_CORE ? LAKSA_GUESS(later, 1) : NULL;                                   \
        laksa_store##n##form(self, found, at, p, offset, x);                                 \
    }
#define LAKSA_SPAN_ACCESS(n, type, kind)                                                           \
    LAKSA_COLD type laksa_far_load##n(app_instance *self, u32 p, u32 offset)                                \
    {                                                                                              \
        const u8 *bytes = laksa_find_at(p, offset, n / 8, 0);                                      \
        return bytes ? LAKSA_GET(loose, n, bytes) : (type)laksa_slow_load(self, p, offset, n / 8);       \
    }                                                                                              \
    LAKSA_COLD void laksa_far_store##n(app_instance *self, u32 p, u32 offset, type x)                       \
    {                                                                                              \
        u8 *bytes = laksa_find_at(p, offset, n / 8, 1);                                            \
        if (bytes)                                                                                 \
            LAKSA_PUT(loose, n, bytes, x);                                                         \
        else                                                                                       \
            laksa_slow_store(self, p, offset, n / 8, x);                                                 \
    }                                                                                              \
    LAKSA_SPAN_FORM(n, type, w, loose)                                                             \
    LAKSA_SPAN_FORM(n, type, wa, kind)
/* clang-format on */

#if LAKSA_STRICT
#define LAKSA_SPAN_ACCESSES(n, type) LAKSA_SPAN_ACCESS(n, type, aligned)
#else
#define LAKSA_SPAN_ACCESSES(n, type) LAKSA_SPAN_ACCESS(n, type, loose)
#endif
LAKSA_SPAN_ACCESSES(8, u32)
LAKSA_SPAN_ACCESSES(16, u32)
LAKSA_SPAN_ACCESSES(32, u32)
LAKSA_SPAN_ACCESSES(64, u64)

#define load8w(...) laksa_load8w(self, __VA_ARGS__)
#define store8w(...) laksa_store8w(self, __VA_ARGS__)
#define load16w(...) laksa_load16w(self, __VA_ARGS__)
#define store16w(...) laksa_store16w(self, __VA_ARGS__)
#define load16wa(...) laksa_load16wa(self, __VA_ARGS__)
#define store16wa(...) laksa_store16wa(self, __VA_ARGS__)
#define load32w(...) laksa_load32w(self, __VA_ARGS__)
#define store32w(...) laksa_store32w(self, __VA_ARGS__)
#define load32wa(...) laksa_load32wa(self, __VA_ARGS__)
#define store32wa(...) laksa_store32wa(self, __VA_ARGS__)
#define load64w(...) laksa_load64w(self, __VA_ARGS__)
#define store64w(...) laksa_store64w(self, __VA_ARGS__)
#define load64wa(...) laksa_load64wa(self, __VA_ARGS__)
#define store64wa(...) laksa_store64wa(self, __VA_ARGS__)

#define load8wo(...) laksa_load8wo(self, admitted, __VA_ARGS__)
#define store8wo(...) laksa_store8wo(self, admitted, __VA_ARGS__)
#define load16wo(...) laksa_load16wo(self, admitted, __VA_ARGS__)
#define store16wo(...) laksa_store16wo(self, admitted, __VA_ARGS__)
#define load16wao(...) laksa_load16wao(self, admitted, __VA_ARGS__)
#define store16wao(...) laksa_store16wao(self, admitted, __VA_ARGS__)
#define load32wo(...) laksa_load32wo(self, admitted, __VA_ARGS__)
#define store32wo(...) laksa_store32wo(self, admitted, __VA_ARGS__)
#define load32wao(...) laksa_load32wao(self, admitted, __VA_ARGS__)
#define store32wao(...) laksa_store32wao(self, admitted, __VA_ARGS__)
#define load64wo(...) laksa_load64wo(self, admitted, __VA_ARGS__)
#define store64wo(...) laksa_store64wo(self, admitted, __VA_ARGS__)
#define load64wao(...) laksa_load64wao(self, admitted, __VA_ARGS__)
#define store64wao(...) laksa_store64wao(self, admitted, __VA_ARGS__)
