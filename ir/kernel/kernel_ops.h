/* The rows of the op table that only kernels have.
 *
 * An op with FX_KERNEL has all its operands in one list, and the rest in its IrProperties. Its
 * format takes the operands in turn, and has these letters beside those of ir/op_table.h:
 *
 *     $v  one operand            $i  all that are left       $O  the same, with their types
 *     $I  the inputs, likewise   $W  the results' types      $U  the same, in parentheses
 *     $x $y $z  the properties' lists, where an operand stands for each IR_DYNAMIC
 *     $r  a reassociation        $h  the result's sizes      $K  an attribute without braces
 *     $m  a map and operands     $j  the same as subscripts  $p  a bare map
 *     $s  a set and operands     $l $k  the affine bounds    $t  "step" and its number
 *     $n  the number             $q  the name, in quotes     $d  a constant's value and type
 *     $A  a region's argument    $B  "%argument: T, ...)"    $=  "%argument = %operand, ...)"
 *     $u  "unsigned", if it is   $P  "op }", in place of a region
 *
 * An op with regions is followed by each IR_REGION, with that region's arguments and ops, and then
 * by an IR_REGIONS_END with the op's results. A region is one block.
 *
 * ir/verify/kernel.c checks the types that a row leaves out.
 */
#pragma once

/* clang-format off */

#define IR_KERNEL_SYNTAX(X, id, format) X(K_##id, format, LIST, NUMBER(""))

#define IR_GENERIC_FORMAT "$D$[ ins($I)$]$[ outs($O)$]$[ attrs = $D$] $R$[ -> $U$]"

#define IR_KERNEL_SYNTAXES(X)                                                                      \
    IR_KERNEL_SYNTAX(X, OWN,         NULL)                                                         \
    IR_KERNEL_SYNTAX(X, GENERIC,     IR_GENERIC_FORMAT)                                            \
    IR_KERNEL_SYNTAX(X, FOR,         "$u $A = $v to $v step $v$[ iter_args($= -> $U$]$[ : $a$] $R") \
    IR_KERNEL_SYNTAX(X, AFFINE_FOR,  " $A = $l to $k$t$[ iter_args($= -> $U$] $R")                 \
    IR_KERNEL_SYNTAX(X, WHILE,       "$[ ($=$] : ($L) -> $U $R do $R$[ attributes $D$]")           \
    IR_KERNEL_SYNTAX(X, IF,          " $v$[ -> $U$] $R$[ else $R$]")                               \
    IR_KERNEL_SYNTAX(X, AFFINE_IF,   " $s$[ -> $U$] $R$[ else $R$]")                               \
    IR_KERNEL_SYNTAX(X, DENSE,       " $d")                                                        \
    IR_KERNEL_SYNTAX(X, NEW,         "() : $T")                                                    \
    IR_KERNEL_SYNTAX(X, USE,         " $v : $a")                                                   \
    IR_KERNEL_SYNTAX(X, PAIR,        " $v, $v : $a")                                               \
    IR_KERNEL_SYNTAX(X, CARRY,       " $v, $v : $W")                                               \
    IR_KERNEL_SYNTAX(X, CAST,        " $v : $a to $T")                                             \
    IR_KERNEL_SYNTAX(X, READ,        " $v[$i] : $a")                                               \
    IR_KERNEL_SYNTAX(X, INSERT,      " $v into $v[$i] : $b")                                       \
    IR_KERNEL_SYNTAX(X, SLICE,       " $v$x $y $z : $a to $T")                                     \
    IR_KERNEL_SYNTAX(X, PUT_SLICE,   " $v into $v$x $y $z : $a into $b")                           \
    IR_KERNEL_SYNTAX(X, COLLAPSE,    " $v $r : $a into $T")                                        \
    IR_KERNEL_SYNTAX(X, EXPAND,      " $v $r$h : $a into $T")                                      \
    IR_KERNEL_SYNTAX(X, TRANSPOSE,   " $v $p : $a to $T")                                          \
    IR_KERNEL_SYNTAX(X, COPY,        " $v, $v : $a to $b")                                         \
    IR_KERNEL_SYNTAX(X, METADATA,    " $v : $a -> $W")                                             \
    IR_KERNEL_SYNTAX(X, REINTERPRET, " $v to offset: $x, sizes: $y, strides: $z : $a to $T")       \
    IR_KERNEL_SYNTAX(X, VIEW,        " $v[$v][] : $a to $T")                                       \
    IR_KERNEL_SYNTAX(X, APPLY,       " $m")                                                        \
    IR_KERNEL_SYNTAX(X, MAP_READ,    " $v[$j] : $a")                                               \
    IR_KERNEL_SYNTAX(X, MAP_WRITE,   " $v, $v[$j] : $b")                                           \
    IR_KERNEL_SYNTAX(X, INDEX,       " $n : $T")                                                   \
    IR_KERNEL_SYNTAX(X, ASSERT,      " $v, $q")                                                    \
    X(REGION,      NULL,                                                NUMBER(""))                \
    X(CONDITION,   "($0)$[ $1 : $L$]",                                  VALUE, LIST)               \
    X(POWER,       " $0, $1 : $T, $b",                                  VALUE, VALUE)              \
    X(TEST,        " $0 : $a",                                          VALUE)                     \
    X(CLAMP,       " $0 to [$1, $2] : $T",                              VALUE, VALUE, VALUE)       \
    X(C_SUBSCRIPT, " $0[$1] : $F",                                      VALUE, LIST)               \
    X(C_FIELD,     " $0 : $T",                                          SYMBOL("field_name"))

