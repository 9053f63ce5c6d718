/* Gives the blinker an LED that draws itself on the terminal, one character for 100 ms. */
#include "blinker.h"

#include <stdio.h>

static int32_t led_is_on;

void blinker_board_set_led(int32_t on)
{
    led_is_on = on;
}

void blinker_board_sleep_ms(int32_t duration)
{
    for (int32_t slept = 0; slept < duration; slept += 100)
        putchar(led_is_on ? '#' : '_');
}

static laksa_status blink_at(int32_t words_per_minute, int32_t number)
{
    int32_t digits;
    laksa_status status = blinker_set_speed(words_per_minute);
    if (status != LAKSA_OK)
        return status;
    status = blinker_blink(number, &digits);
    if (status == LAKSA_OK)
        printf(" %ld digits, ", (long)digits);
    return status;
}

int main(void)
{
    static const int32_t speeds[] = {12, 6, 0};
    laksa_status status = blinker_instantiate();
    if (status != LAKSA_OK) {
        puts(laksa_status_text(status));
        return 1;
    }
    /* The last speed makes the module divide by zero: a trap comes back as a status. */
    for (size_t i = 0; i < sizeof speeds / sizeof *speeds; i++) {
        printf("42 at %2ld wpm: ", (long)speeds[i]);
        puts(laksa_status_text(blink_at(speeds[i], 42)));
    }
    blinker_release();
    return 0;
}
