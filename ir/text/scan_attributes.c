/* Reads numbers, lists, dense data and dictionaries, and keeps the attributes of other dialects. */
#include "ir/text/printer.h"
#include "ir/text/scan.h"

enum {
    LONGEST_KEPT = 1 << 20,
    DEEPEST_ALIAS = 16,
    LONGEST_SPLAT_LIST = 4096
};

static bool read_literal(const char *text, IrType type, uint64_t *bits)
{
    if (type == IR_I1 && (!strcmp(text, "true") || !strcmp(text, "false"))) {
        *bits = text[0] == 't';
        return true;
    }
    bool negative = text[0] == '-';
    bool hex = g_str_has_prefix(text + negative, "0x");
    if (ir_is_float(type) && !hex) {
        /* An f32 is rounded through a double, as in MLIR. */
        char *end = NULL;
        double wide = g_ascii_strtod(text, &end);
        float narrow = (float)wide;
        uint32_t narrow_bits = 0;
        memcpy(&narrow_bits, &narrow, sizeof narrow);
        memcpy(bits, &wide, sizeof wide);
        *bits = type == IR_F32 ? narrow_bits : *bits;
        return !*end;
    }
    guint64 magnitude = 0;
    bool valid =
        (ir_is_float(type) || ir_is_integer(type)) &&
        g_ascii_string_to_unsigned(text + negative + (hex ? 2 : 0), hex ? 16 : 10, 0,
                                   negative ? ir_sign_bit(type) : ir_ones(type), &magnitude, NULL);
    *bits = negative ? 0 - magnitude : magnitude;
    return valid;
}

/* A sign belongs to a literal only at its start, or in a float's exponent. */
static const char *take_literal(Scanner *scanner, IrType type)
{
    bool negative = scan_peek(scanner) == '-';
    scanner->at += negative;
    GString *text = scan_take_word(scanner, ir_is_integer(type) ? "" : "+-");
    return negative ? g_string_prepend_c(text, '-')->str : text->str;
}

uint64_t scan_bits(Scanner *scanner, IrType type)
{
    const char *start = scan_position(scanner);
    const char *text = take_literal(scanner, type);
    uint64_t bits = 0;
    if (!*text)
        scan_expected(scanner, "a number");
    else if (!read_literal(text, type, &bits))
        scan_error(scanner, start, "'%s' is not a number of type %s", text,
                   ir_scalars[ir_scalar(type)].text);
    return scan_failed(scanner) ? 0 : bits & ir_ones(type);
}

uint32_t scan_u32(Scanner *scanner)
{
    return (uint32_t)scan_bits(scanner, IR_U32);
}

uint32_t scan_u32_attribute(Scanner *scanner)
{
    uint32_t number = scan_u32(scanner);
    if (scan_accept(scanner, ":"))
        scan_type(scanner);
    return number;
}

int64_t scan_i64(Scanner *scanner)
{
    return (int64_t)scan_bits(scanner, IR_I64);
}

static void add_element(GString *data, IrType element, uint64_t bits)
{
    for (uint32_t i = 0; i < ir_element_size(element); i++)
        put_char(data, (char)(bits >> 8 * i));
}

static void scan_nested_lists(Scanner *scanner, const IrShape *shape, GString *data)
{
    uint32_t counts[IR_MAX_RANK] = {0};
    for (uint32_t depth = 1; depth && !scan_failed(scanner);) {
        const char *position = scanner->at;
        uint32_t *count = &counts[depth - 1];
        bool goes_on = scan_next_item(scanner, "]", *count);
        if (goes_on ? ++*count > shape->sizes[depth - 1] : *count != shape->sizes[depth - 1])
            scan_error(scanner, position,
                       "the list must have %" G_GINT64_FORMAT " items, as its type says",
                       shape->sizes[depth - 1]);
        else if (!goes_on)
            depth--;
        else if (depth == shape->rank)
            add_element(data, shape->element, scan_bits(scanner, shape->element));
        else if (scan_expect(scanner, "["))
            counts[depth++] = 0;
    }
}

