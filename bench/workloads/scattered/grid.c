/* Conway's Life, and then a search for the shortest paths, in a corner of grids that are declared
 * much larger. */
#include "../workload.h"

enum {
    ROOM = 256,
    GENERATIONS = 20
};

static uint8_t cells[2][ROOM][ROOM];
static uint16_t distance[ROOM][ROOM], queue[ROOM * ROOM];

STATIC_INPUT(16384)

static uint32_t search(uint8_t (*walls)[ROOM], int side)
{
    static const int8_t across[] = {1, -1, 0, 0}, down[] = {0, 0, 1, -1};
    uint32_t head = 0, tail = 0, digest = 0;
    queue[tail++] = (uint16_t)(side / 2 * ROOM + side / 2);
    for (; head < tail; head++) {
        int y = queue[head] / ROOM, x = queue[head] % ROOM;
        digest = digest_word(digest, distance[y][x]);
        for (int way = 0; way < 4; way++) {
            int to_y = y + down[way], to_x = x + across[way];
            if (to_y < 1 || to_y > side || to_x < 1 || to_x > side || walls[to_y][to_x] ||
                distance[to_y][to_x])
                continue;
            distance[to_y][to_x] = distance[y][x] + 1;
            queue[tail++] = (uint16_t)(to_y * ROOM + to_x);
        }
    }
    return digest;
}

uint32_t workload_run(const void *input, uint32_t size)
{
    const uint8_t *next = input;
    int side = 1;
    while ((uint32_t)((side + 1) * (side + 1)) <= size)
        side++;
    for (int y = 1; y <= side; y++)
        for (int x = 1; x <= side; x++)
            cells[0][y][x] = *next++ < 90;
    for (int generation = 0; generation < GENERATIONS; generation++) {
        uint8_t(*old)[ROOM] = cells[generation % 2], (*new)[ROOM] = cells[!(generation % 2)];
        for (int y = 1; y <= side; y++) {
            for (int x = 1; x <= side; x++) {
                int around = old[y - 1][x - 1] + old[y - 1][x] + old[y - 1][x + 1] + old[y][x - 1] +
                             old[y][x + 1] + old[y + 1][x - 1] + old[y + 1][x] + old[y + 1][x + 1];
                new[y][x] = around == 3 || (around == 2 && old[y][x]);
            }
        }
    }
    return search(cells[0], side);
}
