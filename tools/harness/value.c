#include "tools/harness/value.h"

#include "tools/harness/vector_value.h"

#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint64_t sign, exponent, quiet;
} FloatLayout;

static FloatLayout layout_of(char type)
{
    if (type == 'f')
        return (FloatLayout){0x80000000, 0x7f800000, 0x00400000};
    return (FloatLayout){0x8000000000000000, 0x7ff0000000000000, 0x0008000000000000};
}

const char *value_type_name(char type)
{
    static const char letters[] = "iIfFrev?";
    static const char *const names[] = {"i32",     "i64",       "f32",  "f64",
                                        "funcref", "externref", "v128", "other"};
    return names[strchr(letters, type) - letters];
}

const char *value_syntax(char type)
{
    switch (type) {
    case 'i':
        return "an integer from -2147483648 to 4294967295, in decimal or after 0x";
    case 'I':
        return "an integer from -9223372036854775808 to 18446744073709551615, in decimal or after "
               "0x";
    case 'v':
        return "a shape and its lanes, such as i32x4:1,2,3,0xff or f64x2:1.5,nan";
    case 'r':
        return "null";
    case 'e':
        return "null or a number";
    default:
        return "a number in its range, such as 1.5, -2e3 or 0x1.8p1, inf, nan or nan:0xPAYLOAD";
    }
}

static bool parse_unsigned(const char *text, uint64_t most, uint64_t *number)
{
    bool hex = !g_ascii_strncasecmp(text, "0x", 2);
    guint64 parsed = 0;
    bool ok =
        g_ascii_string_to_unsigned(text + (hex ? 2 : 0), hex ? 16 : 10, 0, most, &parsed, NULL);
    *number = parsed;
    return ok;
}

static bool parse_integer(const char *text, uint64_t mask, uint64_t *bits)
{
    if (*text != '-')
        return parse_unsigned(text + (*text == '+'), mask, bits);
    bool ok = parse_unsigned(text + 1, mask / 2 + 1, bits);
    *bits = -*bits & mask;
    return ok;
}

/* Going through a double would round twice, and GLib has no strtof for the C locale. */
static float ascii_strtof(const char *text, char **end)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale_t previous = uselocale(plain);
    errno = 0;
    float number = strtof(text, end);
    uselocale(previous);
    freelocale(plain);
    return number;
}

static bool parse_float(char type, const char *text, uint64_t *bits)
{
    FloatLayout layout = layout_of(type);
    const char *magnitude = text + (*text == '-' || *text == '+');
    if (!g_ascii_strncasecmp(magnitude, "nan", 3)) {
        uint64_t payload = layout.quiet;
        if (magnitude[3] &&
            (magnitude[3] != ':' || !parse_unsigned(magnitude + 4, 2 * layout.quiet - 1, &payload)))
            return false;
        *bits = (*text == '-' ? layout.sign : 0) | layout.exponent | payload;
        return payload;
    }
    char *end;
    if (type == 'f') {
        float number = ascii_strtof(text, &end);
        uint32_t narrow;
        memcpy(&narrow, &number, sizeof narrow);
        *bits = narrow;
    } else {
        double number = g_ascii_strtod(text, &end);
        memcpy(bits, &number, sizeof *bits);
    }
    bool overflowed = errno == ERANGE && (*bits & ~layout.sign) == layout.exponent;
    return end != text && !*end && !overflowed;
}

bool value_parse(char type, const char *text, Value *value)
{
    *value = (Value){.type = type};
    if (type == 'v')
        return vector_parse(text, value);
    if (type == 'i' || type == 'I')
        return parse_integer(text, type == 'i' ? UINT32_MAX : UINT64_MAX, &value->bits);
    if (type == 'f' || type == 'F')
        return parse_float(type, text, &value->bits);
    if (!strcmp(text, "null"))
        return true;
    if (type == 'r' || !parse_unsigned(text, UINT32_MAX - 1, &value->bits))
        return false;
    value->bits++;
    return true;
}

static double number_of(Value value)
{
    uint32_t narrow_bits = (uint32_t)value.bits;
    float narrow;
    double wide;
    memcpy(&narrow, &narrow_bits, sizeof narrow);
    memcpy(&wide, &value.bits, sizeof wide);
    return value.type == 'f' ? narrow : wide;
}

static void print_float(GString *text, Value value)
{
    FloatLayout layout = layout_of(value.type);
    uint64_t magnitude = value.bits & ~layout.sign;
    if (magnitude > layout.exponent) {
        g_string_append(text, value.bits & layout.sign ? "-nan" : "nan");
        if (magnitude != (layout.exponent | layout.quiet))
            g_string_append_printf(text, ":0x%" PRIx64, magnitude & ~layout.exponent);
        return;
    }
    double number = number_of(value);
    char digits[G_ASCII_DTOSTR_BUF_SIZE], format[16];
    for (int precision = 1; precision <= DBL_DECIMAL_DIG; precision++) {
        uint64_t bits;
        g_snprintf(format, sizeof format, "%%.%dg", precision);
        g_ascii_formatd(digits, sizeof digits, format, number);
        if (parse_float(value.type, digits, &bits) && bits == value.bits)
            break;
    }
    /* 100, not 1e+02, as long as the type holds every integer up to there. */
    if (strstr(digits, "e+") && fabs(number) <= (double)(4 * layout.quiet))
        g_ascii_formatd(digits, sizeof digits, "%.0f", number);
    g_string_append(text, digits);
}

void value_print(GString *text, Value value)
{
    if (value.pattern != VALUE_EXACT)
        g_string_append(text,
                        value.pattern == VALUE_CANONICAL_NAN ? "nan:canonical" : "nan:arithmetic");
    else if (value.type == 'v')
        vector_print(text, value);
    else if (value.type == 'i')
        g_string_append_printf(text, "%" PRId32, (int32_t)value.bits);
    else if (value.type == 'I')
        g_string_append_printf(text, "%" PRId64, (int64_t)value.bits);
    else if (value.type == 'f' || value.type == 'F')
        print_float(text, value);
    else if (!value.bits)
        g_string_append(text, "null");
    else if (value.type == 'r')
        g_string_append(text, "function");
    else
        g_string_append_printf(text, "%" PRIu64, value.bits - 1);
}

void value_print_types(GString *text, const char *types, size_t count)
{
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", value_type_name(types[i]));
}

bool value_matches(Value expected, Value actual)
{
    if (expected.type != actual.type)
        return false;
    if (expected.type == 'v')
        return vector_matches(expected, actual);
    if (expected.pattern == VALUE_EXACT)
        return expected.bits == actual.bits;
    FloatLayout layout = layout_of(expected.type);
    uint64_t canonical = layout.exponent | layout.quiet;
    uint64_t compared = expected.pattern == VALUE_CANONICAL_NAN ? ~layout.sign : canonical;
    return (actual.bits & compared) == canonical;
}
