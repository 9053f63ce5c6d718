/* The main loop of the programs that `run` and `wast` build. It is C99, for hosts and boards.
 *
 * It makes the calls that a table lists, and prints a line for each: "=", the status, and the
 * bits of each result, in hexadecimal. The translator reads those lines and judges them.
 */
#ifndef HARNESS_H
#define HARNESS_H

#include "harness_call.h"
#include "harness_usage.h"

#ifdef __AVR__
#include "harness_avr.h"
#else
#define HARNESS_IN_FLASH
#define HARNESS_READ_FLASH memcpy
#endif

static uint64_t harness_word(const uint64_t *place)
{
    uint64_t word;
    HARNESS_READ_FLASH(&word, place, sizeof word);
    return word;
}

/* A vector travels as two words, the low one first. */
static const uint64_t *harness_set_vector(laksa_v128 *vector, const uint64_t *words)
{
    for (size_t i = 0; i < sizeof vector->bytes; i++)
        vector->bytes[i] = (uint8_t)(harness_word(words + i / 8) >> i % 8 * 8);
    return words + 2;
}

static void harness_print_vector(const laksa_v128 *vector)
{
    uint64_t words[2] = {0, 0};
    for (size_t i = 0; i < sizeof vector->bytes; i++)
        words[i / 8] |= (uint64_t)vector->bytes[i] << i % 8 * 8;
    harness_print_bits(words[0]);
    harness_print_bits(words[1]);
}

/* A step is the index of an entry, then the bits of each argument. */
static void harness_run(const harness_entry *entries, const uint64_t *step, const uint64_t *end,
                        laksa_value *values)
{
    while (step < end) {
        const harness_entry *entry = &entries[harness_word(step++)];
        const char *type = entry->type;
        laksa_value *value = values;
        for (; *type != ':'; type++, value++) {
            if (*type == 'v')
                step = harness_set_vector(&value->v128, step);
            else
                harness_set(value, *type, harness_word(step++));
        }

        harness_spoil(value, type + 1);
        HARNESS_PAINT_STACK();
        laksa_status status = entry->call(entry->function, values);
        uintptr_t stack_used;
        HARNESS_MEASURE_STACK(stack_used);
        harness_print_stack(stack_used);
        harness_print_ram();
        harness_print_trap_site();

        fprintf(HARNESS_OUT, "= %x", (unsigned)status);
        for (; status == LAKSA_OK && *++type; value++) {
            if (*type == 'v')
                harness_print_vector(&value->v128);
            else
                harness_print_bits(harness_get(value, *type));
        }
        /* At once, so that a crash is laid at the right step. */
        fputc('\n', HARNESS_OUT);
        (void)fflush(HARNESS_OUT);
    }
}

#endif
