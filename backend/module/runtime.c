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

/* The conditionals that are open. Each has one bit, and the innermost the lowest. */
typedef struct {
    uint32_t decided; /* it tests a feature, so its directives are not printed */
    uint32_t dead;    /* its current branch is not printed */
} Conditionals;

/* Follows the directives, and gives whether `line` is printed. */
static bool is_printed(const Runtime *runtime, Conditionals *open, const char *line)
{
    if (*line != '#')
        return !open->dead && !g_str_has_prefix(line + strspn(line, " "), "/* clang-format ");
    bool is_positive = accept(&line, "#ifdef LAKSA_WITH_");
    bool is_decided = is_positive || accept(&line, "#ifndef LAKSA_WITH_");
    if (is_decided || accept(&line, "#if")) {
        bool fails = is_decided && g_hash_table_contains(runtime->features, line) != is_positive;
        *open = (Conditionals){open->decided << 1 | is_decided, open->dead << 1 | fails};
    } else if (accept(&line, "#else")) {
        is_decided = open->decided & 1;
        open->dead ^= is_decided;
    } else if (accept(&line, "#endif")) {
        is_decided = open->decided & 1;
        *open = (Conditionals){open->decided >> 1, open->dead >> 1};
    }
    return !is_decided && !open->dead && !accept(&line, "#pragma once");
}

static void put_blank_line(GString *out)
{
    if (out->len > 1 && out->str[out->len - 2] != '\n')
        put_char(out, '\n');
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
    Conditionals open = {0};
    for (char **line = lines; line[1]; line++) {
        const char *rest = *line;
        if (!is_printed(runtime, &open, *line))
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
