/* Reads the structure of a body: blocks, regions and the names of values. */
#include "ir/text/parse_code.h"

#include "ir/pack.h"
#include "ir/text/access.h"
#include "ir/text/block_order.h"
#include "ir/text/draft.h"
#include "ir/text/spelling.h"
#include "ir/verify/verify.h"

void code_parser_init(CodeParser *parser, Scanner *scanner)
{
    static const char *const yields[] = {"affine.yield", "linalg.yield", "tensor.yield", NULL};
    *parser = (CodeParser){scanner,
                           ir_func_new(scanner->module),
                           g_hash_table_new(g_str_hash, g_str_equal),
                           g_hash_table_new(g_str_hash, g_str_equal),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           .detours = g_hash_table_new(NULL, NULL),
                           .closings = g_hash_table_new(NULL, NULL)};
    /* Backwards, so that a scalar op hides the vector op of the same name. */
    for (uint32_t code = IR_OP_COUNT; code--;)
        if (ir_ops[code].name)
            g_hash_table_insert(parser->codes, (gpointer)ir_ops[code].name, GUINT_TO_POINTER(code));
    for (uint32_t code = IR_REGION; code < IR_OP_COUNT; code++)
        if (ir_ops[code].name && code != IR_T_CONSTANT)
            g_hash_table_insert(parser->kernel_codes, (gpointer)ir_ops[code].name,
                                GUINT_TO_POINTER(code));
    for (IrStage stage = 0; stage < IR_STAGE_C; stage++)
        g_hash_table_insert(parser->codes, (gpointer)ir_constant_ops[stage],
                            GUINT_TO_POINTER(IR_CONST));
    g_hash_table_insert(parser->codes, "laksa.call", GUINT_TO_POINTER(IR_C_CALL));
    for (const char *const *name = yields; *name; name++)
        g_hash_table_insert(parser->codes, (gpointer)*name, GUINT_TO_POINTER(IR_YIELD));
}

void code_parser_free(CodeParser *parser)
{
    ir_func_free(parser->fn);
    g_hash_table_unref(parser->codes);
    g_hash_table_unref(parser->kernel_codes);
    g_hash_table_unref(parser->values);
    g_hash_table_unref(parser->blocks);
    g_hash_table_unref(parser->detours);
    g_hash_table_unref(parser->closings);
    while (parser->drafts.count)
        draft_free(vec_pop(&parser->drafts));
    vec_free(&parser->drafts);
    vec_free(&parser->block_places);
    vec_free(&parser->regions);
    vec_free(&parser->list);
    vec_free(&parser->results);
}

void code_set_location(CodeParser *parser, const char *position)
{
    ir_set_location(parser->fn, (IrLocation)(position - parser->scanner->start) + 1);
}

void code_begin(CodeParser *parser, uint32_t symbol, const char *start)
{
    g_hash_table_remove_all(parser->values);
    g_hash_table_remove_all(parser->blocks);
    g_hash_table_remove_all(parser->detours);
    g_hash_table_remove_all(parser->closings);
    parser->block_places.count = parser->regions.count = 0;
    ir_free_scratch(parser->fn);
    ir_func_begin(parser->fn, symbol, parser->scanner->module->stage);
    code_set_location(parser, start);
    ir_begin_block(parser->fn, ir_new_block(parser->fn));
}

/* Sibling regions may reuse a name, so a later definition wins; dominance is verified after. */
void code_define(CodeParser *parser, char *owned_name, IrRef value)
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
    code_define(parser, name, ir_add_arg(parser->fn, block, type));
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
        for (uint32_t count = 0; scan_next_item(parser->scanner, ")", &count);
             scan_skip_location(parser->scanner))
            code_parse_argument(parser, block);
    scan_expect(parser->scanner, ":");
}

