/* The options of passes, as in --map-memref-spirv-storage-class=client-api=opencl. */
#include "backend/backend.h"
#include "driver/option_table.h"

static bool set_largest_buffer(IrPassOptions *options, const char *value)
{
    guint64 bytes = 0;
    uint32_t size = 0;
    bool is_valid = g_ascii_string_to_unsigned(value, 10, 0, INT64_MAX, &bytes, NULL) ||
                    parse_size(value, &size);
    options->largest_buffer = MAX(bytes, size) + 1;
    return is_valid;
}

static bool set_client(IrPassOptions *options, const char *value)
{
    options->for_opencl = !strcmp(value, "opencl");
    return options->for_opencl || !strcmp(value, "vulkan");
}

static bool set_class_name_format(IrPassOptions *options, const char *value)
{
    options->class_name_format = g_intern_string(value);
    g_autofree char *name = class_name_for(&(IrSettings){.passes = *options}, "f");
    return c_is_identifier(bytes_of(name));
}

static bool set_method_name(IrPassOptions *options, const char *value)
{
    options->method_name = g_intern_string(value);
    return c_is_free_member_name(value);
}

static bool is_number(IrPassOptions *options G_GNUC_UNUSED, const char *value)
{
    return g_ascii_string_to_unsigned(value, 10, 0, UINT32_MAX, NULL, NULL);
}

/* A row without `set` is upstream's option, and accepts only what our pass always does. */
static const struct {
    const char *pass, *key;
    bool (*set)(IrPassOptions *options, const char *value);
    const char *valid;
} known[] = {
    {"one-shot-bufferize", "bufferize-function-boundaries", NULL, "true"},
    {"one-shot-bufferize", "function-boundary-type-conversion", NULL, "identity-layout-map"},
    {"one-shot-bufferize", "unknown-type-conversion", NULL, "identity-layout-map"},
    {"one-shot-bufferize", "allow-return-allocs-from-loops", NULL, "true"},
    {"one-shot-bufferize", "buffer-alignment", is_number, "a number"},
    {"buffer-results-to-out-params", "modify-public-functions", NULL, "true"},
    {"buffer-results-to-out-params", "hoist-static-allocs", NULL, "true"},
    {"promote-buffers-to-stack", "max-alloc-size-in-bytes", set_largest_buffer,
     "a number of bytes"},
    {"place-buffers", "max-alloc-size-in-bytes", set_largest_buffer, "a number of bytes"},
    {"convert-to-laksa-emitc", "max-alloc-size-in-bytes", set_largest_buffer, "a number of bytes"},
    {"map-memref-spirv-storage-class", "client-api", set_client, "vulkan or opencl"},
    {"wrap-emitc-func-in-class", "class-name-format", set_class_name_format,
     "an identifier, where {} stands for the function's name"},
    {"wrap-emitc-func-in-class", "func-name", set_method_name,
     "an identifier that C++ and the class leave free"},
};

bool pass_option_set(const char *pass, const char *key, const char *value, IrPassOptions *options,
                     GError **error)
{
    g_autoptr(GString) keys = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        if (strcmp(known[i].pass, pass) != 0)
            continue;
        g_string_append_printf(keys, "%s%s", keys->len ? ", " : "", known[i].key);
        if (strcmp(known[i].key, key) != 0)
            continue;
        bool is_valid = known[i].set ? known[i].set(options, value)
                                     : !strcmp(strcmp(value, "1") ? value : "true", known[i].valid);
        return is_valid ||
               set_error(error, "%s is '%s', and must be %s", key, value, known[i].valid);
    }
    return keys->len ? set_error(error, "--%s has no option %s, only %s", pass, key, keys->str)
                     : set_error(error, "--%s has no options", pass);
}

bool pass_options_parse(const char *pass, const char *text, IrPassOptions *options, GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(text, " \t\n", -1);
    for (char **word = words; *word; word++) {
        g_auto(GStrv) parts = g_strsplit(*word, "=", 2);
        g_autofree char *value = parts[0] && parts[1] ? g_shell_unquote(parts[1], NULL) : NULL;
        if (parts[0] && !pass_option_set(pass, parts[0], value ? value : "true", options, error))
            return false;
    }
    return true;
}
