/* Reads one op by its format in the op table, or in MLIR's generic form. */
#include "ir/simd.h"
#include "ir/text/draft.h"
#include "ir/text/op_parser.h"
#include "ir/verify/verify.h"

static void parse_function_type(OpParser *reading, IrList operands)
{
    Scanner *scanner = reading->scanner;
    scan_expect(scanner, "(");
    op_expect_types(reading, operands);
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
        case 'L': op_expect_types(reading, ir_list(reading->fn, op->slot[reading->info->arity])); break;
        case 'F': parse_function_type(reading, operands_of(reading)); break;
        case 'S': op_parse_cases(reading); break;
        case '>': reading->edges[0].block = code_parse_block(reading->parser); break;
        case 'D': op_parse_attributes(reading); break;
        case '[': at = group_follows(scanner, at + 1) ? at : strstr(at, "$]") + 1; break;
        case ']': break;
        default: op_parse_slot(reading, (uint32_t)(*at - '0'));
        }
        /* clang-format on */
    }
    if (!(reading->info->effects & FX_NESTS))
        code_skip_flags_and_attributes(scanner);
}

static void parse_generic(OpParser *reading)
{
    Scanner *scanner = reading->scanner;
    const IrOpInfo *info = reading->info;
    bool branches = info->kinds[1] == SLOT_EDGES;
    scan_expect(scanner, "(");
    const Numbers *values = op_parse_values(reading);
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
    op_require_attributes(reading, op_parse_attributes(reading));
    scan_expect(scanner, ":");
    parse_function_type(reading, operands);
    if (branches && !scan_failed(scanner))
        op_build_edges(reading, &edges, operands);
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
    op_parse_attributes(reading);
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
    if (ir_has_lanes(op.type))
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
        op_expect_label(reading, reading->edges[0].block);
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
    op_require_attributes(&reading, op_parse_attributes(&reading));
    vec_free(&reading.attributes);
    return ir_append(parser->fn, code, type, reading.op.a, reading.op.b, reading.op.c);
}
