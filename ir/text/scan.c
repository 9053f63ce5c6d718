#include "ir/text/scan.h"

#include "support/put.h"

#include <stdarg.h>

bool scan_error(Scanner *scanner, const char *position, const char *format, ...)
{
    if (scan_failed(scanner))
        return false;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    scanner->at = scanner->end;
    return diag_error_in_text(scanner->diag, scanner->start, position, cause);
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
        if (current(scanner) != '/' || scanner->at + 1 == scanner->end || scanner->at[1] != '/')
            return current(scanner);
        while (scanner->at < scanner->end && *scanner->at != '\n')
            scanner->at++;
    }
}

const char *scan_position(Scanner *scanner)
{
    scan_peek(scanner);
    return scanner->at;
}

void scan_resume(Scanner *scanner, const char *position)
{
    if (position && !scan_failed(scanner))
        scanner->at = position;
}

bool scan_expected(Scanner *scanner, const char *what)
{
    const char *end = scan_position(scanner);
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

bool scan_accept(Scanner *scanner, const char *literal)
{
    const char *start = scan_position(scanner);
    for (const char *at = literal; *at && *at != '$'; at++) {
        if (*at == ' ')
            continue;
        if (at > literal && !(continues_word(*at) && continues_word(at[-1])))
            scan_peek(scanner);
        bool matches = current(scanner) == *at;
        scanner->at += matches;
        bool ends_word = continues_word(*at) && (at[1] == '$' || !continues_word(at[1]));
        if (!matches || (ends_word && continues_word(current(scanner)))) {
            scanner->at = start;
            return false;
        }
    }
    return true;
}

bool scan_expect(Scanner *scanner, const char *literal)
{
    if (scan_accept(scanner, literal))
        return true;
    g_autofree char *bare = g_strstrip(g_strndup(literal, strcspn(literal, "$")));
    g_autofree char *quoted = g_strdup_printf("'%s'", bare);
    return scan_expected(scanner, quoted);
}

bool scan_next_item(Scanner *scanner, const char *closing, uint32_t index)
{
    if (scan_accept(scanner, closing))
        return false;
    if (index && !scan_accept(scanner, ","))
        scan_expect(scanner, closing);
    return !scan_failed(scanner);
}

GString *scan_take_word(Scanner *scanner, const char *also)
{
    const char *start = scanner->at;
    while (continues_word(current(scanner)) || (current(scanner) && strchr(also, current(scanner))))
        scanner->at++;
    put_bytes(g_string_truncate(scanner->word, 0), start, (size_t)(scanner->at - start));
    return scanner->word;
}

const char *scan_identifier(Scanner *scanner)
{
    if (!continues_word(scan_peek(scanner)))
        scan_expected(scanner, "a name");
    return scan_take_word(scanner, "")->str;
}

const char *scan_name(Scanner *scanner, char sigil)
{
    if (scan_peek(scanner) != sigil) {
        scan_expected(scanner, sigil == '%' ? "a value" : "a block");
        return "";
    }
    scanner->at++;
    return g_string_prepend_c(scan_take_word(scanner, "-#"), sigil)->str;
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
    return bytes_of_string(scanner->word);
}

const char *scan_bare_or_quoted(Scanner *scanner)
{
    return scan_peek(scanner) == '"' ? scan_string(scanner).data : scan_identifier(scanner);
}

const char *scan_symbol_name(Scanner *scanner)
{
    scan_expect(scanner, "@");
    return scan_bare_or_quoted(scanner);
}

uint32_t scan_symbol(Scanner *scanner, bool outside)
{
    const IrModule *module = scanner->module;
    const char *start = scan_position(scanner);
    const char *name = scan_symbol_name(scanner);
    const char *owner = outside ? NULL : ir_symbol(module, scanner->owner)->name;
    g_autofree char *member = owner ? g_strconcat(owner, "::", name, NULL) : NULL;
    uint32_t id = member ? ir_find_symbol(module, member) : 0;
    if (!id && !ir_symbol(module, ir_find_symbol(module, name))->owner)
        id = ir_find_symbol(module, name);
    if (!id && !scanner->declaring)
        scan_error(scanner, start, "@%s is not defined", name);
    return id;
}

uint32_t scan_word(Scanner *scanner, const char *const *words)
{
    const char *start = scan_position(scanner);
    const char *word = scan_bare_or_quoted(scanner);
    for (uint32_t i = 0; words[i]; i++)
        if (!strcmp(words[i], word))
            return i;
    g_autofree char *known = g_strjoinv(", ", (char **)words);
    scan_error(scanner, start, "'%s' is not one of %s", word, known);
    return 0;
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

/* That is a word or a string, any brackets after it, and any ": type" or "-> ...". */
void scan_skip_attribute(Scanner *scanner)
{
    do {
        if (scan_peek(scanner) == '"') {
            scan_string(scanner);
            continue;
        }
        scanner->at += scanner->at < scanner->end && strchr("#!@", *scanner->at);
        scan_take_word(scanner, "+-");
        char next = scan_peek(scanner);
        if (next && strchr("<([{", next)) {
            scanner->at++;
            (next == '<' ? scan_skip_angles : scan_skip_to_closing)(scanner);
        }
    } while (scan_accept(scanner, ":") || scan_accept(scanner, "->"));
}

static bool is_alias_next(Scanner *scanner)
{
    char sigil = scan_peek(scanner);
    if (sigil != '#' && sigil != '!')
        return false;
    const char *start = scanner->at++;
    g_string_prepend_c(scan_take_word(scanner, "-"), sigil);
    /* An attribute or type of a dialect has a dot in its name, or a body. */
    if (!strchr(scanner->word->str, '.') && (scanner->at == scanner->end || *scanner->at != '<'))
        return true;
    scanner->at = start;
    return false;
}

const char *scan_enter_alias(Scanner *scanner)
{
    const char *position = scan_position(scanner);
    if (!is_alias_next(scanner))
        return NULL;
    const char *after = scanner->at;
    const char *value = g_hash_table_lookup(scanner->aliases, scanner->word->str);
    if (value && value < position)
        scanner->at = value;
    else
        scan_error(scanner, position, "%s is not defined before this use", scanner->word->str);
    return after;
}

void scan_alias_definitions(Scanner *scanner)
{
    while (is_alias_next(scanner)) {
        char *name = g_strdup(scanner->word->str);
        const char *position = scanner->at - strlen(name);
        scan_expect(scanner, "=");
        const char *after = scan_enter_alias(scanner);
        const char *value = scanner->at;
        if (!g_hash_table_insert(scanner->aliases, name, (gpointer)value) && scanner->declaring)
            scan_error(scanner, position, "the alias is defined twice");
        if (after)
            scan_resume(scanner, after);
        else
            scan_skip_attribute(scanner);
    }
}
