/* Reads one op by its format in the op table, or in MLIR's generic form. */
#include "ir/simd.h"
#include "ir/text/parse_code.h"
#include "ir/text/vector_text.h"
#include "ir/verify.h"

typedef struct {
    CodeParser *parser;
    Scanner *scanner;
    IrFunc *fn;
    const IrOpInfo *info;
    IrOp op;
    IrEdge edges[2];
    IrRef built; /* a switch appends itself */
} OpParser;

static void expect_type_of(OpParser *reading, IrRef value, IrType wrapper)
{
    scan_peek(reading->scanner);
    const char *place = reading->scanner->at;
    if ((scan_type(reading->scanner) | wrapper) != ir_type_of(reading->fn, value))
        scan_error(reading->scanner, place, "the value does not have this type");
}

static void expect_types_of(OpParser *reading, IrList values)
{
    for (uint32_t i = 0; i < values.count; i++) {
        if (i)
            scan_expect(reading->scanner, ",");
        expect_type_of(reading, values.at[i], 0);
    }
}

static Numbers *parse_values(OpParser *reading)
{
    Numbers *values = &reading->parser->list;
    values->count = 0;
    if (scan_peek(reading->scanner) != '%')
        return values;
    do {
        IrRef value = code_parse_value(reading->parser);
        vec_push(values, value);
    } while (scan_accept(reading->scanner, ","));
    return values;
}

static uint32_t parse_list(OpParser *reading)
{
    const Numbers *values = parse_values(reading);
    return ir_add_list(reading->fn, values->at, values->count);
}

static IrEdge parse_edge(OpParser *reading)
{
    IrEdge edge = {.block = code_parse_block(reading->parser)};
    if (scan_accept(reading->scanner, "(")) {
        edge.args = parse_list(reading);
        scan_expect(reading->scanner, ":");
        expect_types_of(reading, ir_list(reading->fn, edge.args));
        scan_expect(reading->scanner, ")");
    }
    return edge;
}

static void parse_cases(OpParser *reading)
{
    Scanner *scanner = reading->scanner;
    VEC(IrEdge) edges = {0};
    VEC(IrCase) cases = {0};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    scan_expect(scanner, "default:");
    IrEdge edge = parse_edge(reading);
    vec_push(&edges, edge);
    while (scan_accept(scanner, ",")) {
        IrCase entry = {ir_constant(scanner->module, scan_number(scanner, IR_I32))->a, edges.count};
        if (!g_hash_table_add(seen, GUINT_TO_POINTER(entry.value)))
            scan_error(scanner, scanner->at, "case %u comes twice", entry.value);
        scan_expect(scanner, ":");
        edge = parse_edge(reading);
        vec_push(&edges, edge);
        vec_push(&cases, entry);
    }
    ir_switch(reading->fn, reading->op.a, edges.at, edges.count, cases.at, cases.count);
    reading->built = ir_op_count(reading->fn) - 1;
    vec_free(&edges);
    vec_free(&cases);
}

static uint32_t parse_numbers(OpParser *reading)
{
    Numbers *numbers = &reading->parser->list;
    numbers->count = 0;
    scan_expect(reading->scanner, "array<i32:");
    for (uint32_t count = 0; scan_next_item(reading->scanner, ">", &count);) {
        uint32_t number = scan_u32(reading->scanner);
        vec_push(numbers, number);
    }
    return ir_add_list(reading->fn, numbers->at, numbers->count);
}

/* The C printer writes it as it is. */
static uint32_t parse_c_name(OpParser *reading)
{
    const char *place = reading->scanner->at;
    Bytes name = scan_string(reading->scanner);
    if (!name.size || g_ascii_isdigit(name.data[0]) ||
        strspn(name.data, "_" G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS) != name.size)
        scan_error(reading->scanner, place, "the callee must be a C identifier");
    return ir_intern_string(reading->fn->module, name.data);
}

static void parse_slot(OpParser *reading, uint32_t index)
{
    Scanner *scanner = reading->scanner;
    const IrSlot *slot = &reading->info->syntax->slots[index];
    uint32_t *value = &reading->op.slot[index];
    /* clang-format off */
    switch (slot->kind) {
    case SLOT_VALUE:   *value = code_parse_value(reading->parser); break;
    case SLOT_LIST:    *value = parse_list(reading); break;
    case SLOT_NUMBERS: *value = parse_numbers(reading); break;
    case SLOT_NUMBER:  *value = scan_u32_attribute(scanner); break;
    case SLOT_WORD:    *value = scan_word(scanner, slot->words); break;
    case SLOT_SYMBOL:  *value = scan_symbol(scanner); break;
    case SLOT_LANES:   *value = scan_lanes(scanner); break;
    case SLOT_STRING:  *value = parse_c_name(reading); break;
    default:           reading->edges[index - 1] = parse_edge(reading);
    }
    /* clang-format on */
}

