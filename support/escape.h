/* Makes text from an input safe to show in a message or a comment. */
#pragma once

#include "support/bytes.h"

#include <glib.h>

/* Escapes whatever could break the line, drive a terminal or reorder the text around it. */
void put_escaped(GString *out, Bytes text);
