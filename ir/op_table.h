/* Every op of every stage, one a row. Parser, printer, verifier and passes all read this.
 *
 * `syntax` names a row of IR_SYNTAXES. `types` is "operands:result", one letter each:
 *
 *     T Z N R  one type throughout the op: any value, a number, an integer, a float
 *     v n r s  any value, any integer, any float, any value but a reference
 *     W w      as N and n, but outside a kernel of at least 32 bits
 *     L M V P  a local, memref, lvalue or pointer of T
 *     1 i I f F x p    i1, i32, i64, f32, f64, index, a reference
 *     m t d e g     the handle of a memory, table, data segment, element segment, tag
 *     b        the bytes of the first memory: its handle, or what laksa.current gave
 *     *        the verifier works the rest out from a signature or a block
 *
 * `C` is an operator for emitc ops, else the runtime helper; '#' stands for the first operand's
 * width, '$' for the last one's and '@' for the result's.
 */
#pragma once

#include "ir/kernel/kernel_ops.h"
#include "ir/vector_ops.h"

/* clang-format off */

/* Formats: $0 $1 $2 a slot; $T the result type; $a $b the types of the first two operands; $e what
 * the first operand's type wraps; $L the list's types; $F the op's function type; $2 of a branch
 * its second edge; $S a switch's cases; $> the next block; $D the later slots as
 * attributes, unless 0; $R a region; $[ $] an optional part, which its first words give away, and
 * which prints if its first letter has something to say. NULL is MLIR's generic form. */
/*    id           format                                               slots */
#define IR_SYNTAXES(X)                                                                             \
    IR_VECTOR_SYNTAXES(X) IR_KERNEL_SYNTAXES(X)                                                    \
    X(MARKER,      NULL,                                                NUMBER(""), NUMBER(""))    \
    X(NULLARY,     NULL,                                                NO_SLOT)                   \
    X(GENERIC1,    NULL,                                                VALUE)                     \
    X(GENERIC2,    NULL,                                                VALUE, VALUE)              \
    X(GENERIC3,    NULL,                                                VALUE, VALUE, VALUE)       \
    X(GENERIC,     NULL,                                                LIST)                      \
    X(REFINED,     NULL,                                LIST, STRING("refinement"))                \
    X(TAIL_CALL,   NULL,                                LIST, SYMBOL("callee"))                    \
    X(OF_SYMBOL,   NULL,                                                SYMBOL("of"))              \
    X(ACCESS,      NULL,                                   LIST, NUMBER("offset"), NUMBER("hint")) \
    X(CHECK,       NULL,                                            VALUE, VALUE, NUMBER("reach")) \
    X(LITERAL,     NULL,                                                STRING("value"))           \
    X(PART,        NULL,                               SYMBOL("of"), WORD("which", ir_part_names)) \
    X(MEMBER,      NULL,                                                VALUE, SYMBOL("of"))       \
    X(CALL_CODE,   NULL,                                                VALUE, LIST, SYMBOL("as")) \
    X(ALIGNED,     NULL,                                                VALUE, NUMBER("to"))       \
    X(TRAP,        NULL,                                                WORD("kind", ir_trap_names)) \
    X(TRAP_IF,     NULL,                                       VALUE, WORD("kind", ir_trap_names)) \
    X(W_BR,        NULL,                                                LIST, NUMBER("level"))     \
    X(W_BR_TABLE,  NULL,                                           VALUE, LIST, NUMBERS("levels")) \
    X(W_SET,       NULL,                                                VALUE, SYMBOL("global"))   \
    X(W_GET,       " $0 : $T",                                          SYMBOL("global"))          \
    X(GET_GLOBAL,  " $0 : $T",                                          SYMBOL("name"))            \
    X(W_BINARY,    " $0 $1 : $T",                                       VALUE, VALUE)              \
    X(W_COMPARE,   " $0 $1 : $a -> $T",                                 VALUE, VALUE)              \
    X(W_SHIFT,     " $0 by $1 bits : $T",                               VALUE, VALUE)              \
    X(W_EQZ,       " $0 : $a -> $T",                                    VALUE)                     \
    X(W_WIDEN,     " $0 to $T",                                         VALUE)                     \
    X(W_EXTEND,    " $1$[ : i64$] low bits from $0 : $T",             VALUE, NUMBER("bitsToTake")) \
    X(W_AS,        " $0 : $a as $T",                                    VALUE)                     \
    X(W_LOCAL,     " of type $e",                                       NO_SLOT)                   \
    X(W_READ,      " $0 : ref to $e",                                   VALUE)                     \
    X(W_WRITE,     " $0 : ref to $e to $1 : $b",                        VALUE, VALUE)              \
    X(W_BLOCK,     "$[($0) : $L$] : $R> $1",                            LIST, BLOCK)               \
    /* Upstream's printer misquotes the word "else". */                                            \
    X(W_IF, " $0$[($1) : $L$] : $R$[ else $R$]$[\"else \"$R$]> $2",     VALUE, LIST, BLOCK)        \
    X(W_BRANCH_IF, " $0 to level $2$[ with args($1 : $L)$] else $>",  VALUE, LIST, NUMBER("exitLevel")) \
    X(W_CALL,      " $1$[($0)$] : $F",                                  LIST, SYMBOL("callee"))    \
    X(UNARY,       " $0 : $T",                                          VALUE)                     \
    X(BINARY,      " $0, $1 : $T",                                      VALUE, VALUE)              \
    X(TERNARY,     " $0, $1, $2 : $T",                                  VALUE, VALUE, VALUE)       \
    X(CAST,        " $0 : $a to $T",                                    VALUE)                     \
    X(CMPI,        " $2, $0, $1 : $a",              VALUE, VALUE, WORD("predicate", ir_cmpi_names)) \
    X(CMPF,        " $2, $0, $1 : $a",              VALUE, VALUE, WORD("predicate", ir_cmpf_names)) \
    X(ALLOCA,      "() : $T",                                           NO_SLOT)                   \
    X(VIEW,        " $0[$1][] : $a to $T",                              VALUE, VALUE)              \
    X(LOAD,        " $0[$1] : $a",                                      VALUE, LIST)               \
    X(STORE,       " $0, $1[$2] : $b",                                  VALUE, VALUE, LIST)        \
    X(TEXT_LOAD,   " $0[]$D : $a",                                      VALUE, NUMBER("alignment")) \
    X(TEXT_STORE,  " $0, $1[]$D : $b",                           VALUE, VALUE, NUMBER("alignment")) \
    X(CALL,        " $1($0) : $F",                                      LIST, SYMBOL("callee"))    \
    X(RETURN,      "$[ $0 : $L$]",                                      LIST)                      \
    X(BR,          " $1",                                               NO_SLOT, EDGES)            \
    X(COND_BR,     " $0, $1, $2",                                       VALUE, EDGES)              \
    X(SWITCH,      " $0 : $a, [$S]",                                    VALUE, EDGES, NUMBERS("")) \
    X(C_UNARY,     " $0 : $F",                                          VALUE)                     \
    X(C_BINARY,    " $0, $1 : $F",                                      VALUE, VALUE)              \
    X(C_CMP,       " $2, $0, $1 : $F",             VALUE, VALUE, WORD("predicate", ir_c_cmp_names)) \
    X(C_LOGICAL,   " $0, $1 : $a, $b",                                  VALUE, VALUE)              \
    X(C_OF,        " $0 : $a",                                          VALUE)                     \
    X(C_ASSIGN,    " $0 : $a to $1 : $b",                               VALUE, VALUE)              \
    X(C_VARIABLE,  "() <{value = #emitc.opaque<\"\">}> : () -> $T",     NO_SLOT)                   \
    X(C_OPAQUE,    " $1($0)$D : $F",              LIST, STRING("callee"), NUMBER("laksa.effects"))

