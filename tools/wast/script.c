/* Cuts a script into its top-level forms, which wabt then parses one by one. */
#include "tools/wast/script.h"

#include "driver/translate.h"

/* Returns the end of the comment, the string or else the one character at `at`, or NULL for a block
 * comment that is never closed. It looks one byte ahead, and the text ends with a NUL. */
static const char *end_of_token(const char *at, const char *end)
{
    if (at[0] == ';' && at[1] == ';') {
        const char *line_end = memchr(at, '\n', (size_t)(end - at));
        return line_end ? line_end : end;
    }
    if (*at == '"') {
        for (at++; at < end && *at != '"'; at++)
            at += *at == '\\' && at + 1 < end;
        return at < end ? at + 1 : end;
    }
    int64_t depth = 0;
    do {
        int change = at[0] == '(' && at[1] == ';'            ? 1
                     : depth && at[0] == ';' && at[1] == ')' ? -1
                                                             : 0;
        depth += change;
        at += change ? 2 : 1;
    } while (depth && at < end);
    return depth ? NULL : at;
}

/* Skips spaces and comments. It stops at a comment that is never closed. */
static const char *skip_blanks(const char *at, const char *end)
{
    for (const char *next; g_ascii_isspace(*at) || ((*at == ';' || *at == '(') && at[1] == ';');
         at = next)
        if (!(next = end_of_token(at, end)))
            break;
    return at;
}

/* Returns the end of the form that opens at `at`, or NULL if it is never closed. */
static const char *end_of_form(const char *at, const char *end)
{
    for (size_t depth = 0; at && at < end; at = end_of_token(at, end)) {
        depth += at[0] == '(' && at[1] != ';';
        if (*at == ')' && !--depth)
            return at + 1;
    }
    return NULL;
}

/* Returns the keyword or the name that follows `*at`, and moves past it. */
static char *take_word(const char **at, const char *end)
{
    const char *start = skip_blanks(*at, end);
    *at = start + strcspn(start, " \t\r\n();\"");
    return g_strndup(start, (size_t)(*at - start));
}

/* Notes whether the form defines a module, since even one that wabt cannot read takes the place of
 * the module before it. Returns whether it is a field: a script may be the bare fields of a module.
 */
static bool read_start(ScriptCommand *command, const char *at, const char *end)
{
    static const char *const fields[] = {"type",   "import", "func", "table", "memory", "global",
                                         "export", "start",  "elem", "data",  NULL};
    g_autofree char *keyword = take_word(&at, end), *word = take_word(&at, end);
    if (strcmp(keyword, "module") != 0)
        return g_strv_contains(fields, keyword);
    command->kind = SCRIPT_MODULE;
    if (*word == '$') {
        command->module_name = word;
        word = take_word(&at, end);
    }
    command->is_data = !strcmp(word, "binary") || !strcmp(word, "quote");
    return false;
}

static bool cut_into_forms(Script *script, Diag *diag)
{
    Bytes text = bytes_of_gbytes(script->text);
    const char *counted = text.data, *end = text.data + text.size;
    unsigned line = 1;
    for (const char *at = text.data, *next; (at = skip_blanks(at, end)) < end; at = next) {
        while (counted < at)
            line += *counted++ == '\n';
        if (*at != '(')
            return diag_error_at_line(diag, line, 1, "expected a command in parentheses");
        vec_push(&script->commands, ((ScriptCommand){.line = line, .diag.file = diag->file}));
        ScriptCommand *command = &vec_last(&script->commands);
        bool is_field = read_start(command, at + 1, end);
        if (!(next = is_field && script->commands.count == 1 ? end : end_of_form(at, end)))
            return diag_error_at_line(diag, line, 1, "this parenthesis is never closed");
        command->form = (Bytes){at, (size_t)(next - at)};
    }
    return script->commands.count || diag_error(diag, "the script has no commands");
}

/* Links each command to its module. A registered module is in use up to the end of the script. */
static void resolve_modules(const Script *script)
{
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    ScriptCommand *latest = NULL;
    VEC_EACH (i, &script->commands) {
        ScriptCommand *command = &script->commands.at[i], *module = NULL;
        const char *name = command->module_name;
        if (command->kind == SCRIPT_MODULE) {
            module = latest = command;
            if (name)
                g_hash_table_insert(named, (gpointer)name, module);
        } else if (command->kind == SCRIPT_ASSERT_UNLINKABLE ||
                   command->kind == SCRIPT_ASSERT_UNINSTANTIABLE) {
            module = command;
        } else if (command->name) {
            module = name ? g_hash_table_lookup(named, name) : latest;
        }
        command->definition = module;
        if (module) {
            module->is_registered |= command->kind == SCRIPT_REGISTER;
            module->last_use = module->is_registered ? &vec_last(&script->commands) : command;
        }
    }
}

bool script_read(Script *script, WasmFeatures features, Diag *diag)
{
    Input input;
    bool read = input_read(&input, diag);
    *script = (Script){.text = input.contents};
    if (!read || !cut_into_forms(script, diag) || !wabt_parse_commands(script, features, diag))
        return false;
    resolve_modules(script);
    return true;
}

void script_free(Script *script)
{
    VEC_EACH (i, &script->commands) {
        ScriptCommand *command = &script->commands.at[i];
        diag_clear(&command->diag);
        g_clear_pointer(&command->module, g_bytes_unref);
        vec_free(&command->arguments);
        vec_free(&command->results);
        if (command->name)
            g_string_free(command->name, TRUE);
        g_free(command->module_name);
        g_free(command->expected_error);
    }
    vec_free(&script->commands);
    g_bytes_unref(script->text);
}

Script script_part(const Script *script, uint32_t first)
{
    ScriptCommand *start = &script->commands.at[first], *end = start;
    for (const ScriptCommand *needed = start; end <= &vec_last(&script->commands); end++) {
        if (end > needed && end->kind == SCRIPT_MODULE)
            break;
        needed = end->last_use ? MAX(needed, end->last_use) : needed;
    }
    return (Script){script->text, {start, .count = (uint32_t)(end - start)}};
}
