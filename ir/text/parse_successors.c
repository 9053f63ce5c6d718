/* Reads where a branch or a switch goes, and with which values. */
#include "ir/text/op_parser.h"

IrEdge op_parse_edge(OpParser *reading)
{
    IrEdge edge = {.block = code_parse_block(reading->parser)};
    if (scan_accept(reading->scanner, "(")) {
        edge.args = op_parse_list(reading);
        scan_expect(reading->scanner, ":");
        op_expect_types(reading, ir_list(reading->fn, edge.args));
        scan_expect(reading->scanner, ")");
    }
    return edge;
}

/* The first edge is the default. */
static void build_switch(OpParser *reading, const Edges *edges, const int64_t *values)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    IrCase *cases = arena_array(&reading->fn->scratch, IrCase, edges->count);
    for (uint32_t i = 1; i < edges->count; i++) {
        cases[i] = (IrCase){(uint32_t)values[i - 1], i};
        if (!g_hash_table_add(seen, GUINT_TO_POINTER(cases[i].value)))
            scan_error(reading->scanner, reading->scanner->at, "case %u comes twice",
                       cases[i].value);
    }
    ir_switch(reading->fn, reading->op.a, edges->at, edges->count, cases + 1, edges->count - 1);
    reading->built = ir_op_count(reading->fn) - 1;
}

void op_parse_cases(OpParser *reading)
{
    Scanner *scanner = reading->scanner;
    Edges edges = {0};
    VEC(int64_t) values = {0};
    for (scan_expect(scanner, "default"); !edges.count || scan_accept(scanner, ",");) {
        if (edges.count) {
            int64_t value = (int64_t)scan_bits(scanner, IR_I32);
            vec_push(&values, value);
        }
        scan_expect(scanner, ":");
        IrEdge edge = op_parse_edge(reading);
        vec_push(&edges, edge);
    }
    build_switch(reading, &edges, values.at);
    vec_free(&edges);
    vec_free(&values);
}

static IrIntegers integers_of(OpParser *reading, const char *key)
{
    return scan_to_attribute(reading->scanner, &reading->attributes, key)
               ? scan_integers(reading->scanner)
               : (IrIntegers){0};
}

void op_build_edges(OpParser *reading, Edges *edges, IrList operands)
{
    const char *end = reading->scanner->at;
    IrCode code = reading->op.code;
    IrIntegers segments = integers_of(reading, "operandSegmentSizes");
    IrIntegers case_segments = integers_of(reading, "case_operand_segments");
    IrIntegers values = integers_of(reading, "case_values");
    scan_resume(reading->scanner, end);
    uint32_t next = reading->info->arity;
    bool fits = edges->count == 1 + (code == IR_SWITCH ? values.count : code == IR_COND_BR) &&
                (code == IR_BR || segments.count == 3) && case_segments.count == values.count;
    for (uint32_t i = 0; fits && i < edges->count; i++) {
        int64_t count = code == IR_BR            ? operands.count
                        : code == IR_SWITCH && i ? case_segments.at[i - 1]
                                                 : segments.at[1 + i];
        fits = count >= 0 && count <= operands.count - next;
        edges->at[i].args =
            ir_add_list(reading->fn, operands.at + next, fits ? (uint32_t)count : 0);
        next += (uint32_t)count;
    }
    if (!fits || next != operands.count)
        scan_error(reading->scanner, reading->place, "%s: its operands and successors do not match",
                   reading->info->name);
    else if (code == IR_SWITCH)
        build_switch(reading, edges, values.at);
    else
        memcpy(reading->edges, edges->at, edges->count * sizeof *edges->at);
}

void op_expect_label(OpParser *reading, uint32_t block)
{
    Scanner *scanner = reading->scanner;
    scan_skip_location(scanner);
    const char *place = scanner->at;
    code_leave_block(reading->parser);
    if (scan_peek(scanner) != '^' || code_parse_block(reading->parser) != block)
        scan_error(scanner, place, "the block after 'else' must come next");
    else
        scanner->at = place;
}
