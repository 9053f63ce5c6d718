/* Usage: decode IMAGE
 * Prints the image's size and its pixels in hexadecimal, as decode.js does. */
#include "../embedding/expect.h"
#include "app.h"

static int32_t refuse_system_call(void)
{
    app_trap(LAKSA_HOST_TRAP);
    return 0;
}

int32_t app_wasi_snapshot_preview1_fd_close(int32_t file)
{
    (void)file;
    return refuse_system_call();
}

int32_t app_wasi_snapshot_preview1_fd_seek(int32_t file, int64_t offset, int32_t from, int32_t end)
{
    (void)file, (void)offset, (void)from, (void)end;
    return refuse_system_call();
}

int32_t app_wasi_snapshot_preview1_fd_write(int32_t file, int32_t parts, int32_t count, int32_t sum)
{
    (void)file, (void)parts, (void)count, (void)sum;
    return refuse_system_call();
}

static int32_t read_word(int32_t address)
{
    uint8_t bytes[4];
    EXPECT_OK(app_memory_read(address, bytes, sizeof bytes));
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | bytes[3] << 24;
}

int main(int argc, char **argv)
{
    static uint8_t image[1 << 16];
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file)
        return 2;
    int32_t size = (int32_t)fread(image, 1, sizeof image, file);
    fclose(file);

    int32_t input, sides, pixels;
    EXPECT_OK(app_instantiate());
    EXPECT_OK(app_malloc(size, &input));
    EXPECT_OK(app_malloc(8, &sides));
    EXPECT_OK(app_memory_write(input, image, size));
    EXPECT_OK(app_WebPDecodeRGBA(input, size, sides, sides + 4, &pixels));
    int32_t width = read_word(sides), height = read_word(sides + 4);

    printf("%ld %ld\n", (long)width, (long)height);
    for (int32_t i = 0; i < width * height * 4; i++) {
        uint8_t byte;
        EXPECT_OK(app_memory_read(pixels + i, &byte, 1));
        printf("%02x", byte);
    }
    puts("");
    return app_release();
}
