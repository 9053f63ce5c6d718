/* A spectrum analyser: radix-2 FFTs in single precision over frames of 16-bit samples. */
#include "workload.h"

#include <math.h>

enum {
    POINTS = 512
};

typedef struct {
    float re, im;
} Complex;

STATIC_INPUT(32768)

static Complex twiddles[POINTS / 2], frame[POINTS];

static Complex multiply(Complex a, Complex b)
{
    return (Complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

/* Halves a right angle rather than calling sinf, whose last bit differs between C libraries. */
static void fill_twiddles(void)
{
    Complex step = {0, -1};
    for (int points = 4; points < POINTS; points *= 2) {
        step.re = sqrtf((1 + step.re) / 2);
        step.im /= 2 * step.re;
    }
    twiddles[0] = (Complex){1, 0};
    for (int i = 1; i < POINTS / 2; i++)
        twiddles[i] = multiply(twiddles[i - 1], step);
}

static void reverse_index_bits(Complex *data, int count)
{
    for (int i = 1, j = 0; i < count; i++) {
        int bit = count >> 1;
        for (; j & bit; bit >>= 1)
            j ^= bit;
        j ^= bit;
        if (i < j) {
            Complex swapped = data[i];
            data[i] = data[j];
            data[j] = swapped;
        }
    }
}

void fft(Complex *data, int count)
{
    reverse_index_bits(data, count);
    for (int half = 1; half < count; half *= 2) {
        int stride = POINTS / (2 * half);
        for (int start = 0; start < count; start += 2 * half) {
            for (int k = 0; k < half; k++) {
                Complex even = data[start + k];
                Complex odd = multiply(data[start + k + half], twiddles[k * stride]);
                data[start + k] = (Complex){even.re + odd.re, even.im + odd.im};
                data[start + k + half] = (Complex){even.re - odd.re, even.im - odd.im};
            }
        }
    }
}

uint32_t workload_run(const void *input, uint32_t size)
{
    const int16_t *samples = input;
    uint32_t digest = 0;
    fill_twiddles();
    for (uint32_t at = 0; at + POINTS <= size / 2; at += POINTS) {
        for (uint32_t i = 0; i < POINTS; i++)
            frame[i] = (Complex){(float)samples[at + i] / 32768, 0};
        fft(frame, POINTS);
        for (int i = 0; i < POINTS / 2; i++) {
            float power = frame[i].re * frame[i].re + frame[i].im * frame[i].im;
            digest = digest_word(digest, (uint32_t)(power * 256));
        }
    }
    return digest;
}
