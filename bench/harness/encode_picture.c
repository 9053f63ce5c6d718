/* Usage: encode_picture PIXELS OUTPUT.png|OUTPUT.jpg
 * Compresses RGBA pixels, 128 to a row, as input for the image decoders.
 */
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

enum {
    WIDTH = 128,
    ROW_SIZE = WIDTH * 4,
    MAX_HEIGHT = 512,
    JPEG_QUALITY = 85
};

int main(int argc, char **argv)
{
    static unsigned char pixels[MAX_HEIGHT][ROW_SIZE];
    FILE *file = argc == 3 ? fopen(argv[1], "rb") : NULL;
    if (!file)
        return 1;
    int height = (int)fread(pixels, ROW_SIZE, MAX_HEIGHT, file);
    fclose(file);
    if (strstr(argv[2], ".png"))
        return !stbi_write_png(argv[2], WIDTH, height, 4, pixels, ROW_SIZE);
    return !stbi_write_jpg(argv[2], WIDTH, height, 4, pixels, JPEG_QUALITY);
}
