#include "backend/module/runtime.h"

#include "support/embedded.h"
#include "support/put.h"

#include <assert.h>

const char runtime_host_header[] = "laksa.h";

Runtime runtime_new(const char *prefix, bool has_instances)
{
    Runtime runtime = {prefix, NULL, has_instances, g_hash_table_new(g_str_hash, g_str_equal),
                       g_hash_table_new(g_str_hash, g_str_equal)};
    g_hash_table_add(runtime.printed, (gpointer)runtime_host_header);
    runtime_enable(&runtime, "INSTANCES", has_instances);
    return runtime;
}

void runtime_free(Runtime *runtime)
{
    g_hash_table_unref(runtime->features);
    g_hash_table_unref(runtime->printed);
}

void runtime_enable(Runtime *runtime, const char *feature, bool is_enabled)
{
    if (is_enabled)
        g_hash_table_add(runtime->features, (gpointer)feature);
}

/* Moves `*text` past `expected` if it begins with that. */
static bool accept(const char **text, const char *expected)
{
    size_t length = strlen(expected);
    bool matches = strncmp(*text, expected, length) == 0;
    *text += matches ? length : 0;
    return matches;
}

static bool is_in_word(char character)
{
    return g_ascii_isalnum(character) || character == '_';
}

/* Moves `*text` past a mention of the instance, and prints what stands in its place. */
static bool drop_self(GString *out, const char **text)
{
    if (accept(text, "app_instance *self,") || accept(text, "self,")) {
        *text += strspn(*text, " \\\n");
    } else if (accept(text, "app_instance *self)")) {
        put(out, "void)");
    } else if (accept(text, "self)")) {
        put(out, ")");
    } else {
        return accept(text, "self->");
    }
    return true;
}

/* The same for the argument that holds the base and size of a memory on the heap. */
static bool drop_view(GString *out, const char **text)
{
    if (!accept(text, "view)"))
        return accept(text, "view, ");
    put(out, ")");
    return true;
}

void runtime_adapt(const Runtime *runtime, GString *out, const char *text)
{
    while (*text) {
        if (!runtime->has_instances && (*text == 'a' || *text == 's') && drop_self(out, &text))
            continue;
        if (*text == 'v' && !g_hash_table_contains(runtime->features, "HEAP_MEMORY") &&
            drop_view(out, &text))
            continue;
        if (*text == 'a' && accept(&text, "app_set_stack_limit")) {
            put(out, runtime->set_stack_limit);
        } else if (*text == 'a' && accept(&text, "app_")) {
            put(out, runtime->prefix);
            put_char(out, '_');
        }
        const char *start = text;
        while (is_in_word(*text))
            text++;
        while (*text && !is_in_word(*text))
            text++;
        put_bytes(out, start, (size_t)(text - start));
    }
}

/* An #if that has not yet met its #endif. */
typedef struct {
    bool is_decided; /* it tests a feature, so its directives are not printed */
    bool is_live;    /* the lines of the current branch are printed */
} Conditional;

enum {
    DEEPEST_CONDITIONAL = 8
};

/* Follows the conditionals, where `*open` is the innermost. Gives whether `line` is printed. */
static bool is_live(const Runtime *runtime, Conditional **open, const char *line)
{
    Conditional *current = *open;
    bool is_positive = accept(&line, "#ifdef LAKSA_WITH_");
    if (is_positive || accept(&line, "#ifndef LAKSA_WITH_")) {
        bool holds = (bool)g_hash_table_contains(runtime->features, line) == is_positive;
        *++*open = (Conditional){true, current->is_live && holds};
        return false;
    }
    if (accept(&line, "#if")) {
        *++*open = (Conditional){false, current->is_live};
    } else if (accept(&line, "#endif")) {
        --*open;
        return current->is_live && !current->is_decided;
    } else if (current->is_decided && accept(&line, "#else")) {
        current->is_live = !current->is_live && current[-1].is_live;
        return false;
    }
    return current->is_live;
}

static void put_blank_line(GString *out)
{
    if (out->len > 1 && out->str[out->len - 2] != '\n')
        put_char(out, '\n');
}

static bool is_noise(const char *line)
{
    line += strspn(line, " ");
    return accept(&line, "#pragma once") || accept(&line, "/* clang-format ");
}

static const EmbeddedFile *find_file(const char *path)
{
    const EmbeddedFile *file = embedded_runtime;
    while (g_strcmp0(file->name, path) != 0) {
        assert(file->name);
        file++;
    }
    return file;
}

/* Prints the files that `file` includes before its first line of code, then the rest, so that each
 * opening comment stays with its code. */
static void join(const Runtime *runtime, GString *out, const EmbeddedFile *file)
{
    if (!g_hash_table_add(runtime->printed, (gpointer)file->name))
        return;
    g_auto(GStrv) lines = g_strsplit(file->contents.data, "\n", -1);
    g_autoptr(GString) pending = g_string_new(NULL);
    bool has_code = false;
    Conditional conditionals[DEEPEST_CONDITIONAL] = {{.is_live = true}};
    Conditional *open = conditionals;
    for (char **line = lines; line[1]; line++) {
        assert(open < conditionals + DEEPEST_CONDITIONAL - 1);
        const char *rest = *line;
        if (!is_live(runtime, &open, *line) || is_noise(*line))
            continue;
        if (accept(&rest, "#include \"")) {
            g_autofree char *relative =
                g_strdup_printf("%s/../%.*s", file->name, (int)strlen(rest) - 1, rest);
            g_autofree char *path = g_canonicalize_filename(relative, "/");
            if (has_code) {
                put(out, pending->str);
                g_string_truncate(pending, 0);
            }
            join(runtime, out, find_file(path + 1));
        } else if (**line) {
            has_code |= **line != '/' && **line != ' ';
            put(pending, *line);
            put_char(pending, '\n');
        } else {
            put_blank_line(pending);
        }
    }
    put_blank_line(out);
    put(out, pending->str);
}

void runtime_print(const Runtime *runtime, GString *out, const char *path)
{
    g_autoptr(GString) joined = g_string_new(NULL);
    join(runtime, joined, find_file(path));
    put_blank_line(out);
    runtime_adapt(runtime, out, joined->str);
    put_blank_line(out);
}

void runtime_print_host_header(GString *out)
{
    Runtime runtime = runtime_new("", true);
    g_hash_table_remove(runtime.printed, runtime_host_header);
    join(&runtime, out, find_file(runtime_host_header));
    runtime_free(&runtime);
}
