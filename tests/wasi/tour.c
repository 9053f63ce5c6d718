/* Uses each service that a command gets, and exits with the number of its arguments. */
#include <ctype.h>
#include <errno.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

static long long milliseconds(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        printf("argument %d: [%s]\n", i, argv[i]);
    for (char **variable = environ; *variable; variable++)
        printf("variable: [%s]\n", *variable);
    printf("%.3f %08x\n", 22.0 / 7 * argc, 0xbeefu);
    for (int byte; (byte = getchar()) != EOF;)
        putchar(toupper(byte));

    long long before = milliseconds(CLOCK_MONOTONIC);
    usleep(30000);
    printf("slept: %d\n", milliseconds(CLOCK_MONOTONIC) - before >= 25);
    printf("after 2020: %d\n", milliseconds(CLOCK_REALTIME) > 1577836800000);
    char first[200], second[200];
    printf("random: %d\n", !getentropy(first, sizeof first) && !getentropy(second, sizeof second) &&
                               memcmp(first + 184, second + 184, 16) != 0);
    printf("yield: %d\n", sched_yield());
    printf("its own file: %s\n", fopen("app.wasm", "r") ? "seen" : strerror(errno));
    fputs("to standard error", stderr);
    return argc - 1;
}
