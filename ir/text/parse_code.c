/* Reads the structure of a body: blocks, regions and the names of values. */
#include "ir/text/parse_code.h"

#include "ir/pack.h"
#include "ir/text/block_order.h"
#include "ir/text/spelling.h"
#include "ir/verify.h"

void code_parser_init(CodeParser *parser, Scanner *scanner)
{
    *parser = (CodeParser){scanner,
                           ir_func_new(scanner->module),
                           g_hash_table_new(g_str_hash, g_str_equal),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           .detours = g_hash_table_new(NULL, NULL)};
    /* Backwards, so that a scalar op hides the vector op of the same name. */
    for (uint32_t code = IR_OP_COUNT; code--;)
        if (ir_ops[code].name)
            g_hash_table_insert(parser->codes, (gpointer)ir_ops[code].name, GUINT_TO_POINTER(code));
    for (IrStage stage = 0; stage < IR_STAGE_C; stage++)
        g_hash_table_insert(parser->codes, (gpointer)ir_constant_ops[stage],
                            GUINT_TO_POINTER(IR_CONST));
}

void code_parser_free(CodeParser *parser)
{
    ir_func_free(parser->fn);
    g_hash_table_unref(parser->codes);
    g_hash_table_unref(parser->values);
    g_hash_table_unref(parser->blocks);
    g_hash_table_unref(parser->detours);
    vec_free(&parser->places);
    vec_free(&parser->block_places);
    vec_free(&parser->regions);
    vec_free(&parser->list);
    vec_free(&parser->results);
}

void code_begin(CodeParser *parser, uint32_t symbol)
{
    g_hash_table_remove_all(parser->values);
    g_hash_table_remove_all(parser->blocks);
    g_hash_table_remove_all(parser->detours);
    parser->places.count = parser->block_places.count = parser->regions.count = 0;
    arena_reset(&parser->fn->scratch);
    ir_func_begin(parser->fn, symbol, parser->scanner->module->stage);
    ir_begin_block(parser->fn, ir_new_block(parser->fn));
}

/* Sibling regions may reuse a name, so a later definition wins; dominance is verified after. */
static void define(CodeParser *parser, char *owned_name, IrRef value)
{
    g_hash_table_insert(parser->values, owned_name, GUINT_TO_POINTER(value));
}

IrRef code_parse_value(CodeParser *parser)
{
    scan_peek(parser->scanner);
    const char *place = parser->scanner->at;
    const char *name = scan_name(parser->scanner, '%');
    /* "%a#0" is "%a". */
    if (g_str_has_suffix(name, "#0"))
        g_string_truncate(parser->scanner->word, strlen(name) - 2);
    IrRef value = GPOINTER_TO_UINT(g_hash_table_lookup(parser->values, name));
    if (!value)
        scan_error(parser->scanner, place, "%s is not defined before this use", name);
    return value;
}

static char *block_key(CodeParser *parser)
{
    uint32_t region = parser->regions.count ? vec_last(&parser->regions) : 0;
    return g_strdup_printf("%u%s", region, scan_name(parser->scanner, '^'));
}

uint32_t code_parse_block(CodeParser *parser)
{
    scan_peek(parser->scanner);
    const char *place = parser->scanner->at;
    g_autofree char *key = block_key(parser);
    gpointer known = NULL;
    if (g_hash_table_lookup_extended(parser->blocks, key, NULL, &known))
        return GPOINTER_TO_UINT(known);
    uint32_t block = ir_new_block(parser->fn);
    while (parser->block_places.count < block)
        vec_push(&parser->block_places, NULL);
    vec_push(&parser->block_places, place);
    g_hash_table_insert(parser->blocks, g_steal_pointer(&key), GUINT_TO_POINTER(block));
    return block;
}

IrType code_parse_argument(CodeParser *parser, uint32_t block)
{
    Scanner *scanner = parser->scanner;
    char *name = g_strdup(scan_name(scanner, '%'));
    scan_expect(scanner, ":");
    IrType type = scan_type(scanner);
    define(parser, name, ir_add_arg(parser->fn, block, type));
    if (scan_accept(scanner, "{"))
        scan_skip_to_closing(scanner);
    scan_skip_location(scanner);
    return type;
}

void code_leave_block(CodeParser *parser)
{
    scan_peek(parser->scanner);
    const char *next = g_hash_table_lookup(parser->detours, parser->scanner->at);
    if (next)
        parser->scanner->at = next;
}

static void parse_block_arguments(CodeParser *parser, uint32_t block)
{
    if (scan_accept(parser->scanner, "("))
        for (uint32_t count = 0; scan_next_item(parser->scanner, ")", &count);)
            code_parse_argument(parser, block);
    scan_expect(parser->scanner, ":");
}