/* Upstream packs eight i1 into a byte, and spells a splat of them 0x00 or 0xFF. */
static bool unpack_bits(const IrShape *shape, GString *data)
{
    g_autoptr(GString) packed = g_string_new_len(data->str, (gssize)data->len);
    uint64_t count = (uint64_t)ir_element_count(shape);
    if (packed->len == 1 && (!packed->str[0] || packed->str[0] == (char)0xff))
        count = 1;
    g_string_truncate(data, 0);
    for (uint64_t i = 0; packed->len == (count + 7) / 8 && i < count; i++)
        put_char(data, (char)((unsigned char)packed->str[i / 8] >> i % 8 & 1));
    return data->len == count;
}

static void scan_hex(Scanner *scanner, const IrShape *shape, GString *data)
{
    const char *position = scanner->at;
    Bytes digits = scan_string(scanner);
    bool fits = g_str_has_prefix(digits.data, "0x") && digits.size % 2 == 0;
    for (size_t i = 2; fits && i < digits.size; i += 2) {
        int high = g_ascii_xdigit_value(digits.data[i]);
        int low = g_ascii_xdigit_value(digits.data[i + 1]);
        fits = high >= 0 && low >= 0;
        put_char(data, (char)(high * 16 + low));
    }
    if (!fits)
        scan_error(scanner, position, "the data must be \"0x\" and pairs of hexadecimal digits");
    else if (shape->element == IR_I1 ? !unpack_bits(shape, data)
                                     : data->len != ir_byte_count(shape) &&
                                           data->len != ir_element_size(shape->element))
        scan_error(scanner, position, "the data has %zu bytes, which does not fit its type",
                   digits.size / 2 - 1);
}

/* After the "dense<". */
static Bytes scan_elements(Scanner *scanner, const IrShape *shape)
{
    g_autoptr(GString) data = g_string_new(NULL);
    if (scan_peek(scanner) == '"')
        scan_hex(scanner, shape, data);
    else if (shape->rank && scan_accept(scanner, "["))
        scan_nested_lists(scanner, shape, data);
    else if (ir_element_count(shape) || scan_peek(scanner) != '>')
        add_element(data, shape->element, scan_bits(scanner, shape->element));
    if (!data->len)
        add_element(data, shape->element, 0);
    return ir_keep_bytes(scanner->module, bytes_of_string(data));
}

/* The type follows the value, so the value is skipped first and read afterwards. */
Constant scan_constant(Scanner *scanner, IrType type)
{
    const char *after = scan_enter_alias(scanner);
    if (scan_accept(scanner, "dense_resource"))
        scan_error(scanner, scanner->at, "dense_resource is not supported: write dense<...>");
    bool is_dense = scan_accept(scanner, "dense<");
    const char *value = scan_position(scanner);
    if (is_dense)
        scan_skip_angles(scanner);
    else
        take_literal(scanner, type);
    if (!type)
        type = scan_accept(scanner, ":") ? scan_type(scanner) : IR_I1;
    else if (scan_accept(scanner, ": tensor<"))
        scan_skip_angles(scanner);
    after = after ? after : scanner->at;
    if (scanner->module->is_kernel && is_dense != ir_is_shaped(type))
        scan_error(scanner, value,
                   is_dense ? "dense data needs a tensor type"
                            : "an array needs dense<...> as its value");
    scan_resume(scanner, value);
    Constant constant = {.type = type};
    if (ir_is_shaped(type))
        constant.data = scan_elements(scanner, ir_shape(scanner->module, type));
    else
        constant.number = ir_number(scanner->module, type,
                                    scan_bits(scanner, is_dense ? ir_lane_type(type) : type));
    scan_expect(scanner, is_dense ? ">" : "");
    scan_resume(scanner, after);
    return constant;
}

