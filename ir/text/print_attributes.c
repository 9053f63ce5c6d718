/* Prints what upstream's ops cannot say of a symbol, as attributes. */
#include "ir/text/symbol_printer.h"

GString *dictionary_entry(Dictionary *dictionary, const char *name, bool has_value)
{
    putf(dictionary->out, "%s%s%s", dictionary->next, name, has_value ? " = " : "");
    dictionary->next = ", ";
    return dictionary->out;
}

void dictionary_put_kept(Dictionary *dictionary, const IrModule *module, uint32_t attributes)
{
    if (attributes)
        ir_put_kept(dictionary_entry(dictionary, "", false), module, attributes);
}

static void dictionary_close(const Dictionary *dictionary)
{
    if (dictionary->next[0] == ',')
        put_char(dictionary->out, '}');
}

void dictionary_put_numbers(Dictionary *dictionary, const IrFieldSpelling *fields,
                            const void *owner)
{
    for (const IrFieldSpelling *field = fields; field->name; field++)
        if (G_STRUCT_MEMBER(uint32_t, owner, field->offset))
            put_unsigned(dictionary_entry(dictionary, field->name, true),
                         G_STRUCT_MEMBER(uint32_t, owner, field->offset));
}

static void put_arrays(Dictionary *dictionary, const IrModule *module, const IrSymbol *symbol)
{
    GString *out = dictionary->out;
    VEC_EACH (i, &symbol->items) {
        put(i ? out : dictionary_entry(dictionary, "laksa.items", true), i ? ", " : "[");
        if (symbol->items.at[i])
            ir_put_symbol_name(out, module, symbol->items.at[i]);
        else
            put(out, "unit");
    }
    VEC_EACH (i, &symbol->parameters) {
        put(i ? out : dictionary_entry(dictionary, "laksa.parameters", true), i ? ", " : "[");
        ir_put_string(out, bytes_of(module->strings.at[symbol->parameters.at[i]]));
    }
    if (symbol->items.count || symbol->parameters.count)
        put_char(out, ']');
}

/* The wasm type, where the stage's own types lose it. */
static void put_wasm_type(Dictionary *dictionary, const IrModule *module, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(module, id);
    const char letter[] = {ir_scalars[symbol->type].letter, 0};
    const char *letters = symbol->signature ? ir_signature_of(module, id)->letters : letter;
    bool lost = strpbrk(letters, "re") || (module->stage == IR_STAGE_EMITC && symbol->signature &&
                                           ir_signature_of(module, id)->result_count > 1);
    if (symbol->kind == IR_TAG ||
        (lost && (module->stage != IR_STAGE_WASMSSA || is_beyond_wasmssa(symbol))))
        ir_put_string(dictionary_entry(dictionary, "laksa.type", true), bytes_of(letters));
}

void print_symbol_attributes(Dictionary *dictionary, const IrModule *module, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(module, id);
    uint32_t implied =
        !module->is_kernel ? 0 : IR_MUTABLE | IR_INDIRECT | (symbol->owner ? 0 : IR_FIXED);
    dictionary_put_kept(dictionary, module, symbol->attributes);
    if (symbol->flags & IR_IMPORTED && !module->is_kernel) {
        ir_put_string(dictionary_entry(dictionary, "laksa.module", true), symbol->module);
        ir_put_string(dictionary_entry(dictionary, "laksa.field", true), symbol->field);
    }
    if (!module->is_kernel)
        put_wasm_type(dictionary, module, id);
    dictionary_put_numbers(dictionary, ir_symbol_numbers, symbol);
    if (symbol->section)
        ir_put_string(dictionary_entry(dictionary, "laksa.section", true),
                      bytes_of(module->strings.at[symbol->section]));
    if (symbol->flags & IR_HAS_MAX)
        put_unsigned(dictionary_entry(dictionary, "laksa.max", true), symbol->max);
    for (const IrFlagSpelling *flag = ir_symbol_flags; flag->name; flag++)
        if (symbol->flags & flag->flag & ~implied)
            dictionary_entry(dictionary, flag->name, false);
    if (symbol->target)
        ir_put_symbol_name(dictionary_entry(dictionary, "laksa.target", true), module,
                           symbol->target);
    if (symbol->value && symbol->kind != IR_GLOBAL)
        put_unsigned(dictionary_entry(dictionary, "laksa.offset", true),
                     ir_constant(module, symbol->value)->a);
    if (symbol->kind == IR_DATA)
        ir_put_string(dictionary_entry(dictionary, "laksa.bytes", true), symbol->contents);
    put_arrays(dictionary, module, symbol);
    dictionary_close(dictionary);
}

void print_port_attributes(GString *out, const IrModule *module, uint32_t id, uint32_t index)
{
    if (!module->is_kernel)
        return;
    const IrPort *port = &ir_symbol(module, id)->ports[index];
    Dictionary dictionary = {out, " {"};
    dictionary_put_kept(&dictionary, module, port->attributes);
    if (port->result)
        put_unsigned(dictionary_entry(&dictionary, "laksa.result", true), port->result);
    if (port->is_read_only)
        dictionary_entry(&dictionary, "laksa.read_only", false);
    dictionary_close(&dictionary);
}
