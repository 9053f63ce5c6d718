/* What the readers of a module's symbols share. The text is read twice: first only to declare every
 * symbol, so that the second read knows each name and type wherever it is used. */
#ifndef IR_TEXT_SYMBOL_PARSER_H
#define IR_TEXT_SYMBOL_PARSER_H

#include "ir/text/parse_code.h"
#include "ir/text/spelling.h"

typedef struct {
    Scanner scanner;
    CodeParser code;
    IrModule *module;
    IrSymbol draft; /* the symbol being read; kept in the first read */
    uint32_t id;    /* and its id */
    bool exported;
    bool stage_known;
    VEC(IrType) types;
    VEC(IrPort) ports[2];      /* of the draft's parameters and results */
    GString *kept;             /* its attributes of other dialects */
    const char *initial_value; /* where the generic form has it */
} Parser;

/* parse_symbols.c. False if no symbol comes next. */
bool parse_any_symbol(Parser *parser);
void parse_symbol_name(Parser *parser);
void name_symbol(Parser *parser, const char *name);
/* One that stays valid, in the first read. */
Bytes keep_string(Parser *parser);
/* The type that a symbol has for one that the text spells. */
IrType symbol_type_for(Parser *parser, IrType spelled);
void parse_body(Parser *parser);

/* parse_symbol_attributes.c. A "{...}" or "<{...}>", if one comes next. */
void parse_symbol_attributes(Parser *parser);
bool parse_number_field(Scanner *scanner, const IrFieldSpelling *fields, void *owner,
                        const char *key);
/* Keeps a kernel's attribute if it is of another dialect, and else skips it. */
void keep_or_skip(Parser *parser, const char *key, GString *kept);

/* parse_definitions.c */
void parse_signature(Parser *parser);
/* A "{...}" of a parameter or a result, if one comes next. */
IrPort parse_port(Parser *parser);
void parse_function(Parser *parser);
void parse_generic_function(Parser *parser);
void parse_global(Parser *parser);
void parse_generic_global(Parser *parser);

/* parse_wasmssa_symbols.c */
void parse_limits_type(Parser *parser);
void parse_wasmssa_import(Parser *parser);
void parse_wasmssa_storage(Parser *parser);
void parse_wasmssa_global(Parser *parser);

#endif
