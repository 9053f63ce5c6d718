/* --wrap-in-class. A class derives from the module's instance, so its code is that of --instances,
 * and its methods only pass `this` on. */
#include "backend/module/c_module.h"

static void declare_kernel_class(const CModule *c, GString *out, uint32_t id, uint32_t method)
{
    const IrSymbol *owner = ir_symbol(c->module, id);
    c_emit(c, out, "\nclass %s : public app_instance {\npublic:\n", c->member_names[id]);
    VEC_EACH (i, &owner->members) {
        const IrSymbol *member = ir_symbol(c->module, owner->members.at[i]);
        if (!ir_is_field(member))
            continue;
        put(out, "    ");
        c_put_declaration(c, out, member->type, c->member_names[owner->members.at[i]], true);
        put(out, ";\n");
    }
    putf(out,
         "    laksa_status status; /* of the latest call; after a trap its result is 0 */\n\n"
         "    %s();\n    %s %s();\n};\n",
         c->member_names[id], c_host_result_type(ir_signature_of(c->module, method)),
         c->member_names[method]);
}

static void declare_export(const CModule *c, GString *out, const InterfaceItem *item,
                           const char *name)
{
    g_autoptr(GString) prototype = g_string_new(NULL);
    g_auto(GStrv) parameters = c_parameter_names(c, item->symbol, true);
    c_put_item_prototype(c, prototype, item, parameters);
    const char *opening = strchr(prototype->str, '(');
    const char *rest = strstr(opening, "*self") + strlen("*self");
    putf(out, "    %.*s%s(%s { return ::%s(this",
         (int)((size_t)(opening - prototype->str) - strlen(item->c_name)), prototype->str, name,
         rest + strspn(rest, ", "), item->c_name);
    for (size_t i = 0; item->kind == IR_FUNCTION && parameters[i]; i++)
        putf(out, ", %s", parameters[i]);
    put(out, "); }\n");
}

static void declare_wasm_class(const CModule *c, GString *out)
{
    const char *name = c->member_names[0];
    c_emit(
        c, out,
        "\n/* It is also the instance that each function above takes. */\n"
        "class %s : public app_instance {\npublic:\n"
        "    laksa_status status; /* of the latest instantiation */\n\n"
        "    explicit %s(void *user_data = nullptr) : app_instance()\n    {\n"
        "        user = user_data;\n        instantiate();\n    }\n"
        "    ~%s() { ::app_release(this); }\n"
        "    %s(const %s &) = delete;\n    %s &operator=(const %s &) = delete;\n\n"
        "    laksa_status instantiate() { return status = ::app_instantiate(this); }\n"
        "    laksa_status memory_read(uint32_t address, void *destination, size_t size)\n    {\n"
        "        return ::app_memory_read(this, address, destination, size);\n    }\n"
        "    laksa_status memory_write(uint32_t address, const void *source, size_t size)\n    {\n"
        "        return ::app_memory_write(this, address, source, size);\n    }\n\n",
        name, name, name, name, name, name, name);
    for (uint32_t i = 0; i < c->interface.export_count; i++)
        declare_export(c, out, &c->interface.exports[i],
                       c->member_names[c->module->symbols.count + i]);
    put(out, "};\n");
}

void c_declare_classes(const CModule *c, GString *out)
{
    VEC_EACH (i, &c->module->exports) {
        uint32_t method = c->module->exports.at[i].symbol;
        if (ir_symbol(c->module, method)->owner)
            declare_kernel_class(c, out, ir_symbol(c->module, method)->owner, method);
    }
    if (!c->module->is_kernel)
        declare_wasm_class(c, out);
}

void c_define_classes(const CModule *c, GString *out)
{
    for (uint32_t i = 0; i < c->interface.export_count; i++) {
        const InterfaceItem *item = &c->interface.exports[i];
        uint32_t id = ir_symbol(c->module, item->symbol)->owner;
        const char *name = c->member_names[id];
        const char *type = c_host_result_type(ir_signature_of(c->module, item->symbol));
        if (!id)
            continue;
        c_emit(c, out, "\n%s::%s() : app_instance()\n{\n\tapp_instance *self = this;\n", name,
               name);
        VEC_EACH (member, &ir_symbol(c->module, id)->members)
            c_print_reset(c, out, ir_symbol(c->module, id)->members.at[member]);
        c_emit(c, out, "\tstatus = ::app_instantiate(self);\n}\n\n%s %s::%s()\n{\n", type, name,
               c->member_names[item->symbol]);
        if (ir_signature_of(c->module, item->symbol)->result_count)
            putf(out, "\t%s r0 = 0;\n\tstatus = ::%s(this, &r0);\n\treturn r0;\n}\n", type,
                 item->c_name);
        else
            putf(out, "\tstatus = ::%s(this);\n}\n", item->c_name);
    }
}
