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

void c_put_dimensions(GString *out, const IrShape *shape, uint32_t first)
{
    for (uint32_t i = first; i < shape->rank; i++)
        putf(out, "[%" G_GINT64_FORMAT "]", shape->sizes[i]);
}

void c_put_array(GString *out, const IrShape *shape, const char *name, bool public)
{
    putf(out, "%s%s%s", c_element_type(shape->element, public), *name ? " " : "", name);
    c_put_dimensions(out, shape, 0);
}

void c_put_row_pointer(GString *out, const IrShape *shape, const char *name)
{
    putf(out, shape->rank > 1 ? "%s (*%s)" : "%s *%s", c_element_type(shape->element, false), name);
    c_put_dimensions(out, shape, 1);
}

void c_put_value_type(const CModule *c, GString *out, IrType type)
{
    put(out, c_type(ir_symbol_type_at(c->module, IR_STAGE_EMITC, type)));
    put_char(out, ' ');
}

const char *c_host_result_type(const IrSignature *signature)
{
    return ir_scalars[signature->result_count ? signature->results[0] : IR_NONE].c_name;
}

void c_put_result_type(const CModule *c, GString *out, const IrSignature *signature)
{
    IrType result = signature->result_count ? signature->results[0] : IR_NONE;
    c_put_value_type(c, out, result);
    put(out, ir_is_float(result) ? "LAKSA_KEEPS_NAN " : "");
}

/* A compiler that ignores the sign of zero may read -0.0 as 0.0. */
bool c_has_literal(double value)
{
    return isfinite(value) && (value != 0 || !signbit(value));
}

static void put_float(GString *out, IrType type, uint64_t bits)
{
    double value =
        ir_float_of(&(IrOp){IR_CONST, type, .number = {(uint32_t)bits, (uint32_t)(bits >> 32)}});
    if (!c_has_literal(value)) {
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
    if (fabs(value) < 0x1p40 && value * 64 == floor(value * 64)) {
        put(out, g_ascii_formatd(text, sizeof text, "%.6f", value));
        while (out->str[out->len - 1] == '0' && out->str[out->len - 2] != '.')
            g_string_truncate(out, out->len - 1);
    } else {
        putf(out, "%a", value);
    }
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

static void put_string_byte(GString *out, unsigned char byte, bool digit_follows)
{
    put_char(out, '\\');
    if (byte == '\n') {
        put_char(out, 'n');
    } else if (g_ascii_isprint(byte)) {
        put_char(out, (char)byte);
    } else {
        int digits = digit_follows || byte >= 64 ? 3 : byte >= 8 ? 2 : 1;
        while (digits--)
            put_char(out, (char)('0' + (byte >> 3 * digits & 7)));
    }
}

void c_put_string(GString *out, Bytes bytes)
{
    enum {
        LINE = 96
    };
    size_t line_start = out->len;
    put_char(out, '"');
    for (size_t i = 0; i < bytes.size; i++) {
        char byte = bytes.data[i];
        if (out->len - line_start >= LINE) {
            line_start = out->len;
            put(out, "\"\n\t\"");
        }
        /* Two question marks could begin a trigraph. */
        if (g_ascii_isprint(byte) && byte != '"' && byte != '\\' && byte != '?')
            put_char(out, byte);
        else
            put_string_byte(out, (unsigned char)byte,
                            i + 1 < bytes.size && g_ascii_isdigit(bytes.data[i + 1]));
    }
    put_char(out, '"');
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

void c_put_max(GString *out, const IrSymbol *symbol)
{
    if (symbol->flags & IR_HAS_MAX)
        c_put_number(out, IR_U32, symbol->max, false);
    else
        put(out, "LAKSA_NO_MAX");
}

void c_put_section(const CModule *c, GString *out, const IrSymbol *symbol)
{
    if (!symbol->section)
        return;
    put(out, " LAKSA_SECTION(");
    c_put_string(out, bytes_of(c->module->strings.at[symbol->section]));
    put_char(out, ')');
}

void c_put_type_text(const CModule *c, GString *out, const char *plain, uint32_t refinement)
{
    const char *refined = c->module->strings.at[refinement];
    /* An exnref means something only to the module that made it. */
    putf(out, "\"%s%s%s%s\"", plain, refinement ? "/" : "", refined,
         strstr(refined, "exn") ? c->options.prefix : "");
}

const char *c_put_conversion(const CModule *c, GString *out, IrType type, bool to_host)
{
    if (type == IR_I128 || type == IR_C_VECTOR) {
        put(out, to_host ? "laksa_to_host(" : "laksa_from_host(");
        return ")";
    }
    put(out, ir_is_shaped(type) && to_host ? "(const " : "(");
    if (ir_is_shaped(type))
        c_put_row_pointer(out, ir_shape(c->module, type), "");
    else
        put(out, c_type(type));
    put(out, !ir_is_shaped(type) && ir_wrapper(type) == IR_POINTER ? " *)" : ")");
    return "";
}
