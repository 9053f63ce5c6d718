/* uthash: counts the words of a text and sorts them by frequency. */
#include "workload.h"

#define uthash_fatal(message) __builtin_trap()
#include <uthash.h>

HEAP_INPUT

typedef struct {
    const char *text;
    int count;
    UT_hash_handle hh;
} Word;

static int by_falling_count(const Word *a, const Word *b)
{
    return b->count - a->count;
}

uint32_t workload_run(const void *input, uint32_t size)
{
    const char *text = input;
    Word *words = NULL, *word, *next;
    for (uint32_t start = 0, end = 0; end < size; end++) {
        if (text[end] != ' ')
            continue;
        HASH_FIND(hh, words, text + start, end - start, word);
        if (!word) {
            word = calloc(1, sizeof *word);
            if (!word)
                __builtin_trap();
            word->text = text + start;
            HASH_ADD_KEYPTR(hh, words, word->text, end - start, word);
        }
        word->count++;
        start = end + 1;
    }
    HASH_SORT(words, by_falling_count);

    uint32_t digest = 0;
    HASH_ITER(hh, words, word, next)
    {
        digest = digest_bytes(digest + (uint32_t)word->count, word->text, word->hh.keylen);
        HASH_DEL(words, word);
        free(word);
    }
    return digest;
}
