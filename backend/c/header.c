/* The header: all that a host program sees of a module. */
#include "backend/c/c_module.h"

static void put_export_prototype(const CModule *c, GString *out, const InterfaceItem *item)
{
    const IrSignature *signature = ir_signature_of(c->module, item->symbol);
    g_auto(GStrv) parameters = c_parameter_names(c, item->symbol);
    uint32_t count = signature->param_count + signature->result_count;
    putf(out, "laksa_status %s(%s", item->c_name, count ? "" : "void");
    for (uint32_t i = 0; i < count; i++) {
        putf(out, "%s%s ", i ? ", " : "", ir_scalars[signature->params[i]].c_name);
        if (i < signature->param_count)
            put(out, parameters[i]);
        else
            putf(out, "*r%u", i - signature->param_count);
    }
    put_char(out, ')');
}

void c_put_item_prototype(const CModule *c, GString *out, const InterfaceItem *item, bool is_export)
{
    const IrSymbol *symbol = ir_symbol(c->module, item->symbol);
    if (symbol->kind == IR_FUNCTION && is_export)
        put_export_prototype(c, out, item);
    else if (symbol->kind == IR_FUNCTION)
        c_put_prototype(out, ir_signature_of(c->module, item->symbol), item->c_name, true, NULL);
    else if (symbol->kind == IR_GLOBAL)
        putf(out, "%s%s *%s(void)", item->is_mutable ? "" : "const ",
             ir_scalars[symbol->type].c_name, item->c_name);
    else
        putf(out, "laksa_%s *%s(void)", symbol->kind == IR_TABLE ? "table" : "memory",
             item->c_name);
}

static bool keeps_its_name(const CModule *c, const InterfaceItem *item, bool is_export)
{
    g_autofree char *plain = g_strconcat(c->options.prefix, "_", is_export ? "" : item->module.data,
                                         is_export ? "" : "_", item->name.data, NULL);
    size_t size =
        strlen(c->options.prefix) + 1 + item->name.size + (is_export ? 0 : item->module.size + 1);
    return bytes_are((Bytes){plain, strlen(plain)}, item->c_name) && strlen(plain) == size;
}

static void print_item(const CModule *c, GString *out, const InterfaceItem *item, bool is_export)
{
    c_put_item_prototype(c, out, item, is_export);
    put_char(out, ';');
    if (!keeps_its_name(c, item, is_export)) {
        put(out, " /* ");
        if (!is_export) {
            c_put_quoted(out, item->module);
            put_char(out, ' ');
        }
        c_put_quoted(out, item->name);
        put(out, " */");
    }
    put_char(out, '\n');
}

static const char life_cycle[] =
    "/* Runs the initializers and the start function. Called again, it resets the module. */\n"
    "laksa_status $_instantiate(void);\n"
    "laksa_status $_release(void);\n"
    "/* From inside an import: ends the running call with `status`. */\n"
    "void $_trap(laksa_status status);\n"
    "laksa_status $_memory_read(uint32_t address, void *destination, size_t size);\n"
    "laksa_status $_memory_write(uint32_t address, const void *source, size_t size);\n";

void c_print_header(CModule *c, GString *out)
{
    const Interface *interface = &c->interface;
    put(out, c_banner);
    put(out, "#ifndef LAKSA_MODULE_$\n#define LAKSA_MODULE_$\n\n#include \"laksa.h\"\n\n"
             "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n");
    put(out, life_cycle);
    if (c->module->settings.linkable)
        put(out, "/* For modules that were translated with --link MODULE=$. */\n"
                 "const laksa_linkage *$_linkage(void);\n");
    g_string_replace(out, "$", c->options.prefix, 0);

    if (interface->export_count)
        put(out,
            "\n/* Exports. A function takes its arguments, then a pointer for each result. */\n");
    for (uint32_t i = 0; i < interface->export_count; i++)
        print_item(c, out, &interface->exports[i], true);

    const char *heading =
        "\n/* Imports, which you define. Results after the first go through pointers. */\n";
    for (uint32_t i = 0; i < interface->import_count; i++) {
        if (!interface->imports[i].c_name)
            continue;
        put(out, heading);
        heading = "";
        print_item(c, out, &interface->imports[i], false);
    }
    put(out, "\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
}
