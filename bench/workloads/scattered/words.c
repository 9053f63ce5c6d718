/* Counts words in a hash table with open addressing, most of whose slots stay empty. */
#include "../workload.h"

#include <string.h>

enum {
    SLOTS = 8192
};

static struct {
    const char *word;
    uint32_t count;
} slots[SLOTS];
static char arena[65536];

STATIC_INPUT(65536)

uint32_t workload_run(const void *input, uint32_t size)
{
    const char *next = input, *end = next + size;
    char *unused = arena, word[32];
    uint32_t digest = 0;
    for (; next < end; next++) {
        uint32_t hash = 2166136261u, length = 0;
        for (; *next != ' '; next++)
            hash = (hash ^ (uint8_t)(word[length++] = *next)) * 16777619u;
        word[length++] = 0;
        while (slots[hash % SLOTS].word && strcmp(slots[hash % SLOTS].word, word) != 0)
            hash++;
        if (!slots[hash % SLOTS].count++) {
            slots[hash % SLOTS].word = memcpy(unused, word, length);
            unused += length;
        }
    }
    for (uint32_t i = 0; i < SLOTS; i++)
        if (slots[i].word)
            digest = digest_word(digest, slots[i].count + (uint8_t)*slots[i].word);
    return digest;
}
