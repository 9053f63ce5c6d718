#include "tools/boards/boards.h"

#include "driver/suggest.h"
#include "driver/translate.h"
#include "support/embedded.h"
#include "tools/boards/board_keys.h"

static char *name_of(const EmbeddedFile *file)
{
    return g_strndup(file->name, strcspn(file->name, "."));
}

static const EmbeddedFile *find_builtin(const char *name)
{
    for (const EmbeddedFile *file = embedded_boards; file->name; file++) {
        g_autofree char *known = name_of(file);
        if (!strcmp(known, name))
            return file;
    }
    return NULL;
}

static void report_unknown(const char *name, Diag *diag)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const EmbeddedFile *file = embedded_boards; file->name; file++) {
        g_autofree char *known = name_of(file);
        g_strv_builder_add(builder, known);
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    Suggestion suggestion = {.typed = name};
    for (char **known = names; *known; known++)
        suggestion_offer(&suggestion, *known);
    g_autofree char *list = g_strjoinv(", ", names);
    g_autofree char *hint = suggestion_text(&suggestion, "");
    diag_error(diag, "unknown board '%s'; the built-in boards are %s%s", name, list, hint);
}

/* GKeyFile would take a comment at the end of a line for a part of the value. */
static bool check_comments(const char *text, Diag *diag)
{
    g_autoptr(GRegex) regex = g_regex_new("(?m)^[^#\n=]*=[^'\"\n]*?[ \t]\\K[#;]", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    gint start = 0;
    return !g_regex_match(regex, text, 0, &match) ||
           !g_match_info_fetch_pos(match, 0, &start, NULL) ||
           diag_error_in_text(diag, text, text + start,
                              "a comment needs a line of its own, which begins with #");
}

static GKeyFile *parse(Bytes text, Diag *diag)
{
    g_autoptr(GKeyFile) keys = g_key_file_new();
    g_autoptr(GError) error = NULL;
    gsize group_count = 0;
    if (!g_utf8_validate_len(text.data, text.size, NULL)) {
        diag_error(diag, "a board's file must be text in UTF-8 or UTF-16");
        return NULL;
    }
    g_autoptr(GString) plain = g_string_new_len(text.data, (gssize)text.size);
    g_string_replace(plain, "\u00a0", " ", 0); /* as pasted from a web page */
    if (!check_comments(plain->str, diag))
        return NULL;
    g_key_file_load_from_data(keys, plain->str, plain->len, G_KEY_FILE_KEEP_TRANSLATIONS, &error);
    g_strfreev(g_key_file_get_groups(keys, &group_count));
    if (error && error->code != G_KEY_FILE_ERROR_GROUP_NOT_FOUND)
        diag_error(diag, "%s", error->message);
    else if (group_count != 1 || !g_key_file_has_group(keys, BOARD_GROUP))
        diag_error(diag, "the keys must follow a line [" BOARD_GROUP "], with no other group");
    return diag->message ? NULL : g_steal_pointer(&keys);
}

static GKeyFile *parse_builtin(const char *name, Diag *diag)
{
    const EmbeddedFile *file = find_builtin(name);
    if (!file)
        report_unknown(name, diag);
    return file ? parse(file->contents, diag) : NULL;
}

/* Fills in the keys of the board that `base` names. What describes that board's command would be
 * wrong for another: a wrong clock gives a wrong count of instructions, with no sign of it. */
static bool inherit(GKeyFile *keys, Diag *diag)
{
    static const char *const of_command[] = {"qemu", "run", "counter", "noise", "stall", NULL};
    g_autofree char *name = g_key_file_get_value(keys, BOARD_GROUP, "base", NULL);
    if (!name)
        return true;
    g_autoptr(GKeyFile) base = parse_builtin(g_strstrip(name), diag);
    if (!base)
        return false;
    bool has_command = g_key_file_has_key(keys, BOARD_GROUP, "qemu", NULL) ||
                       g_key_file_has_key(keys, BOARD_GROUP, "run", NULL);
    g_auto(GStrv) names = g_key_file_get_keys(base, BOARD_GROUP, NULL, NULL);
    for (char **key = names; *key; key++) {
        g_autofree char *value = g_key_file_get_value(base, BOARD_GROUP, *key, NULL);
        if (!g_key_file_has_key(keys, BOARD_GROUP, *key, NULL) &&
            !(has_command && g_strv_contains(of_command, *key)))
            g_key_file_set_value(keys, BOARD_GROUP, *key, value);
    }
    return true;
}

static bool read_file(Board *board, Diag *diag)
{
    Input input;
    g_autoptr(GKeyFile) keys =
        input_read(&input, diag) ? parse(bytes_of_gbytes(input.contents), diag) : NULL;
    input_free(&input);
    g_autofree char *path = g_canonicalize_filename(diag->file, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    return keys && inherit(keys, diag) && board_read_keys(board, keys, folder, diag);
}

bool board_is_file(const char *name)
{
    return !find_builtin(name) && (strpbrk(name, "/.") || g_file_test(name, G_FILE_TEST_EXISTS));
}

Board *board_open(const char *name, Diag *diag)
{
    g_autoptr(Board) board = g_new0(Board, 1);
    board->name = g_strdup(name);
    if (board_is_file(name)) {
        Diag in_file = {.file = name};
        read_file(board, &in_file);
        diag->message = in_file.message;
    } else {
        g_autoptr(GKeyFile) keys = parse_builtin(name, diag);
        if (keys)
            board_read_keys(board, keys, ".", diag);
    }
    return diag->message ? NULL : g_steal_pointer(&board);
}

void board_free(Board *board)
{
    GStrv lists[] = {board->gcc,     board->cc,   board->cflags, board->ldflags,
                     board->sources, board->size, board->qemu,   board->run};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_strfreev(lists[i]);
    g_free(board->name);
    g_free(board->noise);
    g_free(board->stall);
    g_free(board);
}
