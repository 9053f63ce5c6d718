/* What a harness needs on an AVR under simavr: a console and an exit. */
#include <avr/interrupt.h>
#include <avr/sleep.h>
#include <stdio.h>

#define HARNESS_CONSOLE_TAG 11

/* Tells simavr to print what is written to this register, a line at each '\r'. */
const struct {
    uint8_t tag, size;
    volatile uint8_t *address;
} harness_console __attribute__((section(".mmcu"))) = {HARNESS_CONSOLE_TAG, 2, &GPIOR0};

static int harness_put(char byte, FILE *stream)
{
    (void)stream;
    GPIOR0 = (uint8_t)(byte == '\n' ? '\r' : byte);
    return 0;
}

__attribute__((constructor)) static void harness_open_console(void)
{
    static FILE console;
    fdev_setup_stream(&console, harness_put, NULL, _FDEV_SETUP_WRITE);
    stdout = &console;
}

/* simavr exits when the CPU sleeps with interrupts disabled. */
__attribute__((destructor)) static void harness_halt(void)
{
    cli();
    sleep_mode();
}
