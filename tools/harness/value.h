/* WebAssembly values as people write them and as scripts expect them. */
#pragma once

#include "support/vec.h"

#include <stdbool.h>

G_BEGIN_DECLS

/* Bits are zero-extended. A null reference is 0, any function 1, and `ref.extern N` is N + 1. */
typedef struct {
    char type;                /* a letter of laksa.h */
    char lane_type;           /* 'f' or 'F' for a vector that was written as floats, else 0 */
    uint64_t bits, high_bits; /* only a vector has a high half */
    uint64_t open, high_open; /* the bits that an expected NaN leaves open */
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

/* The pattern nan:canonical, or else nan:arithmetic. */
Value value_nan(char type, bool is_canonical);
/* Fills in the lane of a vector that begins at bit `at`. */
void value_set_lane(Value *vector, unsigned at, Value lane);
bool value_matches(Value expected, Value actual);

G_END_DECLS
