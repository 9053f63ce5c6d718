#include "backend/module/runtime.h"

#include "support/embedded.h"
#include "support/put.h"

#include <assert.h>

const char runtime_host_header[] = "laksa.h";

Runtime runtime_new(const char *prefix, bool has_instances)
{
    Runtime runtime = {g_strconcat(prefix, "_", NULL), g_hash_table_new(g_str_hash, g_str_equal),
                       g_hash_table_new(g_str_hash, g_str_equal),
                       g_hash_table_new(g_str_hash, g_str_equal)};
    g_hash_table_add(runtime.printed, (gpointer)runtime_host_header);
    runtime_enable(&runtime, "INSTANCES", has_instances);
    return runtime;
}

void runtime_free(Runtime *runtime)
{
    g_free(runtime->prefix);
    g_hash_table_unref(runtime->renamed);
    g_hash_table_unref(runtime->features);
    g_hash_table_unref(runtime->printed);
}

void runtime_enable(Runtime *runtime, const char *feature, bool is_enabled)
{
    if (is_enabled)
        g_hash_table_add(runtime->features, (gpointer)feature);
}

void runtime_rename(Runtime *runtime, const char *function, const char *name)
{
    g_hash_table_insert(runtime->renamed, (gpointer)function, (gpointer)name);
}

/* Moves `*text` past `expected` if it begins with that. */
static bool accept(const char **text, const char *expected)
{
    size_t length = strlen(expected);
    bool matches = strncmp(*text, expected, length) == 0;
    *text += matches ? length : 0;
    return matches;
}

/* Every rule of runtime_adapt begins with one of these. */
static bool may_begin_rule(const char *text)
{
    return !memcmp(text, "app_", 4) || !memcmp(text, "self", 4) || !memcmp(text, "view", 4);
}

/* Gives what stands for the "app_" before `*text`. For a renamed function, that is its whole name.
 */
static const char *accept_function(const Runtime *runtime, const char **text)
{
    g_autofree char *rest = g_strndup(*text, strspn(*text, G_CSET_a_2_z "_"));
    const char *name = g_hash_table_lookup(runtime->renamed, rest);
    *text += name ? strlen(rest) : 0;
    return name ? name : runtime->prefix;
}

void runtime_adapt(const Runtime *runtime, GString *out, const char *text)
{
    bool no_self = !g_hash_table_contains(runtime->features, "INSTANCES");
    bool no_view = !g_hash_table_contains(runtime->features, "HEAP_MEMORY");
    /* These are tried in order at the start of each word. The space after a comma goes with it. */
    const struct {
        bool applies;
        const char *from, *to;
    } rules[] = {{no_self, "app_instance *self,", ""},
                 {no_self, "app_instance *self)", "void)"},
                 {no_self, "self,", ""},
                 {no_self, "self)", ")"},
                 {no_self, "self->", ""},
                 {no_view, "view,", ""},
                 {no_view, "view)", ")"},
                 {true, "app_", NULL}};
    const char *copied = text;
    for (const char *end = text + strlen(text); end - text >= 4;) {
        const char *word = text;
        bool may_match = may_begin_rule(word) &&
                         (word == copied || !(g_ascii_isalnum(word[-1]) || word[-1] == '_'));
        for (size_t i = 0; may_match && text == word && i < G_N_ELEMENTS(rules); i++) {
            if (rules[i].applies && accept(&text, rules[i].from)) {
                put_bytes(out, copied, (size_t)(word - copied));
                put(out, rules[i].to ? rules[i].to : accept_function(runtime, &text));
                copied = text += text[-1] == ',' ? strspn(text, " \\\n") : 0;
            }
        }
        text += text == word;
    }
    put(out, copied);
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
