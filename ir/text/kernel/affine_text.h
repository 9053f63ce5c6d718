/* Affine maps and integer sets as text, in and out. */
#pragma once

#include "ir/kernel/affine.h"
#include "ir/text/parse_code.h"

/* Reads "affine_map<...>" or "affine_set<...>", or an alias of one. A wrong divisor is reported at
 * `user`, the position of the op. */
IrMap scan_map(Scanner *scanner, bool is_set, const char *user);
/* Reads "(i, j) -> (j, i)". */
IrMap scan_bare_map(Scanner *scanner, bool is_set, const char *user);
/* Reads expressions of values, as in "%i + 1, symbol(%n)", and adds those to `operands`. */
IrMap code_parse_subscripts(CodeParser *parser, bool only_one, Numbers *operands, const char *user);

void ir_put_map(GString *out, const IrMap *map, bool is_set);
void ir_put_bare_map(GString *out, const IrMap *map, bool is_set);
/* Prints the results, with `names` for the operands unless that is NULL. */
void ir_put_map_results(GString *out, const IrMap *map, char *const *names, bool is_set);
