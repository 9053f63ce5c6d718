/* Lays rows of RGBA pixels over a row of BGRA ones, four pixels at a time. */
#include "workload.h"

#include <string.h>

enum {
    ROW = 64 /* vectors */
};

typedef uint8_t Pixels __attribute__((vector_size(16), aligned(1)));
typedef uint16_t Channels __attribute__((vector_size(32)));

STATIC_INPUT(131072)

static Pixels over(Pixels top, Pixels bottom)
{
    top = __builtin_shufflevector(top, top, 2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15);
    Pixels alpha =
        __builtin_shufflevector(top, top, 3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15);
    Channels weight = __builtin_convertvector(alpha, Channels);
    Channels sum = __builtin_convertvector(top, Channels) * weight +
                   __builtin_convertvector(bottom, Channels) * (255 - weight) + 128;
    return __builtin_convertvector((sum + (sum >> 8)) >> 8, Pixels);
}

uint32_t workload_run(const void *input, uint32_t size)
{
    const Pixels *pixels = input;
    Pixels canvas[ROW];
    memset(canvas, 0, sizeof canvas);
    for (size_t at = 0; at + ROW <= size / sizeof(Pixels); at += ROW)
        for (size_t i = 0; i < ROW; i++)
            canvas[i] = over(pixels[at + i], canvas[i]);
    return digest_bytes(0, canvas, sizeof canvas);
}