/*    id               text                      syntax       types     effects            C */
#define IR_OPS(X)                                                                                  \
    X(NOP,             NULL,                     NULLARY,     ":",      FX_MARKER,         NULL)   \
    X(LABEL,           NULL,                     MARKER,      ":",      FX_MARKER,         NULL)   \
    X(ARG,             NULL,                     NULLARY,     "*",      FX_MARKER,         NULL)   \
    X(RESULT,          NULL,                     NULLARY,     "*",      FX_MARKER,         NULL)   \
    X(REGION_ELSE,     NULL,                     NULLARY,     ":",      FX_MARKER,         NULL)   \
    X(REGION_END,      NULL,                     NULLARY,     ":",      FX_MARKER,         NULL)   \
    /* Constants: interned in the module, printed at the top of each function that uses them. */   \
    X(CONST,           "arith.constant",         MARKER,      "*",      FX_CONSTANT,       NULL)   \
    X(NULL_REF,        "laksa.null",             NULLARY,     ":p",     FX_CONSTANT,       NULL)   \
    X(FUNCTION_REF,    "laksa.function_ref",     OF_SYMBOL,   ":p",     FX_CONSTANT,       NULL)   \
    X(HANDLE_OF,       "laksa.handle",           OF_SYMBOL,   "*",      FX_CONSTANT,       NULL)   \
    X(GET_GLOBAL,      "memref.get_global",      GET_GLOBAL,  ":M",     FX_CONSTANT,       NULL)   \
    X(C_GET_GLOBAL,    "emitc.get_global",       GET_GLOBAL,  ":V",     FX_CONSTANT,       NULL)   \
    IR_WASMSSA_OPS(X) IR_RUNTIME_OPS(X) IR_RAISED_OPS(X) IR_SHARED_OPS(X) IR_TEXT_OPS(X)           \
    IR_BRANCH_OPS(X) IR_EMITC_OPS(X) IR_WASMSSA_VECTOR_OPS(X) IR_VECTOR_OPS(X) IR_KERNEL_OPS(X) IR_KERNEL_EMITC_OPS(X)

