/* Reads one op by its format in the op table, or in MLIR's generic form. */
#include "ir/kernel/builder.h"
#include "ir/simd.h"
#include "ir/text/parse_code.h"
#include "ir/verify/verify.h"

typedef struct {
    CodeParser *parser;
    Scanner *scanner;
    IrFunc *fn;
    const IrOpInfo *info;
    const char *start;
    IrOp op;
    /* What attributes say that has no slot: */
    IrRef number;                       /* the value of a constant */
    IrIntegers segments, case_segments; /* how many operands each successor takes */
} OpParser;

static OpParser begin_op(CodeParser *parser, IrCode code, const char *start)
{
    parser->operands.count = parser->results.count = 0;
    parser->edges.count = parser->cases.count = 0;
    return (OpParser){parser,        parser->scanner, parser->fn,
                      &ir_ops[code], start,           .op.code = (uint16_t)code};
}

/* The operands that have been read, from `first` on, as a list of the function. */
static uint32_t list_from(const OpParser *self, uint32_t first)
{
    const Numbers *operands = &self->parser->operands;
    return ir_add_list(self->fn, operands->at + first, operands->count - first);
}

static uint32_t parse_list(OpParser *self)
{
    uint32_t first = self->parser->operands.count;
    code_parse_values(self->parser, &self->parser->operands);
    return list_from(self, first);
}

static void parse_successor(OpParser *self, bool has_arguments)
{
    IrEdge edge = {.block = code_parse_block(self->parser)};
    if (has_arguments && scan_accept(self->scanner, "(")) {
        edge.args = parse_list(self);
        scan_expect(self->scanner, ":");
        code_expect_types(self->parser, ir_list(self->fn, edge.args));
        scan_expect(self->scanner, ")");
    }
    vec_push(&self->parser->edges, edge);
}

/* Case n takes edge n + 1, since the first edge is the default. */
static void add_case(CodeParser *parser, uint64_t value)
{
    IrCase added = {(uint32_t)value, parser->cases.count + 1};
    vec_push(&parser->cases, added);
}

static void parse_cases(OpParser *self)
{
    scan_expect(self->scanner, "default");
    while (scan_expect(self->scanner, ":")) {
        parse_successor(self, true);
        if (!scan_accept(self->scanner, ","))
            return;
        add_case(self->parser, scan_bits(self->scanner, IR_I32));
    }
}

static uint32_t parse_numbers(OpParser *self)
{
    Numbers numbers = {0};
    scan_expect(self->scanner, "array<i32:");
    for (uint32_t count = 0; scan_next_item(self->scanner, ">", &count);)
        vec_push(&numbers, scan_u32(self->scanner));
    uint32_t list = ir_add_list(self->fn, numbers.at, numbers.count);
    vec_free(&numbers);
    return list;
}

static uint32_t parse_lanes(Scanner *scanner)
{
    const char *start = scan_position(scanner);
    uint32_t numbers[IR_SHUFFLE_LANES] = {0};
    uint8_t lanes[IR_SHUFFLE_LANES];
    scan_u32_array(scanner, numbers, IR_SHUFFLE_LANES);
    for (size_t i = 0; i < IR_SHUFFLE_LANES; i++) {
        if (numbers[i] >= 2 * IR_SHUFFLE_LANES)
            return scan_error(scanner, start, "a shuffle picks from lanes 0 to 31");
        lanes[i] = (uint8_t)numbers[i];
    }
    return ir_intern_lanes(scanner->module, lanes);
}

/* The generic form gives the lane of vector.extract and vector.insert as an array of one. */
static void parse_number(Scanner *scanner, const IrSlot *slot, uint32_t *number)
{
    if (scan_peek(scanner) == 'a' && !strcmp(slot->name, "static_position"))
        scan_u32_array(scanner, number, 1);
    else
        *number = scan_u32_attribute(scanner);
}

