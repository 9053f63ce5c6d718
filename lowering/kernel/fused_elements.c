/* Works out a few elements of a tree of fused ops side by side, one in each lane. */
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
    return from == to ? 0 : ir_number_of(fn, ir_op(fn, to)->b);
}

static void fetch_from_row(const Fuser *self, const Row *row, const IrDetail *detail,
                           const Lanes *counters, IrRef *values)
{
    IrFunc *fn = self->fn;
    uint64_t distances[MOST_LANES] = {0};
    IrRef first = ir_index(fn, row->start);
    for (uint32_t loop = 0; loop < detail->lists[0].count; loop++) {
        first = add_scaled(fn, first, counters->at[0][loop], ir_index(fn, row->steps[loop]));
        for (uint32_t lane = 0; lane < counters->count; lane++)
            distances[lane] += distance(fn, counters->at[0][loop], counters->at[lane][loop]) *
                               (uint64_t)row->steps[loop];
    }
    for (uint32_t lane = 0; lane < counters->count; lane++) {
        uint32_t twin = 0;
        while (distances[twin] != distances[lane])
            twin++;
        IrRef index = twin < lane ? 0 : ir_binary_number(fn, IR_ADDI, first, distances[lane]);
        values[lane] =
            index ? ir_append_access(fn, IR_T_EXTRACT, 0, row->tensor, &index, detail->place)
                  : values[twin];
    }
}

/* The operand's element for each lane. Lanes that read the same one share it. */
static void fetch(const Fuser *self, IrRef generic, uint32_t index, const Lanes *counters,
                  IrRef *values)
{
    const IrOp *op = ir_op(self->old, generic);
    const IrDetail *detail = ir_detail(self->old, op);
    IrRef operand = ir_operands(self->old, op).at[index];
    if (self->nodes[generic]->rows[index]) {
        fetch_from_row(self, self->nodes[generic]->rows[index], detail, counters, values);
        return;
    }
    uint32_t loops = ir_map_dimensions(&detail->maps[index]);
    Lanes elements = {0};
    uint32_t element_of[MOST_LANES];
    IrRef fetched[MOST_LANES];
    for (uint32_t lane = 0; lane < counters->count; lane++) {
        uint32_t twin = 0;
        while (!share_counters(counters, lane, twin, loops))
            twin++;
        element_of[lane] = twin < lane ? element_of[twin] : elements.count++;
        if (twin == lane)
            ir_apply_map(self->fn, &detail->maps[index], counters->at[lane],
                         elements.at[element_of[lane]], detail->place);
    }
    if (self->nodes[generic]->fused >> index & 1) {
        fuser_evaluate(self, producer_of(self, operand), &elements, fetched);
    } else {
        IrRef source = ir_mapped(&self->rewrite, operand);
        for (uint32_t i = 0; i < elements.count; i++)
            fetched[i] = ir_is_shaped(ir_type_of(self->fn, source))
                             ? ir_append_access(self->fn, IR_T_EXTRACT, 0, source, elements.at[i],
                                                detail->place)
                             : source;
    }
    for (uint32_t lane = 0; lane < counters->count; lane++)
        values[lane] = fetched[element_of[lane]];
}

/* One trip for each lane. `values` has the outs before it, and after. */
static void run_body(const Fuser *self, IrRef generic, const Lanes *counters, IrRef *values)
{
    uint32_t inputs = (uint32_t)ir_detail(self->old, ir_op(self->old, generic))->number;
    IrRef(*fetched)[MOST_LANES] = arena_alloc(&self->fn->scratch, inputs, sizeof *fetched);
    IrRef yield = self->regions.end[generic] - 1;
    for (uint32_t i = 0; i < inputs; i++)
        if (is_read(self, generic, i))
            fetch(self, generic, i, counters, fetched[i]);
    for (uint32_t lane = 0; lane < counters->count; lane++) {
        for (uint32_t i = 0; i <= inputs; i++)
            self->rewrite.map[generic + 2 + i] = i < inputs ? fetched[i][lane] : values[lane];
        for (IrRef ref = first_of_body(self, generic); ref < yield; ref++) {
            const IrOp *op = ir_op(self->old, ref);
            if (op->code == IR_LOOP_INDEX)
                self->rewrite.map[ref] = counters->at[lane][ir_detail(self->old, op)->number];
            else
                ir_copy(&self->rewrite, ref);
        }
        values[lane] = ir_mapped_operands(&self->rewrite, yield)[0];
    }
}

/* Runs the body in the loops of `left`, a bit for each. */
static void reduce(const Fuser *self, IrRef generic, uint32_t left, Lanes *counters, IrRef *values)
{
    IrFunc *fn = self->fn;
    if (!left) {
        run_body(self, generic, counters, values);
        return;
    }
    int loop = __builtin_ctz(left);
    int64_t extent = self->nodes[generic]->extents[loop];
    IrRef counter = ir_index(fn, 0);
    if (extent != 1)
        counter = ir_open_for(fn, (IrBounds){counter, ir_index(fn, extent), ir_index(fn, 1)},
                              values, counters->count);
    for (uint32_t lane = 0; lane < counters->count; lane++) {
        counters->at[lane][loop] = counter;
        values[lane] = extent != 1 ? counter + 1 + lane : values[lane];
    }
    reduce(self, generic, left & (left - 1), counters, values);
    IrRef first = extent != 1 ? ir_close_for(fn, values, counters->count) : 0;
    for (uint32_t lane = 0; first && lane < counters->count; lane++)
        values[lane] = first + lane;
}

void fuser_evaluate(const Fuser *self, IrRef generic, const Lanes *elements, IrRef *values)
{
    const IrDetail *detail = ir_detail(self->old, ir_op(self->old, generic));
    uint32_t out = (uint32_t)detail->number;
    Lanes counters = {.count = elements->count};
    for (uint32_t lane = 0; lane < elements->count; lane++) {
        values[lane] = 0;
        for (uint32_t i = 0; i < detail->maps[out].result_count; i++)
            counters.at[lane][self->nodes[generic]->picks[i]] = elements->at[lane][i];
    }
    if (is_read(self, generic, out))
        fetch(self, generic, out, &counters, values);
    reduce(self, generic, reduced_loops(detail), &counters, values);
}
