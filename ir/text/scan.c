#include "ir/text/scan.h"

#include "ir/text/kernel_scan.h"
#include "support/put.h"

#include <stdarg.h>

bool scan_error(Scanner *scanner, const char *place, const char *format, ...)
{
    if (scan_failed(scanner))
        return false;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    scanner->at = scanner->end;
    return diag_error_in_text(scanner->diag, scanner->start, place, cause);
}

static char current(const Scanner *scanner)
{
    return scanner->at < scanner->end ? *scanner->at : '\0';
}

static bool continues_word(char character)
{
    return g_ascii_isalnum(character) || character == '_' || character == '$' || character == '.';
}

char scan_peek(Scanner *scanner)
{
    if (scan_failed(scanner))
        scanner->at = scanner->end;
    for (;;) {
        while (g_ascii_isspace(current(scanner)))
            scanner->at++;
        if (scanner->end - scanner->at < 2 || memcmp(scanner->at, "//", 2) != 0)
            return current(scanner);
        while (scanner->at < scanner->end && *scanner->at != '\n')
            scanner->at++;
    }
}

bool scan_expected(Scanner *scanner, const char *what)
{
    scan_peek(scanner);
    const char *end = scanner->at;
    while (end < scanner->end && end - scanner->at < 24 && g_ascii_isgraph(*end))
        end++;
    if (scanner->at == scanner->end)
        return scan_error(scanner, scanner->at, "expected %s, but the text ends", what);
    if (end == scanner->at)
        return scan_error(scanner, scanner->at, "expected %s, found %s (byte 0x%02x)", what,
                          g_ascii_iscntrl(*end) ? "a control character" : "text that is not ASCII",
                          (uint8_t)*end);
    return scan_error(scanner, scanner->at, "expected %s, found '%.*s'", what,
                      (int)(end - scanner->at), scanner->at);
}

bool scan_accept_bytes(Scanner *scanner, Bytes literal)
{
    scan_peek(scanner);
    const char *start = scanner->at;
    for (size_t i = 0; i < literal.size; i++) {
        char wanted = literal.data[i];
        if (wanted == ' ')
            continue;
        if (i && !(continues_word(wanted) && continues_word(literal.data[i - 1])))
            scan_peek(scanner);
        bool matches = current(scanner) == wanted;
        scanner->at += matches;
        bool ends_word = continues_word(wanted) &&
                         (i + 1 == literal.size || !continues_word(literal.data[i + 1]));
        if (!matches || (ends_word && continues_word(current(scanner)))) {
            scanner->at = start;
            return false;
        }
    }
    return true;
}

bool scan_accept(Scanner *scanner, const char *literal)
{
    return scan_accept_bytes(scanner, bytes_of(literal));
}

bool scan_expect(Scanner *scanner, const char *literal)
{
    if (scan_accept(scanner, literal))
        return true;
    g_autofree char *bare = g_strstrip(g_strdup(literal));
    g_autofree char *quoted = g_strdup_printf("'%s'", bare);
    return scan_expected(scanner, quoted);
}

bool scan_next_item(Scanner *scanner, const char *closing, uint32_t *index)
{
    if (scan_accept(scanner, closing))
        return false;
    if ((*index)++ && !scan_accept(scanner, ","))
        scan_expect(scanner, closing);
    return !scan_failed(scanner);
}

static const char *take_word(Scanner *scanner, const char *start, const char *also)
{
    while (continues_word(current(scanner)) || (current(scanner) && strchr(also, current(scanner))))
        scanner->at++;
    g_string_truncate(scanner->word, 0);
    put_bytes(scanner->word, start, (size_t)(scanner->at - start));
    return scanner->word->str;
}

GString *scan_take_word(Scanner *scanner, const char *also)
{
    take_word(scanner, scanner->at, also);
    return scanner->word;
}

const char *scan_identifier(Scanner *scanner)
{
    if (!continues_word(scan_peek(scanner)))
        scan_expected(scanner, "a name");
    return take_word(scanner, scanner->at, "");
}

const char *scan_name(Scanner *scanner, char sigil)
{
    if (scan_peek(scanner) != sigil) {
        scan_expected(scanner, sigil == '%' ? "a value" : "a block");
        return "";
    }
    return take_word(scanner, scanner->at++, "-#");
}

