/* No function needs a frame, so wasm-opt drops the stack pointer. The counts lie past the last data
 * segment. */
static const unsigned char steps[256] = {3, 1, 4, 1, 5, 9, 2, 6, [255] = 7};
static unsigned short counts[1500];
static volatile unsigned state = 1;

__attribute__((export_name("run"))) unsigned run(int trips)
{
    unsigned sum = 0;
    for (int i = 0; i < trips; i++) {
        state = state * 1664525 + 1013904223;
        sum += counts[(state >> 8) % 1500] += steps[state >> 24] + 1;
    }
    return sum;
}