#define IR_WASMSSA_OPS(X)                                                                          \
    X(W_BLOCK,         "wasmssa.block",          W_BLOCK,     "*",      FX_ENDS | FX_NESTS, NULL)  \
    X(W_LOOP,          "wasmssa.loop",           W_BLOCK,     "*",      FX_ENDS | FX_NESTS, NULL)  \
    X(W_IF,            "wasmssa.if",             W_IF,        "i*",     FX_ENDS | FX_NESTS, NULL)  \
    X(W_BLOCK_RETURN,  "wasmssa.block_return",   RETURN,      "*",      FX_ENDS,           NULL)   \
    X(W_BRANCH_IF,     "wasmssa.branch_if",      W_BRANCH_IF, "i*",     FX_ENDS,           NULL)   \
    X(W_BR,            "laksa.br",               W_BR,        "*",      FX_ENDS,           NULL)   \
    X(W_BR_TABLE,      "laksa.br_table",         W_BR_TABLE,  "i*",     FX_ENDS,           NULL)   \
    X(W_RETURN,        "wasmssa.return",         RETURN,      "*",      FX_ENDS,           NULL)   \
    X(W_CALL,          "wasmssa.call",           W_CALL,      "*",      FX_CALL,           NULL)   \
    X(W_CALL_INDIRECT, "laksa.call_indirect",    REFINED,     "t*",     FX_CALL,           NULL)   \
    X(W_TAIL_INDIRECT, "laksa.tail_call_indirect", REFINED,    "t*",       FX_TAIL_CALL,            NULL) \
    X(W_LOCAL,         "wasmssa.local",          W_LOCAL,     ":L",     FX_PINNED,         NULL)   \
    X(W_LOCAL_GET,     "wasmssa.local_get",      W_READ,      "L:T",    FX_READS,          NULL)   \
    X(W_LOCAL_SET,     "wasmssa.local_set",      W_WRITE,     "LT:",    FX_WRITES,         NULL)   \
    X(W_LOCAL_TEE,     "wasmssa.local_tee",      W_WRITE,     "LT:T",   FX_WRITES,         NULL)   \
    X(W_GLOBAL_GET,    "wasmssa.global_get",     W_GET,       ":T",     FX_READS,          NULL)   \
    X(W_GLOBAL_SET,    "laksa.global_set",       W_SET,       "T:",     FX_CHANGES,        NULL)   \
    X(W_SELECT,        "laksa.select",           GENERIC3,    "iTT:T",  FX_NONE,           NULL)   \
    X(W_LOAD,          "laksa.load",             ACCESS,      "mi:s",   FX_MAY_READ,       NULL)   \
    X(W_LOAD8_S,       "laksa.load8_s",          ACCESS,      "mi:n",   FX_MAY_READ,       NULL)   \
    X(W_LOAD8_U,       "laksa.load8_u",          ACCESS,      "mi:n",   FX_MAY_READ,       NULL)   \
    X(W_LOAD16_S,      "laksa.load16_s",         ACCESS,      "mi:n",   FX_MAY_READ,       NULL)   \
    X(W_LOAD16_U,      "laksa.load16_u",         ACCESS,      "mi:n",   FX_MAY_READ,       NULL)   \
    X(W_LOAD32_S,      "laksa.load32_s",         ACCESS,      "mi:I",   FX_MAY_READ,       NULL)   \
    X(W_LOAD32_U,      "laksa.load32_u",         ACCESS,      "mi:I",   FX_MAY_READ,       NULL)   \
    X(W_STORE,         "laksa.store",            ACCESS,      "mis:",   FX_MAY_WRITE,      NULL)   \
    X(W_STORE8,        "laksa.store8",           ACCESS,      "min:",   FX_MAY_WRITE,      NULL)   \
    X(W_STORE16,       "laksa.store16",          ACCESS,      "min:",   FX_MAY_WRITE,      NULL)   \
    X(W_STORE32,       "laksa.store32",          ACCESS,      "miI:",   FX_MAY_WRITE,      NULL)   \
    IR_NUMERIC_OPS(X)

