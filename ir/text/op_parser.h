/* What the readers of one op of the op table share. */
#ifndef IR_TEXT_OP_PARSER_H
#define IR_TEXT_OP_PARSER_H

#include "ir/text/kernel_scan.h"
#include "ir/text/parse_code.h"

typedef struct {
    CodeParser *parser;
    Scanner *scanner;
    IrFunc *fn;
    const IrOpInfo *info;
    const char *place;
    IrOp op;
    Attributes attributes;
    IrEdge edges[2];
    IrRef built; /* a switch appends itself */
} OpParser;

typedef VEC(IrEdge) Edges;

/* parse_slots.c. The values last until the next list is read. */
Numbers *op_parse_values(OpParser *reading);
uint32_t op_parse_list(OpParser *reading);
void op_expect_types(OpParser *reading, IrList values);
void op_parse_slot(OpParser *reading, uint32_t index);
/* Attributes that the op does not know are dropped. Gives a bit for each slot that was given. */
unsigned op_parse_attributes(OpParser *reading);
void op_require_attributes(OpParser *reading, unsigned given);

/* parse_successors.c */
IrEdge op_parse_edge(OpParser *reading);
void op_parse_cases(OpParser *reading);
/* Deals the operands after the op's own out to its successors. */
void op_build_edges(OpParser *reading, Edges *edges, IrList operands);
/* The op goes on to the next block, so the text must name that one. */
void op_expect_label(OpParser *reading, uint32_t block);

#endif
