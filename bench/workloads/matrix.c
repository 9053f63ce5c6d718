/* Products of float matrices, four columns at a time, with a rectifier between them. */
#include "workload.h"

enum {
    SIDE = 64,
    LANES = 4,
    LAYERS = 4
};

typedef float Floats __attribute__((vector_size(16)));
typedef int32_t Integers __attribute__((vector_size(16)));
typedef Floats Matrix[SIDE][SIDE / LANES];

STATIC_INPUT(16384)

static Matrix weights, layers[2];

static void multiply(Matrix out, Matrix in)
{
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE / LANES; column += 2) {
            Floats left = {0};
            Floats right = {0};
            for (int i = 0; i < SIDE; i++) {
                float factor = in[row][i / LANES][i % LANES];
                left += factor * weights[i][column];
                right += factor * weights[i][column + 1];
            }
            out[row][column] = (Floats)((Integers)left & (left > 0));
            out[row][column + 1] = (Floats)((Integers)right & (right > 0));
        }
    }
}

uint32_t workload_run(const void *input, uint32_t size)
{
    const int8_t *bytes = input;
    for (uint32_t i = 0; i < SIDE * SIDE && 2 * i + 1 < size; i++, bytes += 2) {
        weights[i / SIDE][i % SIDE / LANES][i % LANES] = (float)bytes[0] / 256;
        layers[0][i / SIDE][i % SIDE / LANES][i % LANES] = bytes[1];
    }
    for (int layer = 0; layer < LAYERS; layer++)
        multiply(layers[(layer + 1) % 2], layers[layer % 2]);
    return digest_bytes(0, layers[LAYERS % 2], sizeof(Matrix));
}