/* Wasm's arithmetic. The last column is the rule by which lowering/raise/numeric.c raises it. */
#define IR_NUMERIC_OPS(X)                                                                                    \
    X(W_ADD,          "wasmssa.add",          W_BINARY,  "ZZ:Z", FX_NONE,  RULE(plain, IR_ADDI, IR_ADDF))    \
    X(W_SUB,          "wasmssa.sub",          W_BINARY,  "ZZ:Z", FX_NONE,  RULE(plain, IR_SUBI, IR_SUBF))    \
    X(W_MUL,          "wasmssa.mul",          W_BINARY,  "ZZ:Z", FX_NONE,  RULE(plain, IR_MULI, IR_MULF))    \
    X(W_DIV,          "wasmssa.div",          W_BINARY,  "RR:R", FX_NONE,  RULE(plain, IR_DIVF))             \
    X(W_DIV_SI,       "wasmssa.div_si",       W_BINARY,  "NN:N", FX_TRAPS, RULE(divide, IR_DIVSI))           \
    X(W_DIV_UI,       "wasmssa.div_ui",       W_BINARY,  "NN:N", FX_TRAPS, RULE(divide, IR_DIVUI))           \
    X(W_REM_SI,       "wasmssa.rem_si",       W_BINARY,  "NN:N", FX_TRAPS, RULE(divide, IR_REMSI))           \
    X(W_REM_UI,       "wasmssa.rem_ui",       W_BINARY,  "NN:N", FX_TRAPS, RULE(divide, IR_REMUI))           \
    X(W_AND,          "wasmssa.and",          W_BINARY,  "NN:N", FX_NONE,  RULE(plain, IR_ANDI))             \
    X(W_OR,           "wasmssa.or",           W_BINARY,  "NN:N", FX_NONE,  RULE(plain, IR_ORI))              \
    X(W_XOR,          "wasmssa.xor",          W_BINARY,  "NN:N", FX_NONE,  RULE(plain, IR_XORI))             \
    X(W_SHL,          "wasmssa.shl",          W_SHIFT,   "NN:N", FX_NONE,  RULE(shift, IR_SHLI))             \
    X(W_SHR_S,        "wasmssa.shr_s",        W_SHIFT,   "NN:N", FX_NONE,  RULE(shift, IR_SHRSI))            \
    X(W_SHR_U,        "wasmssa.shr_u",        W_SHIFT,   "NN:N", FX_NONE,  RULE(shift, IR_SHRUI))            \
    X(W_ROTL,         "wasmssa.rotl",         W_SHIFT,   "NN:N", FX_NONE,  RULE(rotate, IR_SHLI))            \
    X(W_ROTR,         "wasmssa.rotr",         W_SHIFT,   "NN:N", FX_NONE,  RULE(rotate, IR_SHRUI))           \
    X(W_MIN,          "wasmssa.min",          W_BINARY,  "RR:R", FX_NONE,  RULE(plain, IR_MINIMUMF))         \
    X(W_MAX,          "wasmssa.max",          W_BINARY,  "RR:R", FX_NONE,  RULE(plain, IR_MAXIMUMF))         \
    X(W_COPYSIGN,     "wasmssa.copysign",     W_BINARY,  "RR:R", FX_NONE,  RULE(plain, IR_COPYSIGN))         \
    X(W_EQ,           "wasmssa.eq",           W_COMPARE, "ZZ:i", FX_NONE,  RULE(compare, IR_EQ))             \
    X(W_NE,           "wasmssa.ne",           W_COMPARE, "ZZ:i", FX_NONE,  RULE(compare, IR_NE))             \
    X(W_LT_SI,        "wasmssa.lt_si",        W_COMPARE, "NN:i", FX_NONE,  RULE(compare, IR_SLT))            \
    X(W_LT_UI,        "wasmssa.lt_ui",        W_COMPARE, "NN:i", FX_NONE,  RULE(compare, IR_ULT))            \
    X(W_LE_SI,        "wasmssa.le_si",        W_COMPARE, "NN:i", FX_NONE,  RULE(compare, IR_SLE))            \
    X(W_LE_UI,        "wasmssa.le_ui",        W_COMPARE, "NN:i", FX_NONE,  RULE(compare, IR_ULE))            \
    X(W_GT_SI,        "wasmssa.gt_si",        W_COMPARE, "NN:i", FX_NONE,  RULE(compare, IR_SGT))            \
    X(W_GT_UI,        "wasmssa.gt_ui",        W_COMPARE, "NN:i", FX_NONE,  RULE(compare, IR_UGT))            \
    X(W_GE_SI,        "wasmssa.ge_si",        W_COMPARE, "NN:i", FX_NONE,  RULE(compare, IR_SGE))            \
    X(W_GE_UI,        "wasmssa.ge_ui",        W_COMPARE, "NN:i", FX_NONE,  RULE(compare, IR_UGE))            \
    X(W_LT,           "wasmssa.lt",           W_COMPARE, "RR:i", FX_NONE,  RULE(compare, IR_C_LT))           \
    X(W_LE,           "wasmssa.le",           W_COMPARE, "RR:i", FX_NONE,  RULE(compare, IR_C_LE))           \
    X(W_GT,           "wasmssa.gt",           W_COMPARE, "RR:i", FX_NONE,  RULE(compare, IR_C_GT))           \
    X(W_GE,           "wasmssa.ge",           W_COMPARE, "RR:i", FX_NONE,  RULE(compare, IR_C_GE))           \
    X(W_EQZ,          "wasmssa.eqz",          W_EQZ,     "n:i",  FX_NONE,  RULE(compare, IR_EQ))             \
    X(W_CLZ,          "wasmssa.clz",          UNARY,     "N:N",  FX_NONE,  RULE(plain, IR_CTLZ))             \
    X(W_CTZ,          "wasmssa.ctz",          UNARY,     "N:N",  FX_NONE,  RULE(plain, IR_CTTZ))             \
    X(W_POPCNT,       "wasmssa.popcnt",       UNARY,     "N:N",  FX_NONE,  RULE(plain, IR_CTPOP))            \
    X(W_ABS,          "wasmssa.abs",          UNARY,     "R:R",  FX_NONE,  RULE(plain, IR_ABSF))             \
    X(W_NEG,          "wasmssa.neg",          UNARY,     "R:R",  FX_NONE,  RULE(plain, IR_NEGF))             \
    X(W_CEIL,         "wasmssa.ceil",         UNARY,     "R:R",  FX_NONE,  RULE(plain, IR_CEIL))             \
    X(W_FLOOR,        "wasmssa.floor",        UNARY,     "R:R",  FX_NONE,  RULE(plain, IR_FLOOR))            \
    X(W_TRUNC,        "wasmssa.trunc",        UNARY,     "R:R",  FX_NONE,  RULE(plain, IR_TRUNC))            \
    X(W_NEAREST,      "laksa.nearest",        GENERIC1,  "R:R",  FX_NONE,  RULE(plain, IR_ROUNDEVEN))        \
    X(W_SQRT,         "wasmssa.sqrt",         UNARY,     "R:R",  FX_NONE,  RULE(plain, IR_SQRT))             \
    X(W_WRAP,         "wasmssa.wrap",         CAST,      "I:i",  FX_NONE,  RULE(plain, IR_TRUNCI))           \
    X(W_EXTEND_I32_S, "wasmssa.extend_i32_s", W_WIDEN,   "i:I",  FX_NONE,  RULE(plain, IR_EXTSI))            \
    X(W_EXTEND_I32_U, "wasmssa.extend_i32_u", W_WIDEN,   "i:I",  FX_NONE,  RULE(plain, IR_EXTUI))            \
    X(W_EXTEND,       "wasmssa.extend",       W_EXTEND,  "N:N",  FX_NONE,  RULE(extend, IR_EXTSI))           \
    X(W_CONVERT_S,    "wasmssa.convert_s",    CAST,      "n:r",  FX_NONE,  RULE(plain, IR_SITOFP))           \
    X(W_CONVERT_U,    "wasmssa.convert_u",    CAST,      "n:r",  FX_NONE,  RULE(plain, IR_UITOFP))           \
    X(W_TRUNC_S,      "laksa.trunc_s",        GENERIC1,  "r:n",  FX_TRAPS, RULE(to_integer, IR_FPTOSI))      \
    X(W_TRUNC_U,      "laksa.trunc_u",        GENERIC1,  "r:n",  FX_TRAPS, RULE(to_integer, IR_FPTOUI))      \
    X(W_PROMOTE,      "wasmssa.promote",      CAST,      "f:F",  FX_NONE,  RULE(plain, IR_EXTF))             \
    X(W_DEMOTE,       "wasmssa.demote",       CAST,      "F:f",  FX_NONE,  RULE(plain, IR_TRUNCF))           \
    X(W_REINTERPRET,  "wasmssa.reinterpret",  W_AS,      "v:v",  FX_NONE,  RULE(plain, IR_BITCAST))

