/* Parses the Ruby on standard input with Prism, and prints the serialized tree in hexadecimal. */
#include "app.h"

#include <stdio.h>

int main(void)
{
    static char text[1 << 16];
    int32_t size = (int32_t)fread(text, 1, sizeof text, stdin);
    int32_t source, buffer_size, buffer, tree, tree_size;
    if (app_instantiate() || app_calloc(1, size, &source) ||
        app_memory_write((uint32_t)source, text, (size_t)size) ||
        app_pm_buffer_sizeof(&buffer_size) || app_calloc(1, buffer_size, &buffer) ||
        app_pm_serialize_parse(buffer, source, size, 0) || app_pm_buffer_value(buffer, &tree) ||
        app_pm_buffer_length(buffer, &tree_size))
        return 1;
    for (int32_t i = 0; i < tree_size; i++) {
        unsigned char byte;
        if (app_memory_read((uint32_t)(tree + i), &byte, 1))
            return 1;
        printf("%02x", byte);
    }
    return app_release();
}
