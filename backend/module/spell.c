/* Types, numbers and strings as C spells them. */
#include "backend/module/c_module.h"
#include "ir/kernel/shape.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>

void c_emit(const CModule *c, GString *out, const char *format, ...)
{
    g_autoptr(GString) expanded = g_string_new(NULL);
    runtime_adapt(&c->runtime, expanded, format);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(out, expanded->str, arguments);
    va_end(arguments);
}

const char *c_format(const CModule *c, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert_const(c->interface.strings, text);
}

const char *c_type(IrType type)
{
    static const char *const short_names[IR_SCALAR_COUNT] = {
        [IR_I8] = "s8", [IR_I16] = "s16", [IR_I32] = "s32", [IR_I64] = "s64", [IR_INDEX] = "s64",
        [IR_U8] = "u8", [IR_U16] = "u16", [IR_U32] = "u32", [IR_U64] = "u64"};
    type = ir_scalar(type);
    return short_names[type] ? short_names[type] : ir_scalars[type].c_name;
}

const char *c_element_type(IrType element, bool public)
{
    return element == IR_I1 ? (public ? "uint8_t" : "u8")
           : public         ? ir_scalars[element].c_name
                            : c_type(element);
}

const char *c_dimensions(const CModule *c, IrType array, uint32_t first)
{
    const IrShape *shape = ir_shape(c->module, array);
    const char *text = "";
    for (uint32_t i = first; i < shape->rank; i++)
        text = c_format(c, "%s[%" PRId64 "]", text, shape->sizes[i]);
    return text;
}

void c_put_declaration(const CModule *c, GString *out, IrType type, const char *name, bool public)
{
    put(out, ir_is_shaped(type) ? c_element_type(ir_element_of(c->module, type), public)
             : public           ? ir_scalars[ir_scalar(type)].c_name
                                : c_type(type));
    put(out, ir_wrapper(type) == IR_POINTER ? " *" : *name ? " " : "");
    put(out, name);
    put(out, ir_is_shaped(type) ? c_dimensions(c, type, 0) : "");
}

void c_put_row_pointer(const CModule *c, GString *out, IrType array, const char *name)
{
    const IrShape *shape = ir_shape(c->module, array);
    putf(out, shape->rank > 1 ? "%s (*%s)%s" : "%s *%s%s", c_element_type(shape->element, false),
         name, c_dimensions(c, array, 1));
}

static double float_of(IrType type, uint64_t bits)
{
    return ir_float_of(&(IrOp){IR_CONST, type, .number = {(uint32_t)bits, (uint32_t)(bits >> 32)}});
}

/* A compiler that ignores the sign of zero may read -0.0 as 0.0. */
bool c_has_literal(IrType type, uint64_t bits)
{
    return isfinite(float_of(type, bits)) && bits != ir_sign_bit(type);
}

static void put_float(GString *out, IrType type, uint64_t bits)
{
    double value = float_of(type, bits);
    if (!c_has_literal(type, bits)) {
        putf(out, "asf%u(0x%" PRIx64 ")", ir_bits(type), bits);
        return;
    }
    /* -fsingle-precision-constant rounds a double's literal to a float, but not a long double's. */
    if (fabs(value) > FLT_MAX || (float)value != value) {
        putf(out, "(double)%aL", value);
        return;
    }
    /* A decimal literal is used only where it is exact, since C may round any other either way. */
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (fabs(value) < 0x1p40 && value * 64 == floor(value * 64))
        putf(out, value == floor(value) ? "%s.0" : "%s",
             g_ascii_formatd(text, sizeof text, "%.20g", value));
    else
        putf(out, "%a", value);
    put(out, type == IR_F32 ? "f" : "");
}

