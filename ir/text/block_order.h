/* MLIR lets blocks stand in any order, and lets some be unreachable. The IR does neither, so the
 * parser reads the text of a body in an order that suits it. */
#ifndef IR_TEXT_BLOCK_ORDER_H
#define IR_TEXT_BLOCK_ORDER_H

#include "ir/text/scan.h"

/* Looks through the body whose "{" was just read. Wherever the text after a block is not the next
 * to read, adds to `detours` the place where the block ends, with the place to go on from. Adds
 * to `closings`, unless that is NULL, the place after each "{" with the place after its "}". */
void find_block_detours(Scanner *scanner, GHashTable *detours, GHashTable *closings);

#endif
