/* The rows of the op table for SIMD. ir/simd.c says which shapes each op takes. Their letters:
 *
 *     X Y  the shape that the instruction reads, and the one that it gives
 *     l    a lane of X
 */
#pragma once

/* clang-format off */

#define IR_VECTOR_SYNTAXES(X)                                                                      \
    X(W_SIMD,      NULL,            LIST, WORD("instruction", ir_simd_names), NUMBER("lane"))      \
    X(W_SHUFFLE,   NULL,                                VALUE, VALUE, LANES("lanes"))              \
    X(SHUFFLE,     " $0, $1 $2 : $T, $b",               VALUE, VALUE, LANES("mask"))               \
    X(EXTRACT,     " $0[$1] : $T from $a",              VALUE, NUMBER("static_position"))          \
    X(INSERT,      " $1, $0 [$2] : $b into $T",         VALUE, VALUE, NUMBER("static_position"))   \
    X(ELEMENTS,    " $0, $1 : $T",                      VALUE, VALUE)

#define IR_WASMSSA_VECTOR_OPS(X)                                                                   \
    X(W_SIMD,          "laksa.simd",             W_SIMD,      "",       FX_VECTOR,         NULL)   \
    X(W_SHUFFLE,       "laksa.shuffle",          W_SHUFFLE,   "XX:Y",   FX_VECTOR,         NULL)

#define IR_LANES(X, id, text, syntax, types)       X(V_##id, text, syntax, types, FX_VECTOR, NULL)
#define IR_FLOAT_LANES(X, id, text, syntax, types) X(V_##id, text, syntax, types, FX_VECTOR | FX_FLOAT, NULL)

