/* stb_truetype: lays out and rasterizes a line of text. */
#include "workload.h"

#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>

#define TEXT \
    "Greenhouse 4: air 21.5 C, humidity 68%, vents OPEN. Next watering @ 06:30 (zones B & Q)"

HEAP_INPUT

uint32_t workload_run(const void *input, uint32_t size)
{
    stbtt_fontinfo font;
    if (!stbtt_InitFont(&font, input, stbtt_GetFontOffsetForIndex(input, 0)))
        __builtin_trap();
    float scale = stbtt_ScaleForPixelHeight(&font, 32);
    uint32_t digest = size;
    for (const char *text = TEXT; *text; text++) {
        int width, height, advance, bearing;
        unsigned char *bitmap =
            stbtt_GetCodepointBitmap(&font, scale, scale, *text, &width, &height, NULL, NULL);
        stbtt_GetCodepointHMetrics(&font, *text, &advance, &bearing);
        advance += stbtt_GetCodepointKernAdvance(&font, text[0], text[1]);
        digest = digest_word(digest, (uint32_t)advance);
        digest = digest_bytes(digest, bitmap, (size_t)width * (size_t)height);
        stbtt_FreeBitmap(bitmap, NULL);
    }
    return digest;
}
