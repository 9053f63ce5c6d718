/* Cuts a script into its top-level forms, which wabt then parses one by one. */
#include "tools/wast/script.h"

#include "driver/translate.h"

typedef struct {
    const char *at, *end;
    unsigned line;
} Scanner;

static void advance(Scanner *scanner)
{
    if (scanner->at < scanner->end && *scanner->at++ == '\n')
        scanner->line++;
}

/* Moves past `text`, which has no line break, if it comes next. */
static bool take(Scanner *scanner, const char *text)
{
    size_t size = strlen(text);
    if ((size_t)(scanner->end - scanner->at) < size || memcmp(scanner->at, text, size) != 0)
        return false;
    scanner->at += size;
    return true;
}

/* A comment that is never closed is left in place, so that the caller reports it. */
static bool skip_block_comment(Scanner *scanner)
{
    Scanner inside = *scanner;
    if (!take(&inside, "(;"))
        return false;
    for (size_t depth = 1; depth;) {
        if (inside.at == inside.end)
            return false;
        if (take(&inside, "(;"))
            depth++;
        else if (take(&inside, ";)"))
            depth--;
        else
            advance(&inside);
    }
    *scanner = inside;
    return true;
}

static void skip_blanks(Scanner *scanner)
{
    while (scanner->at < scanner->end) {
        if (g_ascii_isspace(*scanner->at)) {
            advance(scanner);
        } else if (take(scanner, ";;")) {
            while (scanner->at < scanner->end && *scanner->at != '\n')
                advance(scanner);
        } else if (!skip_block_comment(scanner)) {
            return;
        }
    }
}

static void skip_rest_of_string(Scanner *scanner)
{
    while (scanner->at < scanner->end && !take(scanner, "\"")) {
        take(scanner, "\\");
        advance(scanner);
    }
}

/* Starts at the opening parenthesis. Returns false if the text ends before the closing one. */
static bool skip_form(Scanner *scanner)
{
    for (size_t depth = 0; scanner->at < scanner->end && !take(scanner, "(;");
         skip_blanks(scanner)) {
        char next = *scanner->at++;
        if (next == '"')
            skip_rest_of_string(scanner);
        else if (next == '(')
            depth++;
        else if (next == ')' && !--depth)
            return true;
    }
    return false;
}

/* A script may also be the bare fields of one module. */
static bool starts_with_field(Scanner scanner)
{
    static const char *const fields[] = {"type",   "import", "func",  "table", "memory",
                                         "global", "export", "start", "elem",  "data"};
    if (!take(&scanner, "("))
        return false;
    skip_blanks(&scanner);
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        if (take(&scanner, fields[i]))
            return true;
    }
    return false;
}

static bool cut_into_forms(Scanner *scanner, GArray *commands, Diag *diag)
{
    skip_blanks(scanner);
    bool is_one_module = starts_with_field(*scanner);
    for (; scanner->at < scanner->end; skip_blanks(scanner)) {
        ScriptCommand command = {
            .form.data = scanner->at, .line = scanner->line, .diag.file = diag->file};
        if (is_one_module)
            scanner->at = scanner->end;
        else if (*scanner->at != '(')
            return diag_error_at_line(diag, command.line, 1, "expected a command in parentheses");
        else if (!skip_form(scanner))
            return diag_error_at_line(diag, command.line, 1, "this parenthesis is never closed");
        command.form.size = (size_t)(scanner->at - command.form.data);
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
    Bytes text = bytes_of_gbytes(script->text);
    Scanner scanner = {text.data, text.data + text.size, 1};
    g_autoptr(GArray) commands = g_array_new(FALSE, FALSE, sizeof(ScriptCommand));
    if (!cut_into_forms(&scanner, commands, diag))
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

bool command_fail(ScriptCommand *command, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *place = g_strdup_printf("%s:%u", command->diag.file, command->line);
    Diag diag = {place, command->diag.message};
    diag_error(&diag, "%s", cause);
    command->diag.message = diag.message;
    return false;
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
