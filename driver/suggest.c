#include "driver/suggest.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum {
    LONGEST_WORD = 48,
    SHORTEST_PART = 3
};

/* Counts the letters that must be added, dropped, replaced, or swapped with a neighbour. */
static size_t edit_distance(const char *left, const char *right)
{
    size_t costs[LONGEST_WORD + 1][LONGEST_WORD + 1];
    size_t rows = strlen(left), columns = strlen(right), cost = 0;
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            cost = i + j;
            if (i && j)
                cost = MIN(MIN(costs[i - 1][j], costs[i][j - 1]) + 1,
                           costs[i - 1][j - 1] + (left[i - 1] != right[j - 1]));
            if (i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1])
                cost = MIN(cost, costs[i - 2][j - 2] + 1);
            costs[i][j] = cost;
        }
    }
    return cost;
}

void suggestion_offer(Suggestion *suggestion, const char *word)
{
    g_autofree char *typed = g_ascii_strdown(suggestion->typed, -1);
    g_autofree char *offered = g_ascii_strdown(word, -1);
    if (strlen(typed) > LONGEST_WORD || strlen(offered) > LONGEST_WORD)
        return;
    size_t distance = edit_distance(typed, offered);
    bool is_near = distance <= MAX(strlen(typed), strlen(offered)) / 3;
    bool is_part = strlen(typed) >= SHORTEST_PART && strstr(offered, typed);
    if ((is_near || is_part) && (!suggestion->meant || distance < suggestion->distance)) {
        suggestion->meant = word;
        suggestion->distance = distance;
    }
}

char *suggestion_text(const Suggestion *suggestion, const char *dashes)
{
    return suggestion->meant ? g_strdup_printf("; did you mean %s%s?", dashes, suggestion->meant)
                             : g_strdup("");
}
