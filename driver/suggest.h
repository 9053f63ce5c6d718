/* Finds the word that a mistyped one was meant to be. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *typed;
    const char *meant; /* NULL while no word has come near enough */
    size_t distance;
} Suggestion;

/* Keeps `word` if it is nearer than every word offered before. */
void suggestion_offer(Suggestion *suggestion, const char *word);
/* Returns "; did you mean WORD?" with `dashes` before the word, or "". The caller frees it. */
char *suggestion_text(const Suggestion *suggestion, const char *dashes);
