/* The start-up code of bare.board. It prints to a UART with CRLF, and ends QEMU by a reset. */
#include <stdint.h>
#include <stdio.h>

#define UART_DATA (*(volatile uint32_t *)0x40004000)
#define UART_CONTROL (*(volatile uint32_t *)0x40004008)
#define UART_SENDS 1
#define RESET_CONTROL (*(volatile uint32_t *)0xe000ed0c)
#define RESET_REQUEST 0x05fa0004

static int put(char byte, FILE *stream)
{
    (void)stream;
    if (byte == '\n')
        UART_DATA = '\r';
    UART_DATA = (uint8_t)byte;
    return 0;
}

static FILE console = FDEV_SETUP_STREAM(put, NULL, NULL, _FDEV_SETUP_WRITE);
FILE *const stdout = &console;

int main(void);

static void start(void)
{
    UART_CONTROL = UART_SENDS;
    main();
    for (;;)
        RESET_CONTROL = RESET_REQUEST;
}

extern char stack_top[];

__attribute__((section(".vectors"), used)) static const struct {
    char *stack;
    void (*reset)(void);
} vectors = {stack_top, start};
