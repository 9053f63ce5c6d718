/* An interpreter whose handlers pass control on by tail calls, and a lexer whose states do. */
#include "workload.h"

STATIC_INPUT(65536)

typedef uint32_t Handler(const uint8_t *next, const uint8_t *end, uint32_t a, uint32_t b);
static Handler *const handlers[4];

#define HANDLER(name, new_a, new_b)                                                        \
    static uint32_t name(const uint8_t *next, const uint8_t *end, uint32_t a, uint32_t b)  \
    {                                                                                      \
        if (next == end)                                                                   \
            return digest_word(a, b);                                                      \
        __attribute__((musttail)) return handlers[*next % 4](next + 1, end, new_a, new_b); \
    }

HANDLER(add, a + *next, b)
HANDLER(exchange, b, a)
HANDLER(multiply, 33 * a, b + 1)
HANDLER(mix, a ^ b, b >> 1)

static Handler *const handlers[4] = {add, exchange, multiply, mix};

static Handler in_word, in_space;

#define STATE(name, counted)                                                                \
    __attribute__((noinline)) static uint32_t name(const uint8_t *next, const uint8_t *end, \
                                                   uint32_t words, uint32_t sum)            \
    {                                                                                       \
        if (next == end)                                                                    \
            return digest_word(words, sum);                                                 \
        if (*next > ' ')                                                                    \
            __attribute__((musttail)) return in_word(next + 1, end, words + (counted),      \
                                                     sum + *next);                          \
        __attribute__((musttail)) return in_space(next + 1, end, words, sum);               \
    }

STATE(in_word, 0)
STATE(in_space, 1)

uint32_t workload_run(const void *input, uint32_t size)
{
    const uint8_t *start = input;
    return digest_word(add(start, start + size, 1, 2), in_space(start, start + size, 0, 0));
}