/* The C printer writes it as it is. */
static uint32_t parse_c_name(Scanner *scanner)
{
    const char *start = scan_position(scanner);
    Bytes name = scan_string(scanner);
    if (!name.size || g_ascii_isdigit(name.data[0]) ||
        strspn(name.data, "_" G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS) != name.size)
        scan_error(scanner, start, "the callee must be a C identifier");
    return ir_intern_string(scanner->module, name.data);
}

/* The generic form gives a predicate by its number in upstream's enum. */
static uint32_t parse_word(Scanner *scanner, const char *const *words)
{
    static const uint8_t of_floats[] = {
        IR_F_FALSE, IR_C_EQ,  IR_C_GT,  IR_C_GE,  IR_C_LT,  IR_C_LE, IR_F_ONE, IR_F_ORD,
        IR_F_UEQ,   IR_F_UGT, IR_F_UGE, IR_F_ULT, IR_F_ULE, IR_C_NE, IR_F_UNO, IR_F_TRUE};
    if (!g_ascii_isdigit(scan_peek(scanner)))
        return scan_word(scanner, words);
    const char *start = scanner->at;
    uint32_t number = scan_u32_attribute(scanner);
    if (number >= g_strv_length((char **)words))
        return scan_error(scanner, start, "there is no predicate %u", number);
    return words == ir_cmpf_names ? of_floats[number] : number;
}

static void parse_slot(OpParser *self, uint32_t index)
{
    Scanner *scanner = self->scanner;
    const IrSlot *slot = &self->info->syntax->slots[index];
    uint32_t *value = &self->op.slot[index];
    /* clang-format off */
    switch (slot->kind) {
    case SLOT_VALUE:   vec_push(&self->parser->operands, *value = code_parse_value(self->parser)); break;
    case SLOT_LIST:    *value = parse_list(self); break;
    case SLOT_NUMBERS: *value = parse_numbers(self); break;
    case SLOT_NUMBER:  parse_number(scanner, slot, value); break;
    case SLOT_WORD:    *value = parse_word(scanner, slot->words); break;
    case SLOT_SYMBOL:  *value = scan_symbol(scanner); break;
    case SLOT_LANES:   *value = parse_lanes(scanner); break;
    case SLOT_STRING:  *value = parse_c_name(scanner); break;
    default:           parse_successor(self, true);
    }
    /* clang-format on */
}

static void parse_attribute_without_slot(OpParser *self, const char *key)
{
    Scanner *scanner = self->scanner;
    bool branches = self->info->kinds[1] == SLOT_EDGES;
    if (self->op.code == IR_CONST && !strcmp(key, "value")) {
        self->number = scan_number(scanner, IR_NONE);
    } else if (branches && !strcmp(key, "operandSegmentSizes")) {
        self->segments = scan_integers(scanner);
    } else if (branches && !strcmp(key, "case_operand_segments")) {
        self->case_segments = scan_integers(scanner);
    } else if (branches && !strcmp(key, "case_values")) {
        IrIntegers values = scan_integers(scanner);
        for (uint32_t i = 0; i < values.count; i++)
            add_case(self->parser, (uint64_t)values.at[i]);
    } else if (!strcmp(key, "roundingmode") && scan_u32(scanner)) {
        scan_error(scanner, self->start, "the only rounding that is supported is to_nearest_even");
    }
}

/* Drops those that the op does not know. In the generic form, symbols and words are required. */
static void parse_attributes(OpParser *self, bool is_generic)
{
    const IrSlot *slots = self->info->syntax->slots;
    bool given[3] = {false};
    for (DictionaryEntry entry = {0}; scan_next_entry(self->scanner, &entry);) {
        uint32_t i = 0;
        while (i < 3 && !(*entry.key && !g_strcmp0(entry.key, slots[i].name)))
            i++;
        if (i < 3) {
            parse_slot(self, i);
            given[i] = true;
        } else {
            parse_attribute_without_slot(self, entry.key);
        }
        scan_skip_value(self->scanner);
    }
    for (uint32_t i = 0; is_generic && i < 3; i++)
        if (!given[i] && (slots[i].kind == SLOT_SYMBOL || slots[i].kind == SLOT_WORD))
            scan_error(self->scanner, self->start, "%s needs the attribute %s", self->info->name,
                       slots[i].name);
}