void c_put_number(GString *out, IrType type, uint64_t bits, bool typed)
{
    if (ir_is_float(type)) {
        put_float(out, type, bits);
        return;
    }
    if (typed && type != IR_I1) {
        put_char(out, '(');
        put(out, c_type(type));
        put_char(out, ')');
    }
    bool is_signed = type != IR_I1 && !ir_is_unsigned(type);
    bool is_mask = bits >= 0xffff && (!(bits & (bits + 1)) || __builtin_ctzll(bits) >= 16);
    if (is_signed && bits == ir_sign_bit(type))
        putf(out, "INT%u_MIN", ir_bits(type));
    else if (is_signed)
        put_signed(out, ir_signed(type, bits));
    else if (bits >= 0x10000000 || is_mask)
        putf(out, "0x%" PRIx64, bits);
    else
        put_unsigned(out, bits);
}

/* Closes the literal and opens another whenever a line has reached `longest_line`. Data segments
 * come this way, so room is made once: four characters a byte, and less than one for the breaks. */
static void put_literal(GString *out, Bytes bytes, size_t longest_line)
{
    size_t start = out->len;
    char *line = g_string_set_size(out, start + 5 * bytes.size + 2)->str + start, *at = line;
    *at++ = '"';
    for (size_t i = 0; i < bytes.size; i++) {
        unsigned char byte = (unsigned char)bytes.data[i];
        if ((size_t)(at - line) >= longest_line)
            at = g_stpcpy(line = at, "\"\n\t\"");
        bool is_printable = byte >= ' ' && byte <= '~';
        /* Two question marks could begin a trigraph. */
        if (!is_printable || byte == '"' || byte == '\\' || byte == '?')
            *at++ = '\\';
        if (is_printable || byte == '\n') {
            *at++ = (char)(is_printable ? byte : 'n');
            continue;
        }
        bool digit_follows = i + 1 < bytes.size && g_ascii_isdigit(bytes.data[i + 1]);
        for (int digits = digit_follows || byte >= 64 ? 3 : byte >= 8 ? 2 : 1; digits--;)
            *at++ = (char)('0' + (byte >> 3 * digits & 7));
    }
    *at++ = '"';
    g_string_truncate(out, (size_t)(at - out->str));
}

void c_put_string(GString *out, Bytes bytes)
{
    put_literal(out, bytes, 96);
}

void c_put_line_directive(GString *out, uint32_t line, const char *file)
{
    putf(out, file ? "#line %u " : "#line %u", line);
    if (file)
        put_literal(out, bytes_of(file), SIZE_MAX);
    put_char(out, '\n');
}

void c_put_quoted(GString *out, Bytes bytes)
{
    put_char(out, '"');
    for (size_t i = 0; i < bytes.size; i++) {
        if (g_ascii_isprint(bytes.data[i]) && !strchr("\"\\*?", bytes.data[i]))
            put_char(out, bytes.data[i]);
        else
            putf(out, "\\%02x", (unsigned char)bytes.data[i]);
    }
    put_char(out, '"');
}

void c_put_item_name(GString *out, const InterfaceItem *item)
{
    if (!item->is_export) {
        c_put_quoted(out, item->module);
        put_char(out, ' ');
    }
    c_put_quoted(out, item->name);
}

const char *c_max(const CModule *c, const IrSymbol *symbol)
{
    return symbol->flags & IR_HAS_MAX ? c_format(c, "%u", symbol->max) : "LAKSA_NO_MAX";
}

void c_put_section(const CModule *c, GString *out, const IrSymbol *symbol)
{
    if (!symbol->section)
        return;
    put(out, " LAKSA_SECTION(");
    c_put_string(out, bytes_of(c->module->strings.at[symbol->section]));
    put_char(out, ')');
}

const char *c_type_text(const CModule *c, const char *plain, uint32_t refinement)
{
    const char *refined = c->module->strings.at[refinement];
    /* An exnref means something only to the module that made it. */
    return c_format(c, "\"%s%s%s%s\"", plain, refinement ? "/" : "", refined,
                    strstr(refined, "exn") ? c->options.prefix : "");
}