/* The same in wasmssa and once raised: each ends as one call of the runtime. */
#define IR_RUNTIME_OPS(X)                                                                          \
    X(SATURATE_S,      "laksa.trunc_sat_s",      GENERIC1,    "r:w",    FX_FLOAT,   "sat#tos@")    \
    X(SATURATE_U,      "laksa.trunc_sat_u",      GENERIC1,    "r:w",    FX_FLOAT,   "sat#tou@")    \
    X(IS_NULL,         "laksa.is_null",          GENERIC1,    "p:i",    FX_NONE,    "isnull")      \
    X(IS_SAME,         "laksa.is_same",         GENERIC2,   "pp:i",     FX_NONE,                 "issame") \
    X(TAIL_CALL,       "laksa.tail_call",       TAIL_CALL,  "*",        FX_TAIL_CALL,            NULL) \
    X(SET_PAYLOAD,     "laksa.set_payload",     GENERIC3,   "giv:",     FX_WRITES,               "setpayload$") \
    X(PAYLOAD,         "laksa.payload",         GENERIC2,   "gi:v",     FX_READS,                "payload@") \
    X(THROW,           "laksa.throw",           GENERIC1,   "g:",       FX_THROW,                "throwtag") \
    X(THROW_REF,       "laksa.throw_ref",       GENERIC1,   "p:",       FX_THROW | FX_HOLDS,     "throwref") \
    X(RESUME,          "laksa.resume",          NULLARY,    ":",        FX_THROW,                "resume") \
    X(IS_UNWINDING,    "laksa.is_unwinding",    NULLARY,    ":i",       FX_READS | FX_UNWINDS,   "isunwinding") \
    X(IS_THROWN,       "laksa.is_thrown",       GENERIC1,   "g:i",      FX_READS | FX_INSTANCE,  "isthrown") \
    X(CATCH,           "laksa.catch",           NULLARY,    ":",        FX_WRITES | FX_UNWINDS,  "caught") \
    X(HOLD,            "laksa.hold",            NULLARY,    ":p",       FX_CALL | FX_UNWINDS | FX_HOLDS, "catchref") \
    X(ATOMIC,          "laksa.atomic",          GENERIC,    "miiiiII:I", FX_CALL | FX_ATOMIC,     "atomicupdate") \
    /* The host's hooks may call an export, which may throw. */                                   \
    X(WAIT,            "laksa.wait",            GENERIC,    "miiiiII:i", FX_CALL | FX_ATOMIC | FX_THROWS, "atomicwait") \
    X(NOTIFY,          "laksa.notify",          GENERIC,    "miiiiII:i", FX_CALL | FX_ATOMIC | FX_THROWS, "atomicnotify") \
    X(FENCE,           "laksa.fence",           NULLARY,    ":",        FX_WRITES | FX_ATOMIC,   "atomicfence") \
    X(MEMORY_SIZE,     "laksa.memory_size",      GENERIC1,    "m:i",    FX_READS,   "laksa_memory_pages") \
    X(MEMORY_GROW,     "laksa.memory_grow",      GENERIC2,    "mi:i",   FX_CHANGES, "laksa_grow")  \
    X(MEMORY_COPY,     "laksa.memory_copy",      GENERIC,     "mmiii:", FX_MAY_WRITE | FX_BULK, "laksa_copy") \
    X(MEMORY_FILL,     "laksa.memory_fill",      GENERIC,     "miii:",  FX_MAY_WRITE | FX_BULK, "laksa_fill") \
    X(MEMORY_INIT,     "laksa.memory_init",      GENERIC,     "mdiii:", FX_MAY_WRITE | FX_BULK, "laksa_init") \
    X(DATA_DROP,       "laksa.data_drop",        GENERIC1,    "d:",     FX_CHANGES, "laksa_drop")  \
    X(TABLE_SIZE,      "laksa.table_size",       GENERIC1,    "t:i",    FX_READS,   "laksa_size_table") \
    X(TABLE_GET,       "laksa.table_get",        GENERIC2,    "ti:p",   FX_MAY_READ,   "laksa_get_table") \
    X(TABLE_SET,       "laksa.table_set",        GENERIC3,    "tip:",   FX_MAY_CHANGE, "laksa_set_table") \
    X(TABLE_GROW,      "laksa.table_grow",       GENERIC3,    "tpi:i",  FX_MAY_CHANGE, "laksa_grow_table") \
    X(TABLE_FILL,      "laksa.table_fill",       GENERIC,     "tipi:",  FX_MAY_CHANGE, "laksa_fill_table") \
    X(TABLE_COPY,      "laksa.table_copy",       GENERIC,     "ttiii:", FX_MAY_CHANGE, "laksa_copy_table") \
    X(TABLE_INIT,      "laksa.table_init",       GENERIC,     "teiii:", FX_MAY_CHANGE, "laksa_init_table") \
    X(ELEM_DROP,       "laksa.elem_drop",        GENERIC1,    "e:",     FX_CHANGES, "laksa_drop")

