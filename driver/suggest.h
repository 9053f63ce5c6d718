/* Finds the word that a mistyped one was meant to be. */
#ifndef DRIVER_SUGGEST_H
#define DRIVER_SUGGEST_H

#include <stddef.h>

typedef struct {
    const char *typed;
    const char *meant; /* NULL while no word has come near enough */
    size_t distance;
} Suggestion;

/* Of equally near words, the first stays. */
void suggestion_offer(Suggestion *suggestion, const char *word);
/* "; did you mean WORD?" with `dashes` before the word, or "". To be freed. */
char *suggestion_text(const Suggestion *suggestion, const char *dashes);

#endif
