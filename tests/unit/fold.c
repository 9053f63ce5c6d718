/* Folding against C's own arithmetic, on the values where arithmetic goes wrong. */
#include "ir/fold.h"
#include "tests/unit/unit.h"

static const uint64_t boundaries[] = {0,
                                      1,
                                      2,
                                      31,
                                      32,
                                      63,
                                      64,
                                      0x80,
                                      0xff,
                                      INT32_MAX,
                                      0x80000000,
                                      0xfffffffe,
                                      UINT32_MAX,
                                      0x100000000,
                                      INT64_MAX,
                                      UINT64_C(1) << 63,
                                      UINT64_MAX - 1,
                                      UINT64_MAX};
#define BOUNDARY_COUNT G_N_ELEMENTS(boundaries)

static const IrCode binary_codes[] = {IR_ADDI,  IR_SUBI,  IR_MULI, IR_DIVSI, IR_DIVUI,
                                      IR_REMSI, IR_REMUI, IR_ANDI, IR_ORI,   IR_XORI,
                                      IR_SHLI,  IR_SHRSI, IR_SHRUI};

typedef struct {
    IrType type;
    uint64_t a, b;
    int64_t signed_a, signed_b;
} Pair;

enum {
    PAIR_COUNT = 2 * BOUNDARY_COUNT * BOUNDARY_COUNT
};

static Pair pair_at(size_t index)
{
    uint64_t a = boundaries[index / 2 % BOUNDARY_COUNT];
    uint64_t b = boundaries[index / 2 / BOUNDARY_COUNT];
    if (index % 2)
        return (Pair){IR_I32, (uint32_t)a, (uint32_t)b, (int32_t)a, (int32_t)b};
    return (Pair){IR_I64, a, b, (int64_t)a, (int64_t)b};
}

static bool is_defined(IrCode code, Pair pair)
{
    int64_t least = pair.type == IR_I32 ? INT32_MIN : INT64_MIN;
    if (code == IR_SHLI || code == IR_SHRSI || code == IR_SHRUI)
        return pair.b < ir_bits(pair.type);
    if (code == IR_DIVSI || code == IR_REMSI)
        return pair.b && !(pair.signed_a == least && pair.signed_b == -1);
    return pair.b || (code != IR_DIVUI && code != IR_REMUI);
}

static uint64_t compute(IrCode code, Pair pair)
{
    /* NOLINTBEGIN(clang-analyzer-core.DivideZero): callers ask is_defined first. */
    /* clang-format off */
    switch (code) {
    case IR_ADDI:  return pair.a + pair.b;
    case IR_SUBI:  return pair.a - pair.b;
    case IR_MULI:  return pair.a * pair.b;
    case IR_DIVSI: return (uint64_t)(pair.signed_a / pair.signed_b);
    case IR_DIVUI: return pair.a / pair.b;
    case IR_REMSI: return (uint64_t)(pair.signed_a % pair.signed_b);
    case IR_REMUI: return pair.a % pair.b;
    case IR_ANDI:  return pair.a & pair.b;
    case IR_ORI:   return pair.a | pair.b;
    case IR_XORI:  return pair.a ^ pair.b;
    case IR_SHLI:  return pair.a << pair.b;
    case IR_SHRUI: return pair.a >> pair.b;
    default:       return (uint64_t)(pair.signed_a >> pair.b);
    }
    /* clang-format on */
    /* NOLINTEND(clang-analyzer-core.DivideZero) */
}

static bool compare(IrPredicate predicate, Pair pair)
{
    /* clang-format off */
    switch (predicate) {
    case IR_EQ:  return pair.a == pair.b;
    case IR_NE:  return pair.a != pair.b;
    case IR_SLT: return pair.signed_a < pair.signed_b;
    case IR_SLE: return pair.signed_a <= pair.signed_b;
    case IR_SGT: return pair.signed_a > pair.signed_b;
    case IR_SGE: return pair.signed_a >= pair.signed_b;
    case IR_ULT: return pair.a < pair.b;
    case IR_ULE: return pair.a <= pair.b;
    case IR_UGT: return pair.a > pair.b;
    default:     return pair.a >= pair.b;
    }
    /* clang-format on */
}

/* What `value` comes to if its one unknown is `argument`: its ops, folded again with numbers. */
static IrRef substitute(IrFunc *fn, IrRef value, IrRef argument)
{
    IrOp op = *ir_op(fn, value);
    if (ir_is_constant(value) || op.code == IR_ARG)
        return op.code == IR_ARG ? argument : value;
    for (uint32_t i = 0; i < ir_ops[op.code].arity; i++)
        op.slot[i] = substitute(fn, op.slot[i], argument);
    return ir_fold(fn, op);
}

