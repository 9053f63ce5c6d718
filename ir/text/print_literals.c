/* Prints strings, names, numbers, dense data and dictionaries as MLIR spells them. */
#include "ir/text/printer.h"

#include <inttypes.h>

enum {
    LONGEST_LIST = 100 /* more elements print as one hexadecimal string, as upstream's do */
};

static const char digits[] = "0123456789ABCDEF";

void ir_put_string(GString *out, Bytes text)
{
    put_char(out, '"');
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        if (g_ascii_isprint(byte) && byte != '"' && byte != '\\')
            put_char(out, (char)byte);
        else
            put_bytes(out, (const char[]){'\\', digits[byte >> 4], digits[byte & 15]}, 3);
    }
    put_char(out, '"');
}

void ir_put_name(GString *out, const char *name)
{
    bool bare = g_ascii_isalpha(*name) || *name == '_';
    for (const char *at = name; bare && *at; at++)
        bare = g_ascii_isalnum(*at) || strchr("_$.", *at);
    if (bare)
        put(out, name);
    else
        ir_put_string(out, bytes_of(name));
}

void ir_put_symbol_name(GString *out, const IrModule *module, uint32_t symbol)
{
    put_char(out, '@');
    ir_put_name(out, ir_own_name(module, symbol));
}

void ir_put_number(GString *out, IrType type, uint64_t bits)
{
    if (type == IR_I1)
        put(out, bits ? "true" : "false");
    else if (ir_is_float(type))
        putf(out, "0x%0*" PRIX64, (int)ir_bits(type) / 4, bits);
    else if (ir_is_unsigned(type))
        put_unsigned(out, bits);
    else
        put_signed(out, ir_signed(type, bits));
}

void ir_put_array(GString *out, const char *type, IrList numbers)
{
    putf(out, "array<%s: ", type);
    for (uint32_t i = 0; i < numbers.count; i++) {
        put(out, i ? ", " : "");
        put_unsigned(out, numbers.at[i]);
    }
    put_char(out, '>');
}

void ir_put_dense(GString *out, const IrShape *shape, Bytes data)
{
    int64_t count = ir_element_count(shape);
    put(out, "dense<");
    if (ir_is_splat(data, shape->element)) {
        ir_put_number(out, shape->element, ir_dense_element(data, shape->element, 0));
    } else if (count > LONGEST_LIST && shape->element != IR_I1) {
        put(out, "\"0x");
        for (const char *at = data.data; at < data.data + data.size; at++)
            put_bytes(out, (const char[]){digits[(unsigned char)*at >> 4], digits[*at & 15]}, 2);
        put_char(out, '"');
    } else {
        for (int64_t i = 0; i < count; i++) {
            put(out, i ? ", " : "");
            ir_put_brackets(out, shape, i, '[');
            ir_put_number(out, shape->element, ir_dense_element(data, shape->element, i));
            ir_put_brackets(out, shape, i + 1, ']');
        }
    }
    put_char(out, '>');
}

void ir_put_kept(GString *out, const IrModule *module, uint32_t attributes)
{
    for (const char *at = module->strings.at[attributes]; *at; at++) {
        char *end = NULL;
        if (*at != '\1') {
            put_char(out, *at);
            continue;
        }
        ir_put_shape(out, ir_shape(module, (IrType)g_ascii_strtoull(at + 1, &end, 10)), false);
        at = end;
    }
}

GString *dictionary_add(Dictionary *dictionary, const char *key, bool has_value)
{
    put(dictionary->out, dictionary->separator);
    put(dictionary->out, key);
    put(dictionary->out, has_value ? " = " : "");
    dictionary->separator = ", ";
    return dictionary->out;
}

void dictionary_close(const Dictionary *dictionary)
{
    if (dictionary->separator[0] == ',')
        put_char(dictionary->out, '}');
}