static void parse_label(CodeParser *parser)
{
    const char *place = parser->scanner->at;
    uint32_t block = code_parse_block(parser);
    if (parser->drafts.count)
        scan_error(parser->scanner, place, "this region can have only one block");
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

void code_name_results(CodeParser *parser, const GPtrArray *names, IrRef ref, const char *place)
{
    if (names->len && !scan_failed(parser->scanner) &&
        names->len != ir_result_count(parser->fn, ref))
        scan_error(parser->scanner, place, "the op has %u results",
                   ir_result_count(parser->fn, ref));
    for (uint32_t i = 0; !scan_failed(parser->scanner) && i < names->len; i++)
        code_define(parser, g_strdup(names->pdata[i]), ir_result(parser->fn, ref, i));
}

static bool has_dense_value(Scanner *scanner)
{
    const char *start = scanner->at;
    if (!scan_accept(scanner, "() <{value =") && !scan_accept(scanner, "() {value ="))
        code_skip_flags_and_attributes(scanner);
    scan_enter_alias(scanner);
    bool is_dense = scan_accept(scanner, "dense") || scan_accept(scanner, "dense_resource");
    scan_resume(scanner, start);
    return is_dense;
}

static void parse_statement(CodeParser *parser)
{
    Scanner *scanner = parser->scanner;
    IrModule *module = scanner->module;
    const char *place = scanner->at;
    g_autoptr(GPtrArray) names = parse_result_names(scanner);
    bool is_generic = scan_peek(scanner) == '"';
    const char *op_place = scanner->at;
    code_set_location(parser, op_place);
    g_autofree char *name =
        g_strdup(is_generic ? scan_string(scanner).data : scan_identifier(scanner));
    IrCode code = code_look_up(parser, name);
    if (code == IR_CONST && module->is_kernel && has_dense_value(scanner))
        code = IR_T_CONSTANT;
    DraftForm form;
    if (module->is_kernel && find_kernel_form(module, name, code, is_generic, &form)) {
        parse_kernel_op(parser, &form, is_generic, names, op_place);
        return;
    }
    if (!code || !ir_op_belongs(code, parser->fn->stage, module->is_kernel)) {
        scan_error(scanner, op_place,
                   code ? "%s: does not belong to this stage" : "unknown op '%s'", name);
        return;
    }
    /* This one calls out of a class, so no member can be meant. */
    uint32_t owner = scanner->owner;
    scanner->owner = strcmp(name, "laksa.call") ? owner : 0;
    IrRef ref = code_parse_op(parser, code, is_generic, op_place);
    scanner->owner = owner;
    code_name_results(parser, names, ref, place);
    if (ir_ops[code].effects & FX_NESTS && !scan_failed(scanner))
        open_region(parser, ref);
    else
        scan_skip_location(scanner);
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
        join_accesses(fn);
        ir_pack(fn);
        return;
    }
    const char *name = ir_op_name(fn, ir_op(fn, fault.op));
    scan_error(parser->scanner, fn->module->text + (ir_location(fn, fault.op) - 1), "%s%s%s",
               name ? name : "", name ? ": " : "", fault.problem);
}

void code_parse_body(CodeParser *parser)
{
    Scanner *scanner = parser->scanner;
    find_block_detours(scanner, parser->detours,
                       scanner->module->is_kernel ? parser->closings : NULL);
    if (scan_peek(scanner) == '^') {
        g_hash_table_insert(parser->blocks, block_key(parser), GUINT_TO_POINTER(0));
        parse_block_arguments(parser, 0);
    }
    for (bool ended = false; !ended && !scan_failed(scanner);) {
        code_leave_block(parser);
        char next = scan_peek(scanner);
        code_set_location(parser, scanner->at);
        if (next == '^')
            parse_label(parser);
        else if (!scan_accept(scanner, "}"))
            parse_statement(parser);
        else if (parser->drafts.count)
            close_kernel_region(parser);
        else if (parser->regions.count)
            close_region(parser);
        else
            ended = true;
    }
    if (!scan_failed(scanner))
        verify_and_pack(parser);
}