static void parse_label(CodeParser *parser)
{
    const char *place = parser->scanner->at;
    uint32_t block = code_parse_block(parser);
    if (ir_label(parser->fn, block))
        scan_error(parser->scanner, place, "the block is defined twice");
    ir_begin_block(parser->fn, block);
    parse_block_arguments(parser, block);
}

/* The region is known by the op that opens it: the owner, or the mark of its else. */
static void open_region(CodeParser *parser, IrRef opener)
{
    vec_push(&parser->regions, opener);
    scan_expect(parser->scanner, "{");
    if (scan_peek(parser->scanner) != '^')
        ir_begin_block(parser->fn, ir_new_block(parser->fn));
}

static void close_region(CodeParser *parser)
{
    Scanner *scanner = parser->scanner;
    IrFunc *fn = parser->fn;
    IrRef opener = vec_pop(&parser->regions);
    /* Upstream's printer misquotes the word. */
    if (ir_op(fn, opener)->code == IR_W_IF &&
        (scan_accept(scanner, "else") || scan_accept(scanner, "\"else \""))) {
        open_region(parser, ir_append(fn, IR_REGION_ELSE, IR_NONE, opener, 0, 0));
        return;
    }
    IrRef owner = ir_op(fn, opener)->code == IR_REGION_ELSE ? ir_op(fn, opener)->a : opener;
    ir_append(fn, IR_REGION_END, IR_NONE, 0, 0, 0);
    scan_expect(scanner, ">");
    uint32_t exit = code_parse_block(parser);
    ir_op(fn, owner)->slot[ir_ops[ir_op(fn, owner)->code].arity + 1] = exit;
    scan_skip_location(scanner);
}

/* "%a, %b =" or "%a:2 =", as one name for each result. */
static GPtrArray *parse_result_names(Scanner *scanner)
{
    enum {
        MOST_RESULTS = 1000
    };
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    if (scan_peek(scanner) != '%')
        return names;
    for (uint32_t count = 0; scan_next_item(scanner, "=", &count);) {
        g_autofree char *name = g_strdup(scan_name(scanner, '%'));
        uint32_t group = scan_accept(scanner, ":") ? scan_u32(scanner) : 1;
        for (uint32_t i = 0; i < MIN(group, MOST_RESULTS + 1); i++)
            g_ptr_array_add(names, i ? g_strdup_printf("%s#%u", name, i) : g_strdup(name));
    }
    return names;
}

static void parse_statement(CodeParser *parser)
{
    const char *place = parser->scanner->at;
    g_autoptr(GPtrArray) names = parse_result_names(parser->scanner);
    IrRef ref = code_parse_op(parser);
    if (scan_failed(parser->scanner))
        return;
    if (names->len && names->len != ir_result_count(parser->fn, ref)) {
        scan_error(parser->scanner, place, "the op has %u results",
                   ir_result_count(parser->fn, ref));
        return;
    }
    for (uint32_t i = 0; i < names->len; i++)
        define(parser, g_steal_pointer(&names->pdata[i]), ir_result(parser->fn, ref, i));
    if (ir_effects(ir_op(parser->fn, ref)) & FX_NESTS)
        open_region(parser, ref);
    else
        scan_skip_location(parser->scanner);
}

static void verify_and_pack(CodeParser *parser)
{
    IrFunc *fn = parser->fn;
    VEC_EACH (block, &parser->block_places) {
        const char *place = parser->block_places.at[block];
        if (place && !ir_label(fn, block)) {
            parser->scanner->at = place;
            scan_error(parser->scanner, place, "%s is not defined",
                       scan_name(parser->scanner, '^'));
            return;
        }
    }
    ir_func_finish(fn);
    IrFault fault = ir_verify(fn);
    if (!fault.problem) {
        ir_pack(fn);
        return;
    }
    const char *name = ir_ops[ir_op(fn, fault.op)->code].name;
    scan_error(parser->scanner, parser->places.at[fault.op], "%s%s%s", name ? name : "",
               name ? ": " : "", fault.problem);
}

void code_parse_body(CodeParser *parser)
{
    Scanner *scanner = parser->scanner;
    const char *place = scanner->at;
    find_block_detours(scanner, parser->detours);
    if (scan_peek(scanner) == '^') {
        g_hash_table_insert(parser->blocks, block_key(parser), GUINT_TO_POINTER(0));
        parse_block_arguments(parser, 0);
    }
    for (bool ended = false; !ended && !scan_failed(scanner);) {
        while (parser->places.count < ir_op_count(parser->fn))
            vec_push(&parser->places, place);
        code_leave_block(parser);
        char next = scan_peek(scanner);
        place = scanner->at;
        if (next == '^')
            parse_label(parser);
        else if (!scan_accept(scanner, "}"))
            parse_statement(parser);
        else if (parser->regions.count)
            close_region(parser);
        else
            ended = true;
    }
    if (!scan_failed(scanner))
        verify_and_pack(parser);
}
