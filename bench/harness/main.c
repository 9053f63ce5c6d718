/* Usage: PROGRAM INPUT REPEATS
 * Runs a workload and prints its digest and the count that the runs took, in hexadecimal.
 *
 * What this file links is subtracted from every side's flash, so it avoids printf and malloc:
 * they would hide library routines that a workload needs too.
 */
#include "harness.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static uint8_t input[1 << 19];

static int fail(const char *message)
{
    puts(message);
    return 1;
}

static void print_hex(uint32_t value)
{
    for (int shift = 28; shift >= 0; shift -= 4)
        putchar("0123456789abcdef"[value >> shift & 15]);
    putchar('\n');
}

int main(int argc, char **argv)
{
    if (argc < 3)
        return fail("usage: PROGRAM INPUT REPEATS");
    uint32_t repeats = 0;
    for (const char *digit = argv[argc - 1]; *digit; digit++)
        repeats = repeats * 10 + (uint32_t)(*digit - '0');
    ssize_t size = read(open(argv[argc - 2], O_RDONLY), input, sizeof input);
    if (size < 0 || size == sizeof input)
        return fail("cannot read the whole input");

    platform_start();
    if (!side_load(input, (uint32_t)size))
        return fail("the workload failed to load");
    uint32_t digest = 0, start = platform_count();
    while (repeats-- > 0) {
        if (!side_run(&digest))
            return fail("the workload trapped");
    }
    uint32_t count = platform_count() - start;
    print_hex(digest);
    print_hex(count);
    return 0;
}
