#include "tools/harness/exports.h"

#include "driver/suggest.h"
#include "support/diag.h"
#include "support/put.h"

enum {
    NAMES_IN_A_MESSAGE = 12
};

const InterfaceItem *find_export(const Interface *module, Bytes name)
{
    for (uint32_t i = 0; i < module->export_count; i++)
        if (bytes_equal(module->exports[i].name, name))
            return &module->exports[i];
    return NULL;
}

size_t item_parameter_count(const InterfaceItem *item)
{
    return item->kind == IR_FUNCTION ? strcspn(item->type, ":") : 0;
}

const char *item_results(const InterfaceItem *item)
{
    return item->kind == IR_FUNCTION ? strchr(item->type, ':') + 1 : item->type;
}

void put_item_name(GString *out, const InterfaceItem *item)
{
    put_escaped(out, item->module);
    put(out, item->module.size ? "." : "");
    put_escaped(out, item->name);
}

void put_item(GString *out, const InterfaceItem *item)
{
    put_escaped(out, item->name);
    if (item->kind == IR_FUNCTION) {
        const char *results = item_results(item);
        put_char(out, '(');
        put_value_types(out, item->type, item_parameter_count(item));
        put(out, *results ? ") -> " : ")");
        put_value_types(out, results, strlen(results));
    } else if (item->kind == IR_MEMORY || item->kind == IR_TAG) {
        put(out, item->kind == IR_TAG ? ": tag" : ": memory");
    } else {
        putf(out, ": %s %s", value_type_name(item->type[0]),
             item->kind == IR_TABLE ? "table" : "global");
    }
}

char *item_names(const InterfaceItem *items, uint32_t count)
{
    GString *text = g_string_new(count ? NULL : "nothing");
    for (uint32_t i = 0; i < MIN(count, NAMES_IN_A_MESSAGE); i++) {
        put(text, i ? ", " : "");
        put_item_name(text, &items[i]);
    }
    if (count > NAMES_IN_A_MESSAGE)
        putf(text, " and %u more", count - NAMES_IN_A_MESSAGE);
    return g_string_free(text, FALSE);
}

const InterfaceItem *find_invoked(const Interface *module, const char *name, bool may_be_global,
                                  Diag *diag)
{
    const InterfaceItem *item = find_export(module, bytes_of(name));
    if (item && strchr(item->type, '?')) {
        diag_error(
            diag,
            "'%s' has arrays or narrow integers in its type, which only C can pass: translate "
            "it with -o, or call it from a function that has none",
            name);
        return NULL;
    }
    if (item && (item->kind == IR_FUNCTION || (may_be_global && item->kind == IR_GLOBAL)))
        return item;
    if (item) {
        diag_error(diag, "the export '%s' is not a function", name);
        return NULL;
    }
    Suggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < module->export_count; i++)
        suggestion_offer(&suggestion, module->exports[i].name.data);
    g_autofree char *names = item_names(module->exports, module->export_count);
    g_autofree char *hint = suggestion_text(&suggestion, "");
    diag_error(diag, "there is no export '%s'; the module exports %s%s", name, names, hint);
    return NULL;
}

Value *parse_arguments(const InterfaceItem *item, const Arguments *words, Diag *diag)
{
    g_autoptr(GString) target = g_string_new(NULL);
    put_item(target, item);
    size_t count = words->count, wanted = item_parameter_count(item);
    if (count != wanted) {
        diag_error(diag, "%s takes %zu argument%s, not %zu", target->str, wanted,
                   wanted == 1 ? "" : "s", count);
        return NULL;
    }
    g_autofree Value *arguments = g_new(Value, count + 1);
    for (size_t i = 0; i < count; i++) {
        if (!value_parse(item->type[i], words->at[i], &arguments[i])) {
            diag_error(diag, "argument %zu of %s is '%s': expected %s", i + 1, target->str,
                       words->at[i], value_syntax(item->type[i]));
            return NULL;
        }
    }
    return g_steal_pointer(&arguments);
}
