/* Finding a module's imports as it is instantiated, and offering its exports to others. */
#include "backend/module/c_module.h"

enum {
    LONGEST_STRING = 4095
};

static bool needs_resolving(const CModule *c, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(c->module, id);
    return symbol->flags & IR_IMPORTED &&
           (symbol->kind != IR_FUNCTION || symbol->flags & IR_LINKED);
}

bool c_needs_linking(const CModule *c)
{
    IR_EACH_SYMBOL (id, c->module, IR_ANY_SYMBOL)
        if (needs_resolving(c, id))
            return true;
    return false;
}

/* A name too long for a string literal goes by its digest, on both sides. */
static Bytes link_name(const CModule *c, Bytes name)
{
    if (name.size <= LONGEST_STRING)
        return name;
    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)name.data, name.size);
    return ir_keep_bytes(c->module, bytes_of(digest));
}

/* The name, its size and the type, as laksa_find and laksa_export take them. */
static void put_description(const CModule *c, GString *out, Bytes name, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(c->module, id);
    char letter = ir_scalars[symbol->type].letter;
    const IrSignature *signature = ir_signature_of(c->module, id);
    const char *plain =
        symbol->signature
            ? c_format(c, symbol->kind == IR_TAG ? "tag %s" : "%s", signature->letters)
        : symbol->kind == IR_MEMORY ? "memory"
        : symbol->kind == IR_TABLE
            ? c_format(c, "table %c", letter)
            : c_format(c, symbol->flags & IR_MUTABLE ? "global %c" : "constant %c", letter);
    c_put_string(out, name);
    putf(out, ", %zu, %s", name.size,
         c_type_text(c, plain, symbol->refinement | signature->refinement));
}

static void print_resolution(const CModule *c, GString *out, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(c->module, id);
    const char *name = c->names[id], *object = c->objects[id];
    if (c_import_name(c, id)) {
        c_emit(c, out, "\tLAKSA_TRY(laksa_take(&self->import%s, %s(self)));\n", name,
               c_import_name(c, id));
    } else {
        putf(out, "\tLAKSA_TRY(laksa_find(&import%s, %s_linkage(), ", name,
             c_prefix_of(c->options.links, c->options.link_count, symbol->module));
        put_description(c, out, link_name(c, symbol->field), id);
        put(out, "));\n");
    }
    if (symbol->kind == IR_TAG)
        putf(out, "\tLAKSA_TRY(laksa_match_tag(&%s, %u));\n", object,
             ir_signature_of(c->module, id)->param_count);
    else if (symbol->kind == IR_MEMORY)
        putf(out, "\tLAKSA_TRY(laksa_match_memory(&%s, %d, %u, %s));\n", object,
             !!(symbol->flags & IR_BYTE_PAGES), symbol->min, c_max(c, symbol));
    else if (symbol->kind == IR_TABLE)
        putf(out, "\tLAKSA_TRY(laksa_match_table(&%s, '%c', %u, %s));\n", object,
             ir_scalars[symbol->type].letter, symbol->min, c_max(c, symbol));
}

void c_print_import_resolution(CModule *c, GString *out)
{
    for (uint32_t i = 0; i < c->options.link_count; i++)
        putf(out, "\nLAKSA_EXTERN const laksa_linkage *%s_linkage(void);\n",
             c->options.links[i].prefix);
    c_emit(c, out, "\nstatic laksa_status laksa_resolve_imports(app_instance *self)\n{\n");
    IR_EACH_SYMBOL (id, c->module, IR_ANY_SYMBOL)
        if (needs_resolving(c, id))
            print_resolution(c, out, id);
    put(out, "\treturn LAKSA_OK;\n}\n");
}

/* The order in which laksa_find searches. */
static int by_name(const void *left, const void *right)
{
    Bytes a = ((const IrExport *)left)->name;
    Bytes b = ((const IrExport *)right)->name;
    if (a.size != b.size)
        return a.size < b.size ? -1 : 1;
    return a.size ? memcmp(a.data, b.data, a.size) : 0;
}

void c_print_linkage(CModule *c, GString *out)
{
    g_autoptr(GArray) exports = g_array_new(FALSE, FALSE, sizeof(IrExport));
    VEC_EACH (i, &c->module->exports) {
        IrExport export = c->module->exports.at[i];
        export.name = link_name(c, export.name);
        g_array_append_val(exports, export);
    }
    g_array_sort(exports, by_name);
    putf(out,
         "\nconst laksa_linkage *%s_linkage(void)\n{\n\tstatic const laksa_export exports[] = {\n",
         c->options.prefix);
    for (guint i = 0; i < exports->len; i++) {
        IrExport export = g_array_index(exports, IrExport, i);
        bool is_function = ir_symbol(c->module, export.symbol)->kind == IR_FUNCTION;
        put(out, "\t\t{");
        put_description(c, out, export.name, export.symbol);
        if (needs_resolving(c, export.symbol))
            putf(out, ", NULL, &import%s},\n", c->names[export.symbol]);
        else
            putf(out, ", (void *)&%s%s, NULL},\n", is_function ? "ref" : "",
                 c->names[export.symbol]);
    }
    putf(out,
         "\t\t{NULL, 0, NULL, NULL, NULL}\n\t};\n"
         "\tstatic const laksa_linkage linkage = {&laksa, exports, %u};\n"
         "\treturn &linkage;\n}\n",
         c->module->exports.count);
}
