#include "ir/profile.h"

#include "support/put.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    VERSION = 1,
    MOST_WORDS = 5
};

/* The numbers of each kind of line: offset, count, trips, low, high. */
static const struct {
    const char *word, *fields;
} lines[] = {[IR_ACCESS_RECORD] = {"access", "oclh"},
             [IR_LOOP_RECORD] = {"loop", "oct"},
             [IR_WRITTEN_RECORD] = {"written", "lh"}};

void ir_profile_free(IrProfile *profile)
{
    g_free(profile->module);
    vec_free(&profile->records);
}

static uint64_t key_of(const IrRecord *record)
{
    return (uint64_t)record->kind << 32 |
           (record->kind == IR_WRITTEN_RECORD ? record->low : record->offset);
}

static int by_key(const void *left, const void *right)
{
    return (key_of(left) > key_of(right)) - (key_of(left) < key_of(right));
}

static uint64_t saturated_sum(uint64_t left, uint64_t right)
{
    return left + MIN(right, UINT64_MAX - left);
}

void ir_profile_sort(IrProfile *profile)
{
    if (!profile->records.count)
        return;
    IrRecord *kept = profile->records.at;
    qsort(kept, profile->records.count, sizeof *kept, by_key);
    for (uint32_t i = 1; i < profile->records.count; i++) {
        IrRecord next = profile->records.at[i];
        if (kept->kind == IR_WRITTEN_RECORD ? next.low > (uint64_t)kept->high + 1
                                            : by_key(kept, &next)) {
            *++kept = next;
            continue;
        }
        kept->count = saturated_sum(kept->count, next.count);
        kept->trips = saturated_sum(kept->trips, next.trips);
        kept->low = MIN(kept->low, next.low);
        kept->high = MAX(kept->high, next.high);
    }
    profile->records.count = (uint32_t)(kept - profile->records.at) + 1;
}

const IrRecord *ir_profile_find(const IrProfile *profile, IrRecordKind kind, uint32_t offset)
{
    IrRecord wanted = {kind, .offset = offset};
    return profile->records.count ? bsearch(&wanted, profile->records.at, profile->records.count,
                                            sizeof wanted, by_key)
                                  : NULL;
}

static bool parse_number(const char *word, uint64_t most, uint64_t *number)
{
    bool is_hex = g_str_has_prefix(word, "0x");
    return g_ascii_string_to_unsigned(word + (is_hex ? 2 : 0), is_hex ? 16 : 10, 0, most, number,
                                      NULL);
}

static bool parse_record(IrProfile *profile, char **words)
{
    IrRecord record = {0};
    while (record.kind < G_N_ELEMENTS(lines) && strcmp(words[0], lines[record.kind].word) != 0)
        record.kind++;
    if (record.kind == G_N_ELEMENTS(lines) ||
        g_strv_length(words) != 1 + strlen(lines[record.kind].fields))
        return false;
    for (const char *field = lines[record.kind].fields; *field; field++) {
        uint64_t number = 0;
        if (!parse_number(*++words, strchr("ct", *field) ? UINT64_MAX : UINT32_MAX, &number))
            return false;
        if (strchr("ct", *field))
            *(*field == 'c' ? &record.count : &record.trips) = number;
        else
            *(*field == 'o'   ? &record.offset
              : *field == 'l' ? &record.low
                              : &record.high) = (uint32_t)number;
    }
    vec_push(&profile->records, record);
    return record.low <= record.high;
}

static const char not_a_profile[] = "this is not a profile; `run --profile-generate` makes one";

static bool parse_heading(IrProfile *profile, char **words, Diag *diag)
{
    uint64_t version = 0;
    if (g_strv_length(words) < 3 || strcmp(words[0], "wasm2laksa") != 0 ||
        strcmp(words[1], "profile") != 0 || !parse_number(words[2], UINT32_MAX, &version))
        return diag_error(diag, "%s", not_a_profile);
    if (version > VERSION)
        return diag_error(diag,
                          "a later wasm2laksa wrote this profile: its version is %" PRIu64
                          ", and this one reads up to %d",
                          version, VERSION);
    if (!words[3] || strlen(words[3]) != 2 * (size_t)g_checksum_type_get_length(G_CHECKSUM_SHA256))
        return diag_error(diag, "the profile is cut short");
    if (!profile->module)
        profile->module = g_ascii_strdown(words[3], -1);
    return !g_ascii_strcasecmp(profile->module, words[3]) ||
           diag_error(diag, "this profile is for another module, or another build of it");
}

bool ir_profile_parse(IrProfile *profile, Bytes text, Diag *diag)
{
    if (text.size && memchr(text.data, 0, text.size))
        return diag_error(diag, "%s", not_a_profile);
    g_autofree char *whole = g_strndup(text.data, text.size);
    bool has_heading = false, has_end = false;
    char *rest = whole;
    for (uint32_t number = 1; rest && !diag->message; number++) {
        char *line = strsep(&rest, "\n"), *words[MOST_WORDS + 2] = {0}, *state = NULL;
        for (size_t i = 0; i <= MOST_WORDS; i++)
            words[i] = strtok_r(i ? NULL : line, " \t\r", &state);
        if (!words[0])
            continue;
        if (!has_heading)
            has_heading = parse_heading(profile, words, diag);
        else if (!has_end && !strcmp(words[0], "end") && !words[1])
            has_end = true;
        else if (has_end || (!parse_record(profile, words) && rest))
            diag_error_at_line(diag, number, 1,
                               has_end ? "the profile has ended before this line"
                                       : "this is no line of a profile");
    }
    ir_profile_sort(profile);
    return !diag->message && (has_end || diag_error(diag, "the profile is cut short"));
}

void ir_profile_print_heading(const IrProfile *profile, GString *out)
{
    putf(out, "wasm2laksa profile %d %s\n", VERSION, profile->module);
}

void ir_profile_print(const IrProfile *profile, GString *out)
{
    ir_profile_print_heading(profile, out);
    VEC_EACH (i, &profile->records) {
        const IrRecord *record = &profile->records.at[i];
        put(out, lines[record->kind].word);
        for (const char *field = lines[record->kind].fields; *field; field++) {
            if (strchr("ct", *field))
                putf(out, " %" PRIu64, *field == 'c' ? record->count : record->trips);
            else
                putf(out, " 0x%x",
                     *field == 'o'   ? record->offset
                     : *field == 'l' ? record->low
                                     : record->high);
        }
        put_char(out, '\n');
    }
    put(out, "end\n");
}
