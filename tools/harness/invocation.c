#include "tools/harness/invocation.h"

#include "driver/suggest.h"
#include "support/escape.h"

enum {
    NAMES_IN_A_MESSAGE = 12
};

void item_print_name(GString *text, const InterfaceItem *item)
{
    put_escaped(text, item->module);
    g_string_append(text, item->module.size ? "." : "");
    put_escaped(text, item->name);
}

void item_print(GString *text, const InterfaceItem *item)
{
    put_escaped(text, item->name);
    if (item->kind == INTERFACE_FUNCTION) {
        const char *results = export_results(item);
        g_string_append_c(text, '(');
        value_print_types(text, item->type, export_parameter_count(item));
        g_string_append(text, *results ? ") -> " : ")");
        value_print_types(text, results, strlen(results));
    } else if (item->kind == INTERFACE_MEMORY || item->kind == INTERFACE_TAG) {
        g_string_append(text, item->kind == INTERFACE_TAG ? ": tag" : ": memory");
    } else {
        g_string_append_printf(text, ": %s %s", value_type_name(item->type[0]),
                               item->kind == INTERFACE_TABLE ? "table" : "global");
    }
}

char *item_names(const InterfaceItem *items, uint32_t count)
{
    GString *text = g_string_new(count ? NULL : "nothing");
    for (uint32_t i = 0; i < MIN(count, NAMES_IN_A_MESSAGE); i++) {
        g_string_append(text, i ? ", " : "");
        item_print_name(text, &items[i]);
    }
    if (count > NAMES_IN_A_MESSAGE)
        g_string_append_printf(text, " and %u more", count - NAMES_IN_A_MESSAGE);
    return g_string_free(text, FALSE);
}

const InterfaceItem *invocation_target(const Interface *module, const char *name,
                                       bool may_be_global, Diag *diag)
{
    const InterfaceItem *item = export_named(module, bytes_of(name));
    if (item && strchr(item->type, '?')) {
        diag_error(
            diag,
            "'%s' has arrays or narrow integers in its type, which only C can pass: translate "
            "it with -o, or call it from a function that has none",
            name);
        return NULL;
    }
    if (item &&
        (item->kind == INTERFACE_FUNCTION || (may_be_global && item->kind == INTERFACE_GLOBAL)))
        return item;
    g_autofree char *names = item_names(module->exports, module->export_count);
    Suggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < module->export_count; i++)
        suggestion_offer(&suggestion, module->exports[i].name.data);
    g_autofree char *hint = suggestion_text(&suggestion, "");
    if (item)
        diag_error(diag, "the export '%s' is not a function", name);
    else
        diag_error(diag, "there is no export '%s'; the module exports %s%s", name, names, hint);
    return NULL;
}

Value *invocation_arguments(const InterfaceItem *item, char **words, size_t count, Diag *diag)
{
    g_autoptr(GString) target = g_string_new(NULL);
    item_print(target, item);
    size_t wanted = export_parameter_count(item);
    if (count != wanted) {
        diag_error(diag, "%s takes %zu argument%s, not %zu", target->str, wanted,
                   wanted == 1 ? "" : "s", count);
        return NULL;
    }
    g_autofree Value *arguments = g_new(Value, count + 1);
    for (size_t i = 0; i < count; i++) {
        if (!value_parse(item->type[i], words[i], &arguments[i])) {
            diag_error(diag, "argument %zu of %s is '%s': expected %s", i + 1, target->str,
                       words[i], value_syntax(item->type[i]));
            return NULL;
        }
    }
    return g_steal_pointer(&arguments);
}
