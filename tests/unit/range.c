/* Ranges and low bits against plain arithmetic, on seeded samples of their members. */
#include "ir/analysis/range.h"
#include "ir/analysis/low_bits.h"
#include "ir/fold.h"
#include "tests/unit/unit.h"

#include <inttypes.h>

enum {
    SEED = 1,
    ROUNDS = 20000,
    CHAIN_ROUNDS = 2000,
    CHAIN_LENGTH = 8,
    TRIPS = 20
};

static const IrCode codes[] = {IR_ADDI,  IR_SUBI,  IR_MULI,  IR_ANDI,  IR_ORI,   IR_XORI, IR_SHLI,
                               IR_SHRUI, IR_SHRSI, IR_DIVUI, IR_DIVSI, IR_REMUI, IR_REMSI};

static uint32_t below(uint64_t limit)
{
    return (uint32_t)(g_random_int() % limit);
}

/* Mostly near a power of two or its negative, where wrapping and signs go wrong. */
static uint32_t any_number(void)
{
    uint32_t power = (uint32_t)(UINT64_C(1) << below(33));
    uint32_t near = power + below(5) - 2;
    const uint32_t choices[] = {near, 0 - near, below(40), g_random_int()};
    return choices[below(G_N_ELEMENTS(choices))];
}

typedef struct {
    Range range;
    uint32_t member;
} Sample;

static Sample any_sample(void)
{
    uint32_t start = any_number();
    const uint32_t extents[] = {0, below(40), any_number(), any_number() - start};
    uint32_t extent = extents[below(G_N_ELEMENTS(extents))];
    const uint32_t places[] = {0, extent, below((uint64_t)extent + 1)};
    return (Sample){{start, extent}, start + places[below(G_N_ELEMENTS(places))]};
}

static bool holds(Range range, uint32_t number)
{
    return number - range.start <= range.extent;
}

/* False where wasm would trap. */
static bool compute(IrCode code, uint32_t a, uint32_t b, uint32_t *result)
{
    int64_t signed_a = (int32_t)a;
    int64_t signed_b = (int32_t)b;
    /* clang-format off */
    switch (code) {
    case IR_ADDI:  *result = a + b; return true;
    case IR_SUBI:  *result = a - b; return true;
    case IR_MULI:  *result = a * b; return true;
    case IR_ANDI:  *result = a & b; return true;
    case IR_ORI:   *result = a | b; return true;
    case IR_XORI:  *result = a ^ b; return true;
    case IR_SHLI:  *result = a << b % 32; return true;
    case IR_SHRUI: *result = a >> b % 32; return true;
    case IR_SHRSI: *result = (uint32_t)(signed_a >> b % 32); return true;
    case IR_DIVUI: *result = b ? a / b : 0; return b;
    case IR_REMUI: *result = b ? a % b : 0; return b;
    case IR_REMSI: *result = b ? (uint32_t)(signed_a % signed_b) : 0; return b;
    default:       *result = b ? (uint32_t)(signed_a / signed_b) : 0; return b && signed_a / signed_b <= INT32_MAX;
    }
    /* clang-format on */
}

static void result_of_each_op_is_in_its_range(void **state)
{
    (void)state;
    g_random_set_seed(SEED);
    for (size_t round = 0; round < ROUNDS * G_N_ELEMENTS(codes); round++) {
        IrCode code = codes[round % G_N_ELEMENTS(codes)];
        Sample a = any_sample();
        Sample b = any_sample();
        uint32_t result = 0;
        if (compute(code, a.member, b.member, &result) &&
            !holds(range_apply(code, a.range, b.range), result))
            fail_msg("%s of %#x in %#x+%#x and %#x in %#x+%#x", ir_ops[code].name, a.member,
                     a.range.start, a.range.extent, b.member, b.range.start, b.range.extent);
    }
}

