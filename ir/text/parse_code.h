/* The parser of bodies. */
#pragma once

#include "ir/text/scan.h"

typedef struct OpState OpState;

typedef struct {
    Scanner *scanner;
    IrFunc *fn;
    GHashTable *codes;       /* an op's name -> its code */
    GHashTable *values;      /* by name */
    GHashTable *blocks;      /* by region and name */
    GHashTable *jumps;       /* the end of a block -> the next to read, unless that follows */
    GHashTable *closings;    /* in a kernel: the position after a "{" -> that after its "}" */
    VEC(OpState *) open_ops; /* in a kernel: the ops whose regions are open */
    Numbers regions;         /* in wasmssa: likewise */
    VEC(const char *) first_mentions; /* by block: where the text first names it */

    /* Of the op that is being read: */
    Numbers operands;
    TypeList results;
    VEC(IrEdge) edges;
    VEC(IrCase) cases;
} CodeParser;

/* Which op a name means depends on the module's stage at this call. */
void code_parser_init(CodeParser *parser, Scanner *scanner);
void code_parser_free(CodeParser *parser);
/* 0 for a name that the op table does not have. */
IrCode code_look_up(const CodeParser *parser, const char *name);

void code_begin(CodeParser *parser, uint32_t symbol, const char *start);
/* Reads "%name: type" as the next argument of `block`. */
IrType code_parse_argument(CodeParser *parser, uint32_t block);
/* Reads up to the "}" that ends the body, verifies the code and packs it. */
void code_parse_body(CodeParser *parser);

IrRef code_parse_value(CodeParser *parser);
/* Appends values for as long as commas part them, perhaps none. */
void code_parse_values(CodeParser *parser, Numbers *values);
/* The text leaves out `wrapper`. */
void code_expect_type_of(CodeParser *parser, IrRef value, IrType wrapper);
void code_expect_types(CodeParser *parser, IrList values);
uint32_t code_parse_block(CodeParser *parser);
void code_define(CodeParser *parser, char *owned_name, IrRef value);
void code_name_results(CodeParser *parser, const GPtrArray *names, IrRef ref, const char *position);
/* At the end of a block: moves to the label or the "}" that is to be read next. */
void code_leave_block(CodeParser *parser);

/* block_order.c. Fills in `jumps` and `closings` for the body whose "{" was just read. */
void code_order_blocks(CodeParser *parser);

/* parse_op.c. Reads an op from after its name, and gives the op or the constant that it defines. */
IrRef code_parse_op(CodeParser *parser, IrCode code, bool is_generic, const char *start);
/* An op's name and attributes, as in the short form of linalg.map. Gives 0 if it does not fit. */
IrRef code_parse_payload(CodeParser *parser, const IrRef *operands, uint32_t count, IrType type);
/* The part of a format up to its next "$". Gives its length. */
size_t code_expect_literal(Scanner *scanner, const char *format);
/* Upstream's flags only ever permit more, so code without them means the same. */
void code_skip_flags_and_attributes(Scanner *scanner);