static void parse_function_type(OpParser *self)
{
    CodeParser *parser = self->parser;
    scan_expect(self->scanner, "(");
    code_expect_types(parser, (IrList){parser->operands.at, parser->operands.count});
    scan_expect(self->scanner, ") ->");
    scan_result_types(self->scanner, &parser->results);
}

/* A select of tensors may give its condition's type first. */
static void parse_result_type(OpParser *self)
{
    self->op.type = scan_type(self->scanner);
    if (self->op.code == IR_SELECT && scan_accept(self->scanner, ","))
        self->op.type = scan_type(self->scanner);
}

static void parse_local_type(OpParser *self)
{
    if (self->info->arity)
        code_expect_type_of(self->parser, self->op.operand, IR_LOCAL);
    else
        self->op.type = scan_type(self->scanner) | IR_LOCAL;
}

/* Whether the text has an optional group. `format` is at the group's first character. */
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

/* Upstream prints flags and attributes before the colon that introduces the types. */
size_t code_expect_literal(Scanner *scanner, const char *format)
{
    size_t length = strcspn(format, "$");
    const char *colon = g_strstr_len(format, (gssize)length, " :");
    size_t before = colon ? (size_t)(colon - format) : length;
    scan_expect_bytes(scanner, (Bytes){format, before});
    if (colon) {
        code_skip_flags_and_attributes(scanner);
        scan_expect_bytes(scanner, (Bytes){colon, length - before});
    }
    return length;
}

static void parse_by_format(OpParser *self, const char *format)
{
    Scanner *scanner = self->scanner;
    for (const char *at = format; *at && !scan_failed(scanner); at++) {
        if (*at != '$') {
            at += code_expect_literal(scanner, at) - 1;
            continue;
        }
        /* clang-format off */
        switch (*++at) {
        case 'T': parse_result_type(self); break;
        case 'a': code_expect_type_of(self->parser, self->op.lhs, 0); break;
        case 'b': code_expect_type_of(self->parser, self->op.rhs, 0); break;
        case 'e': parse_local_type(self); break;
        case 'L': code_expect_types(self->parser, ir_listed_operands(self->fn, &self->op)); break;
        case 'F': parse_function_type(self); break;
        case 'S': parse_cases(self); break;
        case '>': parse_successor(self, false); break;
        case 'D': parse_attributes(self, false); break;
        case '[': at = group_follows(scanner, at + 1) ? at : strstr(at, "$]") + 1; break;
        case ']': break;
        default: parse_slot(self, (uint32_t)(*at - '0'));
        }
        /* clang-format on */
    }
    if (!(self->info->effects & FX_NESTS))
        code_skip_flags_and_attributes(scanner);
}

/* In the generic form, the arguments of all successors follow the op's own operands. */
static void distribute_arguments(OpParser *self)
{
    CodeParser *parser = self->parser;
    IrCode code = self->op.code;
    uint32_t next = self->info->arity;
    bool fits =
        parser->edges.count == 1 + (code == IR_SWITCH ? parser->cases.count : code == IR_COND_BR) &&
        (code == IR_BR || self->segments.count == 3) &&
        self->case_segments.count == parser->cases.count;
    for (uint32_t i = 0; fits && i < parser->edges.count; i++) {
        int64_t count = code == IR_BR            ? parser->operands.count
                        : code == IR_SWITCH && i ? self->case_segments.at[i - 1]
                                                 : self->segments.at[1 + i];
        fits = count >= 0 && count <= parser->operands.count - next;
        parser->edges.at[i].args =
            ir_add_list(self->fn, parser->operands.at + next, fits ? (uint32_t)count : 0);
        next += (uint32_t)count;
    }
    if (!fits || next != parser->operands.count)
        scan_error(self->scanner, self->start, "%s: its operands and successors do not match",
                   self->info->name);
}

