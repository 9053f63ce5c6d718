/* The parser of a module and its symbols. It passes over the text twice. The first pass only
 * declares the symbols, so that the second knows each name and type wherever it is used. */
#pragma once

#include "ir/text/parse_code.h"
#include "ir/text/syntax.h"

typedef struct {
    Scanner *scanner;
    IrModule *module;
    CodeParser code;
    bool knows_stage;
    uint32_t id;            /* of the latest symbol */
    VEC(const char *) ends; /* where the first pass found each symbol to end */
} ModuleParser;

/* False if no symbol comes next. */
bool parse_symbol(ModuleParser *parser);
