#include "tools/harness/value.h"

#include "ir/type.h"
#include "support/put.h"

#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
    uint64_t sign, exponent, quiet;
} FloatLayout;

static bool is_float(char type)
{
    return type == 'f' || type == 'F';
}

static FloatLayout layout_of(char type)
{
    if (type == 'f')
        return (FloatLayout){0x80000000, 0x7f800000, 0x00400000};
    return (FloatLayout){0x8000000000000000, 0x7ff0000000000000, 0x0008000000000000};
}

Value value_nan(char type, bool is_canonical)
{
    FloatLayout layout = layout_of(type);
    return (Value){type, .bits = layout.exponent | layout.quiet,
                   .open = layout.sign | (is_canonical ? 0 : layout.quiet - 1)};
}

void value_set_lane(Value *vector, unsigned at, Value lane)
{
    *(at < 64 ? &vector->bits : &vector->high_bits) |= lane.bits << at % 64;
    *(at < 64 ? &vector->open : &vector->high_open) |= lane.open << at % 64;
}

bool value_matches(Value expected, Value actual)
{
    return expected.type == actual.type && !((expected.bits ^ actual.bits) & ~expected.open) &&
           !((expected.high_bits ^ actual.high_bits) & ~expected.high_open);
}

const char *value_c_type(char type)
{
    const IrScalarInfo *scalar = ir_scalars;
    while (scalar->letter != type)
        scalar++;
    return scalar->c_name;
}

static const char letters[] = "iIfFrev?";
static const char float_syntax[] =
    "a number in its range, such as 1.5, -2e3 or 0x1.8p1, inf, nan or nan:0xPAYLOAD";
static const struct {
    const char *name, *syntax;
} types[] = {
    {"i32", "an integer from -2147483648 to 4294967295, in decimal or after 0x"},
    {"i64", "an integer from -9223372036854775808 to 18446744073709551615, in decimal or after 0x"},
    {"f32", float_syntax},
    {"f64", float_syntax},
    {"funcref", "null"},
    {"externref", "null or a number"},
    {"v128", "a shape and its lanes, such as i32x4:1,2,3,0xff or f64x2:1.5,nan"},
    {"other", NULL},
};

const char *value_type_name(char type)
{
    return types[strchr(letters, type) - letters].name;
}

const char *value_syntax(char type)
{
    return types[strchr(letters, type) - letters].syntax;
}

typedef union {
    float f32;
    double f64;
    uint32_t bits32;
    uint64_t bits64;
} FloatBits;

uint64_t float_to_bits(char type, double number)
{
    return type == 'f' ? (FloatBits){.f32 = (float)number}.bits32
                       : (FloatBits){.f64 = number}.bits64;
}

static double float_of(Value value)
{
    return value.type == 'f' ? (FloatBits){.bits32 = (uint32_t)value.bits}.f32
                             : (FloatBits){.bits64 = value.bits}.f64;
}

static bool parse_unsigned(const char *text, uint64_t most, uint64_t *number)
{
    bool hex = !g_ascii_strncasecmp(text, "0x", 2);
    return g_ascii_string_to_unsigned(text + (hex ? 2 : 0), hex ? 16 : 10, 0, most, number, NULL);
}

static bool parse_integer(const char *text, unsigned width, uint64_t *bits)
{
    uint64_t mask = UINT64_MAX >> (64 - width);
    if (*text != '-')
        return parse_unsigned(text + (*text == '+'), mask, bits);
    bool ok = parse_unsigned(text + 1, mask / 2 + 1, bits);
    *bits = -*bits & mask;
    return ok;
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
    errno = 0;
    /* strtod would round an f32 twice. We never leave the C locale, so the point is a point. */
    *bits = float_to_bits(type, type == 'f' ? strtof(text, &end) : strtod(text, &end));
    bool overflowed = errno == ERANGE && (*bits & ~layout.sign) == layout.exponent;
    return end != text && !*end && !overflowed;
}

