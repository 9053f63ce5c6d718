/* Affine maps and integer sets as text, in and out. */
#ifndef IR_TEXT_AFFINE_TEXT_H
#define IR_TEXT_AFFINE_TEXT_H

#include "ir/kernel/affine.h"
#include "ir/text/parse_code.h"

/* "affine_map<...>" or "affine_set<...>", or an alias of one. A wrong divisor is the fault of the
 * op at `user`. */
IrMap scan_map(Scanner *scanner, bool is_set, const char *user);
/* "(i, j) -> (j, i)". */
IrMap scan_bare_map(Scanner *scanner, const char *user);
/* Expressions of values, as in "%i + 1, symbol(%n)", for as long as commas part them, or only one.
 * Adds the map's operands. */
IrMap code_parse_subscripts(CodeParser *parser, bool only_one, Numbers *operands, const char *user);

void ir_put_map(GString *out, const IrMap *map, bool is_set);
void ir_put_bare_map(GString *out, const IrMap *map);
/* The results, with `names` for the operands. */
void ir_put_subscripts(GString *out, const IrMap *map, char *const *names);

#endif
