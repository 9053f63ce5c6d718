/* LEB128: integers written seven bits to a byte, lowest first, with the top bit set in every byte
 * but the last. Wasm and DWARF use it. */
#pragma once

#include "support/bytes.h"
#include "support/put.h"

enum {
    LEB128_MAX_U32_SIZE = 5
};

static inline void put_leb128(GString *out, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        put_char(out, (char)(number | 0x80));
    put_char(out, (char)number);
}

static inline void put_signed_leb128(GString *out, int64_t number)
{
    for (; number < -0x40 || number >= 0x40; number >>= 7)
        put_char(out, (char)(number | 0x80));
    put_char(out, (char)(number & 0x7f));
}

/* Reads a 32-bit number that is known to be well formed, and moves `*next` past it. */
static inline uint32_t leb128_read(const uint8_t **next)
{
    for (uint32_t number = 0, shift = 0;; shift += 7) {
        uint32_t byte = *(*next)++;
        number |= (byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
}

/* Takes a 32-bit number off the front of unvalidated input. Fails if it is cut off or too long. */
static inline bool leb128_take(Bytes *rest, uint32_t *number)
{
    const uint8_t *next = (const uint8_t *)rest->data;
    for (size_t size = 1; size <= rest->size && size <= LEB128_MAX_U32_SIZE; size++) {
        if (next[size - 1] < 0x80) {
            *number = leb128_read(&next);
            *rest = (Bytes){rest->data + size, rest->size - size};
            return true;
        }
    }
    return false;
}

/* Takes a number, and then bytes that follow their size. A section of a module has that form, and
 * so do a subsection and a name in the name section. */
static inline bool leb128_take_entry(Bytes *rest, uint32_t *key, Bytes *contents)
{
    uint32_t size;
    if (!leb128_take(rest, key) || !leb128_take(rest, &size) || size > rest->size)
        return false;
    *contents = (Bytes){rest->data, size};
    *rest = (Bytes){rest->data + size, rest->size - size};
    return true;
}