/* Of raised wasm: its memory, tables, exceptions and fuel. */
#define IR_RAISED_OPS(X)                                                                           \
    X(MEMORY_CREATE,   "laksa.memory_create",    GENERIC1,    "m:",     FX_MAY_WRITE, "laksa_create_memory") \
    X(MEMORY_PLACE,    "laksa.memory_place",     GENERIC1,    "m:",     FX_WRITES | FX_INSTANCE, "laksa_place_data") \
    X(SECONDARY_LOAD,        "laksa.far_load",        GENERIC,    "miii:v",   FX_MAY_READ,             "farload@") \
    X(SECONDARY_STORE,       "laksa.far_store",       GENERIC,    "miiiv:",   FX_MAY_WRITE,            "farstore$") \
    X(SECONDARY_SIZE,        "laksa.far_size",        GENERIC1,   "m:i",      FX_READS,                "farsize") \
    X(SECONDARY_GROW,        "laksa.far_grow",        GENERIC2,   "mi:i",     FX_CHANGES,              "fargrow") \
    X(TABLE_CREATE,    "laksa.table_create",     GENERIC2,    "ti:",    FX_MAY_CHANGE, "laksa_create_table") \
    X(ELEM_CAPTURE,    "laksa.elem_capture",     GENERIC3,    "eip:",   FX_CHANGES, "laksa_capture") \
    X(SET_ROOT,        "laksa.set_root",         GENERIC3,    "iip:i",  FX_MAY_WRITE | FX_UNWINDS | FX_HOLDS, "setroot") \
    X(DROP_ROOTS,      "laksa.drop_roots",       GENERIC1,    "i:",     FX_WRITES | FX_UNWINDS | FX_HOLDS, "droproots") \
    X(LOG_WRITE,       "laksa.log_write",        GENERIC3,    "tii:",   FX_MAY_WRITE | FX_UNWINDS | FX_HOLDS, "logwrite") \
    X(CURRENT,         "laksa.current",          GENERIC1,    "m:b",    FX_READS,      "viewof")   \
    X(CHECK,           "laksa.check",            CHECK,       "bi:1",   FX_TRAPS,          NULL)   \
    X(ASSERT_CHECK,    "laksa.assert_check",     CHECK,       "bi:1",   FX_TRAPS,          NULL)   \
    X(PROVEN,          "laksa.proven",           NULLARY,     ":1",     FX_PINNED,         NULL)   \
    X(FITS,            "laksa.fits",             CHECK,       "bi:1",   FX_READS,          NULL)   \
    X(RUN_FITS,        "laksa.run_fits",         GENERIC3,    "bii:1",  FX_READS,          NULL)   \
    X(COLD,            "laksa.cold",             NULLARY,     ":",      FX_WRITES,         NULL)   \
    X(READ_SPAN,       "laksa.read_span",        GENERIC,     "iiiiiii:b", FX_CALL,        "span") \
    X(WRITE_SPAN,      "laksa.write_span",       GENERIC,     "iiiiiii:b", FX_CALL,       "wspan") \
    X(SNAPSHOT,        "laksa.snapshot",         GENERIC,     "iiiiiii:b", FX_CALL,    "snapshot") \
    X(READ_RUN,        "laksa.read_run",         GENERIC,     "iiii:b", FX_CALL,           "run")  \
    X(WRITE_RUN,       "laksa.write_run",        GENERIC,     "iiii:b", FX_CALL,           "wrun") \
    X(IS_MAPPED,       "laksa.is_mapped",        GENERIC1,    "b:1",    FX_NONE,       "ismapped") \
    X(RESERVE,         "laksa.reserve",          GENERIC2,    "ii:",    FX_WRITES | FX_INSTANCE, "laksa_reserve") \
    X(NOTE_ACCESS,     "laksa.note_access",      GENERIC3,    "iii:",   FX_WRITES, "laksa_note_access") \
    X(NOTE_LOOP,       "laksa.note_loop",        GENERIC2,    "ii:",    FX_WRITES, "laksa_note_loop") \
    X(NOTE_WRITE,      "laksa.note_write",       GENERIC2,    "ii:",    FX_WRITES, "laksa_note_write") \
    X(SPEND_FUEL,      "laksa.spend_fuel",       GENERIC1,    "i:",     FX_MAY_WRITE,   "spend")   \
    X(LOAD_FUEL,       "laksa.load_fuel",        NULLARY,     ":i",     FX_READS | FX_INSTANCE, "loadfuel") \
    X(CHARGE_FUEL,     "laksa.charge_fuel",      GENERIC2,    "ii:i",   FX_MAY_WRITE,   "charge")  \
    X(STORE_FUEL,      "laksa.store_fuel",       GENERIC1,    "i:",     FX_WRITES | FX_INSTANCE, "storefuel") \
    X(MEMORY_PRICE,    "laksa.memory_price",     GENERIC2,    "mi:i",   FX_MAY_WRITE,   "memoryprice") \
    X(TABLE_PRICE,     "laksa.table_price",      GENERIC2,    "ti:i",   FX_MAY_WRITE,   "tableprice") \
    X(IS_ALIGNED,      "laksa.is_aligned",       ALIGNED,     "i:1",    FX_NONE,           NULL)

/* How text spells IR_LOAD and IR_STORE outside a kernel. No pass sees these: see ir/text/access.c. */
#define IR_TEXT_OPS(X)                                                                             \
    X(TEXT_ADDRESS,    "laksa.address",          ACCESS,      "i*",     FX_PINNED,         NULL)   \
    X(TEXT_VIEW,       "memref.view",            VIEW,        "bx:M",   FX_PINNED,         NULL)   \
    X(TEXT_LOAD,       "memref.load",            TEXT_LOAD,   "M:T",    FX_READS,          NULL)   \
    X(TEXT_STORE,      "memref.store",           TEXT_STORE,  "TM:",    FX_WRITES,         NULL)

