#include "driver/options.h"

bool parse_size(const char *text, uint32_t *bytes)
{
    static const char *const endings[] = {"", "b", "ib", NULL};
    static const char units[] = "kmg";
    if (!g_ascii_isdigit(*text))
        return false;
    char *rest = NULL;
    double size = g_ascii_strtod(text, &rest);
    g_autofree char *suffix = g_strstrip(g_ascii_strdown(rest, -1));
    const char *unit = *suffix ? strchr(units, *suffix) : NULL;
    if (unit)
        size *= 1u << 10 * (unit - units + 1);
    bool has_ending =
        unit ? g_strv_contains(endings, suffix + 1) : !*suffix || !strcmp(suffix, "b");
    if (!has_ending || size > UINT32_MAX || size != (uint32_t)size)
        return false;
    *bytes = (uint32_t)size;
    return true;
}
