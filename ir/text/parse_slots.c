/* Reads the operands and attributes that fill the slots of an op. */
#include "ir/text/op_parser.h"
#include "ir/text/vector_text.h"

void code_expect_type_of(CodeParser *parser, IrRef value, IrType wrapper)
{
    scan_peek(parser->scanner);
    const char *place = parser->scanner->at;
    if ((scan_type(parser->scanner) | wrapper) != ir_type_of(parser->fn, value))
        scan_error(parser->scanner, place, "the value does not have this type");
}

void op_expect_types(OpParser *reading, IrList values)
{
    for (uint32_t i = 0; i < values.count; i++) {
        if (i)
            scan_expect(reading->scanner, ",");
        code_expect_type_of(reading->parser, values.at[i], 0);
    }
}

Numbers *op_parse_values(OpParser *reading)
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

uint32_t op_parse_list(OpParser *reading)
{
    const Numbers *values = op_parse_values(reading);
    return ir_add_list(reading->fn, values->at, values->count);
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

void op_parse_slot(OpParser *reading, uint32_t index)
{
    Scanner *scanner = reading->scanner;
    const IrSlot *slot = &reading->info->syntax->slots[index];
    uint32_t *value = &reading->op.slot[index];
    /* clang-format off */
    switch (slot->kind) {
    case SLOT_VALUE:   *value = code_parse_value(reading->parser); break;
    case SLOT_LIST:    *value = op_parse_list(reading); break;
    case SLOT_NUMBERS: *value = parse_numbers(reading); break;
    case SLOT_NUMBER:  *value = scan_u32_attribute(scanner); break;
    case SLOT_WORD:    *value = parse_word(scanner, slot->words); break;
    case SLOT_SYMBOL:  *value = scan_symbol(scanner); break;
    case SLOT_LANES:   *value = scan_lanes(scanner); break;
    case SLOT_STRING:  *value = parse_c_name(reading); break;
    default:           reading->edges[index - 1] = op_parse_edge(reading);
    }
    /* clang-format on */
}

unsigned op_parse_attributes(OpParser *reading)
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
            op_parse_slot(reading, index);
            given |= 1u << index;
        }
    }
    if (scan_to_attribute(scanner, attributes, "roundingmode") && scan_u32(scanner))
        scan_error(scanner, reading->place,
                   "the only rounding that is supported is to_nearest_even");
    scan_resume(scanner, end);
    return given;
}

void op_require_attributes(OpParser *reading, unsigned given)
{
    for (uint32_t i = 0; i < 3; i++)
        if ((reading->info->kinds[i] == SLOT_SYMBOL || reading->info->kinds[i] == SLOT_WORD) &&
            !(given >> i & 1))
            scan_error(reading->scanner, reading->place, "%s needs the attribute %s",
                       reading->info->name, reading->info->syntax->slots[i].name);
}
