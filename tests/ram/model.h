/* A plain array that does what each export of model.wat does. */
#pragma once

#include "../embedding/expect.h"
#include "app.h"

#include <setjmp.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum {
    PAGE = 65536,
    LARGEST = 2 * PAGE,
    BLOCK = 32,
    ENTRY = 8,
    /* Seven spans of 128 bytes may each pin five blocks. The table has two ends and a spare entry,
     * in whole blocks, and a block to grow by. */
    MARGIN = 7 * (5 * BLOCK + ENTRY) + 3 * ENTRY + 2 * BLOCK
};

typedef uint32_t u32;

static uint8_t initial[LARGEST], model[LARGEST], seen[LARGEST];
static u32 size, seed = 1;
static jmp_buf on_trap;
/* By block: it may differ from the image during this call; it has differed since the reset. */
static uint8_t is_changed[LARGEST / BLOCK], was_changed[LARGEST / BLOCK];

static u32 below(u32 bound)
{
    seed = seed * 1664525u + 1013904223u;
    return (u32)((uint64_t)seed * bound >> 32);
}

static uint8_t *range(u32 p, u32 offset, u32 count)
{
    if ((uint64_t)p + offset + count > size)
        longjmp(on_trap, 1);
    return model + p + offset;
}

static void put_bytes(u32 p, u32 offset, const uint8_t *bytes, u32 count)
{
    memmove(range(p, offset, count), bytes, count);
    for (u32 at = p + offset; count--; at++)
        if (model[at] != initial[at])
            is_changed[at / BLOCK] = was_changed[at / BLOCK] = 1;
}

static void put(u32 p, u32 offset, u32 count, u32 value)
{
    uint8_t bytes[4];
    for (u32 i = 0; i < count; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
    put_bytes(p, offset, bytes, count);
}

static u32 get(u32 p, u32 offset, u32 count)
{
    const uint8_t *bytes = range(p, offset, count);
    u32 value = 0;
    while (count--)
        value = value << 8 | bytes[count];
    return value;
}

static u32 load(u32 p, u32 q, u32 n)
{
    return get(p, 100, 2) + get(q, 4, 4);
}

static u32 gather(u32 p, u32 q, u32 n)
{
    return get(p, 0, 4) + get(q, 12, 4) + get(p - 8, 0, 2) + get(p, 52, 4);
}

static u32 store(u32 p, u32 q, u32 n)
{
    put(p, 40, 4, n);
    put(q, 300, 1, n);
    return 0;
}

static u32 move_vector(u32 p, u32 q, u32 n)
{
    put_bytes(p, 3, range(q, 5, 16), 16);
    return 0;
}

static u32 add_atomically(u32 p, u32 q, u32 n)
{
    u32 old = get(p & ~3u, 0, 4);
    put(p & ~3u, 0, 4, old + get(q, 0, 1));
    return old;
}

static u32 interleave(u32 p, u32 q, u32 n)
{
    put(p, 0, 4, get(q, 120, 4));
    put(q ^ n, 0, 1, n);
    put(p, 60, 4, get(q, 0, 4));
    put(p - 8, 0, 4, get(q, 64, 4));
    return get(p, 100, 4);
}

static u32 scatter(u32 p, u32 q, u32 n)
{
    do {
        put(p ^ n << 4, 0, 1, get(p, 70, 1));
        if (n & 2)
            put(q, 0, 2, get(p, 0, 2));
    } while (n >>= 1);
    return 0;
}

static u32 add_upwards(u32 p, u32 q, u32 n)
{
    for (u32 i = 0; !i || i < n; i++)
        put(p + i, 0, 1, get(p + i, 0, 1) + get(q + i, 0, 1));
    return 0;
}

static u32 swap_downwards(u32 p, u32 q, u32 n)
{
    u32 word = 0;
    for (u32 i = 0; i <= n; i += 4) {
        word = get(p - i, 0, 4);
        put(p - i, 0, 4, get(q - i, 0, 4));
        put(q - i, 0, 4, word);
    }
    return word;
}

void app_env_call_back(int32_t q)
{
    int32_t result;
    laksa_status status = app_store(q, q, 77, &result);
    if (status != LAKSA_OK)
        app_trap(status);
}

static u32 reenter(u32 p, u32 q, u32 n)
{
    put(p, 0, 4, get(p, 4, 4));
    store(q, q, 77);
    put(p, 8, 4, get(p, 40, 4));
    return 0;
}

static u32 fill(u32 p, u32 q, u32 n)
{
    put_bytes(p, 0, (uint8_t *)memset(seen, (int)(q & 1), n), n);
    return 0;
}

static u32 copy(u32 p, u32 q, u32 n)
{
    put_bytes(p, 0, range(q, 0, n), n);
    return 0;
}

static u32 init(u32 p, u32 q, u32 n)
{
    static const uint8_t passive[] =
        "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789abcdefgh";
    put_bytes(p, 0, passive, n % 80);
    return 0;
}

static u32 grow(u32 p, u32 q, u32 n)
{
    u32 pages = size / PAGE;
    if (n)
        return pages;
    size = LARGEST;
    return pages == 1 ? pages : UINT32_MAX;
}

/* clang-format off */
#define BOTH(name) {#name, name, app_##name}
/* clang-format on */
static const struct {
    const char *name;
    u32 (*on_model)(u32, u32, u32);
    laksa_status (*on_pool)(int32_t, int32_t, int32_t, int32_t *);
} operations[] = {BOTH(load),       BOTH(store),   BOTH(move_vector), BOTH(add_atomically),
                  BOTH(interleave), BOTH(scatter), BOTH(add_upwards), BOTH(swap_downwards),
                  BOTH(reenter),    BOTH(fill),    BOTH(copy),        BOTH(init),
                  BOTH(gather),     BOTH(grow)};

static void reset(void)
{
    EXPECT_OK(app_instantiate());
    size = PAGE;
    memcpy(model, initial, sizeof model);
    memset(is_changed, 0, sizeof is_changed);
    memset(was_changed, 0, sizeof was_changed);
}

/* The pool that these blocks take, with an entry for each run of them. */
static u32 cost_of(const uint8_t *blocks)
{
    u32 cost = 0;
    for (u32 i = 0; i < LARGEST / BLOCK; i++)
        if (blocks[i])
            cost += BLOCK + (i && blocks[i - 1] ? 0 : ENTRY);
    return cost;
}

/* Most are near the edges of the image or of the memory. A few have wrapped. */
static u32 pick_address(void)
{
    static const u32 places[] = {0, 1024, 1024, 1400, 30000, 40000, PAGE, LARGEST};
    if (!below(8))
        return below(size);
    u32 spread = below(3) ? 200 : 1500;
    return places[below(COUNT(places))] + below(2 * spread) - spread;
}

static laksa_status run_on_model(size_t index, u32 p, u32 q, u32 n, u32 *result)
{
    if (setjmp(on_trap))
        return LAKSA_MEMORY_OUT_OF_BOUNDS;
    *result = operations[index].on_model(p, q, n);
    return LAKSA_OK;
}