/* Upstream's ops that raised wasm and kernels share. */
#define IR_SHARED_OPS(X)                                                                           \
    X(ALLOCA,          "memref.alloca",          ALLOCA,      ":M",     FX_PINNED,         NULL)   \
    X(LOAD,            "memref.load",            LOAD,        "*",      FX_READS,          NULL)   \
    X(STORE,           "memref.store",           STORE,       "*",      FX_WRITES,         NULL)   \
    X(CALL,            "func.call",              CALL,        "*",      FX_CALL,           NULL)   \
    X(RETURN,          "func.return",            RETURN,      "*",      FX_ENDS,           NULL)   \
    X(ADDI,            "arith.addi",             BINARY,      "NN:N",   FX_SYMMETRIC,      NULL)   \
    X(SUBI,            "arith.subi",             BINARY,      "NN:N",   FX_BINARY,         NULL)   \
    X(MULI,            "arith.muli",             BINARY,      "NN:N",   FX_SYMMETRIC,      NULL)   \
    X(DIVSI,           "arith.divsi",            BINARY,      "NN:W",   FX_DIVIDES,        NULL)   \
    X(DIVUI,           "arith.divui",            BINARY,      "NN:N",   FX_DIVIDES,        NULL)   \
    X(REMSI,           "arith.remsi",            BINARY,      "NN:W",   FX_DIVIDES,        NULL)   \
    X(REMUI,           "arith.remui",            BINARY,      "NN:N",   FX_DIVIDES,        NULL)   \
    X(ANDI,            "arith.andi",             BINARY,      "NN:N",   FX_SYMMETRIC,      NULL)   \
    X(ORI,             "arith.ori",              BINARY,      "NN:N",   FX_SYMMETRIC,      NULL)   \
    X(XORI,            "arith.xori",             BINARY,      "NN:N",   FX_SYMMETRIC,      NULL)   \
    X(SHLI,            "arith.shli",             BINARY,      "NN:N",   FX_SHIFTS,         NULL)   \
    X(SHRSI,           "arith.shrsi",            BINARY,      "NN:N",   FX_SHIFTS,         NULL)   \
    X(SHRUI,           "arith.shrui",            BINARY,      "NN:N",   FX_SHIFTS,         NULL)   \
    X(CMPI,            "arith.cmpi",             CMPI,        "NN:1",   FX_NONE,           NULL)   \
    X(SELECT,          "arith.select",           TERNARY,     "1TT:T",  FX_NONE,           NULL)   \
    X(EXTSI,           "arith.extsi",            CAST,        "n:n",    FX_RESIZES,        NULL)   \
    X(EXTUI,           "arith.extui",            CAST,        "n:n",    FX_RESIZES,        NULL)   \
    X(TRUNCI,          "arith.trunci",           CAST,        "n:n",    FX_RESIZES,        NULL)   \
    X(BITCAST,         "arith.bitcast",          CAST,        "v:v",    FX_NONE,           NULL)   \
    X(CTLZ,            "math.ctlz",              UNARY,       "N:W",    FX_COUNTS_BITS,    "clz#") \
    X(CTTZ,            "math.cttz",              UNARY,       "N:W",    FX_COUNTS_BITS,    "ctz#") \
    X(CTPOP,           "math.ctpop",             UNARY,       "N:W",    FX_COUNTS_BITS, "popcnt#") \
    X(ADDF,            "arith.addf",             BINARY,      "RR:R",   FX_FLOAT,         "fadd#") \
    X(SUBF,            "arith.subf",             BINARY,      "RR:R",   FX_FLOAT,         "fsub#") \
    X(MULF,            "arith.mulf",             BINARY,      "RR:R",   FX_FLOAT,         "fmul#") \
    X(DIVF,            "arith.divf",             BINARY,      "RR:R",   FX_FLOAT,         "fdiv#") \
    X(MINIMUMF,        "arith.minimumf",         BINARY,      "RR:R",   FX_FLOAT,         "fmin#") \
    X(MAXIMUMF,        "arith.maximumf",         BINARY,      "RR:R",   FX_FLOAT,         "fmax#") \
    X(CMPF,            "arith.cmpf",             CMPF,        "RR:1",   FX_FLOAT,          NULL)   \
    X(NEGF,            "arith.negf",             UNARY,       "R:R",    FX_FLOAT,         "fneg#") \
    X(ABSF,            "math.absf",              UNARY,       "R:R",    FX_FLOAT,         "fabs#") \
    X(COPYSIGN,        "math.copysign",          BINARY,      "RR:R",   FX_FLOAT,    "fcopysign#") \
    X(CEIL,            "math.ceil",              UNARY,       "R:R",    FX_FLOAT,        "fceil#") \
    X(FLOOR,           "math.floor",             UNARY,       "R:R",    FX_FLOAT,       "ffloor#") \
    X(TRUNC,           "math.trunc",             UNARY,       "R:R",    FX_FLOAT,       "ftrunc#") \
    X(ROUNDEVEN,       "math.roundeven",         UNARY,       "R:R",    FX_FLOAT,     "fnearest#") \
    X(SQRT,            "math.sqrt",              UNARY,       "R:R",    FX_FLOAT,        "fsqrt#") \
    X(SITOFP,          "arith.sitofp",           CAST,        "n:r",    FX_FLOAT,          NULL)   \
    X(UITOFP,          "arith.uitofp",           CAST,        "n:r",    FX_FLOAT,          NULL)   \
    X(FPTOSI,          "arith.fptosi",           CAST,        "r:w",    FX_FLOAT | FX_GUARDED, NULL) \
    X(FPTOUI,          "arith.fptoui",           CAST,        "r:w",    FX_FLOAT | FX_GUARDED, NULL) \
    X(EXTF,            "arith.extf",             CAST,        "f:F",    FX_FLOAT,       "promote") \
    X(TRUNCF,          "arith.truncf",           CAST,        "F:f",    FX_FLOAT,        "demote")

/* These stay to the end; only laksa.trap is in wasmssa too. */
#define IR_BRANCH_OPS(X)                                                                           \
    X(BR,              "cf.br",                  BR,          ":",      FX_ENDS,           NULL)   \
    X(COND_BR,         "cf.cond_br",             COND_BR,     "1:",     FX_ENDS,           NULL)   \
    X(SWITCH,          "cf.switch",              SWITCH,      "n:",     FX_ENDS,           NULL)   \
    X(TRAP_IF,         "laksa.trap_if",          TRAP_IF,     "1:",     FX_TRAPS,          NULL)   \
    X(TRAP,            "laksa.trap",             TRAP,        ":",      FX_ENDS | FX_TRAPS, NULL)

