/* The half of value.h for a v128, which it treats as its lanes. */
#ifndef TOOLS_HARNESS_VECTOR_VALUE_H
#define TOOLS_HARNESS_VECTOR_VALUE_H

#include "tools/harness/value.h"

G_BEGIN_DECLS

typedef enum {
    SHAPE_I32X4,
    SHAPE_I8X16,
    SHAPE_I16X8,
    SHAPE_I64X2,
    SHAPE_F32X4,
    SHAPE_F64X2
} VectorShape;

/* As in "i32x4:1,2,3,4". */
bool vector_parse(const char *text, Value *vector);
void vector_print(GString *text, Value vector);
bool vector_matches(Value expected, Value actual);

G_END_DECLS

#endif
