/* Reads the structure of a body: statements, blocks, regions and the names of values. */
#include "ir/pack.h"
#include "ir/text/parser.h"
#include "ir/text/syntax.h"
#include "ir/verify/verify.h"

static void add_name(CodeParser *parser, const char *name, IrCode code)
{
    g_hash_table_insert(parser->codes, (gpointer)name, GUINT_TO_POINTER(code));
}

/* Of the ops that share a name, the last with the highest priority is read. That of a vector is
 * chosen later, by its type. */
static int priority_of(const IrModule *module, IrCode code)
{
    if (!ir_op_belongs(code, module->stage, module->is_kernel))
        return 0;
    return ir_ops[code].effects & FX_VECTOR ? 1 : 2;
}

void code_parser_init(CodeParser *parser, Scanner *scanner)
{
    *parser = (CodeParser){scanner,
                           ir_func_new(scanner->module),
                           .codes = g_hash_table_new(g_str_hash, g_str_equal),
                           .values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           .blocks = g_hash_table_new(NULL, NULL),
                           .jumps = g_hash_table_new(NULL, NULL)};
    for (int priority = 0; priority <= 2; priority++)
        for (IrCode code = 0; code < IR_OP_COUNT; code++)
            if (ir_ops[code].name && priority_of(scanner->module, code) == priority)
                add_name(parser, ir_ops[code].name, code);
    for (IrStage stage = 0; stage < IR_STAGE_C; stage++)
        add_name(parser, constant_op_names[stage], IR_CONST);
    add_name(parser, "laksa.call", IR_C_CALL);
    add_name(parser, "bufferization.alloc_tensor", IR_T_EMPTY);
    add_name(parser, "affine.yield", IR_YIELD);
    add_name(parser, "linalg.yield", IR_YIELD);
    add_name(parser, "tensor.yield", IR_YIELD);
}

void code_parser_free(CodeParser *parser)
{
    ir_func_free(parser->fn);
    g_hash_table_unref(parser->codes);
    g_hash_table_unref(parser->values);
    g_hash_table_unref(parser->blocks);
    g_hash_table_unref(parser->jumps);
    while (parser->open_ops.count)
        state_free(vec_pop(&parser->open_ops));
    vec_free(&parser->open_ops);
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
    ir_free_scratch(parser->fn);
    ir_func_begin(parser->fn, symbol, parser->scanner->module->stage);
    set_location(parser, start);
    ir_begin_block(parser->fn, ir_new_block(parser->fn));
}

/* Sibling regions may reuse a name, so a later definition wins; dominance is verified after. */
static void define(CodeParser *parser, char *owned_name, IrRef value)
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

void code_expect_type_of(CodeParser *parser, IrRef value, IrType wrapper)
{
    const char *start = scan_position(parser->scanner);
    if ((scan_type(parser->scanner) | wrapper) != ir_type_of(parser->fn, value))
        scan_error(parser->scanner, start, "the value does not have this type");
}

uint32_t code_parse_block(CodeParser *parser)
{
    const char *position = scan_position(parser->scanner);
    const char *name = scan_name(parser->scanner, '^');
    uint32_t block = GPOINTER_TO_UINT(g_hash_table_lookup(parser->blocks, position));
    if (!block)
        scan_error(parser->scanner, position, "%s is not defined", name);
    return block;
}

IrType code_parse_argument(CodeParser *parser, uint32_t block)
{
    Scanner *scanner = parser->scanner;
    char *name = g_strdup(scan_name(scanner, '%'));
    scan_expect(scanner, ":");
    IrType type = scan_type(scanner);
    define(parser, name, ir_add_arg(parser->fn, block, type));
    scan_skip_location(scanner);
    return type;
}

void code_leave_block(CodeParser *parser)
{
    if (scan_peek(parser->scanner) != '{')
        scan_resume(parser->scanner, g_hash_table_lookup(parser->jumps, parser->scanner->at));
}

static void parse_block_arguments(CodeParser *parser, uint32_t block)
{
    if (scan_peek(parser->scanner) == '(')
        SCAN_EACH (i, parser->scanner, "(", ")")
            code_parse_argument(parser, block);
    scan_expect(parser->scanner, ":");
}

static void parse_label(CodeParser *parser)
{
    const char *position = parser->scanner->at;
    if (parser->open_ops.count && parser->fn->module->is_kernel)
        scan_error(parser->scanner, position, "this region can have only one block");
    uint32_t block = code_parse_block(parser);
    if (ir_label(parser->fn, block))
        scan_error(parser->scanner, position, "the block is defined twice");
    ir_begin_block(parser->fn, block);
    parse_block_arguments(parser, block);
}

/* Reads "%a, %b =" or "%a:2 =", if either comes next, and returns how many names that makes. They
 * go to the `count` results of `ref`. */