/* An op that upstream also has for scalars is a row of its own, which no scalar rule can mistake. */
#define IR_VECTOR_OPS(X)                                                                           \
    IR_LANES(X, BITCAST,           "vector.bitcast",           CAST,     "X:Y")                    \
    IR_LANES(X, ELEMENTS,          "vector.from_elements",     ELEMENTS, "ll:Y")                   \
    IR_LANES(X, SPLAT,             "vector.broadcast",         CAST,     "l:Y")                    \
    IR_LANES(X, EXTRACT,           "vector.extract",           EXTRACT,  "X:l")                    \
    IR_LANES(X, INSERT,            "vector.insert",            INSERT,   "Xl:Y")                   \
    IR_LANES(X, SHUFFLE,           "vector.shuffle",           SHUFFLE,  "XX:Y")                   \
    IR_LANES(X, AND,               "arith.andi",               BINARY,   "XX:Y")                   \
    IR_LANES(X, OR,                "arith.ori",                BINARY,   "XX:Y")                   \
    IR_LANES(X, XOR,               "arith.xori",               BINARY,   "XX:Y")                   \
    IR_LANES(X, ADD,               "arith.addi",               BINARY,   "XX:Y")                   \
    IR_LANES(X, SUB,               "arith.subi",               BINARY,   "XX:Y")                   \
    IR_LANES(X, MUL,               "arith.muli",               BINARY,   "XX:Y")                   \
    IR_LANES(X, MIN_S,             "arith.minsi",              BINARY,   "XX:Y")                   \
    IR_LANES(X, MIN_U,             "arith.minui",              BINARY,   "XX:Y")                   \
    IR_LANES(X, MAX_S,             "arith.maxsi",              BINARY,   "XX:Y")                   \
    IR_LANES(X, MAX_U,             "arith.maxui",              BINARY,   "XX:Y")                   \
    IR_LANES(X, ABS,               "math.absi",                UNARY,    "X:Y")                    \
    IR_LANES(X, POPCNT,            "math.ctpop",               UNARY,    "X:Y")                    \
    IR_LANES(X, NOT,               "laksa.not",                GENERIC1, "X:Y")                    \
    IR_LANES(X, ANDNOT,            "laksa.andnot",             GENERIC2, "XX:Y")                   \
    IR_LANES(X, BITSELECT,         "laksa.bitselect",          GENERIC3, "XXX:Y")                  \
    IR_LANES(X, SWIZZLE,           "laksa.swizzle",            GENERIC2, "XX:Y")                   \
    IR_LANES(X, ANY_TRUE,          "laksa.any_true",           GENERIC1, "X:i")                    \
    IR_LANES(X, ALL_TRUE,          "laksa.all_true",           GENERIC1, "X:i")                    \
    IR_LANES(X, BITMASK,           "laksa.bitmask",            GENERIC1, "X:i")                    \
    IR_LANES(X, NEG,               "laksa.neg",                GENERIC1, "X:Y")                    \
    IR_LANES(X, SHL,               "laksa.shl",                GENERIC2, "Xi:Y")                   \
    IR_LANES(X, SHR_S,             "laksa.shr_s",              GENERIC2, "Xi:Y")                   \
    IR_LANES(X, SHR_U,             "laksa.shr_u",              GENERIC2, "Xi:Y")                   \
    IR_LANES(X, EQ,                "laksa.eq",                 GENERIC2, "XX:Y")                   \
    IR_LANES(X, NE,                "laksa.ne",                 GENERIC2, "XX:Y")                   \
    IR_LANES(X, LT_S,              "laksa.lt_s",               GENERIC2, "XX:Y")                   \
    IR_LANES(X, LT_U,              "laksa.lt_u",               GENERIC2, "XX:Y")                   \
    IR_LANES(X, LE_S,              "laksa.le_s",               GENERIC2, "XX:Y")                   \
    IR_LANES(X, LE_U,              "laksa.le_u",               GENERIC2, "XX:Y")                   \
    IR_LANES(X, GT_S,              "laksa.gt_s",               GENERIC2, "XX:Y")                   \
    IR_LANES(X, GT_U,              "laksa.gt_u",               GENERIC2, "XX:Y")                   \
    IR_LANES(X, GE_S,              "laksa.ge_s",               GENERIC2, "XX:Y")                   \
    IR_LANES(X, GE_U,              "laksa.ge_u",               GENERIC2, "XX:Y")                   \
    IR_LANES(X, ADD_SAT_S,         "laksa.add_sat_s",          GENERIC2, "XX:Y")                   \
    IR_LANES(X, ADD_SAT_U,         "laksa.add_sat_u",          GENERIC2, "XX:Y")                   \
    IR_LANES(X, SUB_SAT_S,         "laksa.sub_sat_s",          GENERIC2, "XX:Y")                   \
    IR_LANES(X, SUB_SAT_U,         "laksa.sub_sat_u",          GENERIC2, "XX:Y")                   \
    IR_LANES(X, AVGR_U,            "laksa.avgr_u",             GENERIC2, "XX:Y")                   \
    IR_LANES(X, Q15MULR,           "laksa.q15mulr_sat_s",      GENERIC2, "XX:Y")                   \
    IR_LANES(X, NARROW_S,          "laksa.narrow_s",           GENERIC2, "XX:Y")                   \
    IR_LANES(X, NARROW_U,          "laksa.narrow_u",           GENERIC2, "XX:Y")                   \
    IR_LANES(X, EXTEND_LOW_S,      "laksa.extend_low_s",       GENERIC1, "X:Y")                    \
    IR_LANES(X, EXTEND_LOW_U,      "laksa.extend_low_u",       GENERIC1, "X:Y")                    \
    IR_LANES(X, EXTEND_HIGH_S,     "laksa.extend_high_s",      GENERIC1, "X:Y")                    \
    IR_LANES(X, EXTEND_HIGH_U,     "laksa.extend_high_u",      GENERIC1, "X:Y")                    \
    IR_LANES(X, EXTMUL_LOW_S,      "laksa.extmul_low_s",       GENERIC2, "XX:Y")                   \
    IR_LANES(X, EXTMUL_LOW_U,      "laksa.extmul_low_u",       GENERIC2, "XX:Y")                   \
    IR_LANES(X, EXTMUL_HIGH_S,     "laksa.extmul_high_s",      GENERIC2, "XX:Y")                   \
    IR_LANES(X, EXTMUL_HIGH_U,     "laksa.extmul_high_u",      GENERIC2, "XX:Y")                   \
    IR_LANES(X, EXTADD_S,          "laksa.extadd_pairwise_s",  GENERIC1, "X:Y")                    \
    IR_LANES(X, EXTADD_U,          "laksa.extadd_pairwise_u",  GENERIC1, "X:Y")                    \
    IR_LANES(X, DOT,               "laksa.dot_s",              GENERIC2, "XX:Y")                   \
    IR_LANES(X, DOT_ADD,           "laksa.dot_add_s",          GENERIC3, "XXY:Y")                  \
    IR_FLOAT_LANES(X, ADDF,        "arith.addf",               BINARY,   "XX:Y")                   \
    IR_FLOAT_LANES(X, SUBF,        "arith.subf",               BINARY,   "XX:Y")                   \
    IR_FLOAT_LANES(X, MULF,        "arith.mulf",               BINARY,   "XX:Y")                   \
    IR_FLOAT_LANES(X, DIVF,        "arith.divf",               BINARY,   "XX:Y")                   \
    IR_FLOAT_LANES(X, MINF,        "arith.minimumf",           BINARY,   "XX:Y")                   \
    IR_FLOAT_LANES(X, MAXF,        "arith.maximumf",           BINARY,   "XX:Y")                   \
    IR_FLOAT_LANES(X, NEGF,        "arith.negf",               UNARY,    "X:Y")                    \
    IR_FLOAT_LANES(X, ABSF,        "math.absf",                UNARY,    "X:Y")                    \
    IR_FLOAT_LANES(X, SQRT,        "math.sqrt",                UNARY,    "X:Y")                    \
    IR_FLOAT_LANES(X, CEIL,        "math.ceil",                UNARY,    "X:Y")                    \
    IR_FLOAT_LANES(X, FLOOR,       "math.floor",               UNARY,    "X:Y")                    \
    IR_FLOAT_LANES(X, TRUNC,       "math.trunc",               UNARY,    "X:Y")                    \
    IR_FLOAT_LANES(X, NEAREST,     "math.roundeven",           UNARY,    "X:Y")                    \
    IR_FLOAT_LANES(X, SITOFP,      "arith.sitofp",             CAST,     "X:Y")                    \
    IR_FLOAT_LANES(X, UITOFP,      "arith.uitofp",             CAST,     "X:Y")                    \
    IR_FLOAT_LANES(X, EQF,         "laksa.eqf",                GENERIC2, "XX:Y")                   \
    IR_FLOAT_LANES(X, NEF,         "laksa.nef",                GENERIC2, "XX:Y")                   \
    IR_FLOAT_LANES(X, LTF,         "laksa.ltf",                GENERIC2, "XX:Y")                   \
    IR_FLOAT_LANES(X, LEF,         "laksa.lef",                GENERIC2, "XX:Y")                   \
    IR_FLOAT_LANES(X, GTF,         "laksa.gtf",                GENERIC2, "XX:Y")                   \
    IR_FLOAT_LANES(X, GEF,         "laksa.gef",                GENERIC2, "XX:Y")                   \
    IR_FLOAT_LANES(X, PMIN,        "laksa.pmin",               GENERIC2, "XX:Y")                   \
    IR_FLOAT_LANES(X, PMAX,        "laksa.pmax",               GENERIC2, "XX:Y")                   \
    IR_FLOAT_LANES(X, MADD,        "laksa.madd",               GENERIC3, "XXX:Y")                  \
    IR_FLOAT_LANES(X, NMADD,       "laksa.nmadd",              GENERIC3, "XXX:Y")                  \
    IR_FLOAT_LANES(X, SATURATE_S,  "laksa.trunc_sat_s",        GENERIC1, "X:Y")                    \
    IR_FLOAT_LANES(X, SATURATE_U,  "laksa.trunc_sat_u",        GENERIC1, "X:Y")                    \
    IR_FLOAT_LANES(X, CONVERT_LOW_S, "laksa.convert_low_s",    GENERIC1, "X:Y")                    \
    IR_FLOAT_LANES(X, CONVERT_LOW_U, "laksa.convert_low_u",    GENERIC1, "X:Y")                    \
    IR_FLOAT_LANES(X, PROMOTE_LOW, "laksa.promote_low",        GENERIC1, "X:Y")                    \
    IR_FLOAT_LANES(X, DEMOTE_ZERO, "laksa.demote_zero",        GENERIC1, "X:Y")

/* clang-format on */
