/* WebAssembly values as people write them and as scripts expect them. */
#ifndef TOOLS_HARNESS_VALUE_H
#define TOOLS_HARNESS_VALUE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

G_BEGIN_DECLS

typedef enum {
    VALUE_EXACT,
    VALUE_CANONICAL_NAN,
    VALUE_ARITHMETIC_NAN
} ValuePattern;

/* Bits are zero-extended. A null reference is 0, any function 1, and `ref.extern N` is N + 1. */
typedef struct {
    char type; /* a letter of laksa.h */
    ValuePattern pattern;
    uint64_t bits;
    /* Only for a vector, whose low half is `bits`. */
    uint64_t high_bits;
    uint8_t shape; /* a VectorShape: how it was written */
    uint8_t lane_patterns[4];
} Value;

const char *value_type_name(char type);

/* What `value_parse` takes for a type, for a message. */
const char *value_syntax(char type);
bool value_parse(char type, const char *text, Value *value);

/* Integers are signed; a float has the fewest digits that read back as the same bits. */
void value_print(GString *text, Value value);

/* Prints "i32, f64" for the first `count` letters of `types`. */
void value_print_types(GString *text, const char *types, size_t count);

bool value_matches(Value expected, Value actual);

G_END_DECLS

#endif
