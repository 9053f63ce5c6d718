/* Numbers, lists and dense data, and attributes that are found or kept without being understood. */
#include "ir/text/kernel_scan.h"
#include "ir/text/print_code.h"
#include "support/put.h"

enum {
    LONGEST_KEPT = 1 << 20,
    DEEPEST_ALIAS = 16,
    LONGEST_SPLAT_LIST = 4096
};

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
    uint32_t counts[IR_MOST_DIMENSIONS] = {0};
    for (uint32_t depth = 1; depth && !scan_failed(scanner);) {
        const char *place = scanner->at;
        uint32_t *count = &counts[depth - 1];
        bool goes_on = scan_next_item(scanner, "]", count);
        if (goes_on ? *count > shape->sizes[depth - 1] : *count != shape->sizes[depth - 1])
            scan_error(scanner, place,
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
    const char *place = scanner->at;
    Bytes digits = scan_string(scanner);
    bool fits = g_str_has_prefix(digits.data, "0x") && digits.size % 2 == 0;
    for (size_t i = 2; fits && i < digits.size; i += 2) {
        int high = g_ascii_xdigit_value(digits.data[i]);
        int low = g_ascii_xdigit_value(digits.data[i + 1]);
        fits = high >= 0 && low >= 0;
        put_char(data, (char)(high * 16 + low));
    }
    if (!fits)
        scan_error(scanner, place, "the data must be \"0x\" and pairs of hexadecimal digits");
    else if (shape->element == IR_I1 ? !unpack_bits(shape, data)
                                     : data->len != ir_byte_count(shape) &&
                                           data->len != ir_element_size(shape->element))
        scan_error(scanner, place, "the data has %zu bytes, which does not fit its type",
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
    scan_expect(scanner, ">");
    if (!data->len)
        add_element(data, shape->element, 0);
    return ir_keep_bytes(scanner->module, (Bytes){data->str, data->len});
}

static const char *skip_dense(Scanner *scanner)
{
    scan_peek(scanner);
    if (scan_accept(scanner, "dense_resource"))
        scan_error(scanner, scanner->at, "dense_resource is not supported: write dense<...>");
    scan_expect(scanner, "dense<");
    const char *elements = scanner->at;
    scan_skip_angles(scanner);
    return elements;
}

Bytes scan_dense(Scanner *scanner, IrType *type)
{
    const char *after = scan_enter_alias(scanner);
    const char *elements = skip_dense(scanner);
    if (!*type && scan_expect(scanner, ":"))
        *type = scan_kernel_type(scanner);
    else if (scan_accept(scanner, ": tensor<"))
        scan_skip_angles(scanner);
    after = after ? after : scanner->at;
    if (!ir_is_shaped(*type))
        scan_error(scanner, elements, "dense data needs a tensor type");
    if (scan_failed(scanner))
        return (Bytes){0};
    scanner->at = elements;
    Bytes data = scan_elements(scanner, ir_shape(scanner->module, *type));
    scan_resume(scanner, after);
    return data;
}

IrIntegers scan_integers(Scanner *scanner)
{
    VEC(int64_t) integers = {0};
    const char *after = scan_enter_alias(scanner);
    const char *closing = "]";
    if (scan_accept(scanner, "array<")) {
        scan_identifier(scanner);
        scan_accept(scanner, ":");
        closing = ">";
    } else if (!scan_accept(scanner, "[")) {
        const char *elements = skip_dense(scanner);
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
    for (uint32_t count = 0; closing && scan_next_item(scanner, closing, &count);) {
        int64_t integer = scan_i64(scanner);
        vec_push(&integers, integer);
        if (scan_accept(scanner, ":"))
            scan_kernel_type(scanner);
    }
    scan_resume(scanner, after);
    IrIntegers kept = ir_keep_integers(scanner->module, integers.at, integers.count);
    vec_free(&integers);
    return kept;
}

void scan_attribute_places(Scanner *scanner, Attributes *attributes)
{
    bool are_properties = scan_accept(scanner, "<{");
    if (!are_properties && !scan_accept(scanner, "{"))
        return;
    for (uint32_t count = 0; scan_next_item(scanner, "}", &count);) {
        bool is_quoted = scan_peek(scanner) == '"';
        Bytes key = {scanner->at + is_quoted, 0};
        key.size = is_quoted ? scan_string(scanner).size : strlen(scan_identifier(scanner));
        scan_accept(scanner, "=");
        scan_peek(scanner);
        if (!scan_failed(scanner))
            vec_push(attributes, ((Attribute){key, scanner->at}));
        scan_skip_value(scanner);
    }
    if (are_properties)
        scan_expect(scanner, ">");
}

bool scan_to_attribute(Scanner *scanner, const Attributes *attributes, const char *key)
{
    VEC_EACH (i, attributes) {
        if (bytes_are(attributes->at[i].key, key)) {
            scan_resume(scanner, attributes->at[i].value);
            return true;
        }
    }
    return false;
}

/* Copies the text up to `end` without comments, and with what each alias stands for. */
static void keep_text(Scanner *scanner, const char *end, uint32_t depth, GString *kept)
{
    for (const char *last = scanner->at; scan_peek(scanner) && scanner->at < end;
         last = scanner->at) {
        const char *place = scanner->at;
        put(kept, place > last && kept->str[kept->len - 1] != ' ' ? " " : "");
        const char *after = scan_enter_alias(scanner);
        if (kept->len > LONGEST_KEPT || depth > DEEPEST_ALIAS) {
            scan_error(scanner, place, "the attribute is too large");
        } else if (after) {
            const char *meaning = scanner->at;
            scan_skip_meaning(scanner);
            const char *meaning_end = scanner->at;
            scan_resume(scanner, meaning);
            keep_text(scanner, meaning_end, depth + 1, kept);
            scan_resume(scanner, after);
        } else if (*place == '"') {
            ir_put_string(kept, scan_string(scanner));
        } else if (scan_accept(scanner, "loc(")) {
            scan_skip_to_closing(scanner);
            put(kept, "loc(unknown)");
        } else if (scanner->module->stage != IR_STAGE_EMITC && scan_accept(scanner, "memref<")) {
            scanner->at = place;
            putf(kept, "\1%u\2", scan_kernel_type(scanner));
        } else if (scan_take_word(scanner, "")->len) {
            put(kept, scanner->word->str);
        } else if (g_ascii_isgraph(*scanner->at++)) {
            put_char(kept, *place);
        }
    }
}

void scan_keep_attribute(Scanner *scanner, const char *key, GString *kept)
{
    put(kept, kept->len ? ", " : "");
    ir_put_name(kept, key);
    scan_peek(scanner);
    const char *value = scanner->at;
    scan_skip_value(scanner);
    const char *end = scanner->at;
    if (end == value)
        return;
    put(kept, " = ");
    scan_resume(scanner, value);
    keep_text(scanner, end, 0, kept);
    scan_resume(scanner, end);
}