/* Mostly within an i32, and at times far outside it. */
static SignedRange any_signed_range(IrType type, int64_t *member)
{
    int64_t ends[2];
    for (size_t i = 0; i < 2; i++)
        ends[i] = ir_signed(type, (uint64_t)(int32_t)any_number() << (below(8) ? 0 : below(33)) &
                                      ir_ones(type));
    ends[1] = below(3) ? ends[1] : ends[0];
    *member =
        below(3) ? ends[below(2)] : ends[0] / 2 + ends[1] / 2 + (ends[0] % 2 + ends[1] % 2) / 2;
    return (SignedRange){MIN(ends[0], ends[1]), MAX(ends[0], ends[1])};
}

/* The folder, which evaluates constants of any width, is the reference. */
static void range_of_an_i32_serves_other_widths_where_it_is_said_to(void **state)
{
    static const IrType types[] = {IR_I8, IR_I16, IR_I64};
    IrFunc *fn = *state;
    size_t served = 0;
    g_random_set_seed(SEED);
    for (size_t round = 0; round < ROUNDS * G_N_ELEMENTS(codes); round++) {
        IrCode code = codes[round % G_N_ELEMENTS(codes)];
        IrType type = types[below(G_N_ELEMENTS(types))];
        int64_t a = 0, b = 0;
        SignedRange left = any_signed_range(type, &a), right = any_signed_range(type, &b);
        SignedRange range =
            range_signed(range_apply(code, range_of_signed(left), range_of_signed(right)));
        int64_t most = (int64_t)(ir_ones(type) / 2);
        IrRef result =
            ir_binary_number(fn, code, ir_number(fn->module, type, (uint64_t)a), (uint64_t)b);
        if (!range_applies_at(ir_bits(type), code, left, right) ||
            !is_within(range, -most - 1, most) || !ir_is_constant(result))
            continue;
        int64_t value = ir_signed(type, ir_number_of(fn, result));
        if (value < range.low || value > range.high)
            fail_msg("%s of %" PRId64 " and %" PRId64 " in %u bits", ir_ops[code].name, a, b,
                     ir_bits(type));
        served++;
    }
    assert_true(served > ROUNDS);
}

static void sets_lose_no_member(void **state)
{
    (void)state;
    g_random_set_seed(SEED);
    for (int round = 0; round < ROUNDS; round++) {
        Sample a = any_sample();
        Sample b = any_sample();
        assert_in_range(a.member, range_least(a.range), range_most(a.range));
        assert_true(holds(range_union(a.range, b.range), a.member));
        assert_true(holds(range_union(a.range, b.range), b.member));
        assert_true(holds(range_scale(a.range, b.member), a.member * b.member));
        if (holds(b.range, a.member))
            assert_true(holds(range_intersection(a.range, b.range), a.member));
        else
            assert_false(range_contains(b.range, a.range));
    }
}

static void number_that_passes_a_comparison_is_among_those_that_satisfy_it(void **state)
{
    (void)state;
    g_random_set_seed(SEED);
    for (int round = 0; round < ROUNDS; round++) {
        Sample other = any_sample();
        uint32_t a = below(2) ? any_number() : other.member + below(3) - 1;
        uint32_t b = other.member;
        int32_t signed_a = (int32_t)a;
        int32_t signed_b = (int32_t)b;
        const bool passes[] = {[IR_EQ] = a == b,
                               [IR_NE] = a != b,
                               [IR_SLT] = (signed_a < signed_b),
                               [IR_SLE] = signed_a <= signed_b,
                               [IR_SGT] = (signed_a > signed_b),
                               [IR_SGE] = signed_a >= signed_b,
                               [IR_ULT] = (a < b),
                               [IR_ULE] = a <= b,
                               [IR_UGT] = (a > b),
                               [IR_UGE] = a >= b};
        for (IrPredicate predicate = IR_EQ; predicate <= IR_UGE; predicate++)
            assert_true(!passes[predicate] || holds(range_satisfying(predicate, other.range), a));
    }
}