/* Attributes that the op does not know are dropped. */
static void parse_attributes(OpParser *reading)
{
    if (!scan_accept(reading->scanner, "{"))
        return;
    uint32_t count = 0;
    for (const char *key; (key = scan_next_key(reading->scanner, &count));) {
        uint32_t index = 0;
        while (index < 3 && g_strcmp0(reading->info->syntax->slots[index].name, key) != 0)
            index++;
        if (index < 3)
            parse_slot(reading, index);
        else
            scan_skip_value(reading->scanner);
    }
}

static void parse_function_type(OpParser *reading)
{
    Scanner *scanner = reading->scanner;
    scan_expect(scanner, "(");
    IR_EACH_OPERAND (i, reading->fn, &reading->op) {
        if (i)
            scan_expect(scanner, ",");
        expect_type_of(reading, *ir_operand(reading->fn, &reading->op, i), 0);
    }
    scan_expect(scanner, ") ->");
    bool several = scan_accept(scanner, "(");
    for (uint32_t count = 0; several ? scan_next_item(scanner, ")", &count) : !count++;) {
        IrType type = scan_type(scanner);
        vec_push(&reading->parser->results, type);
    }
}

static void parse_element_type(OpParser *reading)
{
    if (reading->info->arity)
        expect_type_of(reading, reading->op.a, IR_LOCAL);
    else
        reading->op.type = scan_type(reading->scanner) | IR_LOCAL;
}

/* `format` is at the group's first character. */
static bool group_follows(Scanner *scanner, const char *format)
{
    Bytes literal = {format, strcspn(format, "$")};
    if (literal.size == strspn(format, " "))
        return scan_peek(scanner) == '%';
    const char *before = scanner->at;
    bool follows = scan_accept_bytes(scanner, literal);
    scanner->at = before;
    return follows;
}

/* Upstream's flags only ever permit more, so code without them means the same. */
static void skip_flags_and_attributes(Scanner *scanner)
{
    scan_accept(scanner, "exact");
    if (scan_accept(scanner, "overflow<") || scan_accept(scanner, "fastmath<"))
        for (uint32_t count = 0; scan_next_item(scanner, ">", &count);)
            scan_identifier(scanner);
    if (scan_accept(scanner, "{"))
        scan_skip_to_closing(scanner);
}

static void parse_by_format(OpParser *reading, const char *format)
{
    Scanner *scanner = reading->scanner;
    IrOp *op = &reading->op;
    for (const char *at = format; *at && !scan_failed(scanner); at++) {
        if (*at != '$') {
            Bytes literal = {at, strcspn(at, "$")};
            if (g_str_has_prefix(at, " :"))
                skip_flags_and_attributes(scanner);
            if (!scan_accept_bytes(scanner, literal)) {
                g_autofree char *wanted = g_strndup(at, literal.size);
                scan_expect(scanner, wanted);
            }
            at += literal.size - 1;
            continue;
        }
        /* clang-format off */
        switch (*++at) {
        case 'T': op->type = scan_type(scanner); break;
        case 'a': expect_type_of(reading, op->a, 0); break;
        case 'b': expect_type_of(reading, op->b, 0); break;
        case 'e': parse_element_type(reading); break;
        case 'L': expect_types_of(reading, ir_list(reading->fn, op->slot[reading->info->arity])); break;
        case 'F': parse_function_type(reading); break;
        case 'S': parse_cases(reading); break;
        case '>': reading->edges[0].block = code_parse_block(reading->parser); break;
        case 'D': parse_attributes(reading); break;
        case '[': at = group_follows(scanner, at + 1) ? at : strstr(at, "$]") + 1; break;
        case ']': break;
        default: parse_slot(reading, (uint32_t)(*at - '0'));
        }
        /* clang-format on */
    }
    if (!(reading->info->effects & FX_NESTS))
        skip_flags_and_attributes(scanner);
}

