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

/* A v128 is read, printed and matched lane by lane. */
typedef struct {
    const char *prefix;
    char lane_type;
    unsigned lane_bits, lane_count;
} Shape;

static const Shape shapes[] = {
    [SHAPE_I32X4] = {"i32x4:", 'i', 32, 4}, [SHAPE_I8X16] = {"i8x16:", 'i', 8, 16},
    [SHAPE_I16X8] = {"i16x8:", 'i', 16, 8}, [SHAPE_I64X2] = {"i64x2:", 'I', 64, 2},
    [SHAPE_F32X4] = {"f32x4:", 'f', 32, 4}, [SHAPE_F64X2] = {"f64x2:", 'F', 64, 2},
};

static uint64_t lane_mask(const Shape *shape)
{
    return UINT64_MAX >> (64 - shape->lane_bits);
}

static Value lane_of(Value vector, unsigned index)
{
    const Shape *shape = &shapes[vector.shape];
    unsigned at = index * shape->lane_bits;
    return (Value){
        .type = shape->lane_type,
        .pattern =
            index < G_N_ELEMENTS(vector.lane_patterns) ? vector.lane_patterns[index] : VALUE_EXACT,
        .bits = (at < 64 ? vector.bits : vector.high_bits) >> at % 64 & lane_mask(shape)};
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

static bool parse_integer(const char *text, uint64_t mask, uint64_t *bits)
{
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
    while (!g_str_has_prefix(text, shapes[vector->shape].prefix))
        if (++vector->shape == G_N_ELEMENTS(shapes))
            return false;
    const Shape *shape = &shapes[vector->shape];
    g_auto(GStrv) lanes = g_strsplit(text + strlen(shape->prefix), ",", -1);
    bool ok = g_strv_length(lanes) == shape->lane_count;
    for (unsigned i = 0, at = 0; ok && i < shape->lane_count; i++, at += shape->lane_bits) {
        uint64_t bits = 0;
        ok = is_float(shape->lane_type) ? parse_float(shape->lane_type, lanes[i], &bits)
                                        : parse_integer(lanes[i], lane_mask(shape), &bits);
        *(at < 64 ? &vector->bits : &vector->high_bits) |= bits << at % 64;
    }
    return ok;
}

bool value_parse(char type, const char *text, Value *value)
{
    *value = (Value){.type = type};
    if (type == 'v')
        return parse_vector(text, value);
    if (type == 'i' || type == 'I')
        return parse_integer(text, type == 'i' ? UINT32_MAX : UINT64_MAX, &value->bits);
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
    const Shape *shape = &shapes[vector.shape];
    for (unsigned i = 0; i < shape->lane_count; i++) {
        put(out, i ? "," : shape->prefix);
        if (is_float(shape->lane_type))
            put_wasm_value(out, lane_of(vector, i));
        else
            putf(out, "0x%0*" PRIx64, (int)shape->lane_bits / 4, lane_of(vector, i).bits);
    }
}

void put_wasm_value(GString *out, Value value)
{
    if (value.pattern != VALUE_EXACT)
        put(out, value.pattern == VALUE_CANONICAL_NAN ? "nan:canonical" : "nan:arithmetic");
    else if (value.type == 'v')
        put_vector(out, value);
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

bool value_matches(Value expected, Value actual)
{
    if (expected.type != actual.type)
        return false;
    if (expected.type == 'v') {
        actual.shape = expected.shape;
        for (unsigned i = 0; i < shapes[expected.shape].lane_count; i++)
            if (!value_matches(lane_of(expected, i), lane_of(actual, i)))
                return false;
        return true;
    }
    if (expected.pattern == VALUE_EXACT)
        return expected.bits == actual.bits;
    FloatLayout layout = layout_of(expected.type);
    uint64_t canonical = layout.exponent | layout.quiet;
    uint64_t compared = expected.pattern == VALUE_CANONICAL_NAN ? ~layout.sign : canonical;
    return (actual.bits & compared) == canonical;
}