static void parse_generic(OpParser *self)
{
    Scanner *scanner = self->scanner;
    const IrOpInfo *info = self->info;
    Numbers *operands = &self->parser->operands;
    bool branches = info->kinds[1] == SLOT_EDGES;
    scan_expect(scanner, "(");
    code_parse_values(self->parser, operands);
    if (info->has_list || branches ? operands->count < info->arity
                                   : operands->count != info->arity) {
        scan_error(scanner, self->start, "%s takes %u operands", info->name, info->arity);
        return;
    }
    memcpy(self->op.slot, operands->at, info->arity * sizeof(IrRef));
    if (self->op.code == IR_V_INSERT) { /* Upstream has the lane's value first. */
        self->op.lhs = operands->at[1];
        self->op.rhs = operands->at[0];
    }
    if (info->has_list)
        self->op.slot[info->arity] = list_from(self, info->arity);
    scan_expect(scanner, ")");
    if (branches && scan_expect(scanner, "["))
        for (uint32_t count = 0; scan_next_item(scanner, "]", &count);)
            parse_successor(self, false);
    parse_attributes(self, true);
    scan_expect(scanner, ":");
    parse_function_type(self);
    if (branches)
        distribute_arguments(self);
}

/* wasmssa.branch_if goes on to the next block, so its successor must be that one. */
static void expect_next_block(OpParser *self, uint32_t block)
{
    Scanner *scanner = self->scanner;
    scan_skip_location(scanner);
    const char *end = scanner->at;
    code_leave_block(self->parser);
    if (scan_peek(scanner) != '^' || code_parse_block(self->parser) != block)
        scan_error(scanner, end, "the block after 'else' must come next");
    scan_resume(scanner, end);
}

static IrRef build_number(const OpParser *self, IrType type)
{
    const IrOp *number = ir_constant(self->fn->module, self->number);
    if (!self->number)
        return scan_error(self->scanner, self->start, "a constant needs the attribute value");
    if (number->type != (type == IR_C_SIZE ? IR_INDEX : type))
        return scan_error(self->scanner, self->start, "a constant must give the type of its value");
    return ir_number(self->fn->module, type, ir_bits_of(number));
}

static void build_switch(const OpParser *self)
{
    const CodeParser *parser = self->parser;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    VEC_EACH (i, &parser->cases)
        if (!g_hash_table_add(seen, GUINT_TO_POINTER(parser->cases.at[i].value)))
            scan_error(self->scanner, self->start, "case %u comes twice",
                       parser->cases.at[i].value);
    ir_switch(self->fn, self->op.branch.selector, parser->edges.at, parser->edges.count,
              parser->cases.at, parser->cases.count);
}

/* An op of arith or math on tensors is a linalg.generic. Gives 0 if it is not one. */
static IrRef build_elementwise(const OpParser *self, IrOp op)
{
    IrFunc *fn = self->fn;
    uint32_t count = self->info->arity;
    IrType last = count ? ir_type_of(fn, op.slot[count - 1]) : IR_NONE;
    if (!ir_is_tensor(fn->module, last) || strchr(self->info->types, '*'))
        return 0;
    IrShape shape = *ir_shape(fn->module, ir_is_tensor(fn->module, op.type) ? op.type : last);
    shape.element = op.type = ir_element_of(fn->module, op.type);
    if (!ir_is_integer(op.type) && !ir_is_float(op.type))
        return 0;
    IrType type = ir_intern_shape(fn->module, shape);
    IrRef first = ir_open_elementwise(fn, type, op.slot, count);
    for (uint32_t i = 0; i < count; i++)
        op.slot[i] = first + i;
    IrRef value = ir_append_op(fn, op);
    ir_append_operands(fn, IR_YIELD, IR_NONE, &value, 1);
    return ir_close_regions(fn, &type, 1);
}

