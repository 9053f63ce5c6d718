#ifndef IR_TEXT_PARSE_CODE_H
#define IR_TEXT_PARSE_CODE_H

#include "ir/func.h"
#include "ir/text/scan.h"

typedef struct {
    Scanner *scanner;
    IrFunc *fn;
    GHashTable *codes;              /* an op's name -> its code */
    GHashTable *values;             /* in this function, by name */
    GHashTable *blocks;             /* by region and name */
    GHashTable *detours;            /* see block_order.h */
    VEC(const char *) places;       /* by op: where its text begins */
    VEC(const char *) block_places; /* by block: where it is first named, if it has a name */
    Numbers regions;                /* the ops whose regions are open */
    Numbers list;                   /* values on their way to the pool */
    VEC(IrType) results;            /* of the op being read */
} CodeParser;

void code_parser_init(CodeParser *parser, Scanner *scanner);
void code_parser_free(CodeParser *parser);

void code_begin(CodeParser *parser, uint32_t symbol);
/* Reads "%name: type" as the next argument of `block`. */
IrType code_parse_argument(CodeParser *parser, uint32_t block);
/* Reads up to the "}" that ends the body, verifies the code and packs it. */
void code_parse_body(CodeParser *parser);

/* Between parse_code.c and parse_op.c: */
IrRef code_parse_value(CodeParser *parser);
uint32_t code_parse_block(CodeParser *parser);
/* At the end of a block: moves to the label or the "}" that is to be read next. */
void code_leave_block(CodeParser *parser);
/* Reads an op from its name on, and gives the op or the constant that it defines. */
IrRef code_parse_op(CodeParser *parser);

#endif
