/* The import calls an export, whose frame lies below its caller's. */
__attribute__((import_module("env"), import_name("host"))) void host(char *bytes);

__attribute__((export_name("run"))) int run(int first)
{
    char bytes[600];
    for (int i = 0; i < 600; i++)
        bytes[i] = (char)((first + i) % 100 + 1);
    host(bytes);
    return bytes[0] + bytes[599];
}
