#include "ir/op.h"

const char *const ir_cmpi_names[] = {"eq",  "ne",  "slt", "sle", "sgt", "sge",
                                     "ult", "ule", "ugt", "uge", NULL};
const char *const ir_cmpf_names[] = {"oeq",   "une",  "olt", "ole", "ogt", "oge",
                                     "false", "true", "one", "ueq", "ord", "uno",
                                     "uge",   "ugt",  "ule", "ult", NULL};
const char *const ir_c_cmp_names[] = {"eq", "ne", "lt", "le", "gt", "ge", NULL};
const char *const ir_part_names[] = {"import", "tags", "code", "type", "type_name", NULL};
const char *const ir_trap_names[] = {
#define X(id, text, c) text,
    IR_TRAPS(X)
#undef X
        NULL};

const IrPredicateInfo ir_predicates[] = {
    [IR_EQ] = {IR_NE, IR_EQ, IR_C_EQ, false},    [IR_NE] = {IR_EQ, IR_NE, IR_C_NE, false},
    [IR_SLT] = {IR_SGE, IR_SGT, IR_C_LT, true},  [IR_SLE] = {IR_SGT, IR_SGE, IR_C_LE, true},
    [IR_SGT] = {IR_SLE, IR_SLT, IR_C_GT, true},  [IR_SGE] = {IR_SLT, IR_SLE, IR_C_GE, true},
    [IR_ULT] = {IR_UGE, IR_UGT, IR_C_LT, false}, [IR_ULE] = {IR_UGT, IR_UGE, IR_C_LE, false},
    [IR_UGT] = {IR_ULE, IR_ULT, IR_C_GT, false}, [IR_UGE] = {IR_ULT, IR_ULE, IR_C_GE, false},
};

/* A slot of the table expands to "kind, name, words". */
#define NO_SLOT SLOT_NONE, NULL, NULL
#define VALUE SLOT_VALUE, NULL, NULL
#define LIST SLOT_LIST, NULL, NULL
#define EDGES SLOT_EDGES, NULL, NULL
#define BLOCK SLOT_BLOCK, NULL, NULL
#define NUMBER(name) SLOT_NUMBER, name, NULL
#define NUMBERS(name) SLOT_NUMBERS, name, NULL
#define SYMBOL(name) SLOT_SYMBOL, name, NULL
#define LANES(name) SLOT_LANES, name, NULL
#define STRING(name) SLOT_STRING, name, NULL
#define WORD(name, words) SLOT_WORD, name, words
#define WITH_THREE_SLOTS(use, id, format, ...) use(id, format, __VA_ARGS__)

#define DEFINE_SYNTAX(id, format, k0, n0, w0, k1, n1, w1, k2, n2, w2, ...)                    \
    static const IrSyntax syntax_##id = {format, {{k0, n0, w0}, {k1, n1, w1}, {k2, n2, w2}}}; \
    enum {                                                                                    \
        KIND0_##id = (k0),                                                                    \
        KIND1_##id = (k1),                                                                    \
        KIND2_##id = (k2)                                                                     \
    };
#define X(id, format, ...) \
    WITH_THREE_SLOTS(DEFINE_SYNTAX, id, format, __VA_ARGS__, NO_SLOT, NO_SLOT, NO_SLOT)
IR_SYNTAXES(X)
#undef X

#define COUNT_KIND(a, b, c, kind) \
    (((int)(a) == (kind)) + ((int)(b) == (kind)) + ((int)(c) == (kind)))

#define SYMBOL_SLOT(a, b, c) \
    ((int)(a) == SLOT_SYMBOL ? 1 : (int)(b) == SLOT_SYMBOL ? 2 : (int)(c) == SLOT_SYMBOL ? 3 : 0)

const IrOpInfo ir_ops[IR_OP_COUNT] = {
#define RULE(...) NULL
#define X(id, text, syntax, types, effects, c)                               \
    {effects,                                                                \
     COUNT_KIND(KIND0_##syntax, KIND1_##syntax, KIND2_##syntax, SLOT_VALUE), \
     COUNT_KIND(KIND0_##syntax, KIND1_##syntax, KIND2_##syntax, SLOT_LIST),  \
     SYMBOL_SLOT(KIND0_##syntax, KIND1_##syntax, KIND2_##syntax),            \
     {KIND0_##syntax, KIND1_##syntax, KIND2_##syntax},                       \
     text,                                                                   \
     &syntax_##syntax,                                                       \
     types,                                                                  \
     c},
    IR_OPS(X)
#undef X
};

bool ir_op_belongs(IrCode code, IrStage stage, bool in_kernel)
{
    bool is_wasmssa = stage == IR_STAGE_WASMSSA, is_emitc = stage == IR_STAGE_EMITC;
    bool is_raised = !is_wasmssa && !is_emitc;
    if (code == IR_TRAP || (in_kernel && code == IR_C_ARRAY_AT))
        return true;
    /* What legalize-kernel borrows from raised wasm. */
    if (in_kernel && (code == IR_SATURATE_S || code == IR_SATURATE_U || code == IR_SPEND_FUEL ||
                      code == IR_LOAD_FUEL || code == IR_CHARGE_FUEL || code == IR_STORE_FUEL))
        return is_raised;
#define X(id, text, syntax, types, effects, c) case IR_##id:
    /* clang-format off */
    switch (code) {
    case IR_NULL_REF: case IR_FUNCTION_REF: case IR_HANDLE_OF:
                                  return !in_kernel;
    IR_WASMSSA_OPS(X) IR_WASMSSA_VECTOR_OPS(X) case IR_REGION_ELSE: case IR_REGION_END:
                                  return is_wasmssa;
    IR_RUNTIME_OPS(X)             return !in_kernel && !is_emitc;
    IR_RAISED_OPS(X) IR_TEXT_OPS(X) IR_VECTOR_OPS(X)
                                  return !in_kernel && is_raised;
    IR_SHARED_OPS(X) case IR_GET_GLOBAL:
                                  return is_raised;
    IR_BRANCH_OPS(X)              return !is_wasmssa;
    IR_EMITC_OPS(X) case IR_C_GET_GLOBAL:
                                  return is_emitc;
    IR_KERNEL_OPS(X)              return in_kernel && !is_emitc;
    IR_KERNEL_EMITC_OPS(X)        return in_kernel && is_emitc;
    default:                      return true;
    }
    /* clang-format on */
#undef X
}