IrIntegers scan_integers(Scanner *scanner)
{
    VEC(int64_t) integers = {0};
    const char *after = scan_enter_alias(scanner);
    const char *closing = scan_accept(scanner, "[") ? "]" : NULL;
    if (!closing && scan_accept(scanner, "array<")) {
        scan_identifier(scanner);
        scan_accept(scanner, ":");
        closing = ">";
    } else if (!closing) {
        if (!scan_accept(scanner, "dense<"))
            scan_expected(scanner, "a list of numbers");
        const char *elements = scanner->at;
        scan_skip_angles(scanner);
        if (!scan_accept(scanner, ": vector<"))
            scan_expect(scanner, ": tensor<");
        scan_peek(scanner);
        guint64 size = g_ascii_strtoull(scan_take_word(scanner, "")->str, NULL, 10);
        scan_resume(scanner, elements);
        closing = scan_accept(scanner, "[") ? "]" : NULL;
        int64_t splat = closing || !size ? 0 : scan_i64(scanner);
        while (!closing && integers.count < MIN(size, LONGEST_SPLAT_LIST))
            vec_push(&integers, splat);
    }
    while (closing && scan_next_item(scanner, closing, integers.count)) {
        vec_push(&integers, scan_i64(scanner));
        if (scan_accept(scanner, ":"))
            scan_type(scanner);
    }
    scan_resume(scanner, after);
    IrIntegers kept = ir_keep_integers(scanner->module, integers.at, integers.count);
    vec_free(&integers);
    return kept;
}

void scan_u32_array(Scanner *scanner, uint32_t *numbers, uint32_t count)
{
    const char *start = scan_position(scanner);
    IrIntegers list = scan_integers(scanner);
    bool fits = list.count == count;
    for (uint32_t i = 0; fits && i < count; i++)
        fits = (numbers[i] = (uint32_t)list.at[i]) == list.at[i];
    if (!fits)
        scan_error(scanner, start, "the list must have %u numbers of type ui32", count);
}

const char *scan_key(Scanner *scanner)
{
    const char *key = scan_bare_or_quoted(scanner);
    scan_accept(scanner, "=");
    return key;
}

bool scan_next_entry(Scanner *scanner, DictionaryEntry *entry)
{
    for (;; entry->count = 0) {
        if (!entry->count) {
            entry->is_property = scan_accept(scanner, "<{");
            if (!entry->is_property && !scan_accept(scanner, "{"))
                return false;
        }
        if (scan_next_item(scanner, "}", entry->count++))
            break;
        if (!entry->is_property || !scan_expect(scanner, ">"))
            return false;
    }
    entry->position = scanner->at;
    entry->key = scan_key(scanner);
    return !scan_failed(scanner);
}

/* Copies what `skip` passes over, without comments, and with each alias replaced by its value. */
static void keep_text(Scanner *scanner, void (*skip)(Scanner *), uint32_t depth, GString *kept)
{
    const char *start = scanner->at;
    skip(scanner);
    const char *end = scanner->at;
    scan_resume(scanner, start);
    for (const char *last = start; scan_peek(scanner) && scanner->at < end; last = scanner->at) {
        const char *position = scanner->at;
        put(kept, position > last && kept->str[kept->len - 1] != ' ' ? " " : "");
        const char *after = scan_enter_alias(scanner);
        if (kept->len > LONGEST_KEPT || depth > DEEPEST_ALIAS) {
            scan_error(scanner, position, "the attribute is too large");
        } else if (after) {
            keep_text(scanner, scan_skip_attribute, depth + 1, kept);
            scan_resume(scanner, after);
        } else if (*position == '"') {
            ir_put_string(kept, scan_string(scanner));
        } else if (scan_accept(scanner, "loc(")) {
            scan_skip_to_closing(scanner);
            put(kept, "loc(unknown)");
        } else if (scanner->module->stage != IR_STAGE_EMITC && scan_accept(scanner, "memref<")) {
            scanner->at = position;
            putf(kept, "\1%u\2", scan_type(scanner));
        } else if (scan_take_word(scanner, "")->len) {
            put(kept, scanner->word->str);
        } else if (g_ascii_isgraph(*scanner->at++)) {
            put_char(kept, *position);
        }
    }
}

void scan_keep_attribute(Scanner *scanner, const char *key, GString *kept)
{
    put(kept, kept->len ? ", " : "");
    ir_put_name(kept, key);
    if (scan_peek(scanner) == ',' || scan_peek(scanner) == '}')
        return;
    put(kept, " = ");
    keep_text(scanner, scan_skip_value, 0, kept);
}
