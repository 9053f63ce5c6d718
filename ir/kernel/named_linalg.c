#include "ir/kernel/named_linalg.h"

#define PRODUCT NAMED_PRODUCT, IR_ADDI, IR_ADDF, false
#define POOLING "nHWc yx nhwc", "yx", NAMED_COMBINE
#define APPLY(integer, floating) NULL, "", NAMED_APPLY, integer, floating, false

/* clang-format off */
static const NamedOp named_ops[] = {
    {"fill",                          NULL, "", NAMED_COPY, IR_NOP, IR_NOP, false},
    {"copy",                          NULL, "", NAMED_COPY, IR_NOP, IR_NOP, false},
    {"dot",                           "k k -",                "k",   PRODUCT},
    {"matvec",                        "mk k m",               "k",   PRODUCT},
    {"vecmat",                        "k kn n",               "k",   PRODUCT},
    {"matmul",                        "mk kn mn",             "k",   PRODUCT},
    {"quantized_matmul",              "mk kn - - mn",         "k",   PRODUCT},
    {"batch_matvec",                  "bmk bk bm",            "k",   PRODUCT},
    {"batch_matmul",                  "bmk bkn bmn",          "k",   PRODUCT},
    {"quantized_batch_matmul",        "bmk bkn - - bmn",      "k",   PRODUCT},
    {"conv_2d",                       "HW yx hw",             "yx",  PRODUCT},
    {"conv_2d_nhwc_hwcf",             "nHWc yxcf nhwf",       "yxc", PRODUCT},
    {"conv_2d_nhwc_fhwc",             "nHWc fyxc nhwf",       "yxc", PRODUCT},
    {"conv_2d_nhwc_hwcf_q",           "nHWc yxcf - - nhwf",   "yxc", PRODUCT},
    {"conv_2d_nhwc_fhwc_q",           "nHWc fyxc - - nhwf",   "yxc", PRODUCT},
    {"conv_2d_nchw_fchw",             "ncHW fcyx nfhw",       "cyx", PRODUCT},
    {"depthwise_conv_2d_nhwc_hwc",    "nHWc yxc nhwc",        "yx",  PRODUCT},
    {"depthwise_conv_2d_nhwc_hwcm",   "nHWc yxcm nhwcm",      "yx",  PRODUCT},
    {"depthwise_conv_2d_nhwc_hwc_q",  "nHWc yxc - - nhwc",    "yx",  PRODUCT},
    {"depthwise_conv_2d_nhwc_hwcm_q", "nHWc yxcm - - nhwcm",  "yx",  PRODUCT},
    {"pooling_nhwc_sum",              POOLING, IR_ADDI,  IR_ADDF,     false},
    {"pooling_nhwc_max",              POOLING, IR_MAXSI, IR_MAXIMUMF, false},
    {"pooling_nhwc_min",              POOLING, IR_MINSI, IR_MINIMUMF, false},
    {"pooling_nhwc_max_unsigned",     POOLING, IR_MAXUI, IR_MAXIMUMF, true},
    {"pooling_nhwc_min_unsigned",     POOLING, IR_MINUI, IR_MINIMUMF, true},
    {"add",   APPLY(IR_ADDI, IR_ADDF)},      {"sub",   APPLY(IR_SUBI, IR_SUBF)},
    {"mul",   APPLY(IR_MULI, IR_MULF)},      {"div",   APPLY(IR_DIVSI, IR_DIVF)},
    {"max",   APPLY(IR_MAXSI, IR_MAXIMUMF)}, {"min",   APPLY(IR_MINSI, IR_MINIMUMF)},
    {"abs",   APPLY(IR_NOP, IR_ABSF)},       {"negf",  APPLY(IR_NOP, IR_NEGF)},
    {"exp",   APPLY(IR_NOP, IR_EXP)},        {"log",   APPLY(IR_NOP, IR_LOG)},
    {"sqrt",  APPLY(IR_NOP, IR_SQRT)},       {"tanh",  APPLY(IR_NOP, IR_TANH)},
};
/* clang-format on */

