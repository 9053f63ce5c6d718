/* Copies messages into the module's memory and prints their checksums. */
#include "crc32.h"

#include <stdio.h>
#include <string.h>

static laksa_status print_checksum(int32_t buffer, const char *message)
{
    int32_t crc;
    uint32_t size = (uint32_t)strlen(message);
    laksa_status status = crc32_memory_write((uint32_t)buffer, message, size);
    if (status == LAKSA_OK)
        status = crc32_update(0, buffer, (int32_t)size, &crc);
    if (status == LAKSA_OK)
        printf("%08lx  \"%s\"\n", (unsigned long)(uint32_t)crc, message);
    return status;
}

int main(void)
{
    static const char *const messages[] = {"", "123456789",
                                           "The quick brown fox jumps over the lazy dog"};
    int32_t buffer = 0, crc;
    laksa_status status = crc32_instantiate();
    if (status == LAKSA_OK)
        status = crc32_buffer(&buffer);
    for (size_t i = 0; status == LAKSA_OK && i < sizeof messages / sizeof *messages; i++)
        status = print_checksum(buffer, messages[i]);
    if (status != LAKSA_OK) {
        puts(laksa_status_text(status));
        return 1;
    }

    /* The module cannot read past its 64 KiB, whatever size it is given. */
    printf("a megabyte: %s\n", laksa_status_text(crc32_update(0, buffer, 1 << 20, &crc)));
    crc32_release();
    return 0;
}
