#include "tools/boards/board_keys.h"

#include "driver/options.h"
#include "driver/suggest.h"
#include "tools/boards/words.h"

#include <stddef.h>

enum {
    LEAST_STACK = 2048,
    REGION_ALIGNMENT = 8
};

typedef struct {
    const char *key, *value; /* the value is "" if the key was not given */
    void *member;
    const char *folder;
    Diag *diag;
} Entry;

static bool reject(const Entry *entry, const char *advice)
{
    if (!*entry->value)
        return diag_error(entry->diag, "the key %s is missing: %s", entry->key, advice);
    return diag_error(entry->diag, "%s = %s: %s", entry->key, entry->value, advice);
}

static bool read_words(const Entry *entry)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (!words_add(builder, entry->value, entry->key, entry->diag))
        return false;
    g_auto(GStrv) words = g_strv_builder_end(builder);
    words_add_replacing(builder, words, "{dir}", entry->folder);
    *(GStrv *)entry->member = g_strv_builder_end(builder);
    return true;
}

static bool read_text(const Entry *entry)
{
    *(char **)entry->member = *entry->value ? g_strdup(entry->value) : NULL;
    return true;
}

static bool read_pattern(const Entry *entry)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GRegex) regex = g_regex_new(entry->value, G_REGEX_RAW, 0, &error);
    return regex ? read_text(entry) : reject(entry, error->message);
}

static bool read_libc(const Entry *entry)
{
    static const char *const names[] = {
        [LIBC_PICOLIBC] = "picolibc", [LIBC_AVR] = "avr-libc", [LIBC_OWN] = "own"};
    for (BoardLibc libc = 0; libc < G_N_ELEMENTS(names); libc++) {
        if (!*entry->value || !strcmp(entry->value, names[libc])) {
            *(BoardLibc *)entry->member = libc;
            return true;
        }
    }
    return reject(entry, "choose picolibc, avr-libc or own");
}

static uint64_t end_of(BoardRegion region)
{
    return (uint64_t)region.start + region.size;
}

static bool read_region(const Entry *entry)
{
    BoardRegion *region = entry->member;
    g_auto(GStrv) parts = g_regex_split_simple("\\s*,\\s*|\\s+", entry->value, 0, 0);
    if (g_strv_length(parts) != 2 || !parse_size(parts[0], &region->start) ||
        !parse_size(parts[1], &region->size) || !region->size)
        return reject(entry, "give an address and a size, as in 0x20000000 64K");
    if (end_of(*region) > UINT32_MAX)
        return reject(entry, "the region must end below 4 GiB");
    return !((region->start | region->size) % REGION_ALIGNMENT) ||
           reject(entry, "the address and the size must be multiples of 8");
}

static bool read_counter(const Entry *entry)
{
    BoardCounter *counter = entry->member;
    guint64 hertz = 0;
    g_auto(GStrv) parts = g_regex_split_simple("\\s+", entry->value, 0, 0);
    if (!strcmp(entry->value, "instret")) {
        *counter = (BoardCounter){"shift=0", 1};
    } else if (g_strv_length(parts) == 2 && !strcmp(parts[0], "systick") &&
               g_ascii_string_to_unsigned(parts[1], 10, 1000, UINT32_MAX, &hertz, NULL)) {
        /* An instruction then takes 8 ns. A longer time would count more finely, but SysTick would
         * interrupt more often. */
        *counter = (BoardCounter){"shift=3", 1e9 / 8 / (double)hertz};
    } else if (*entry->value) {
        return reject(entry, "give instret, or systick and its clock in Hz: systick 25000000");
    }
    return true;
}

#define KEY(member, read)                      \
    {                                          \
#member, read, offsetof(Board, member) \
    }

static const struct {
    const char *name;
    bool (*read)(const Entry *entry);
    size_t offset;
} key_table[] = {
    KEY(gcc, read_words),       KEY(cc, read_words),      KEY(cflags, read_words),
    KEY(ldflags, read_words),   KEY(sources, read_words), KEY(size, read_words),
    KEY(libc, read_libc),       KEY(flash, read_region),  KEY(stack, read_region),
    KEY(data, read_region),     KEY(qemu, read_words),    KEY(run, read_words),
    KEY(counter, read_counter), KEY(noise, read_pattern), KEY(stall, read_text),
};

static bool check_known(const char *key, Diag *diag)
{
    g_autoptr(GString) names = g_string_new("base");
    Suggestion suggestion = {.typed = key};
    bool is_known = !strcmp(key, "base");
    suggestion_offer(&suggestion, "base");
    for (size_t i = 0; i < G_N_ELEMENTS(key_table); i++) {
        is_known |= !strcmp(key, key_table[i].name);
        suggestion_offer(&suggestion, key_table[i].name);
        g_string_append_printf(names, ", %s", key_table[i].name);
    }
    g_autofree char *hint = suggestion_text(&suggestion, "");
    return is_known ||
           diag_error(diag, "unknown key '%s'; the keys are %s%s", key, names->str, hint);
}

static bool check_apart(BoardRegion first, BoardRegion second, const char *names, Diag *diag)
{
    return end_of(first) <= second.start || end_of(second) <= first.start ||
           diag_error(diag, "%s overlap from address %#x", names, MAX(first.start, second.start));
}

static bool check_together(const Board *board, Diag *diag)
{
    if (!*board->gcc && board->libc != LIBC_OWN)
        return diag_error(diag, "the key gcc is missing: name the GCC that has the C library, or "
                                "give cc and libc = own");
    if (!*board->gcc && !*board->cc)
        return diag_error(diag, "there is no compiler: give the key gcc or cc");
    if (!*board->qemu == !*board->run)
        return diag_error(diag, "give either the key qemu or the key run, to start the firmware");
    if (board->counter.icount && !*board->qemu)
        return diag_error(diag, "counter needs the key qemu, since only QEMU counts instructions");
    if (board->stack.size < LEAST_STACK)
        return diag_error(diag, "the stack has %u bytes, and needs at least 2K", board->stack.size);
    /* An AVR's flash has addresses of its own. */
    return check_apart(board->stack, board->data, "stack and data", diag) &&
           (board->libc == LIBC_AVR ||
            (check_apart(board->flash, board->stack, "flash and stack", diag) &&
             check_apart(board->flash, board->data, "flash and data", diag)));
}

bool board_read_keys(Board *board, GKeyFile *keys, const char *folder, Diag *diag)
{
    g_auto(GStrv) given = g_key_file_get_keys(keys, BOARD_GROUP, NULL, NULL);
    for (char **key = given; *key; key++)
        if (!check_known(*key, diag))
            return false;
    for (size_t i = 0; i < G_N_ELEMENTS(key_table); i++) {
        g_autofree char *value = g_key_file_get_value(keys, BOARD_GROUP, key_table[i].name, NULL);
        Entry entry = {key_table[i].name, value ? g_strstrip(value) : "",
                       (char *)board + key_table[i].offset, folder, diag};
        if (!key_table[i].read(&entry))
            return false;
    }
    return check_together(board, diag);
}