static void bytes_join_only_across_a_gap_that_cannot_hide_a_wrap(void **state)
{
    (void)state;
    const uint32_t last_byte = IR_MAX_PAGES * (uint32_t)IR_PAGE_SIZE - 1;
    Range hull = {0};
    assert_true(range_join_in_bounds(range_of(UINT32_MAX), range_of(last_byte), &hull));
    assert_int_equal(hull.start, last_byte);
    assert_int_equal(hull.extent, IR_PAGE_SIZE);
    /* Both of these are in the largest memory, and nothing between them is. */
    assert_false(range_join_in_bounds(range_of(last_byte), range_of(0), &hull));
    assert_false(range_join_in_bounds(range_of(0), range_of(last_byte), &hull));
}

static uint32_t value_of(const IrFunc *fn, const uint32_t *values, IrRef ref)
{
    return ir_is_constant(ref) ? ir_op(fn, ref)->number.low : values[ref];
}

/* An endless loop of random ops, each on its forerunner, whose last result goes round. */
static void build_loop(IrFunc *fn, uint32_t initial)
{
    ir_func_begin(fn, fn->symbol, IR_STAGE_RAISED);
    ir_begin_block(fn, ir_new_block(fn));
    uint32_t loop = ir_new_block(fn);
    uint32_t entering = ir_reserve_list(fn, 1);
    ir_list(fn, entering).at[0] = ir_number(fn->module, IR_I32, initial);
    ir_br(fn, (IrEdge){loop, entering});
    ir_begin_block(fn, loop);
    IrRef first = ir_add_arg(fn, loop, IR_I32);
    IrRef last = first;
    for (uint32_t left = 1 + below(CHAIN_LENGTH); left; left--) {
        IrRef other = below(3) ? ir_number(fn->module, IR_I32, any_number() << below(4))
                               : first + below(last - first + 1);
        last = ir_append(fn, codes[below(G_N_ELEMENTS(codes))], IR_I32, last, other, 0);
    }
    uint32_t returning = ir_reserve_list(fn, 1);
    ir_list(fn, returning).at[0] = last;
    ir_br(fn, (IrEdge){loop, returning});
    ir_func_finish(fn);
}

static void low_bits_hold_on_every_trip_of_a_loop(void **state)
{
    IrFunc *fn = *state;
    uint32_t claims = 0;
    g_random_set_seed(SEED);
    for (int round = 0; round < CHAIN_ROUNDS; round++) {
        uint32_t carried = any_number();
        build_loop(fn, carried);
        const LowBits *known = ir_low_bits(fn);
        uint32_t *values = ir_per_op(fn, uint32_t);
        bool runs = true;
        for (int trip = 0; trip < TRIPS; trip++) {
            for (IrRef ref = ir_arg(fn, 1, 0); runs && ref < ir_terminator(fn, 1); ref++) {
                const IrOp *op = ir_op(fn, ref);
                if (op->code != IR_ARG)
                    runs = compute(op->code, carried, value_of(fn, values, op->rhs), &carried);
                values[ref] = carried;
                assert_int_equal(carried & known[ref].mask, known[ref].bits);
                assert_int_equal((carried + 4) % low_bits_alignment(known[ref], 4), 0);
                claims += known[ref].mask != 0;
            }
        }
    }
    assert_true(claims > CHAIN_ROUNDS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(result_of_each_op_is_in_its_range),
        FUNCTION_TEST(range_of_an_i32_serves_other_widths_where_it_is_said_to),
        cmocka_unit_test(sets_lose_no_member),
        cmocka_unit_test(number_that_passes_a_comparison_is_among_those_that_satisfy_it),
        cmocka_unit_test(bytes_join_only_across_a_gap_that_cannot_hide_a_wrap),
        FUNCTION_TEST(low_bits_hold_on_every_trip_of_a_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