static void arithmetic_folds_as_c_computes(void **state)
{
    IrFunc *fn = *state;
    for (size_t i = 0; i < PAIR_COUNT; i++) {
        Pair pair = pair_at(i);
        IrRef a = ir_number(fn->module, pair.type, pair.a);
        IrRef b = ir_number(fn->module, pair.type, pair.b);
        IrRef unknown = ir_append(fn, IR_ARG, pair.type, 0, 0, 0);
        for (size_t j = 0; j < G_N_ELEMENTS(binary_codes); j++) {
            IrCode code = binary_codes[j];
            if (!is_defined(code, pair)) {
                assert_false(ir_is_constant(ir_binary(fn, code, a, b)));
                continue;
            }
            IrRef expected = ir_number(fn->module, pair.type, compute(code, pair));
            /* The folder leaves these operands to the guards of any division, signed or not. */
            if (ir_ops[code].effects & FX_GUARDED && !is_defined(IR_DIVSI, pair))
                continue;
            assert_int_equal(ir_binary(fn, code, a, b), expected);
            assert_int_equal(substitute(fn, ir_binary(fn, code, unknown, b), a), expected);
            assert_int_equal(substitute(fn, ir_binary(fn, code, a, unknown), b), expected);
        }
    }
}

static void comparisons_fold_as_c_compares(void **state)
{
    IrFunc *fn = *state;
    for (size_t i = 0; i < PAIR_COUNT; i++) {
        Pair pair = pair_at(i);
        IrRef a = ir_number(fn->module, pair.type, pair.a);
        IrRef b = ir_number(fn->module, pair.type, pair.b);
        IrRef unknown = ir_append(fn, IR_ARG, pair.type, 0, 0, 0);
        for (IrPredicate predicate = IR_EQ; predicate <= IR_UGE; predicate++) {
            IrRef expected = ir_number(fn->module, IR_I1, compare(predicate, pair));
            IrRef open = ir_compare(fn, predicate, unknown, b);
            assert_int_equal(ir_compare(fn, predicate, a, b), expected);
            assert_int_equal(substitute(fn, open, a), expected);
            assert_int_equal(substitute(fn, ir_compare(fn, predicate, a, unknown), b), expected);
            assert_int_equal(substitute(fn, ir_binary_number(fn, IR_XORI, open, 1), a),
                             ir_number(fn->module, IR_I1, !compare(predicate, pair)));
        }
    }
}

static void chains_of_casts_fold_as_c_converts(void **state)
{
    IrFunc *fn = *state;
    IrRef byte = ir_cast(fn, IR_TRUNCI, IR_I8, ir_add_arg(fn, 0, IR_I64));
    IrRef sign = ir_cast(fn, IR_EXTSI, IR_I32, byte);
    IrRef zero = ir_cast(fn, IR_EXTUI, IR_I32, byte);
    IrRef sign_then_zero = ir_cast(fn, IR_EXTUI, IR_I64, sign);
    IrRef zero_then_sign = ir_cast(fn, IR_EXTSI, IR_I64, zero);
    IrRef sign_then_cut = ir_cast(fn, IR_TRUNCI, IR_I16, sign);
    for (size_t i = 0; i < BOUNDARY_COUNT; i++) {
        uint64_t bits = boundaries[i];
        IrRef number = ir_number(fn->module, IR_I64, bits);
        assert_int_equal(ir_number_of(fn, substitute(fn, sign_then_zero, number)),
                         (uint32_t)(int8_t)bits);
        assert_int_equal(ir_number_of(fn, substitute(fn, zero_then_sign, number)), (uint8_t)bits);
        assert_int_equal(ir_number_of(fn, substitute(fn, sign_then_cut, number)),
                         (uint16_t)(int8_t)bits);
    }
}

static uint64_t folded_count(IrFunc *fn, IrCode code, Pair pair)
{
    IrRef number = ir_number(fn->module, pair.type, pair.a);
    return ir_number_of(fn, ir_fold(fn, (IrOp){(uint16_t)code, pair.type, .slot = {number}}));
}

static void bit_counts_fold_as_counted_one_by_one(void **state)
{
    for (size_t i = 0; i < 2 * BOUNDARY_COUNT; i++) {
        Pair pair = pair_at(i);
        unsigned width = ir_bits(pair.type);
        unsigned leading = width, trailing = width, ones = 0;
        for (unsigned bit = 0; bit < width; bit++) {
            if (pair.a >> bit & 1) {
                leading = width - 1 - bit;
                trailing = MIN(trailing, bit);
                ones++;
            }
        }
        assert_int_equal(folded_count(*state, IR_CTLZ, pair), leading);
        assert_int_equal(folded_count(*state, IR_CTTZ, pair), trailing);
        assert_int_equal(folded_count(*state, IR_CTPOP, pair), ones);
    }
}

static void negating_an_unfolded_xor_with_false_is_not_its_operand(void **state)
{
    IrFunc *fn = *state;
    IrRef truth = ir_append(fn, IR_PROVEN, IR_I1, 0, 0, 0);
    IrRef same = ir_append(fn, IR_XORI, IR_I1, truth, ir_bool(fn, false), 0);
    IrRef negated = ir_binary_number(fn, IR_XORI, same, 1);
    assert_int_not_equal(negated, truth);
    assert_int_equal(ir_binary_number(fn, IR_XORI, negated, 1), same);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FUNCTION_TEST(arithmetic_folds_as_c_computes),
        FUNCTION_TEST(comparisons_fold_as_c_compares),
        FUNCTION_TEST(chains_of_casts_fold_as_c_converts),
        FUNCTION_TEST(bit_counts_fold_as_counted_one_by_one),
        FUNCTION_TEST(negating_an_unfolded_xor_with_false_is_not_its_operand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