#define IR_EMITC_OPS(X)                                                                            \
    X(C_ADD,           "emitc.add",              C_BINARY,    "ZZ:Z",   FX_NONE,           "+")    \
    X(C_SUB,           "emitc.sub",              C_BINARY,    "ZZ:Z",   FX_NONE,           "-")    \
    X(C_MUL,           "emitc.mul",              C_BINARY,    "ZZ:Z",   FX_NONE,           "*")    \
    X(C_DIV,           "emitc.div",              C_BINARY,    "ZZ:Z",   FX_GUARDED,        "/")    \
    X(C_REM,           "emitc.rem",              C_BINARY,    "NN:N",   FX_GUARDED,        "%")    \
    X(C_AND,           "emitc.bitwise_and",      C_BINARY,    "NN:N",   FX_NONE,           "&")    \
    X(C_OR,            "emitc.bitwise_or",       C_BINARY,    "NN:N",   FX_NONE,           "|")    \
    X(C_XOR,           "emitc.bitwise_xor",      C_BINARY,    "NN:N",   FX_NONE,           "^")    \
    X(C_SHL,           "emitc.bitwise_left_shift",  C_BINARY, "Nn:N",   FX_NONE,           "<<")   \
    X(C_SHR,           "emitc.bitwise_right_shift", C_BINARY, "Nn:N",   FX_NONE,           ">>")   \
    X(C_COMPLEMENT,    "emitc.bitwise_not",      C_UNARY,     "N:N",    FX_NONE,           "~")    \
    X(C_LOGICAL_AND,   "emitc.logical_and",      C_LOGICAL,   "11:1",   FX_NONE,           "&&")   \
    X(C_LOGICAL_OR,    "emitc.logical_or",       C_LOGICAL,   "11:1",   FX_NONE,           "||")   \
    X(C_NOT,           "emitc.logical_not",      C_OF,        "1:1",    FX_NONE,           "!")    \
    X(C_CMP,           "emitc.cmp",              C_CMP,       "TT:1",   FX_NONE,           NULL)   \
    X(C_CONDITIONAL,   "emitc.conditional",      TERNARY,     "1TT:T",  FX_NONE,           NULL)   \
    X(C_CAST,          "emitc.cast",             CAST,        "v:v",    FX_NONE,           NULL)   \
    X(C_VARIABLE,      "emitc.variable",         C_VARIABLE,  ":V",     FX_PINNED,         NULL)   \
    X(C_ADDRESS_OF,    "emitc.address_of",       C_OF,        "V:P",    FX_NONE,           "&")    \
    X(C_DEREFERENCE,   "emitc.dereference",      C_OF,        "P:V",    FX_NONE,           "*")    \
    X(C_LOAD,          "emitc.load",             C_OF,        "V:T",    FX_READS,          NULL)   \
    X(C_ASSIGN,        "emitc.assign",           C_ASSIGN,    "TV:",    FX_WRITES,         NULL)   \
    X(C_CALL,          "emitc.call",             CALL,        "*",      FX_CALL,           NULL)   \
    X(C_CALL_OPAQUE,   "emitc.call_opaque",      C_OPAQUE,    "*",      FX_CALL,           NULL)   \
    X(C_INSTANCE,      "laksa.instance",         NULLARY,     "*",      FX_NONE,           "self") \
    X(C_MEMBER,        "laksa.member",           MEMBER,      "*",      FX_NONE,           NULL)   \
    X(C_LITERAL,       "laksa.literal",          LITERAL,     "*",      FX_IN_SHIM,        NULL)   \
    X(C_PART,          "laksa.part",             PART,        "*",      FX_IN_SHIM,        NULL)   \
    X(C_TO_HOST,       "laksa.to_host",          GENERIC1,    "*",      FX_IN_SHIM,        NULL)   \
    X(C_FROM_HOST,     "laksa.from_host",        GENERIC1,    "*",      FX_IN_SHIM,        NULL)   \
    X(C_CALL_HOST,     "laksa.call_host",        TAIL_CALL,   "*",      FX_CALL | FX_IN_SHIM, NULL) \
    X(C_CALL_CODE,     "laksa.call_code",        CALL_CODE,   "*",      FX_CALL | FX_IN_SHIM, NULL) \
    X(C_RETURN,        "emitc.return",           RETURN,      "*",      FX_ENDS,           NULL)

/*    id                     text                        C */
#define IR_TRAPS(X)                                                        \
    X(UNREACHABLE,           "unreachable",              "LAKSA_UNREACHABLE")          \
    X(OUT_OF_BOUNDS,         "out_of_bounds",            "LAKSA_MEMORY_OUT_OF_BOUNDS") \
    X(DIVIDE_BY_ZERO,        "divide_by_zero",           "LAKSA_DIVIDE_BY_ZERO")       \
    X(OVERFLOW,              "overflow",                 "LAKSA_INTEGER_OVERFLOW")     \
    X(NULL_REFERENCE,     "null_reference",     "LAKSA_NULL_REFERENCE")       \
    X(NULL_FUNCTION,      "null_function",      "LAKSA_NULL_FUNCTION")        \
    X(ASSERTION,             "assertion",                "LAKSA_ASSERTION_FAILED")     \
    X(INVALID_CONVERSION,    "invalid_conversion",       "LAKSA_INVALID_CONVERSION")   \
    X(UNDEFINED_ELEMENT,     "undefined_element",        "LAKSA_UNDEFINED_ELEMENT")    \
    X(UNINITIALIZED_ELEMENT, "uninitialized_element",    "LAKSA_UNINITIALIZED_ELEMENT") \
    X(TYPE_MISMATCH,         "type_mismatch",            "LAKSA_CALL_TYPE_MISMATCH")

/* clang-format on */
