#include "tools/harness/vector_value.h"

#include <inttypes.h>
#include <string.h>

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

static bool parse_lane(const char *text, Value *vector, unsigned index)
{
    const Shape *shape = &shapes[vector->shape];
    uint64_t mask = lane_mask(shape);
    Value lane;
    if (!value_parse(shape->lane_type, text, &lane))
        return false;
    if (shape->lane_bits < 32 &&
        (*text == '-' ? (uint32_t)-lane.bits > mask / 2 + 1 : lane.bits > mask))
        return false;
    unsigned at = index * shape->lane_bits;
    *(at < 64 ? &vector->bits : &vector->high_bits) |= (lane.bits & mask) << at % 64;
    return true;
}

bool vector_parse(const char *text, Value *vector)
{
    while (!g_str_has_prefix(text, shapes[vector->shape].prefix))
        if (++vector->shape == G_N_ELEMENTS(shapes))
            return false;
    const Shape *shape = &shapes[vector->shape];
    g_auto(GStrv) lanes = g_strsplit(text + strlen(shape->prefix), ",", -1);
    bool ok = g_strv_length(lanes) == shape->lane_count;
    for (unsigned i = 0; ok && i < shape->lane_count; i++)
        ok = parse_lane(lanes[i], vector, i);
    return ok;
}

/* A result has no shape of its own, and hexadecimal shows the lanes of any. */
void vector_print(GString *text, Value vector)
{
    const Shape *shape = &shapes[vector.shape];
    for (unsigned i = 0; i < shape->lane_count; i++) {
        g_string_append(text, i ? "," : shape->prefix);
        if (vector.shape >= SHAPE_F32X4)
            value_print(text, lane_of(vector, i));
        else
            g_string_append_printf(text, "0x%0*" PRIx64, (int)shape->lane_bits / 4,
                                   lane_of(vector, i).bits);
    }
}

bool vector_matches(Value expected, Value actual)
{
    actual.shape = expected.shape;
    for (unsigned i = 0; i < shapes[expected.shape].lane_count; i++)
        if (!value_matches(lane_of(expected, i), lane_of(actual, i)))
            return false;
    return true;
}
