/* Computes a few elements of a tree of fused ops side by side, one in each lane. */
#include "lowering/kernel/fuser.h"

static bool share_counters(const Lanes *counters, uint32_t lane, uint32_t other, uint32_t loops)
{
    for (uint32_t loop = 0; loops >> loop; loop++)
        if (loops >> loop & 1 && counters->at[lane][loop] != counters->at[other][loop])
            return false;
    return true;
}

/* A lane's counter is the first lane's, or that plus a constant. */
static uint64_t distance(const IrFunc *fn, IrRef from, IrRef to)
{
    if (ir_is_constant(to))
        return ir_number_of(fn, to) - ir_number_of(fn, from);
    return from == to ? 0 : ir_number_of(fn, ir_op(fn, to)->rhs);
}

static void fetch_flat(IrFunc *fn, const FlatInput *input, uint32_t loop_count,
                       const Lanes *counters, IrRef *values)
{
    uint64_t distances[MAX_LANES] = {0};
    IrRef first = ir_index(fn, input->start);
    for (uint32_t loop = 0; loop < loop_count; loop++) {
        first = ir_add_scaled(fn, first, counters->at[0][loop], ir_index(fn, input->steps[loop]));
        for (uint32_t lane = 0; lane < counters->count; lane++)
            distances[lane] += distance(fn, counters->at[0][loop], counters->at[lane][loop]) *
                               (uint64_t)input->steps[loop];
    }
    for (uint32_t lane = 0; lane < counters->count; lane++) {
        uint32_t twin = 0;
        while (distances[twin] != distances[lane])
            twin++;
        IrRef index = twin < lane ? 0 : ir_binary_number(fn, IR_ADDI, first, distances[lane]);
        values[lane] = index ? ir_access_element(fn, 0, input->tensor, &index) : values[twin];
    }
}

/* Sets the operand's element for each lane. Lanes that read the same one share it. */
static void fetch(const Fuser *self, const Node *node, uint32_t operand, const Lanes *counters,
                  IrRef *values)
{
    IrFunc *fn = self->fn;
    const IrMap *map = &node->properties->maps[operand];
    if (node->flat[operand]) {
        fetch_flat(fn, node->flat[operand], map->dimension_count, counters, values);
        return;
    }
    Lanes elements = {0};
    uint32_t element_of[MAX_LANES];
    IrRef fetched[MAX_LANES];
    for (uint32_t lane = 0; lane < counters->count; lane++) {
        uint32_t twin = 0;
        while (!share_counters(counters, lane, twin, map->used_dimensions))
            twin++;
        element_of[lane] = twin < lane ? element_of[twin] : elements.count++;
        if (twin == lane)
            memcpy(elements.at[element_of[lane]], ir_apply_map(fn, map, counters->at[lane]),
                   map->result_count * sizeof(IrRef));
    }
    IrRef source = ir_mapped(&self->rewrite, node->operands[operand]);
    if (node->fused[operand])
        fuser_evaluate(self, node->fused[operand], &elements, fetched);
    else
        for (uint32_t i = 0; i < elements.count; i++)
            fetched[i] = ir_is_shaped(ir_type_of(fn, source))
                             ? ir_access_element(fn, 0, source, elements.at[i])
                             : source;
    for (uint32_t lane = 0; lane < counters->count; lane++)
        values[lane] = fetched[element_of[lane]];
}

/* Runs the body once for each lane. `values` has the elements of the out, before and after. */
static void run_body(const Fuser *self, const Node *node, const Lanes *counters, IrRef *values)
{
    const IrRewrite *rewrite = &self->rewrite;
    IrRef(*inputs)[MAX_LANES] = arena_alloc(&self->fn->scratch, node->out, sizeof *inputs);
    for (uint32_t i = 0; i < node->out; i++)
        if (is_read(self, node, i))
            fetch(self, node, i, counters, inputs[i]);
    for (uint32_t lane = 0; lane < counters->count; lane++) {
        for (uint32_t i = 0; i <= node->out; i++)
            rewrite->map[ir_body_arg(node->ref, i)] =
                i < node->out ? inputs[i][lane] : values[lane];
        for (IrRef ref = node->first_op; ref < node->yield; ref++) {
            const IrOp *op = ir_op(rewrite->from, ref);
            if (op->code == IR_LOOP_INDEX)
                rewrite->map[ref] = counters->at[lane][ir_properties(self->fn, op)->loop];
            else
                ir_copy(rewrite, ref);
        }
        values[lane] = ir_mapped_operands(rewrite, node->yield)[0];
    }
}

/* Runs the body inside the loops that have a bit in `loops`. */
static void reduce(const Fuser *self, const Node *node, uint32_t loops, Lanes *counters,
                   IrRef *values)
{
    ir_set_location(self->fn, ir_location(self->rewrite.from, node->ref));
    if (!loops) {
        run_body(self, node, counters, values);
        return;
    }
    int loop = __builtin_ctz(loops);
    IrRef counter = ir_open_loop(self->fn, 0, node->extents[loop], 1, values, counters->count);
    for (uint32_t lane = 0; lane < counters->count; lane++)
        counters->at[lane][loop] = counter;
    reduce(self, node, loops & (loops - 1), counters, values);
    ir_close_loop(self->fn, counter, values, counters->count);
}

void fuser_evaluate(const Fuser *self, const Node *node, const Lanes *elements, IrRef *values)
{
    IrLocation of_user = self->fn->location;
    const IrMap *map = &node->properties->maps[node->out];
    Lanes counters = {.count = elements->count};
    for (uint32_t lane = 0; lane < elements->count; lane++) {
        values[lane] = 0;
        for (uint32_t i = 0; i < map->result_count; i++)
            counters.at[lane][map->picks[i]] = elements->at[lane][i];
    }
    if (is_read(self, node, node->out))
        fetch(self, node, node->out, &counters, values);
    reduce(self, node, node->reduction_loops, &counters, values);
    ir_set_location(self->fn, of_user);
}
