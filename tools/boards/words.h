/* Commands and flags as lists of words. */
#pragma once

#include "support/diag.h"

/* Splits `text`, which may be NULL. Quotes and backslashes work as in a shell, but nothing is
 * expanded. `origin` names the text in an error. */
bool words_add(GStrvBuilder *words, const char *text, const char *origin, Diag *diag);

/* Formats words that have no spaces or quotes in them. */
void words_addf(GStrvBuilder *words, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Adds `list`, with `value` for each `placeholder` in it. Returns whether there was one. */
bool words_add_replacing(GStrvBuilder *words, GStrv list, const char *placeholder,
                         const char *value);

static inline void words_add_list(GStrvBuilder *words, GStrv list)
{
    g_strv_builder_addv(words, (const char **)list);
}