static char take_escape(Scanner *scanner)
{
    const char *at = scanner->at;
    if (scanner->end - at >= 2 && g_ascii_isxdigit(at[0]) && g_ascii_isxdigit(at[1])) {
        scanner->at += 2;
        return (char)(g_ascii_xdigit_value(at[0]) << 4 | g_ascii_xdigit_value(at[1]));
    }
    static const char letters[] = "nt\"\\";
    const char *found = current(scanner) ? strchr(letters, *at) : NULL;
    if (!found) {
        scan_error(scanner, at, "unknown escape in a string");
        return 0;
    }
    scanner->at++;
    return "\n\t\"\\"[found - letters];
}

Bytes scan_string(Scanner *scanner)
{
    g_string_truncate(scanner->word, 0);
    if (!scan_accept(scanner, "\"")) {
        scan_expected(scanner, "a string");
        return bytes_of("");
    }
    const char *start = scanner->at - 1;
    while (current(scanner) && current(scanner) != '"' && current(scanner) != '\n') {
        char character = *scanner->at++;
        put_char(scanner->word, character == '\\' ? take_escape(scanner) : character);
    }
    if (current(scanner) == '"')
        scanner->at++;
    else
        scan_error(scanner, start, "the string does not end");
    return (Bytes){scanner->word->str, scanner->word->len};
}

static const char *scan_bare_or_quoted(Scanner *scanner)
{
    return scan_peek(scanner) == '"' ? scan_string(scanner).data : scan_identifier(scanner);
}

const char *scan_symbol_name(Scanner *scanner)
{
    scan_expect(scanner, "@");
    return scan_bare_or_quoted(scanner);
}

uint32_t scan_symbol(Scanner *scanner)
{
    scan_peek(scanner);
    const char *start = scanner->at;
    const char *name = scan_symbol_name(scanner);
    g_autofree char *member =
        scanner->owner
            ? g_strconcat(ir_symbol(scanner->module, scanner->owner)->name, "::", name, NULL)
            : NULL;
    uint32_t id = member ? ir_find_symbol(scanner->module, member) : 0;
    if (!id && !ir_symbol(scanner->module, ir_find_symbol(scanner->module, name))->owner)
        id = ir_find_symbol(scanner->module, name);
    if (!id && !scanner->declaring)
        scan_error(scanner, start, "@%s is not defined", name);
    return id;
}

uint32_t scan_word(Scanner *scanner, const char *const *words)
{
    scan_peek(scanner);
    const char *start = scanner->at;
    const char *word = scan_bare_or_quoted(scanner);
    for (uint32_t i = 0; words[i]; i++)
        if (!strcmp(words[i], word))
            return i;
    g_autofree char *known = g_strjoinv(", ", (char **)words);
    scan_error(scanner, start, "'%s' is not one of %s", word, known);
    return 0;
}

static IrType accept_scalar(Scanner *scanner)
{
    for (IrType scalar = 1; scalar < IR_SCALAR_COUNT; scalar++)
        if (scan_accept(scanner, ir_scalars[scalar].text))
            return scalar;
    return IR_NONE;
}

IrType scan_wrapper(Scanner *scanner)
{
    for (size_t i = 0; i < G_N_ELEMENTS(ir_wrappers); i++)
        if (scan_accept(scanner, ir_wrappers[i].opening))
            return ir_wrappers[i].wrapper;
    /* Where an op can only have an lvalue, upstream prints it without its name. */
    return scan_accept(scanner, "<") ? IR_LVALUE : 0;
}

IrType scan_type(Scanner *scanner)
{
    if (scanner->module->is_kernel)
        return scan_kernel_type(scanner);
    scanner->space = 0;
    /* First, since some are spelled like a wrapper. */
    IrType scalar = accept_scalar(scanner);
    if (scalar)
        return scalar;
    IrType wrapper = scan_wrapper(scanner);
    scalar = accept_scalar(scanner);
    if (wrapper == IR_MEMREF && scan_accept(scanner, ","))
        scanner->space = scan_u32(scanner);
    if (scalar)
        return scan_expect(scanner, ">") ? scalar | wrapper : IR_NONE;
    scan_expected(scanner, "a scalar, a reference or a memref of rank 0 as the type");
    return IR_NONE;
}