const NamedOp *find_named_op(const char *name)
{
    for (size_t i = 0; g_str_has_prefix(name, "linalg.") && i < G_N_ELEMENTS(named_ops); i++)
        if (!strcmp(name + strlen("linalg."), named_ops[i].name))
            return &named_ops[i];
    return NULL;
}

static void push_scaled(IrTerms *terms, const char *loops, char letter, int64_t factor)
{
    vec_push(terms, ((IrTerm){IR_TERM_DIMENSION, strchr(loops, letter) - loops}));
    if (factor == 1)
        return;
    vec_push(terms, ((IrTerm){IR_TERM_NUMBER, factor}));
    vec_push(terms, ((IrTerm){IR_TERM_MULTIPLY, 0}));
}

IrMap named_op_map(IrModule *module, const NamedOp *op, const char *word, const int64_t *strides,
                   const int64_t *dilations)
{
    const char *out = strrchr(op->operands, ' ') + 1;
    g_autofree char *loops = g_strconcat(*out == '-' ? "" : out, op->reduced, NULL);
    IrTerms terms = {0};
    for (; g_ascii_isalpha(*word); word++) {
        bool slides = g_ascii_isupper(*word);
        bool across = *word == 'W';
        push_scaled(&terms, loops, g_ascii_tolower(*word), slides ? strides[across] : 1);
        if (slides) {
            push_scaled(&terms, loops, across ? 'x' : 'y', dilations[across]);
            vec_push(&terms, ((IrTerm){IR_TERM_ADD, 0}));
        }
        vec_push(&terms, ((IrTerm){IR_TERM_RESULT, 0}));
    }
    return ir_keep_map(module, (uint32_t)strlen(loops), 0, &terms);
}

static IrRef converted(IrFunc *fn, IrRef value, IrType type, bool is_unsigned)
{
    IrType from = ir_type_of(fn, value);
    bool widens = ir_bits(type) > ir_bits(from);
    IrCode code = widens ? (is_unsigned ? IR_EXTUI : IR_EXTSI) : IR_TRUNCI;
    if (ir_is_float(from))
        code = ir_is_float(type) ? (widens ? IR_EXTF : IR_TRUNCF)
               : is_unsigned     ? IR_FPTOUI
                                 : IR_FPTOSI;
    else if (ir_is_float(type))
        code = is_unsigned ? IR_UITOFP : IR_SITOFP;
    else if (from == IR_INDEX || type == IR_INDEX)
        code = IR_INDEX_CAST;
    return from == type ? value : ir_append(fn, code, type, value, 0, 0);
}

/* For i1, linalg adds with `or`. */
static IrRef operate(IrFunc *fn, IrCode integer, IrCode floating, IrRef left, IrRef right)
{
    IrType type = ir_type_of(fn, left);
    IrCode code = ir_is_float(type)                     ? floating
                  : type == IR_I1 && integer == IR_ADDI ? IR_ORI
                                                        : integer;
    return code && ir_ops[code].arity == 1 + (right != 0)
               ? ir_append(fn, code, type, left, right, 0)
               : 0;
}

IrRef named_op_body(IrFunc *fn, const NamedOp *op, IrRef first, uint32_t count, bool is_unsigned)
{
    IrRef out = first + count - 1;
    IrType type = ir_type_of(fn, out);
    if (op->body == NAMED_APPLY)
        return count == 2 || count == 3
                   ? operate(fn, op->integer, op->floating, first, count == 3 ? first + 1 : 0)
                   : 0;
    if (op->body == NAMED_COPY)
        return count == 2 ? converted(fn, first, type, is_unsigned) : 0;
    IrRef factors[2] = {0};
    for (uint32_t i = 0; i < 1u + (op->body == NAMED_PRODUCT); i++) {
        factors[i] = converted(fn, first + i, type, is_unsigned);
        if (count == 5)
            factors[i] = operate(fn, IR_SUBI, IR_SUBF, factors[i],
                                 converted(fn, first + 2 + i, type, is_unsigned));
    }
    IrRef term = factors[1] ? operate(fn, IR_MULI, IR_MULF, factors[0], factors[1]) : factors[0];
    return operate(fn, op->integer, op->floating, out, term);
}
