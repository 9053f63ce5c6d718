/* Reads one op by its format in the op table, or in MLIR's generic form. */
#include "ir/simd.h"
#include "ir/text/draft.h"
#include "ir/text/vector_text.h"
#include "ir/verify.h"

typedef struct {
    CodeParser *parser;
    Scanner *scanner;
    IrFunc *fn;
    const IrOpInfo *info;
    const char *place;
    IrOp op;
    Attributes attributes;
    IrEdge edges[2];
    IrRef built; /* a switch appends itself */
} OpParser;

void code_expect_type_of(CodeParser *parser, IrRef value, IrType wrapper)
{
    scan_peek(parser->scanner);
    const char *place = parser->scanner->at;
    if ((scan_type(parser->scanner) | wrapper) != ir_type_of(parser->fn, value))
        scan_error(parser->scanner, place, "the value does not have this type");
}

static void expect_types_of(OpParser *reading, IrList values)
{
    for (uint32_t i = 0; i < values.count; i++) {
        if (i)
            scan_expect(reading->scanner, ",");
        code_expect_type_of(reading->parser, values.at[i], 0);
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

typedef VEC(IrEdge) Edges;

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

static void parse_cases(OpParser *reading)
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
        IrEdge edge = parse_edge(reading);
        vec_push(&edges, edge);
    }
    build_switch(reading, &edges, values.at);
    vec_free(&edges);
    vec_free(&values);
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

/* The generic form gives a predicate by its place in upstream's order. */
static uint32_t parse_word(Scanner *scanner, const char *const *words)
{
    static const uint8_t of_floats[] = {
        IR_F_FALSE, IR_C_EQ,  IR_C_GT,  IR_C_GE,  IR_C_LT,  IR_C_LE, IR_F_ONE, IR_F_ORD,
        IR_F_UEQ,   IR_F_UGT, IR_F_UGE, IR_F_ULT, IR_F_ULE, IR_C_NE, IR_F_UNO, IR_F_TRUE};
    if (!g_ascii_isdigit(scan_peek(scanner)))
        return scan_word(scanner, words);
    const char *place = scanner->at;
    uint32_t number = scan_u32_attribute(scanner);
    if (number >= g_strv_length((char **)words))
        return scan_error(scanner, place, "there is no predicate %u", number);
    return words == ir_cmpf_names ? of_floats[number] : number;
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
    case SLOT_WORD:    *value = parse_word(scanner, slot->words); break;
    case SLOT_SYMBOL:  *value = scan_symbol(scanner); break;
    case SLOT_LANES:   *value = scan_lanes(scanner); break;
    case SLOT_STRING:  *value = parse_c_name(reading); break;
    default:           reading->edges[index - 1] = parse_edge(reading);
    }
    /* clang-format on */
}

/* Attributes that the op does not know are dropped. Gives a bit for each slot that was given. */
static unsigned parse_attributes(OpParser *reading)
{
    Scanner *scanner = reading->scanner;
    Attributes *attributes = &reading->attributes;
    unsigned given = 0;
    if (scan_peek(scanner) == '<')
        scan_attribute_places(scanner, attributes);
    scan_attribute_places(scanner, attributes);
    const char *end = scanner->at;
    for (uint32_t index = 0; index < 3; index++) {
        const char *key = reading->info->syntax->slots[index].name;
        if (key && *key && scan_to_attribute(scanner, attributes, key)) {
            parse_slot(reading, index);
            given |= 1u << index;
        }
    }
    if (scan_to_attribute(scanner, attributes, "roundingmode") && scan_u32(scanner))
        scan_error(scanner, reading->place,
                   "the only rounding that is supported is to_nearest_even");
    scan_resume(scanner, end);
    return given;
}

static void require_attributes(OpParser *reading, unsigned given)
{
    for (uint32_t i = 0; i < 3; i++)
        if ((reading->info->kinds[i] == SLOT_SYMBOL || reading->info->kinds[i] == SLOT_WORD) &&
            !(given >> i & 1))
            scan_error(reading->scanner, reading->place, "%s needs the attribute %s",
                       reading->info->name, reading->info->syntax->slots[i].name);
}

static void parse_function_type(OpParser *reading, IrList operands)
{
    Scanner *scanner = reading->scanner;
    scan_expect(scanner, "(");
    expect_types_of(reading, operands);
    scan_expect(scanner, ") ->");
    bool several = scan_accept(scanner, "(");
    for (uint32_t count = 0; several ? scan_next_item(scanner, ")", &count) : !count++;) {
        IrType type = scan_type(scanner);
        vec_push(&reading->parser->results, type);
    }
}

static IrList operands_of(const OpParser *reading)
{
    Numbers *list = &reading->parser->list;
    list->count = 0;
    IR_EACH_OPERAND (i, reading->fn, &reading->op)
        vec_push(list, *ir_operand(reading->fn, &reading->op, i));
    return (IrList){list->at, list->count};
}

