/* Reads the structure of a body: blocks, regions and the names of values. */
#include "ir/text/parse_code.h"

#include "ir/pack.h"
#include "ir/text/access.h"
#include "ir/text/kernel/op_state.h"
#include "ir/text/syntax.h"
#include "ir/verify/verify.h"

/* Several ops share a name, and the one with the highest priority is read. That of a vector is
 * chosen later, by its type. */
static int priority_of(const IrModule *module, IrCode code)
{
    if (!code || !ir_op_belongs(code, module->stage, module->is_kernel))
        return code != 0;
    return ir_ops[code].effects & FX_VECTOR ? 2 : ir_ops[code].effects & FX_KERNEL ? 4 : 3;
}

static void add_name(CodeParser *parser, const char *name, IrCode code)
{
    g_hash_table_insert(parser->codes, (gpointer)name, GUINT_TO_POINTER(code));
}

void code_parser_init(CodeParser *parser, Scanner *scanner)
{
    IrModule *module = scanner->module;
    *parser = (CodeParser){scanner,
                           ir_func_new(module),
                           .codes = g_hash_table_new(g_str_hash, g_str_equal),
                           .values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           .blocks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           .jumps = g_hash_table_new(NULL, NULL),
                           .closings = g_hash_table_new(NULL, NULL)};
    vec_reserve(&parser->operands, 1); /* so that an empty list of them has an address */
    for (IrCode code = 0; code < IR_OP_COUNT; code++) {
        const char *name = ir_ops[code].name;
        if (name && priority_of(module, code) > priority_of(module, code_look_up(parser, name)))
            add_name(parser, name, code);
    }
    for (IrStage stage = 0; stage < IR_STAGE_C; stage++)
        add_name(parser, constant_op_names[stage], IR_CONST);
    add_name(parser, "laksa.call", IR_C_CALL);
    add_name(parser, "affine.yield", IR_YIELD);
    add_name(parser, "linalg.yield", IR_YIELD);
    add_name(parser, "tensor.yield", IR_YIELD);
}

IrCode code_look_up(const CodeParser *parser, const char *name)
{
    if (strchr(name, '.'))
        return GPOINTER_TO_UINT(g_hash_table_lookup(parser->codes, name));
    /* The ops of these dialects may go without the dialect's name. */
    const char *dialect = g_str_has_prefix(name, "unrealized")  ? "builtin."
                          : parser->fn->stage == IR_STAGE_EMITC ? "emitc."
                                                                : "func.";
    g_autofree char *full = g_strconcat(dialect, name, NULL);
    return code_look_up(parser, full);
}

void code_parser_free(CodeParser *parser)
{
    ir_func_free(parser->fn);
    g_hash_table_unref(parser->codes);
    g_hash_table_unref(parser->values);
    g_hash_table_unref(parser->blocks);
    g_hash_table_unref(parser->jumps);
    g_hash_table_unref(parser->closings);
    while (parser->open_ops.count)
        state_free(vec_pop(&parser->open_ops));
    vec_free(&parser->open_ops);
    vec_free(&parser->first_mentions);
    vec_free(&parser->regions);
    vec_free(&parser->operands);
    vec_free(&parser->edges);
    vec_free(&parser->cases);
    vec_free(&parser->results);
}

/* Gives the ops that are appended from now on the location of this position in the text. */
static void set_location(CodeParser *parser, const char *position)
{
    ir_set_location(parser->fn, scan_location_of(parser->scanner, position));
}

void code_begin(CodeParser *parser, uint32_t symbol, const char *start)
{
    g_hash_table_remove_all(parser->values);
    g_hash_table_remove_all(parser->blocks);
    g_hash_table_remove_all(parser->jumps);
    g_hash_table_remove_all(parser->closings);
    parser->first_mentions.count = parser->regions.count = 0;
    ir_free_scratch(parser->fn);
    ir_func_begin(parser->fn, symbol, parser->scanner->module->stage);
    set_location(parser, start);
    ir_begin_block(parser->fn, ir_new_block(parser->fn));
}

/* Sibling regions may reuse a name, so a later definition wins; dominance is verified after. */
void code_define(CodeParser *parser, char *owned_name, IrRef value)
{
    g_hash_table_insert(parser->values, owned_name, GUINT_TO_POINTER(value));
}

IrRef code_parse_value(CodeParser *parser)
{
    const char *position = scan_position(parser->scanner);
    const char *name = scan_name(parser->scanner, '%');
    /* "%a#0" is "%a". */
    if (g_str_has_suffix(name, "#0"))
        g_string_truncate(parser->scanner->word, strlen(name) - 2);
    IrRef value = GPOINTER_TO_UINT(g_hash_table_lookup(parser->values, name));
    if (!value)
        scan_error(parser->scanner, position, "%s is not defined before this use", name);
    return value;
}

void code_parse_values(CodeParser *parser, Numbers *values)
{
    for (bool more = scan_peek(parser->scanner) == '%'; more;
         more = scan_accept(parser->scanner, ","))
        vec_push(values, code_parse_value(parser));
}

