/* It is linked with a stack so small that its top looks like no address. */
__attribute__((noinline)) static int copy(volatile char *to, const char *from)
{
    int length = 0;
    while ((to[length] = from[length]))
        length++;
    return length;
}

__attribute__((export_name("run"))) int run(int skipped)
{
    char text[32];
    return copy(text, &"hello, world"[skipped]) + text[0];
}
