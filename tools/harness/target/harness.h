/* The main loop of the programs that `run` and `wast` build. C99, for hosts and boards.
 *
 * It follows harness_entries.h, makes the calls that a table lists, and prints these lines for
 * each, in hexadecimal. tools/harness/steps.c reads them.
 *
 *     ~ TICKS              of the counter of instructions; if harness_counter.h is included
 *     ^ USED PAINTED       bytes of native stack; if HARNESS_WATCHES_STACK is defined
 *     % FIGURE... ADVICE   the fields of HARNESS_RAM_REPORT, if that is defined
 *     ! ADDRESS            HARNESS_TRAP_ADDRESS, if that is defined and there is one
 *     @ BYTE...            the string HARNESS_TRAPPED_IN, if that is defined and not null
 *     = STATUS RESULT...
 */

#include "harness_flash.h"
#include "harness_words.h"

#ifdef __AVR__
#include "harness_avr.h"
#endif

#ifndef HARNESS_START_COUNTER
#define HARNESS_START_COUNTER() (void)0
#define HARNESS_STOP_COUNTER(ticks) (void)((ticks) = 0)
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

static void harness_print_usage(uintptr_t stack_used)
{
    (void)stack_used;
#ifdef HARNESS_WATCHES_STACK
    fprintf(HARNESS_OUT, "^ %lx %lx\n", (unsigned long)stack_used,
            (unsigned long)(harness_stack_top - HARNESS_STACK_END));
#endif
#ifdef HARNESS_RAM_REPORT
    laksa_ram_report ram = HARNESS_RAM_REPORT;
    const uint32_t figures[] = {ram.pool_used, ram.pool_size, ram.enough, ram.fault_address};
    fputc('%', HARNESS_OUT);
    for (size_t i = 0; i < sizeof figures / sizeof *figures; i++)
        fprintf(HARNESS_OUT, " %lx", (unsigned long)figures[i]);
    fprintf(HARNESS_OUT, " %s\n", ram.advice ? ram.advice : "");
#endif
#ifdef HARNESS_TRAP_ADDRESS
    if (HARNESS_TRAP_ADDRESS != LAKSA_NO_ADDRESS) {
        fputc('!', HARNESS_OUT);
        harness_print_bits(HARNESS_TRAP_ADDRESS);
        fputc('\n', HARNESS_OUT);
    }
#endif
#ifdef HARNESS_TRAPPED_IN
    const char *name = HARNESS_TRAPPED_IN;
    if (!name)
        return;
    fputc('@', HARNESS_OUT);
    for (; *name; name++)
        fprintf(HARNESS_OUT, " %x", (unsigned)(unsigned char)*name);
    fputc('\n', HARNESS_OUT);
#endif
}

static laksa_status harness_make_call(const harness_entry *entry, laksa_value *values)
{
    HARNESS_PAINT_STACK();
    HARNESS_START_COUNTER();
    laksa_status status = entry->call(entry->function, values);
    uint64_t ticks;
    HARNESS_STOP_COUNTER(ticks);
    uintptr_t stack_used;
    HARNESS_MEASURE_STACK(stack_used);
    if (ticks) {
        fputc('~', HARNESS_OUT);
        harness_print_bits(ticks);
        fputc('\n', HARNESS_OUT);
    }
    harness_print_usage(stack_used);
    return status;
}

/* A step is the index of an entry, then the bits of each argument. A step that is skipped repeats
 * the status that ended its chain. */
static int harness_run(const uint64_t *step, size_t word_count)
{
    static laksa_value values[HARNESS_VALUES];
    laksa_status chain = LAKSA_OK;
    uint32_t last_result = 0;
    for (const uint64_t *end = step + word_count; step < end;) {
        uint64_t head = harness_word(step++);
        const harness_entry *entry = &harness_entries[(uint32_t)head];
        const char *type = entry->type;
        laksa_value *value = values;
        for (; *type != ':'; type++, value++) {
            if (*type == 'v') {
                step = harness_set_vector(&value->v128, step);
                continue;
            }
            uint64_t bits = harness_word(step++);
            harness_set(value, *type,
                        *type == 'i' && bits == HARNESS_LAST_RESULT ? last_result : bits);
        }

        harness_poison(value, type + 1);
        laksa_status status = head & HARNESS_CHAINED ? chain : LAKSA_OK;
        if (status == LAKSA_OK)
            status = harness_make_call(entry, values);
        if (head & HARNESS_CHAINED)
            chain = status;
        if (type[1] == 'i')
            last_result = (uint32_t)value->i32;

        fprintf(HARNESS_OUT, "= %x", (unsigned)status);
        for (; status == LAKSA_OK && *++type; value++) {
            if (*type == 'v')
                harness_print_vector(&value->v128);
            else
                harness_print_bits(harness_get(value, *type));
        }
        /* Flush now, so that a crash is blamed on the right step. */
        fputc('\n', HARNESS_OUT);
        (void)fflush(HARNESS_OUT);
    }
    return 0;
}