/* Appends the op that was read, or the ops that stand for it. */
static IrRef build(const OpParser *self)
{
    IrFunc *fn = self->fn;
    IrOp op = self->op;
    const TypeList *results = &self->parser->results;
    const IrEdge *edges = self->parser->edges.at;
    if (results->count == 1)
        op.type = results->at[0];
    if (op.code == IR_CONST)
        return build_number(self, op.type);
    if (!op.type && !results->count)
        op.type = ir_implied_type(fn, &op);
    if (ir_has_lanes(op.type))
        op.code = (uint16_t)ir_vector_namesake(op.code);
    if (op.code == IR_C_FIELD || (op.code == IR_C_GET_FIELD && ir_is_shaped(op.type)))
        op.code = IR_C_GET_GLOBAL;
    if (ir_effects(&op) & FX_CONSTANT)
        return ir_intern_constant(fn->module, op);
    /* Only narrow-indices may resize an index with these, and it prints as an index cast. */
    if ((op.code == IR_EXTSI || op.code == IR_EXTUI || op.code == IR_TRUNCI) &&
        (ir_element_of(fn->module, op.type) == IR_INDEX ||
         ir_element_of(fn->module, ir_type_of(fn, op.operand)) == IR_INDEX))
        scan_error(self->scanner, self->start, "%s: an index needs arith.index_cast",
                   self->info->name);
    IrRef elementwise = build_elementwise(self, op);
    if (elementwise)
        return elementwise;

    IrRef ref = ir_op_count(fn);
    if (op.code == IR_BR)
        ir_br(fn, edges[0]);
    else if (op.code == IR_COND_BR)
        ir_cond_br(fn, op.branch.selector, edges[0], edges[1]);
    else if (op.code == IR_SWITCH)
        build_switch(self);
    else
        ir_append_op(fn, op);
    if (results->count > 1 && !strchr(self->info->types, '*'))
        scan_error(self->scanner, self->scanner->at, "%s has one result at most", self->info->name);
    for (uint32_t i = 0; results->count > 1 && i < results->count; i++)
        ir_append(fn, IR_RESULT, results->at[i], 0, 0, 0);
    return ref;
}

IrRef code_parse_op(CodeParser *parser, IrCode code, bool is_generic, const char *start)
{
    Scanner *scanner = parser->scanner;
    if (code == IR_CONST && !is_generic) {
        code_skip_flags_and_attributes(scanner);
        IrRef number = scan_number(scanner, IR_NONE);
        code_skip_flags_and_attributes(scanner);
        return number;
    }
    OpParser self = begin_op(parser, code, start);
    const char *format = self.info->syntax->format;
    if (is_generic && format && parser->fn->stage == IR_STAGE_WASMSSA)
        scan_error(scanner, start, "%s must be in its custom form", self.info->name);
    else if (!format || (is_generic && code != IR_C_VARIABLE))
        parse_generic(&self);
    else if (code == IR_W_EXTEND) /* Its count of bits may go without a type. */
        parse_by_format(&self, " $1 low bits from $0 : $T");
    else
        parse_by_format(&self, format);
    if (code == IR_W_BRANCH_IF && !scan_failed(scanner))
        expect_next_block(&self, parser->edges.at[0].block);
    return scan_failed(scanner) ? 0 : build(&self);
}

IrRef code_parse_payload(CodeParser *parser, const IrRef *operands, uint32_t count, IrType type)
{
    const char *start = scan_position(parser->scanner);
    OpParser self = begin_op(parser, code_look_up(parser, scan_identifier(parser->scanner)), start);
    if (!count || self.info->arity != count || strchr(self.info->types, '*') ||
        self.info->effects & FX_NEEDED)
        return 0;
    memcpy(self.op.slot, operands, count * sizeof *operands);
    self.op.type = type;
    parse_attributes(&self, true);
    return ir_append_op(parser->fn, self.op);
}
