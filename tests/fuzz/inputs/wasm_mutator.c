/* Mutates one section or function body of a binary module, and mends the sizes around it. A blind
 * insertion would nearly always be refused for those. */
#include "support/leb128.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

enum {
    HEADER_SIZE = 8,
    CODE_SECTION = 10,
    MOST_GROWTH = 64,
    ONE_BLIND_IN = 8
};

/* Bytes that follow their size. */
typedef struct {
    size_t size_at, start, end;
} Part;

/* Gives 0 for a malformed number, and then moves to the end of the module. */
static size_t take_number(const GString *module, size_t *at)
{
    Bytes rest = {module->str + *at, module->len - *at};
    uint32_t number = 0;
    *at = leb128_take(&rest, &number) ? module->len - rest.size : module->len;
    return number;
}

/* One of the parts from `at` to `end`, each of which follows `gap` bytes. `end` is 0 for none. */
static Part choose_part(const GString *module, size_t at, size_t end, size_t gap, GRand *random)
{
    Part chosen = {0};
    for (double total = 0; at + gap < end;) {
        /* Most of the translator is about code. */
        double weight = gap && module->str[at] == CODE_SECTION ? 8 : 1;
        Part part = {.size_at = at += gap};
        size_t size = take_number(module, &at);
        if (at + size > end)
            break;
        part.start = at;
        part.end = at += size;
        total += weight;
        if (g_rand_double(random) * total < weight)
            chosen = part;
    }
    return chosen;
}

/* Gives the part's new end. */
static size_t mend_size(GString *module, Part part)
{
    g_autoptr(GString) size = g_string_new(NULL);
    put_leb128(size, part.end - part.start);
    g_string_erase(module, (gssize)part.size_at, (gssize)(part.start - part.size_at));
    g_string_insert_len(module, (gssize)part.size_at, size->str, (gssize)size->len);
    return part.size_at + size->len + part.end - part.start;
}

static size_t mutate_part(GString *module, Part part)
{
    size_t size = part.end - part.start;
    g_autofree uint8_t *bytes = g_malloc0(size + MOST_GROWTH);
    memcpy(bytes, module->str + part.start, size);
    size_t new_size = LLVMFuzzerMutate(bytes, size, size + MOST_GROWTH);
    g_string_erase(module, (gssize)part.start, (gssize)size);
    g_string_insert_len(module, (gssize)part.start, (const char *)bytes, (gssize)new_size);
    part.end = part.start + new_size;
    return mend_size(module, part);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) module = g_string_new_len((const char *)data, (gssize)size);
    Part section = choose_part(module, HEADER_SIZE, size, 1, random);
    if (!section.end || data[0] || !g_rand_int_range(random, 0, ONE_BLIND_IN))
        return LLVMFuzzerMutate(data, size, most);

    Part body = {0};
    if (data[section.size_at - 1] == CODE_SECTION) {
        size_t first = section.start;
        take_number(module, &first);
        body = choose_part(module, first, section.end, 0, random);
    }
    if (body.end) {
        section.end += mutate_part(module, body) - body.end;
        mend_size(module, section);
    } else {
        mutate_part(module, section);
    }
    if (module->len > most)
        return LLVMFuzzerMutate(data, size, most);
    memcpy(data, module->str, module->len);
    return module->len;
}
