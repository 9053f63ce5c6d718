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

/* A script may also be the bare fields of one module. */
static bool is_module_field(const char *at, const char *end)
{
    static const char *const fields[] = {"type",   "import", "func",  "table", "memory",
                                         "global", "export", "start", "elem",  "data"};
    for (size_t i = 0; *at == '(' && i < G_N_ELEMENTS(fields); i++)
        if (!strncmp(skip_blanks(at + 1, end), fields[i], strlen(fields[i])))
            return true;
    return false;
}

static bool cut_into_forms(Bytes text, GArray *commands, Diag *diag)
{
    const char *counted = text.data, *end = text.data + text.size;
    unsigned line = 1;
    for (const char *at = text.data, *next; (at = skip_blanks(at, end)) < end; at = next) {
        while (counted < at)
            line += *counted++ == '\n';
        if (*at != '(')
            return diag_error_at_line(diag, line, 1, "expected a command in parentheses");
        next = !commands->len && is_module_field(at, end) ? end : end_of_form(at, end);
        if (!next)
            return diag_error_at_line(diag, line, 1, "this parenthesis is never closed");
        ScriptCommand command = {{at, (size_t)(next - at)}, line, .diag.file = diag->file};
        g_array_append_val(commands, command);
    }
    return commands->len || diag_error(diag, "the script has no commands");
}

bool script_read(Script *script, WasmFeatures features, Diag *diag)
{
    *script = (Script){0};
    Input input;
    if (!input_read(&input, diag))
        return false;
    script->text = input.contents;
    g_autoptr(GArray) commands = g_array_new(FALSE, FALSE, sizeof(ScriptCommand));
    if (!cut_into_forms(bytes_of_gbytes(script->text), commands, diag))
        return false;
    script->command_count = commands->len;
    script->commands = g_array_steal(commands, NULL);
    return wabt_parse_commands(script, features, diag);
}

void script_free(Script *script)
{
    for (uint32_t i = 0; i < script->command_count; i++) {
        ScriptCommand *command = &script->commands[i];
        diag_clear(&command->diag);
        g_clear_pointer(&command->module, g_bytes_unref);
        vec_free(&command->arguments);
        vec_free(&command->results);
        if (command->name)
            g_string_free(command->name, TRUE);
        g_free(command->module_name);
        g_free(command->expected_error);
    }
    g_free(script->commands);
    g_bytes_unref(script->text);
}

static bool defines_module(const ScriptCommand *command, const char *name)
{
    return command->kind == SCRIPT_MODULE && !g_strcmp0(command->module_name, name);
}

/* Returns the last command that needs the module which command `index` defines or registers. */
static uint32_t last_dependent(const Script *script, uint32_t index)
{
    const ScriptCommand *command = &script->commands[index];
    if (command->kind == SCRIPT_REGISTER)
        return script->command_count - 1;
    const char *name = command->kind == SCRIPT_MODULE ? command->module_name : NULL;
    uint32_t last = index;
    for (uint32_t i = index + 1;
         name && i < script->command_count && !defines_module(&script->commands[i], name); i++) {
        if (!g_strcmp0(script->commands[i].module_name, name))
            last = i;
    }
    return last;
}

Script script_part(const Script *script, uint32_t first)
{
    uint32_t end = first;
    for (uint32_t needed = first; end < script->command_count; end++) {
        if (end > needed && script->commands[end].kind == SCRIPT_MODULE)
            break;
        uint32_t last = last_dependent(script, end);
        needed = MAX(needed, last);
    }
    return (Script){script->text, script->commands + first, end - first};
}
