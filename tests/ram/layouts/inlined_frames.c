/* A caller and its callee each have a large frame. */
#define NOINLINE __attribute__((noinline))

NOINLINE static int fill(volatile char *bytes, int count)
{
    int sum = 0;
    for (int i = 0; i < count; i++) {
        bytes[i] = (char)(i | 1);
        sum += bytes[i];
    }
    return sum;
}

NOINLINE static int inner(int count)
{
    char bytes[600];
    return fill(bytes, count);
}

__attribute__((export_name("run"))) int run(int count)
{
    char bytes[600];
    int sum = fill(bytes, count);
    return sum + inner(count) + bytes[count - 1];
}
