/* What the files of the parser share. */
#pragma once

#include "ir/kernel/builder.h"
#include "ir/text/scan.h"

typedef VEC(const char *) Positions; /* in the text */
typedef VEC(IrType) TypeList;
typedef struct OpState OpState;

/* The parser of bodies. */
typedef struct {
    Scanner *scanner;
    IrFunc *fn;
    GHashTable *codes;  /* an op's name -> its code */
    GHashTable *values; /* by name */
    GHashTable *blocks; /* by the position of a label, or of a successor that names it */
    /* The end of a block -> the next block to read, unless that follows. And a "{" -> the position
     * after its "}". */
    GHashTable *jumps;
    VEC(OpState *) open_ops; /* the ops whose regions are being read */
} CodeParser;

/* How one kind of op is read and built. */
typedef struct {
    const char *name;
    const char *format; /* see op_table.h */
    /* Appends the op, up to its first region's arguments. Returns the op that has its results. */
    IrRef (*build)(OpState *state);
    IrRef (*finish)(OpState *state); /* the same after its last region; NULL if it can have none */
    const char *keys[2]; /* of the format's attributes, where they are not the usual ones */
    void (*read)(OpState *state); /* for a custom syntax that no format can describe */
    IrCode code;
} OpForm;

/* An op on its way from the text into the function, like MLIR's OperationState. All of it but the
 * insides of its regions is read first, in either syntax, and then it is built. Some are built as
 * other ops: a named linalg op as a linalg.generic, affine.parallel as nested loops.
 *
 * Each `const char *` is a position in the text. */
struct OpState {
    CodeParser *parser;
    Scanner *scanner;
    IrFunc *fn;
    OpForm form;
    bool is_generic;
    const char *result_names, *start, *end;

    Numbers operands;
    TypeList results;
    Positions attributes;
    IrOp op; /* holds the slots that are not operands, or the bits of a scalar constant */
    VEC(IrEdge) edges;
    VEC(IrCase) cases;
    IrProperties properties;
    VEC(IrMap) maps;

    const char *regions[2]; /* each just after its "{" */
    uint32_t region_count, regions_read;
    const char *payload;      /* the one op that stands for the region, as in linalg.map */
    Positions argument_names; /* of the first region, where the op's own text has them */
    Numbers arguments;        /* the values that the open region's arguments stand for */
};

/* parse_code.c. Which op a name means depends on the module's stage at this call. */
void code_parser_init(CodeParser *parser, Scanner *scanner);
void code_parser_free(CodeParser *parser);
void code_begin(CodeParser *parser, uint32_t symbol, const char *start);
/* Reads "%name: type" as the next argument of `block`. */
IrType code_parse_argument(CodeParser *parser, uint32_t block);
/* Reads up to the "}" that ends the body, verifies the code and packs it. */
void code_parse_body(CodeParser *parser);
IrRef code_parse_value(CodeParser *parser);
/* The text leaves out `wrapper`. */
void code_expect_type_of(CodeParser *parser, IrRef value, IrType wrapper);
uint32_t code_parse_block(CodeParser *parser);
/* At the end of a block: moves to the label or the "}" that is to be read next. */
void code_leave_block(CodeParser *parser);

/* block_order.c. Fills in `blocks` and `jumps` for the body whose "{" was just read. */
void code_order_blocks(CodeParser *parser);

/* parse_op.c. Reads an op's name. */
OpState *state_new(CodeParser *parser);
void state_free(OpState *state);
/* Reads the rest of the op. */
void state_read(OpState *state);
void state_read_format(OpState *state, const char *format);
/* Reads the attributes that stand for the op's slots, or for the parts of its format. */
void state_read_attributes(OpState *state);
/* Reports the problem at the op. Returns false, which also stands for no op. */
bool state_fail(OpState *state, const char *problem);
/* These move to the attribute's value. If there is none they give false, and the second fails. */
bool state_find(OpState *state, const char *key);
bool state_require(OpState *state, const char *key);
/* A list of numbers, which is empty if the attribute is missing. */
IrIntegers state_integers(OpState *state, const char *key);

/* build_op.c. `build` is NULL if there is no such op. */
OpForm find_form(const CodeParser *parser, const char *name, bool is_generic);
/* Appends form.code with the operands, and with its slots or its properties, but no results. */
IrRef state_append(OpState *state);
/* Lets the text name the `count` values from `first` on as the open region's arguments. */
void state_set_arguments(OpState *state, IrRef first, uint32_t count);
/* After the "}" of a region. Returns whether it has opened another that the text has. */
bool state_next_region(OpState *state);
IrRef state_close_regions(OpState *state);
/* Ends a region that the text leaves out, and then the op. Fails if `value` is 0. */
IrRef state_yield_and_close(OpState *state, IrRef value);

/* kernel/: the ops that are read as others. Each list ends with a NULL name. */
extern const OpForm tensor_forms[], linalg_forms[], parallel_forms[], named_linalg_form;

/* kernel/affine_text.c. Reads "affine_map<...>" or "affine_set<...>", or an alias of one. */
IrMap read_map(OpState *state, bool is_set);
/* Reads "(i, j) -> (j, i)". */
IrMap read_bare_map(OpState *state, bool is_set);
/* Reads expressions of values, as in "%i + 1, symbol(%n)", and adds those to the operands. */
IrMap read_subscripts(OpState *state, bool only_one);

/* access.c. Turns the ops that spell an access in text into IR_LOAD and IR_STORE. */
void join_accesses(IrFunc *fn);

/* The parser of a module passes over the text twice. The first pass only declares the symbols, so
 * that the second knows each name and type wherever it is used. */
typedef struct {
    Scanner *scanner;
    IrModule *module;
    CodeParser code;
    bool knows_stage;
    uint32_t id;    /* of the latest symbol */
    Positions ends; /* where the first pass found each symbol to end */
} ModuleParser;

/* parse_symbols.c. False if no symbol comes next. Of a class it reads up to the "{". */
bool parse_symbol(ModuleParser *parser);
