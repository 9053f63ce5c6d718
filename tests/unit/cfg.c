/* Dominators and loops of random graphs, against their definitions. Sets of blocks are bits. */
#include "ir/analysis/cfg.h"
#include "tests/unit/unit.h"

enum {
    GRAPH_COUNT = 1000,
    MOST_BLOCKS = 60
};

typedef struct {
    uint32_t count;
    uint64_t successors[MOST_BLOCKS];
} Graph;

static uint64_t only(uint32_t block)
{
    return UINT64_C(1) << block;
}

static uint64_t reached_from(const Graph *graph, uint32_t start, uint64_t avoided)
{
    uint64_t reached = only(start) & ~avoided;
    for (uint64_t before = 0; before != reached;) {
        before = reached;
        for (uint32_t block = 0; block < graph->count; block++)
            if (reached & only(block))
                reached |= graph->successors[block] & ~avoided;
    }
    return reached;
}

static bool dominates(const Graph *graph, uint32_t above, uint32_t below)
{
    return !(reached_from(graph, 0, only(above)) & only(below));
}

static uint32_t pick(GRand *random, uint32_t low, uint32_t end)
{
    return low + g_rand_int(random) % (end - low);
}

/* Short edges make deep trees, and long ones wide trees. */
static Graph random_graph(uint32_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Graph graph = {.count = pick(random, 2, MOST_BLOCKS + 1)};
    uint32_t span = pick(random, 1, 8);
    for (uint32_t block = 1; block < graph.count; block++)
        for (uint32_t edges = pick(random, 1, 3); edges; edges--)
            graph.successors[pick(random, block - MIN(block, span), block)] |= only(block);
    for (uint32_t attempt = 0; attempt < graph.count; attempt++) {
        uint32_t from = pick(random, 1, graph.count);
        uint32_t header = pick(random, 1, from + 1);
        if (dominates(&graph, header, from))
            graph.successors[from] |= only(header);
    }
    return graph;
}

static const IrCfg *analyse(IrFunc *fn, const Graph *graph)
{
    ir_free_scratch(fn);
    ir_func_begin(fn, fn->symbol, IR_STAGE_RAISED);
    for (uint32_t block = 0; block < graph->count; block++)
        ir_new_block(fn);
    for (uint32_t block = 0; block < graph->count; block++) {
        IrEdge edges[MOST_BLOCKS];
        IrCase cases[MOST_BLOCKS];
        uint32_t count = 0;
        for (uint32_t target = 0; target < graph->count; target++) {
            if (graph->successors[block] & only(target)) {
                edges[count] = (IrEdge){target, 0};
                cases[count] = (IrCase){target, count};
                count++;
            }
        }
        ir_begin_block(fn, block);
        if (count)
            ir_switch(fn, ir_zero(fn->module, IR_I32), edges, count, cases, count);
        else
            ir_append(fn, IR_RETURN, IR_NONE, 0, 0, 0);
    }
    ir_func_finish(fn);
    const IrCfg *cfg = ir_dominators(fn);
    return cfg;
}

static void a_dominator_is_on_every_path_from_the_entry(void **state)
{
    for (uint32_t seed = 0; seed < GRAPH_COUNT; seed++) {
        Graph graph = random_graph(seed);
        const IrCfg *cfg = analyse(*state, &graph);
        for (uint32_t below = 1; below < graph.count; below++) {
            uint32_t nearest = 0;
            for (uint32_t above = 0; above < graph.count; above++) {
                bool expected = dominates(&graph, above, below);
                assert_int_equal(ir_dominates(cfg, above, below), expected);
                nearest = expected && above != below ? above : nearest;
            }
            assert_int_equal(cfg->dominator[below], nearest);
        }
    }
}

static void dominator_order_puts_a_block_after_its_forward_predecessors(void **state)
{
    for (uint32_t seed = 0; seed < GRAPH_COUNT; seed++) {
        Graph graph = random_graph(seed);
        const IrCfg *cfg = analyse(*state, &graph);
        const uint32_t *order = cfg->preorder;
        uint64_t seen = 0;
        for (uint32_t rank = 0; rank < graph.count; rank++) {
            uint64_t later_blocks = ~(only(order[rank] + 1) - 1);
            assert_int_equal(graph.successors[order[rank]] & later_blocks & seen, 0);
            seen |= only(order[rank]);
        }
        assert_int_equal(seen, only(graph.count) - 1);
    }
}

/* Its last back edge, then widened over each loop that begins inside it. */
static uint32_t loop_end(const Graph *graph, uint32_t header)
{
    uint32_t end = 0;
    for (uint32_t inner = header; inner == header || inner <= end; inner++)
        for (uint32_t from = inner; from < graph->count; from++)
            if (graph->successors[from] & only(inner))
                end = MAX(end, from);
    return end;
}

static void a_loop_range_is_the_least_that_holds_the_loop_and_nests(void **state)
{
    uint32_t loops = 0;
    for (uint32_t seed = 0; seed < GRAPH_COUNT; seed++) {
        Graph graph = random_graph(seed);
        const IrCfg *cfg = analyse(*state, &graph);
        for (uint32_t header = 1; header < graph.count; header++) {
            assert_int_equal(cfg->loop_end[header], loop_end(&graph, header));
            loops += cfg->loop_end[header] != 0;
        }
    }
    assert_true(loops > GRAPH_COUNT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FUNCTION_TEST(a_dominator_is_on_every_path_from_the_entry),
        FUNCTION_TEST(dominator_order_puts_a_block_after_its_forward_predecessors),
        FUNCTION_TEST(a_loop_range_is_the_least_that_holds_the_loop_and_nests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
