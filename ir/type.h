/* Value types. A type is a scalar, a scalar in one wrapper such as memref<...>, or in a kernel one
 * of the shaped types of ir/kernel/shape.h. */
#pragma once

#include "ir/settings.h"

#include <glib.h>

typedef uint16_t IrType;

/* clang-format off */
/*    id         text                             bits  letter  C */
#define IR_SCALARS(X)                                                            \
    X(NONE,      "none",                          0,    0,      "void")          \
    X(I1,        "i1",                            1,    0,      "int")           \
    X(I8,        "i8",                            8,    0,      "int8_t")        \
    X(I16,       "i16",                           16,   0,      "int16_t")       \
    X(I32,       "i32",                           32,   'i',    "int32_t")       \
    X(I64,       "i64",                           64,   'I',    "int64_t")       \
    X(INDEX,     "index",                         64,   0,      "int64_t")       \
    X(U8,        "ui8",                           8,    0,      "uint8_t")       \
    X(U16,       "ui16",                          16,   0,      "uint16_t")      \
    X(U32,       "ui32",                          32,   0,      "uint32_t")      \
    X(U64,       "ui64",                          64,   0,      "uint64_t")      \
    X(C_SIZE,    "!emitc.size_t",                 64,   0,      "size_t")        \
    X(F32,       "f32",                           32,   'f',    "float")         \
    X(F64,       "f64",                           64,   'F',    "double")        \
    X(I128,      "i128",                          128,  'v',    "laksa_v128")    \
    X(I8X16,     "vector<16xi8>",                 128,  0,      NULL)            \
    X(I16X8,     "vector<8xi16>",                 128,  0,      NULL)            \
    X(I32X4,     "vector<4xi32>",                 128,  0,      NULL)            \
    X(I64X2,     "vector<2xi64>",                 128,  0,      NULL)            \
    X(F32X4,     "vector<4xf32>",                 128,  0,      NULL)            \
    X(F64X2,     "vector<2xf64>",                 128,  0,      NULL)            \
    X(C_VECTOR,  "!emitc.opaque<\"laksa_vec\">",  128,  0,      "laksa_vec")     \
    X(FUNCREF,   "!wasmssa.funcref",              0,    'r',    "laksa_funcref") \
    X(EXTERNREF, "!wasmssa.externref",            0,    'e',    "laksa_externref") \
    X(PTR,       "!ptr.ptr<#ptr.generic_space>",  0,    0,      NULL)            \
    X(C_REF,     "!emitc.opaque<\"laksa_ref\">",  0,    0,      "laksa_ref")     \
    X(BYTES,     "memref<?xi8>",                  0,    0,      NULL)            \
    X(C_VIEW,    "!emitc.opaque<\"laksa_view\">", 64,   0,      "laksa_view")    \
    X(HANDLE,    "!laksa.handle",                 0,    0,      NULL)            \
    X(C_HANDLE,  "!emitc.opaque<\"laksa_handle\">", 0,    0,      "void *")  \
    X(C_STATE,   "!emitc.opaque<\"app_instance\">", 0,  0,      NULL)            \
    /* Only shims have these. */                                                 \
    X(C_CODE,    "!emitc.opaque<\"laksa_code\">",  0,   0,      "laksa_code")    \
    X(C_VALUE,   "!emitc.opaque<\"laksa_value\">", 128, 0,      "laksa_value")   \
    X(C_CALLER,  "!emitc.opaque<\"laksa_caller\">", 0,  0,      "laksa_caller")  \
    X(C_GATE,    "!emitc.opaque<\"laksa_gate\">",  0,   0,      "laksa_gate")    \
    X(C_ENTRY,   "!emitc.opaque<\"laksa_entry\">", 0,   0,      "laksa_entry")
/* clang-format on */

enum {
#define X(id, text, bits, letter, c) IR_##id,
    IR_SCALARS(X)
#undef X
    IR_SCALAR_COUNT
};

enum {
    IR_SCALAR_MASK = 0x3f,
    IR_LOCAL = 0x40,    /* !wasmssa<local ref to T> */
    IR_MEMREF = 0x80,   /* memref<T> */
    IR_LVALUE = 0xc0,   /* !emitc.lvalue<T> */
    IR_POINTER = 0x100, /* !emitc.ptr<T> */
    IR_SHAPED = 0x200,  /* the first of them */
};

typedef struct {
    const char *text;
    unsigned bits;
    char letter; /* in the runtime's spelling of types; 0 where wasm lacks the type */
    const char *c_name;
} IrScalarInfo;

typedef struct {
    IrType wrapper;
    const char *opening; /* the closing is ">" */
} IrWrapperInfo;

extern const IrScalarInfo ir_scalars[IR_SCALAR_COUNT];
extern const IrWrapperInfo ir_wrappers[4];

static inline bool ir_is_shaped(IrType type)
{
    return type >= IR_SHAPED;
}

static inline IrType ir_scalar(IrType type)
{
    return ir_is_shaped(type) ? IR_NONE : type & IR_SCALAR_MASK;
}

static inline IrType ir_wrapper(IrType type)
{
    return type & (IrType)~IR_SCALAR_MASK;
}

static inline unsigned ir_bits(IrType type)
{
    return ir_scalars[ir_scalar(type)].bits;
}

static inline bool ir_is_integer(IrType type)
{
    return type >= IR_I1 && type <= IR_C_SIZE;
}

/* What arith works on. */
static inline bool ir_is_signless(IrType type)
{
    return type >= IR_I1 && type <= IR_INDEX;
}

static inline bool ir_is_unsigned(IrType type)
{
    return type >= IR_U8 && type <= IR_C_SIZE;
}

static inline bool ir_is_float(IrType type)
{
    return type == IR_F32 || type == IR_F64;
}

static inline bool ir_is_reference(IrType type)
{
    return type >= IR_FUNCREF && type <= IR_C_REF;
}

/* A v128, as any stage spells it. */
static inline bool ir_is_vector(IrType type)
{
    return type >= IR_I128 && type <= IR_C_VECTOR;
}

/* A vector that has lanes. A constant of such a type has the same number in each. */
static inline bool ir_has_lanes(IrType type)
{
    return type >= IR_I8X16 && type <= IR_F64X2;
}

/* A type that has no lanes is its own. */
IrType ir_lane_type(IrType type);

/* Every bit of a number of this type. */
static inline uint64_t ir_ones(IrType type)
{
    return ir_bits(type) >= 64 ? UINT64_MAX : (UINT64_C(1) << ir_bits(type)) - 1;
}

static inline uint64_t ir_sign_bit(IrType type)
{
    return ir_ones(type) / 2 + 1;
}

static inline int64_t ir_signed(IrType type, uint64_t bits)
{
    return (int64_t)((bits ^ ir_sign_bit(type)) - ir_sign_bit(type));
}

/* '?' for a kernel's type that wasm has no match for. */
char ir_letter_of(IrType type);

/* How a later stage spells a value of this type. */
IrType ir_type_at(IrStage stage, IrType type);

void ir_put_type(GString *out, IrType type);