/* A select of tensors may give its condition's type first. */
static void parse_result_type(OpParser *reading)
{
    reading->op.type = scan_type(reading->scanner);
    if (reading->op.code == IR_SELECT && scan_accept(reading->scanner, ","))
        reading->op.type = scan_type(reading->scanner);
}

static void parse_element_type(OpParser *reading)
{
    if (reading->info->arity)
        code_expect_type_of(reading->parser, reading->op.a, IR_LOCAL);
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

void code_skip_flags_and_attributes(Scanner *scanner)
{
    scan_accept(scanner, "exact");
    scan_accept(scanner, "to_nearest_even");
    if (scan_accept(scanner, "overflow<") || scan_accept(scanner, "fastmath<"))
        scan_skip_angles(scanner);
    if (scan_accept(scanner, "{"))
        scan_skip_to_closing(scanner);
}

size_t code_expect_literal(Scanner *scanner, const char *format)
{
    size_t length = strcspn(format, "$");
    const char *colon = g_strstr_len(format, (gssize)length, " :");
    const Bytes parts[] = {{format, colon ? (size_t)(colon - format) : length},
                           {colon, colon ? length - (size_t)(colon - format) : 0}};
    for (size_t i = 0; i < 1u + (colon != NULL); i++) {
        if (i)
            code_skip_flags_and_attributes(scanner);
        if (!scan_accept_bytes(scanner, parts[i])) {
            g_autofree char *wanted = g_strndup(parts[i].data, parts[i].size);
            scan_expect(scanner, wanted);
        }
    }
    return length;
}

static void parse_by_format(OpParser *reading, const char *format)
{
    Scanner *scanner = reading->scanner;
    IrOp *op = &reading->op;
    for (const char *at = format; *at && !scan_failed(scanner); at++) {
        if (*at != '$') {
            at += code_expect_literal(scanner, at) - 1;
            continue;
        }
        /* clang-format off */
        switch (*++at) {
        case 'T': parse_result_type(reading); break;
        case 'a': code_expect_type_of(reading->parser, op->a, 0); break;
        case 'b': code_expect_type_of(reading->parser, op->b, 0); break;
        case 'e': parse_element_type(reading); break;
        case 'L': expect_types_of(reading, ir_list(reading->fn, op->slot[reading->info->arity])); break;
        case 'F': parse_function_type(reading, operands_of(reading)); break;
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
        code_skip_flags_and_attributes(scanner);
}

static IrIntegers integers_of(OpParser *reading, const char *key)
{
    return scan_to_attribute(reading->scanner, &reading->attributes, key)
               ? scan_integers(reading->scanner)
               : (IrIntegers){0};
}

/* Deals the operands after the op's own out to its successors. */
static void build_edges(OpParser *reading, Edges *edges, IrList operands)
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

static void parse_generic(OpParser *reading)
{
    Scanner *scanner = reading->scanner;
    const IrOpInfo *info = reading->info;
    bool branches = info->kinds[1] == SLOT_EDGES;
    scan_expect(scanner, "(");
    const Numbers *values = parse_values(reading);
    g_autofree IrRef *copy = g_memdup2(values->at, values->count * sizeof *copy);
    IrList operands = {copy, values->count};
    if (info->has_list || branches ? operands.count < info->arity : operands.count != info->arity) {
        scan_error(scanner, reading->place, "%s takes %u operands", info->name, info->arity);
        return;
    }
    for (uint32_t i = 0; i < info->arity; i++)
        reading->op.slot[i] = operands.at[i];
    if (info->has_list && operands.count > info->arity)
        reading->op.slot[info->arity] =
            ir_add_list(reading->fn, operands.at + info->arity, operands.count - info->arity);
    scan_expect(scanner, ")");
    Edges edges = {0};
    if (branches && scan_expect(scanner, "[")) {
        for (uint32_t count = 0; scan_next_item(scanner, "]", &count);) {
            IrEdge edge = {.block = code_parse_block(reading->parser)};
            vec_push(&edges, edge);
        }
    }
    require_attributes(reading, parse_attributes(reading));
    scan_expect(scanner, ":");
    parse_function_type(reading, operands);
    if (branches && !scan_failed(scanner))
        build_edges(reading, &edges, operands);
    vec_free(&edges);
}

static IrRef parse_number_op(OpParser *reading, bool is_generic)
{
    Scanner *scanner = reading->scanner;
    if (!is_generic) {
        code_skip_flags_and_attributes(scanner);
        IrRef number = scan_number(scanner, IR_NONE);
        code_skip_flags_and_attributes(scanner);
        return number;
    }
    scan_expect(scanner, "()");
    parse_attributes(reading);
    scan_expect(scanner, ": () ->");
    IrType type = scan_type(scanner);
    const char *end = scanner->at;
    if (!scan_to_attribute(scanner, &reading->attributes, "value"))
        scan_error(scanner, reading->place, "a constant needs the attribute value");
    const IrOp *number = ir_constant(scanner->module, scan_number(scanner, IR_NONE));
    if (number->type != (type == IR_C_SIZE ? IR_INDEX : type))
        scan_error(scanner, reading->place, "a constant must give the type of its value");
    scan_resume(scanner, end);
    return ir_number(scanner->module, type, ir_bits_of(number));
}

IrCode code_look_up(const CodeParser *parser, const char *name)
{
    /* In a function of theirs, these dialects may drop their names. */
    const char *dialect = g_str_has_prefix(name, "unrealized")  ? "builtin."
                          : parser->fn->stage == IR_STAGE_EMITC ? "emitc."
                                                                : "func.";
    g_autofree char *full = g_strconcat(strchr(name, '.') ? "" : dialect, name, NULL);
    gpointer code =
        parser->fn->module->is_kernel ? g_hash_table_lookup(parser->kernel_codes, full) : NULL;
    return GPOINTER_TO_UINT(code ? code : g_hash_table_lookup(parser->codes, full));
}

/* An op of arith or math on tensors is a linalg.generic. Gives 0 if it is not one. */
static IrRef build_elementwise(OpParser *reading, IrOp op)
{
    IrFunc *fn = reading->fn;
    uint32_t count = reading->info->arity;
    IrType last = count ? ir_type_of(fn, op.slot[count - 1]) : IR_NONE;
    if (!ir_is_tensor(fn->module, last) || strchr(reading->info->types, '*'))
        return 0;
    IrShape shape = *ir_shape(fn->module, ir_is_tensor(fn->module, op.type) ? op.type : last);
    shape.element = op.type = ir_element_of(fn->module, op.type);
    if (!ir_is_integer(op.type) && !ir_is_float(op.type))
        return 0;
    IrType type = ir_intern_shape(fn->module, shape);
    IrRef first = open_elementwise(fn, type, op.slot, count, reading->place);
    for (uint32_t i = 0; i < count; i++)
        op.slot[i] = first + i;
    IrRef value = ir_append(fn, op.code, op.type, op.a, op.b, op.c);
    ir_append_operands(fn, IR_YIELD, IR_NONE, &value, 1);
    return ir_close_regions(fn, &type, 1);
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

    if (op.code == IR_C_GET_FIELD && ir_is_shaped(op.type))
        op.code = IR_C_GET_GLOBAL;
    if (op.code == IR_C_FIELD)
        op.code = IR_C_GET_GLOBAL;
    if (ir_effects(&op) & FX_CONSTANT)
        return ir_intern_constant(fn->module, op);
    IrRef elementwise = build_elementwise(reading, op);
    if (elementwise)
        return elementwise;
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

static IrRef parse(OpParser *reading, bool is_generic)
{
    IrCode code = reading->op.code;
    const char *format = reading->info->syntax->format;
    if (code == IR_CONST)
        return parse_number_op(reading, is_generic);
    reading->parser->results.count = 0;
    if (is_generic && format && reading->fn->stage == IR_STAGE_WASMSSA)
        scan_error(reading->scanner, reading->place, "%s must be in its custom form",
                   reading->info->name);
    else if (!format || (is_generic && code != IR_C_VARIABLE))
        parse_generic(reading);
    else if (code == IR_W_EXTEND) /* its count of bits may go without a type */
        parse_by_format(reading, " $1 low bits from $0 : $T");
    else
        parse_by_format(reading, format);
    if (code == IR_W_BRANCH_IF)
        expect_label_of(reading, reading->edges[0].block);
    if (scan_failed(reading->scanner))
        return 0;
    return reading->built ? reading->built : build(reading);
}

IrRef code_parse_op(CodeParser *parser, IrCode code, bool is_generic, const char *place)
{
    OpParser reading = {parser,        parser->scanner, parser->fn,
                        &ir_ops[code], place,           .op = {.code = (uint16_t)code}};
    IrRef ref = parse(&reading, is_generic);
    vec_free(&reading.attributes);
    return ref;
}

IrRef code_parse_payload(CodeParser *parser, const IrRef *operands, uint32_t count, IrType type)
{
    Scanner *scanner = parser->scanner;
    scan_peek(scanner);
    const char *place = scanner->at;
    IrCode code = code_look_up(parser, scan_identifier(scanner));
    OpParser reading = {parser,        scanner, parser->fn,
                        &ir_ops[code], place,   .op = {.code = (uint16_t)code}};
    if (!count || reading.info->arity != count || strchr(reading.info->types, '*') ||
        reading.info->effects & FX_NEEDED)
        return 0;
    memcpy(reading.op.slot, operands, count * sizeof *operands);
    require_attributes(&reading, parse_attributes(&reading));
    vec_free(&reading.attributes);
    return ir_append(parser->fn, code, type, reading.op.a, reading.op.b, reading.op.c);
}
