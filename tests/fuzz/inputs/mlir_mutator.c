/* Mutates MLIR text by words and lines, so that much of it still parses and reaches the passes. */
#include <glib.h>
#include <stdint.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

typedef enum {
    BLIND,
    SWAP_WORD,
    SWAP_EVERYWHERE,
    COPY_LINE,
    DROP_LINE,
    MUTATION_COUNT
} Mutation;

static const char *const word_patterns[] = {
    "%[\\w.$#-]+",                           /* values */
    "[@^#][\\w.$-]+",                        /* symbols, blocks and aliases */
    "(?<=[ (])[ds]\\d+\\b",                  /* dimensions of a map */
    "\\b[a-z]+\\.[a-z_.0-9]+\\b",            /* ops */
    "\\b(?:tensor|memref)<[^<>]*>",          /* shaped types */
    "(?<=[ x(<])(?:[if]\\d+|index)\\b",      /* scalar types */
    "(?<=[ x(<\\[])-?\\d+(?:\\.\\d*)?",      /* numbers and sizes */
    "(?<= )(?:[+*-]|mod|floordiv|ceildiv) ", /* affine operators */
};

static const char *const rare_words[G_N_ELEMENTS(word_patterns)] = {
    [5] = "i1 i8 i16 i32 i64 f32 f64 index",
    [6] = "0 1 -1 2 3 7 31 32 64 255 65536 2147483647 -2147483648 4294967296 9223372036854775807",
};

typedef struct {
    int start, end;
} Span;

/* Empty if nothing matches. */
static Span choose_match(const char *pattern, const char *text, GRand *random)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    Span chosen = {0};
    g_regex_match(regex, text, 0, &match);
    for (int seen = 1; g_match_info_matches(match); g_match_info_next(match, NULL), seen++)
        if (!g_rand_int_range(random, 0, seen))
            g_match_info_fetch_pos(match, 0, &chosen.start, &chosen.end);
    return chosen;
}

static char *text_of(const char *text, Span span)
{
    return g_strndup(text + span.start, (size_t)(span.end - span.start));
}

static void swap_word(GString *text, gboolean everywhere, GRand *random)
{
    int kind = g_rand_int_range(random, 0, G_N_ELEMENTS(word_patterns));
    gboolean is_rare = rare_words[kind] && g_rand_boolean(random);
    const char *source = is_rare ? rare_words[kind] : text->str;
    g_autofree char *word =
        text_of(source, choose_match(is_rare ? "\\S+" : word_patterns[kind], source, random));
    Span place = choose_match(word_patterns[kind], text->str, random);
    g_autofree char *old = text_of(text->str, place);
    if (everywhere) {
        g_string_replace(text, old, word, 0);
    } else {
        g_string_erase(text, place.start, place.end - place.start);
        g_string_insert(text, place.start, word);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    Mutation mutation = (Mutation)g_rand_int_range(random, 0, MUTATION_COUNT);
    if (mutation == SWAP_WORD || mutation == SWAP_EVERYWHERE) {
        swap_word(text, mutation == SWAP_EVERYWHERE, random);
    } else if (mutation != BLIND) {
        Span line = choose_match(".*\n", text->str, random);
        g_autofree char *copy = text_of(text->str, line);
        if (mutation == DROP_LINE || g_rand_boolean(random))
            g_string_erase(text, line.start, line.end - line.start);
        if (mutation == COPY_LINE)
            g_string_insert(text, choose_match(".*\n", text->str, random).start, copy);
    }
    if (mutation == BLIND || text->len > most)
        return LLVMFuzzerMutate(data, size, most);
    memcpy(data, text->str, text->len);
    return text->len;
}