static void parse_generic(OpParser *reading)
{
    Scanner *scanner = reading->scanner;
    const IrOpInfo *info = reading->info;
    const char *place = scanner->at;
    scan_expect(scanner, "(");
    const Numbers *operands = parse_values(reading);
    if (info->has_list ? operands->count < info->arity : operands->count != info->arity) {
        scan_error(scanner, place, "%s takes %u operands", info->name, info->arity);
        return;
    }
    for (uint32_t i = 0; i < info->arity; i++)
        reading->op.slot[i] = operands->at[i];
    if (operands->count > info->arity)
        reading->op.slot[info->arity] =
            ir_add_list(reading->fn, operands->at + info->arity, operands->count - info->arity);
    scan_expect(scanner, ")");
    parse_attributes(reading);
    scan_expect(scanner, ":");
    parse_function_type(reading);
    for (uint32_t i = 0; i < 3; i++)
        if (info->kinds[i] == SLOT_SYMBOL && !reading->op.slot[i])
            scan_error(scanner, place, "%s needs the attribute %s", info->name,
                       info->syntax->slots[i].name);
}

static IrRef parse_number_op(Scanner *scanner, bool quoted)
{
    if (quoted)
        scan_expect(scanner, "() <{value =");
    skip_flags_and_attributes(scanner);
    IrRef number = scan_number(scanner, IR_NONE);
    if (quoted && scan_expect(scanner, "}> : () ->"))
        scan_type(scanner);
    skip_flags_and_attributes(scanner);
    return number;
}

static uint32_t look_up_code(const CodeParser *parser, const char *name)
{
    /* In a function of theirs, these two dialects may drop their names. */
    g_autofree char *full =
        strchr(name, '.')
            ? g_strdup(name)
            : g_strconcat(parser->fn->stage == IR_STAGE_EMITC ? "emitc." : "func.", name, NULL);
    return GPOINTER_TO_UINT(g_hash_table_lookup(parser->codes, full));
}

static IrRef build(OpParser *reading)
{
    IrFunc *fn = reading->fn;
    IrOp op = reading->op;
    const IrType *results = reading->parser->results.at;
    uint32_t result_count = reading->parser->results.count;
    if (result_count == 1)
        op.type = results[0];
    if (!op.type && !result_count)
        op.type = ir_implied_type(fn, &op);
    if (ir_is_shape(op.type))
        op.code = (uint16_t)ir_vector_namesake(op.code);

    if (reading->info->effects & FX_CONSTANT)
        return ir_intern_constant(fn->module, op);
    if (op.code == IR_BR)
        ir_br(fn, reading->edges[0]);
    else if (op.code == IR_COND_BR)
        ir_cond_br(fn, op.a, reading->edges[0], reading->edges[1]);
    else
        ir_append(fn, op.code, op.type, op.a, op.b, op.c);
    IrRef ref = ir_op_count(fn) - 1;
    if (result_count > 1 && !strchr(reading->info->types, '*'))
        scan_error(reading->scanner, reading->scanner->at, "%s has one result at most",
                   reading->info->name);
    for (uint32_t i = 0; result_count > 1 && i < result_count; i++)
        ir_append(fn, IR_RESULT, results[i], 0, 0, 0);
    return ref;
}

/* The op goes on to the next block, so the text must name that one. */
static void expect_label_of(OpParser *reading, uint32_t block)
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

IrRef code_parse_op(CodeParser *parser)
{
    Scanner *scanner = parser->scanner;
    bool quoted = scan_peek(scanner) == '"';
    const char *place = scanner->at;
    const char *name = quoted ? scan_string(scanner).data : scan_identifier(scanner);
    uint32_t code = look_up_code(parser, name);
    if (!code) {
        scan_error(scanner, place, "unknown op '%s'", name);
        return 0;
    }
    if (code == IR_CONST)
        return parse_number_op(scanner, quoted);

    OpParser reading = {parser, scanner, parser->fn, &ir_ops[code], .op = {.code = (uint16_t)code}};
    const char *format = reading.info->syntax->format;
    parser->results.count = 0;
    if (!format)
        parse_generic(&reading);
    else if (code == IR_W_EXTEND) /* its count of bits may go without a type */
        parse_by_format(&reading, " $1 low bits from $0 : $T");
    else if (quoted && code != IR_C_VARIABLE)
        scan_error(scanner, place, "%s must be in its custom form", reading.info->name);
    else
        parse_by_format(&reading, format);
    if (code == IR_W_BRANCH_IF)
        expect_label_of(&reading, reading.edges[0].block);
    if (scan_failed(scanner))
        return 0;
    return reading.built ? reading.built : build(&reading);
}
