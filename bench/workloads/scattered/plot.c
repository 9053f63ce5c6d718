/* Draws a trace and a few gauges on a large frame buffer, and reads back every pixel. */
#include "../workload.h"

#include <stdlib.h>

enum {
    WIDTH = 320,
    HEIGHT = 240,
    FRAMES = 4
};

static uint16_t screen[HEIGHT][WIDTH];

STATIC_INPUT(8192)

static void line(int x, int y, int to_x, int to_y, uint16_t colour)
{
    int dx = abs(to_x - x), dy = -abs(to_y - y), error = dx + dy;
    while (screen[y][x] ^= colour, x != to_x || y != to_y) {
        int twice = 2 * error;
        if (twice >= dy)
            error += dy, x += x < to_x ? 1 : -1;
        if (twice <= dx)
            error += dx, y += y < to_y ? 1 : -1;
    }
}

uint32_t workload_run(const void *input, uint32_t size)
{
    const int16_t *samples = input;
    uint32_t digest = 0, count = size / 2 / FRAMES;
    for (int frame = 0; frame < FRAMES; frame++, samples += count) {
        for (int x = 1; x < 100; x++)
            line(x + 9, 60 + samples[(x - 1) % count] / 512, x + 10, 60 + samples[x % count] / 512,
                 0x07e0);
        for (int gauge = 0; gauge < 3; gauge++)
            line(60 + 100 * gauge, 220, 60 + 100 * gauge + samples[gauge] / 700, 170, 0xf800);
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                digest = digest * 31 + screen[y][x];
    }
    return digest;
}