#define IR_KERNEL_OP(X, id, text, syntax, effects) X(id, text, K_##syntax, "*", FX_KERNEL | (effects), NULL)
/* '%' in a helper's name is "f" for a float, as in libm. */
#define IR_LIBM(X, id, text, c) X(id, text, UNARY, "R:R", FX_FLOAT, c "%")

#define IR_KERNEL_OPS(X)                                                                           \
    X(REGION,          NULL,                     REGION,      "*",      FX_MARKER | FX_WRITES, NULL) \
    X(REGION_ARG,      NULL,                     NULLARY,     "*",      FX_MARKER | FX_WRITES, NULL) \
    X(REGIONS_END,     NULL,                     NULLARY,     "*",      FX_MARKER | FX_WRITES, NULL) \
    X(YIELD,           "scf.yield",              RETURN,      "*",      FX_WRITES,         NULL)   \
    X(CONDITION,       "scf.condition",          CONDITION,   "1*",     FX_WRITES,         NULL)   \
    IR_KERNEL_OP(X, FOR,             "scf.for",                 FOR,         FX_WRITES | FX_REGIONS) \
    IR_KERNEL_OP(X, WHILE,           "scf.while",               WHILE,       FX_WRITES | FX_REGIONS) \
    IR_KERNEL_OP(X, IF,              "scf.if",                  IF,          FX_WRITES | FX_REGIONS) \
    IR_KERNEL_OP(X, AFFINE_FOR,      "affine.for",              AFFINE_FOR,  FX_WRITES | FX_REGIONS) \
    IR_KERNEL_OP(X, AFFINE_IF,       "affine.if",               AFFINE_IF,   FX_WRITES | FX_REGIONS) \
    IR_KERNEL_OP(X, GENERIC,         "linalg.generic",          GENERIC,     FX_WRITES | FX_REGIONS) \
    X(LOOP_INDEX,      "linalg.index",           K_INDEX,     ":x",     FX_KERNEL | FX_PINNED, NULL) \
    IR_KERNEL_OP(X, AFFINE_APPLY,    "affine.apply",            APPLY,       FX_NONE)              \
    IR_KERNEL_OP(X, AFFINE_MIN,      "affine.min",              APPLY,       FX_NONE)              \
    IR_KERNEL_OP(X, AFFINE_MAX,      "affine.max",              APPLY,       FX_NONE)              \
    IR_KERNEL_OP(X, AFFINE_LOAD,     "affine.load",             MAP_READ,    FX_READS)             \
    IR_KERNEL_OP(X, AFFINE_STORE,    "affine.store",            MAP_WRITE,   FX_WRITES)            \
    IR_KERNEL_OP(X, T_CONSTANT,      "arith.constant",          DENSE,       FX_NONE)              \
    IR_KERNEL_OP(X, T_EMPTY,         "tensor.empty",            NEW,         FX_NONE)              \
    IR_KERNEL_OP(X, T_EXTRACT,       "tensor.extract",          READ,        FX_NONE)              \
    IR_KERNEL_OP(X, T_INSERT,        "tensor.insert",           INSERT,      FX_NONE)              \
    IR_KERNEL_OP(X, T_SLICE,         "tensor.extract_slice",    SLICE,       FX_NONE)              \
    IR_KERNEL_OP(X, T_INSERT_SLICE,  "tensor.insert_slice",     PUT_SLICE,   FX_NONE)              \
    IR_KERNEL_OP(X, T_COLLAPSE,      "tensor.collapse_shape",   COLLAPSE,    FX_NONE)              \
    IR_KERNEL_OP(X, T_EXPAND,        "tensor.expand_shape",     EXPAND,      FX_NONE)              \
    IR_KERNEL_OP(X, M_ALLOC,         "memref.alloc",            NEW,         FX_PINNED)            \
    IR_KERNEL_OP(X, M_ALLOCA,        "memref.alloca",           NEW,         FX_PINNED)            \
    IR_KERNEL_OP(X, M_DEALLOC,       "memref.dealloc",          USE,         FX_WRITES)            \
    IR_KERNEL_OP(X, M_COPY,          "memref.copy",             COPY,        FX_WRITES)            \
    IR_KERNEL_OP(X, M_SLICE,         "memref.subview",          SLICE,       FX_NONE)              \
    IR_KERNEL_OP(X, M_COLLAPSE,      "memref.collapse_shape",   COLLAPSE,    FX_NONE)              \
    IR_KERNEL_OP(X, M_EXPAND,        "memref.expand_shape",     EXPAND,      FX_NONE)              \
    IR_KERNEL_OP(X, M_TRANSPOSE,     "memref.transpose",        TRANSPOSE,   FX_NONE)              \
    IR_KERNEL_OP(X, M_CAST,          "memref.cast",             CAST,        FX_NONE)              \
    IR_KERNEL_OP(X, M_SPACE_CAST,    "memref.memory_space_cast", CAST,       FX_NONE)              \
    IR_KERNEL_OP(X, M_REINTERPRET,   "memref.reinterpret_cast", REINTERPRET, FX_NONE)              \
    IR_KERNEL_OP(X, M_METADATA,      "memref.extract_strided_metadata", METADATA, FX_NONE)         \
    IR_KERNEL_OP(X, M_VIEW,          "memref.view",             VIEW,        FX_PINNED)            \
    X(ASSERT,          "cf.assert",              K_ASSERT,    "1:",     FX_KERNEL | FX_WRITES, NULL) \
    IR_KERNEL_OP(X, ADD_CARRY,       "arith.addui_extended",    CARRY,       FX_NONE)              \
    IR_KERNEL_OP(X, MULSI_WIDE,      "arith.mulsi_extended",    PAIR,        FX_NONE)              \
    IR_KERNEL_OP(X, MULUI_WIDE,      "arith.mului_extended",    PAIR,        FX_NONE)              \
    IR_KERNEL_OP(X, UNREALIZED_CAST, "builtin.unrealized_conversion_cast", CAST, FX_NONE)          \
    /* An op of a dialect that we do not know. Passes carry it along, and it has no C. */          \
    IR_KERNEL_OP(X, FOREIGN,         NULL,                      OWN,         FX_WRITES)            \
    X(INDEX_CAST,      "arith.index_cast",       CAST,        "n:n",    FX_RESIZES,        NULL)   \
    X(INDEX_CASTUI,    "arith.index_castui",     CAST,        "n:n",    FX_RESIZES,        NULL)   \
    X(CEILDIVSI,       "arith.ceildivsi",        BINARY,      "NN:N",   FX_GUARDED,        NULL)   \
    X(CEILDIVUI,       "arith.ceildivui",        BINARY,      "NN:N",   FX_GUARDED,        NULL)   \
    X(FLOORDIVSI,      "arith.floordivsi",       BINARY,      "NN:N",   FX_GUARDED,        NULL)   \
    X(MINSI,           "arith.minsi",            BINARY,      "NN:N",   FX_COMMUTES,       NULL)   \
    X(MINUI,           "arith.minui",            BINARY,      "NN:N",   FX_COMMUTES,       NULL)   \
    X(MAXSI,           "arith.maxsi",            BINARY,      "NN:N",   FX_COMMUTES,       NULL)   \
    X(MAXUI,           "arith.maxui",            BINARY,      "NN:N",   FX_COMMUTES,       NULL)   \
    X(MINNUMF,         "arith.minnumf",          BINARY,      "RR:R",   FX_FLOAT,          NULL)   \
    X(MAXNUMF,         "arith.maxnumf",          BINARY,      "RR:R",   FX_FLOAT,          NULL)   \
    X(REMF,            "arith.remf",             BINARY,      "RR:R",   FX_FLOAT,       "fmod%")   \
    X(ABSI,            "math.absi",              UNARY,       "N:N",    FX_NONE,           NULL)   \
    X(IPOWI,           "math.ipowi",             BINARY,      "NN:N",   FX_GUARDED,    "power#")   \
    X(FPOWI,           "math.fpowi",             POWER,       "Rn:R",   FX_FLOAT,     "fpower#")   \
    X(POWF,            "math.powf",              BINARY,      "RR:R",   FX_FLOAT,        "pow%")   \
    X(ATAN2,           "math.atan2",             BINARY,      "RR:R",   FX_FLOAT,      "atan2%")   \
    X(FMA,             "math.fma",               TERNARY,     "RRR:R",  FX_FLOAT,        "fma%")   \
    X(CLAMPF,          "math.clampf",            CLAMP,       "RRR:R",  FX_FLOAT,          NULL)   \
    X(RSQRT,           "math.rsqrt",             UNARY,       "R:R",    FX_FLOAT,          NULL)   \
    X(ISNAN,           "math.isnan",             TEST,        "R:1",    FX_FLOAT,          NULL)   \
    X(ISINF,           "math.isinf",             TEST,        "R:1",    FX_FLOAT,          NULL)   \
    X(ISFINITE,        "math.isfinite",          TEST,        "R:1",    FX_FLOAT,          NULL)   \
    IR_LIBM(X, EXP,   "math.exp",   "exp")   IR_LIBM(X, EXP2,  "math.exp2",  "exp2")               \
    IR_LIBM(X, EXPM1, "math.expm1", "expm1") IR_LIBM(X, LOG,   "math.log",   "log")                \
    IR_LIBM(X, LOG2,  "math.log2",  "log2")  IR_LIBM(X, LOG10, "math.log10", "log10")              \
    IR_LIBM(X, LOG1P, "math.log1p", "log1p") IR_LIBM(X, CBRT,  "math.cbrt",  "cbrt")               \
    IR_LIBM(X, SIN,   "math.sin",   "sin")   IR_LIBM(X, COS,   "math.cos",   "cos")                \
    IR_LIBM(X, TAN,   "math.tan",   "tan")   IR_LIBM(X, ASIN,  "math.asin",  "asin")               \
    IR_LIBM(X, ACOS,  "math.acos",  "acos")  IR_LIBM(X, ATAN,  "math.atan",  "atan")               \
    IR_LIBM(X, SINH,  "math.sinh",  "sinh")  IR_LIBM(X, COSH,  "math.cosh",  "cosh")               \
    IR_LIBM(X, TANH,  "math.tanh",  "tanh")  IR_LIBM(X, ASINH, "math.asinh", "asinh")              \
    IR_LIBM(X, ACOSH, "math.acosh", "acosh") IR_LIBM(X, ATANH, "math.atanh", "atanh")              \
    IR_LIBM(X, ERF,   "math.erf",   "erf")   IR_LIBM(X, ERFC,  "math.erfc",  "erfc")               \
    IR_LIBM(X, ROUND, "math.round", "round")

#define IR_KERNEL_EMITC_OPS(X)                                                                     \
    X(C_SUBSCRIPT,     "emitc.subscript",        C_SUBSCRIPT, "*",      FX_NONE,           NULL)   \
    /* An array that starts at an offset in another. flatten-memrefs makes it, before emitc. */    \
    X(C_ARRAY_AT,      "laksa.array_at",         GENERIC2,    "*",      FX_NONE,           NULL)   \
    /* Only in text: how a class names a scalar field, or a global outside it. */           \
    X(C_FIELD,         "laksa.global",           OF_SYMBOL,   "*",      FX_NONE,           NULL)   \
    X(C_GET_FIELD,     "emitc.get_field",        C_FIELD,     "*",      FX_READS,          NULL)

/* clang-format on */
