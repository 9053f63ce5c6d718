/* Text from an input, as a message or a script's comment may hold it. */
#ifndef IR_SHOWN_H
#define IR_SHOWN_H

#include "ir/bytes.h"

#include <glib.h>

/* Escapes whatever could break the line, drive a terminal or reorder the text around it. */
void put_shown(GString *out, Bytes text);

#endif