static bool read_float(const char *text, IrType type, uint64_t *bits)
{
    char *end = NULL;
    double value = g_ascii_strtod(text, &end);
    /* Through a double, as MLIR does. */
    float narrow = (float)value;
    uint32_t narrow_bits = 0;
    memcpy(&narrow_bits, &narrow, sizeof narrow);
    memcpy(bits, &value, sizeof value);
    if (type == IR_F32)
        *bits = narrow_bits;
    return end != text && !*end;
}

static bool read_literal(const char *text, IrType type, uint64_t *bits)
{
    if (type == IR_I1 && (!strcmp(text, "true") || !strcmp(text, "false"))) {
        *bits = text[0] == 't';
        return true;
    }
    bool negative = text[0] == '-';
    bool hex = g_str_has_prefix(text + negative, "0x");
    if (ir_is_float(type) && !hex)
        return read_float(text, type, bits);
    guint64 magnitude = 0;
    bool valid =
        (ir_is_float(type) || ir_is_integer(type)) &&
        g_ascii_string_to_unsigned(text + negative + (hex ? 2 : 0), hex ? 16 : 10, 0,
                                   negative ? ir_sign_bit(type) : ir_ones(type), &magnitude, NULL);
    *bits = negative ? 0 - magnitude : magnitude;
    return valid;
}

/* A sign belongs to it only at its start, or in a float's exponent. */
static const char *take_literal(Scanner *scanner, IrType type)
{
    const char *start = scanner->at;
    scanner->at += current(scanner) == '-';
    return take_word(scanner, start, ir_is_integer(type) ? "" : "+-");
}

uint64_t scan_bits(Scanner *scanner, IrType type)
{
    scan_peek(scanner);
    const char *start = scanner->at;
    const char *text = take_literal(scanner, type);
    uint64_t bits = 0;
    if (!*text)
        scan_expected(scanner, "a number");
    else if (!read_literal(text, type, &bits))
        scan_error(scanner, start, "'%s' is not a number of type %s", text,
                   ir_scalars[ir_scalar(type)].text);
    return scan_failed(scanner) ? 0 : bits & ir_ones(type);
}

IrRef scan_number(Scanner *scanner, IrType type)
{
    const char *after = scan_enter_alias(scanner);
    bool is_splat = !type && scan_accept(scanner, "dense<");
    scan_peek(scanner);
    const char *literal = scanner->at;
    take_literal(scanner, type);
    if (is_splat)
        scan_expect(scanner, ">");
    if (!type)
        type = scan_accept(scanner, ":") ? scan_type(scanner) : IR_I1;
    after = after ? after : scanner->at;
    scan_resume(scanner, literal);
    uint64_t bits = scan_bits(scanner, is_splat ? ir_lane_type(type) : type);
    scan_resume(scanner, after);
    return ir_number(scanner->module, scan_failed(scanner) ? IR_I32 : type, bits);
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

const char *scan_next_key(Scanner *scanner, uint32_t *index)
{
    if (!scan_next_item(scanner, "}", index))
        return NULL;
    const char *key = scan_bare_or_quoted(scanner);
    scan_accept(scanner, "=");
    return key;
}

/* Up to a closing bracket or, outside angles, `stop`. Angle brackets nest only on the value's own
 * level, where they cannot be comparisons. */
static void skip_nested(Scanner *scanner, char stop)
{
    for (size_t depth = 0, angles = 0; scan_peek(scanner);) {
        char character = *scanner->at;
        if (character == '"') {
            scan_string(scanner);
            continue;
        }
        if (character == '-' && scan_accept(scanner, "->"))
            continue;
        bool closes = character == ')' || character == ']' || character == '}';
        if (!depth && (closes || (!angles && character == stop)))
            return;
        depth += character == '(' || character == '[' || character == '{';
        depth -= closes;
        angles += !depth && character == '<';
        angles -= !depth && angles && character == '>';
        scanner->at++;
    }
    scan_expected(scanner, "a closing bracket");
}

void scan_skip_value(Scanner *scanner)
{
    skip_nested(scanner, ',');
}

void scan_skip_to_closing(Scanner *scanner)
{
    skip_nested(scanner, 0);
    scanner->at += !scan_failed(scanner);
}

void scan_skip_angles(Scanner *scanner)
{
    skip_nested(scanner, '>');
    scan_expect(scanner, ">");
}

void scan_skip_location(Scanner *scanner)
{
    if (scan_accept(scanner, "loc("))
        scan_skip_to_closing(scanner);
}
