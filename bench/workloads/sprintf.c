/* stb_sprintf: formats log lines. */
#include "workload.h"

#define STB_SPRINTF_IMPLEMENTATION
#define STB_SPRINTF_NOUNALIGNED
#include <stb/stb_sprintf.h>

STATIC_INPUT(4096)

uint32_t workload_run(const void *input, uint32_t size)
{
    static const char *const levels[] = {"debug", "info", "warning", "error"};
    const uint32_t *values = input;
    uint32_t digest = 0;
    for (uint32_t i = 0; i < size / 4; i++) {
        char line[128];
        unsigned value = values[i];
        int length = stbsp_snprintf(line, sizeof line, "[%6u] %-8s sensor %08x read %+d (%.3f V)\n",
                                    (unsigned)i * 125, levels[value % 4], value,
                                    (int)(value >> 16) - 32768, (value & 4095) / 1241.0);
        digest = digest_bytes(digest, line, (size_t)length);
    }
    return digest;
}
