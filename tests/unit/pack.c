#include "ir/pack.h"
#include "tests/unit/unit.h"

/* Far enough apart that distances between ops take one, two and three bytes. */
enum {
    LONG_BLOCK = 40000
};

static void build_varied_code(IrFunc *fn, uint32_t callee, uint32_t length)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    IrRef first = ir_add_arg(fn, 0, IR_I32);
    IrRef last = first;
    for (uint32_t i = 0; i < length; i++) {
        IrRef earlier = first + g_rand_int(random) % (last - first + 1);
        IrRef number = ir_number(fn->module, IR_I32, g_rand_int(random));
        last = ir_append(fn, IR_ADDI, IR_I32, earlier, i % 2 ? number : last, 0);
    }
    ir_append(fn, IR_FITS, IR_I1, last, last, UINT32_MAX);
    ir_erase(fn, ir_append(fn, IR_MULI, IR_I32, first, first, 0));
    IrRef arguments[] = {first, last, ir_zero(fn->module, IR_F64)};
    ir_append(fn, IR_CALL, IR_NONE, ir_add_list(fn, arguments, 3), callee, 0);
    ir_add_results(fn, (const IrType[]){IR_I64, IR_F32}, 2);

    uint32_t loop = ir_new_block(fn);
    uint32_t done = ir_new_block(fn);
    ir_br(fn, (IrEdge){loop, ir_add_list(fn, &last, 1)});
    ir_begin_block(fn, loop);
    IrRef carried = ir_add_arg(fn, loop, IR_I32);
    IrEdge edges[] = {{done, 0}, {loop, ir_add_list(fn, &first, 1)}};
    ir_switch(fn, carried, edges, 2, (const IrCase[]){{7, 1}, {UINT32_MAX, 1}}, 2);
    ir_begin_block(fn, done);
    ir_append(fn, IR_RETURN, IR_NONE, 0, 0, 0);
    ir_func_finish(fn);
}

static void assert_same_list(IrList left, IrList right)
{
    assert_int_equal(left.count, right.count);
    assert_memory_equal(left.at, right.at, left.count * sizeof *left.at);
}

static void assert_same_op(const IrFunc *left, const IrFunc *right, IrRef ref)
{
    const IrOp *a = ir_op(left, ref);
    const IrOp *b = ir_op(right, ref);
    assert_int_equal(a->code, b->code);
    assert_int_equal(a->type, b->type);
    for (uint32_t i = 0; i < 3; i++) {
        IrSlotKind kind = ir_ops[a->code].kinds[i];
        if (kind == SLOT_LIST || kind == SLOT_NUMBERS)
            assert_same_list(ir_list(left, a->slot[i]), ir_list(right, b->slot[i]));
        else
            assert_int_equal(a->slot[i], b->slot[i]);
    }
    IR_EACH_EDGE (edge, left, a) {
        assert_int_equal(ir_edge(left, edge)->block, ir_edge(right, edge)->block);
        assert_same_list(ir_edge_args(left, edge), ir_edge_args(right, edge));
    }
}

static void assert_round_trip(IrFunc *fn, uint32_t length)
{
    build_varied_code(fn, fn->symbol, length);
    ir_pack(fn);
    IrFunc *copy = ir_func_new(fn->module);
    ir_unpack(copy, fn->symbol, IR_STAGE_RAISED);

    assert_int_equal(ir_op_count(copy), ir_op_count(fn));
    assert_int_equal(ir_block_count(copy), ir_block_count(fn));
    for (uint32_t block = 0; block < ir_block_count(fn); block++)
        assert_int_equal(ir_label(copy, block), ir_label(fn, block));
    IR_EACH_OP (ref, fn)
        assert_same_op(fn, copy, ref);
    ir_func_free(copy);
}

static void unpacking_gives_each_op_back_at_its_index(void **state)
{
    IrFunc *fn = *state;
    fn->module->plain_bytes = UINT32_MAX;
    assert_round_trip(fn, LONG_BLOCK);
    assert_false(ir_symbol(fn->module, fn->symbol)->body.plain_bytes);
}

static void a_small_module_keeps_plain_copies(void **state)
{
    IrFunc *fn = *state;
    assert_round_trip(fn, 10);
    assert_true(ir_symbol(fn->module, fn->symbol)->body.plain_bytes);
}

static void a_packed_body_names_its_callee_and_leaves_out_its_effects(void **state)
{
    IrFunc *fn = *state;
    uint32_t callee = ir_add_symbol(fn->module, IR_FUNCTION);
    build_varied_code(fn, callee, LONG_BLOCK);
    ir_pack(fn);

    const IrBody *body = &ir_symbol(fn->module, fn->symbol)->body;
    assert_int_equal(body->use_count, 1);
    assert_int_equal(body->uses[0].symbol, callee);
    assert_true(body->uses[0].calls);
    assert_false(body->uses[0].changes);
    assert_false(body->effects & FX_TRAPS);
}

static void pack_calls(IrFunc *fn, const uint32_t *callees, size_t count)
{
    ir_func_begin(fn, fn->symbol, IR_STAGE_RAISED);
    ir_begin_block(fn, ir_new_block(fn));
    for (size_t i = 0; i < count; i++)
        ir_append(fn, IR_CALL, IR_NONE, 0, callees[i], 0);
    ir_append(fn, IR_RETURN, IR_NONE, 0, 0, 0);
    ir_func_finish(fn);
    ir_pack(fn);
}

static void each_symbol_is_mentioned_once_in_order_whatever_was_packed_before(void **state)
{
    IrFunc *fn = *state;
    uint32_t a = ir_add_symbol(fn->module, IR_FUNCTION);
    uint32_t b = ir_add_symbol(fn->module, IR_FUNCTION);
    pack_calls(fn, (const uint32_t[]){a, b}, 2);
    uint32_t c = ir_add_symbol(fn->module, IR_FUNCTION);
    pack_calls(fn, (const uint32_t[]){c, a, c, a}, 4);

    const IrBody *body = &ir_symbol(fn->module, fn->symbol)->body;
    assert_int_equal(body->use_count, 2);
    assert_int_equal(body->uses[0].symbol, a);
    assert_int_equal(body->uses[1].symbol, c);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FUNCTION_TEST(unpacking_gives_each_op_back_at_its_index),
        FUNCTION_TEST(a_small_module_keeps_plain_copies),
        FUNCTION_TEST(a_packed_body_names_its_callee_and_leaves_out_its_effects),
        FUNCTION_TEST(each_symbol_is_mentioned_once_in_order_whatever_was_packed_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