static bool parse_vector(const char *text, Value *vector)
{
    static const char *const shapes[] = {"i8x16", "i16x8", "i32x4", "i64x2",
                                         "f32x4", "f64x2", NULL};
    g_autofree char *shape = g_strndup(text, strcspn(text, ":"));
    if (!g_strv_contains(shapes, shape) || !strchr(text, ':'))
        return false;
    unsigned width = (unsigned)strtoul(shape + 1, NULL, 10);
    g_auto(GStrv) lanes = g_strsplit(strchr(text, ':') + 1, ",", -1);
    bool ok = g_strv_length(lanes) == 128 / width;
    for (unsigned i = 0; ok && lanes[i]; i++) {
        Value lane = {0};
        ok = *shape == 'f' ? parse_float(width == 32 ? 'f' : 'F', lanes[i], &lane.bits)
                           : parse_integer(lanes[i], width, &lane.bits);
        value_set_lane(vector, i * width, lane);
    }
    return ok;
}

bool value_parse(char type, const char *text, Value *value)
{
    *value = (Value){.type = type};
    if (type == 'v')
        return parse_vector(text, value);
    if (type == 'i' || type == 'I')
        return parse_integer(text, type == 'i' ? 32 : 64, &value->bits);
    if (is_float(type))
        return parse_float(type, text, &value->bits);
    if (!strcmp(text, "null"))
        return true;
    if (type == 'r' || !parse_unsigned(text, UINT32_MAX - 1, &value->bits))
        return false;
    value->bits++;
    return true;
}

static void put_float(GString *out, Value value)
{
    FloatLayout layout = layout_of(value.type);
    uint64_t magnitude = value.bits & ~layout.sign;
    if (magnitude > layout.exponent) {
        put(out, value.bits & layout.sign ? "-nan" : "nan");
        if (magnitude != (layout.exponent | layout.quiet))
            putf(out, ":0x%" PRIx64, magnitude & ~layout.exponent);
        return;
    }
    double number = float_of(value);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    for (int precision = 1; precision <= DBL_DECIMAL_DIG; precision++) {
        uint64_t bits;
        g_snprintf(digits, sizeof digits, "%.*g", precision, number);
        if (parse_float(value.type, digits, &bits) && bits == value.bits)
            break;
    }
    /* Print 100, not 1e+02, as long as the type holds every integer up to there. */
    if (strstr(digits, "e+") && fabs(number) <= (double)(4 * layout.quiet))
        g_snprintf(digits, sizeof digits, "%.0f", number);
    put(out, digits);
}

/* A result has no shape of its own. Integer lanes are in hexadecimal, which suits every shape. */
static void put_vector(GString *out, Value vector)
{
    unsigned width = vector.lane_type == 'F' ? 64 : 32;
    uint64_t mask = UINT64_MAX >> (64 - width);
    putf(out, "%c%ux%u", vector.lane_type ? 'f' : 'i', width, 128 / width);
    for (unsigned at = 0; at < 128; at += width) {
        Value lane = {vector.lane_type,
                      .bits = (at < 64 ? vector.bits : vector.high_bits) >> at % 64 & mask,
                      .open = (at < 64 ? vector.open : vector.high_open) >> at % 64 & mask};
        put_char(out, at ? ',' : ':');
        if (lane.type)
            put_wasm_value(out, lane);
        else
            putf(out, "0x%08" PRIx64, lane.bits);
    }
}

void put_wasm_value(GString *out, Value value)
{
    if (value.type == 'v')
        put_vector(out, value);
    else if (value.open)
        put(out, value.open == layout_of(value.type).sign ? "nan:canonical" : "nan:arithmetic");
    else if (value.type == 'i')
        putf(out, "%" PRId32, (int32_t)value.bits);
    else if (value.type == 'I')
        putf(out, "%" PRId64, (int64_t)value.bits);
    else if (is_float(value.type))
        put_float(out, value);
    else if (!value.bits)
        put(out, "null");
    else if (value.type == 'r')
        put(out, "function");
    else
        putf(out, "%" PRIu64, value.bits - 1);
}

void put_value_types(GString *out, const char *list, size_t count)
{
    for (size_t i = 0; i < count; i++)
        putf(out, "%s%s", i ? ", " : "", value_type_name(list[i]));
}
