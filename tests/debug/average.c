/* The tests name lines of this file by their numbers. */
__attribute__((noinline)) static int scale(int value, int divisor)
{
    return value / divisor;
}

int removed_by_the_linker(int value)
{
    return value * 3;
}

__attribute__((export_name("average"))) int average(int count, int divisor)
{
    int total = 0;
    for (int i = 0; i < count; i++)
        total += i * i ^ count;
    return scale(total, divisor);
}

__attribute__((export_name("pair"))) int pair(volatile int *words)
{
    int first = words[0];
    int second = words[1];
    return first + second;
}

__attribute__((export_name("sum"))) int sum(const int *words, int count)
{
    int total = 0;
#pragma clang loop unroll(disable)
    for (int i = 0; i < count; i++)
        total += words[i];
    return total;
}