void code_expect_type_of(CodeParser *parser, IrRef value, IrType wrapper)
{
    const char *start = scan_position(parser->scanner);
    if ((scan_type(parser->scanner) | wrapper) != ir_type_of(parser->fn, value))
        scan_error(parser->scanner, start, "the value does not have this type");
}

void code_expect_types(CodeParser *parser, IrList values)
{
    for (uint32_t i = 0; i < values.count && (!i || scan_expect(parser->scanner, ",")); i++)
        code_expect_type_of(parser, values.at[i], 0);
}

static char *block_key(CodeParser *parser)
{
    uint32_t region = parser->regions.count ? vec_last(&parser->regions) : 0;
    return g_strdup_printf("%u%s", region, scan_name(parser->scanner, '^'));
}

uint32_t code_parse_block(CodeParser *parser)
{
    const char *position = scan_position(parser->scanner);
    g_autofree char *key = block_key(parser);
    gpointer known = NULL;
    if (g_hash_table_lookup_extended(parser->blocks, key, NULL, &known))
        return GPOINTER_TO_UINT(known);
    uint32_t block = ir_new_block(parser->fn);
    while (parser->first_mentions.count < block)
        vec_push(&parser->first_mentions, NULL);
    vec_push(&parser->first_mentions, position);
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
    scan_resume(parser->scanner,
                g_hash_table_lookup(parser->jumps, scan_position(parser->scanner)));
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
    const char *position = parser->scanner->at;
    uint32_t block = code_parse_block(parser);
    if (parser->open_ops.count)
        scan_error(parser->scanner, position, "this region can have only one block");
    if (ir_label(parser->fn, block))
        scan_error(parser->scanner, position, "the block is defined twice");
    ir_begin_block(parser->fn, block);
    parse_block_arguments(parser, block);
}

/* A region of wasmssa is known by the op that opens it: its owner, or an IR_REGION_ELSE. */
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
    IrRef owner = ir_op(fn, opener)->code == IR_REGION_ELSE ? ir_op(fn, opener)->slot[0] : opener;
    ir_append(fn, IR_REGION_END, IR_NONE, 0, 0, 0);
    scan_expect(scanner, ">");
    *ir_destination(ir_op(fn, owner)) = code_parse_block(parser);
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

void code_name_results(CodeParser *parser, const GPtrArray *names, IrRef ref, const char *position)
{
    uint32_t count = ir_result_count(parser->fn, ref);
    if (names->len && names->len != count)
        scan_error(parser->scanner, position, "the op has %u results", count);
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
    const char *position = scanner->at;
    g_autoptr(GPtrArray) names = parse_result_names(scanner);
    bool is_generic = scan_peek(scanner) == '"';
    const char *op_start = scanner->at;
    set_location(parser, op_start);
    g_autofree char *name =
        g_strdup(is_generic ? scan_string(scanner).data : scan_identifier(scanner));
    IrCode code = code_look_up(parser, name);
    if (code == IR_CONST && module->is_kernel && has_dense_value(scanner))
        code = IR_T_CONSTANT;
    if (module->is_kernel && parse_kernel_op(parser, name, code, is_generic, names, op_start))
        return;
    if (!code || !ir_op_belongs(code, parser->fn->stage, module->is_kernel)) {
        scan_error(scanner, op_start,
                   code ? "%s: does not belong to this stage" : "unknown op '%s'", name);
        return;
    }
    /* laksa.call calls out of a class, so it cannot name a member. */
    uint32_t owner = scanner->owner;
    scanner->owner = strcmp(name, "laksa.call") ? owner : 0;
    IrRef ref = code_parse_op(parser, code, is_generic, op_start);
    scanner->owner = owner;
    code_name_results(parser, names, ref, position);
    if (ir_ops[code].effects & FX_NESTS && !scan_failed(scanner))
        open_region(parser, ref);
    else
        scan_skip_location(scanner);
}

static void verify_and_pack(CodeParser *parser)
{
    Scanner *scanner = parser->scanner;
    IrFunc *fn = parser->fn;
    VEC_EACH (block, &parser->first_mentions) {
        if (!ir_label(fn, block)) {
            const char *mention = scanner->at = parser->first_mentions.at[block];
            scan_error(scanner, mention, "%s is not defined", scan_name(scanner, '^'));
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
    scan_error(scanner, scanner->start + (ir_location(fn, fault.op) - 1), "%s%s%s",
               name ? name : "", name ? ": " : "", fault.problem);
}

void code_parse_body(CodeParser *parser)
{
    Scanner *scanner = parser->scanner;
    code_order_blocks(parser);
    if (scan_peek(scanner) == '^') {
        g_hash_table_insert(parser->blocks, block_key(parser), GUINT_TO_POINTER(0));
        parse_block_arguments(parser, 0);
    }
    for (bool ended = false; !ended && !scan_failed(scanner);) {
        code_leave_block(parser);
        set_location(parser, scan_position(scanner));
        if (scan_peek(scanner) == '^')
            parse_label(parser);
        else if (!scan_accept(scanner, "}"))
            parse_statement(parser);
        else if (parser->open_ops.count)
            close_kernel_region(parser);
        else if (parser->regions.count)
            close_region(parser);
        else
            ended = true;
    }
    if (!scan_failed(scanner))
        verify_and_pack(parser);
}