static uint64_t parse_result_names(CodeParser *parser, IrRef ref, uint32_t count)
{
    Scanner *scanner = parser->scanner;
    uint64_t total = 0;
    if (scan_peek(scanner) != '%')
        return 0;
    SCAN_EACH (i, scanner, "", "=") {
        g_autofree char *name = g_strdup(scan_name(scanner, '%'));
        uint32_t size = scan_accept(scanner, ":") ? scan_u32(scanner) : 1;
        for (uint32_t n = 0; n < size && total + n < count; n++)
            define(parser, n ? g_strdup_printf("%s#%u", name, n) : g_strdup(name),
                   ir_result(parser->fn, ref, (uint32_t)total + n));
        total += size;
    }
    return total;
}

/* Names the results, and goes on after the op. */
static void complete(OpState *state, IrRef ref)
{
    uint32_t count = ir_result_count(state->fn, ref);
    scan_resume(state->scanner, state->result_names);
    uint64_t named = parse_result_names(state->parser, ref, count);
    if (named && named != count)
        scan_error(state->scanner, state->result_names, "the op has %u results", count);
    scan_resume(state->scanner, state->end);
    state_free(state);
}

/* Reads "%name" and any ": type", for an argument that the op has given its region. */
static void name_argument(OpState *state, uint32_t index)
{
    Scanner *scanner = state->scanner;
    if (index >= state->arguments.count) {
        scan_error(scanner, scanner->at, "the region has %u arguments", state->arguments.count);
        return;
    }
    define(state->parser, g_strdup(scan_name(scanner, '%')), state->arguments.at[index]);
    if (scan_accept(scanner, ":"))
        code_expect_type_of(state->parser, state->arguments.at[index], 0);
    scan_skip_location(scanner);
}

/* A region of wasmssa holds blocks. A kernel's has arguments of its own, and its text may leave out
 * those at the end, as that of linalg.map once did. */
static void enter_region(OpState *state)
{
    Scanner *scanner = state->scanner;
    for (uint32_t i = 0; !state->regions_read && i < state->argument_names.count; i++) {
        scan_resume(scanner, state->argument_names.at[i]);
        name_argument(state, i);
    }
    scan_resume(scanner, state->regions[state->regions_read++]);
    bool has_label = scan_peek(scanner) == '^', is_kernel = state->fn->module->is_kernel;
    if (!is_kernel && !has_label)
        ir_begin_block(state->fn, ir_new_block(state->fn));
    if (!is_kernel || !has_label)
        return;
    scan_name(scanner, '^');
    if (scan_peek(scanner) == '(')
        SCAN_EACH (i, scanner, "(", ")")
            name_argument(state, i);
    scan_expect(scanner, ":");
}

static void leave_region(CodeParser *parser)
{
    OpState *state = vec_last(&parser->open_ops);
    if (state_next_region(state)) {
        enter_region(state);
        return;
    }
    if (state->regions_read != state->region_count)
        state_fail(state, "has too many regions");
    parser->open_ops.count--;
    set_location(parser, state->start);
    complete(state, state->form.finish(state));
}

static void parse_statement(CodeParser *parser)
{
    Scanner *scanner = parser->scanner;
    const char *result_names = scanner->at;
    parse_result_names(parser, 0, 0);
    OpState *state = state_new(parser);
    state->result_names = result_names;
    set_location(parser, state->start);
    if (!scan_failed(scanner))
        state_read(state);
    IrRef ref = scan_failed(scanner) ? 0 : state->form.build(state);
    if (state->region_count && !scan_failed(scanner)) {
        vec_push(&parser->open_ops, state);
        enter_region(state);
    } else {
        complete(state, ref);
    }
}

static void verify_and_pack(Scanner *scanner, IrFunc *fn)
{
    ir_func_finish(fn);
    IrFault fault = ir_verify(fn);
    if (!fault.problem) {
        join_accesses(fn);
        ir_pack(fn);
        return;
    }
    const char *name = ir_op_name(fn, ir_op(fn, fault.op));
    scan_error(scanner, scan_position_of(scanner, ir_location(fn, fault.op)), "%s%s%s",
               name ? name : "", name ? ": " : "", fault.problem);
}

void code_parse_body(CodeParser *parser)
{
    Scanner *scanner = parser->scanner;
    code_order_blocks(parser);
    if (scan_peek(scanner) == '^') {
        scan_name(scanner, '^');
        parse_block_arguments(parser, 0);
    }
    while (!scan_failed(scanner)) {
        code_leave_block(parser);
        set_location(parser, scan_position(scanner));
        if (scan_peek(scanner) == '^') {
            parse_label(parser);
        } else if (!scan_accept(scanner, "}")) {
            parse_statement(parser);
        } else if (parser->open_ops.count) {
            leave_region(parser);
        } else {
            verify_and_pack(scanner, parser->fn);
            return;
        }
    }
}
