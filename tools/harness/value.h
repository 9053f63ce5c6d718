/* WebAssembly values as people write them and as scripts expect them. */
#pragma once

#include "support/vec.h"

#include <stdbool.h>

G_BEGIN_DECLS

typedef enum {
    VALUE_EXACT,
    VALUE_CANONICAL_NAN,
    VALUE_ARITHMETIC_NAN
} ValuePattern;

typedef enum {
    SHAPE_I32X4,
    SHAPE_I8X16,
    SHAPE_I16X8,
    SHAPE_I64X2,
    SHAPE_F32X4,
    SHAPE_F64X2
} VectorShape;

/* Bits are zero-extended. A null reference is 0, any function 1, and `ref.extern N` is N + 1. */
typedef struct {
    char type; /* a letter of laksa.h */
    ValuePattern pattern;
    uint64_t bits;
    /* These are only for a vector, whose low half is `bits`. */
    uint64_t high_bits;
    uint8_t shape; /* the VectorShape in which it was written */
    uint8_t lane_patterns[4];
} Value;

typedef VEC(Value) Values;

/* A type's name in wasm, which is also its member of laksa_value, and its name in C. */
const char *value_type_name(char type);
const char *value_c_type(char type);

/* Describes what value_parse accepts for a type, for a message. */
const char *value_syntax(char type);
bool value_parse(char type, const char *text, Value *value);

/* Integers are signed. A float has the fewest digits that read back as the same bits. */
void put_wasm_value(GString *out, Value value);
/* Prints "i32, f64" for the first `count` letters of `list`. */
void put_value_types(GString *out, const char *list, size_t count);

/* Rounds a number to the type 'f' or 'F', and returns its bits. */
uint64_t float_to_bits(char type, double number);

bool value_matches(Value expected, Value actual);

G_END_DECLS
