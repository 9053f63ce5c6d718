/* The tables that both the parser and the printer follow for a module and its symbols. */
#pragma once

#include "ir/text/printer.h"
#include "ir/text/scan.h"

/* By IrStage. */
extern const char *const constant_op_names[];

/* An op that defines a symbol. The printer takes the first that fits. */
typedef struct {
    const char *name;
    IrSymbolKind kind;
    IrStage stage; /* IR_STAGE_RAISED also stands for `optimized` */
    enum {
        FOR_ANY,
        FOR_IMPORT,
        FOR_MEMBER
    } use;
    const char *format;
} SymbolOp;

#define ANY_STAGE IR_STAGE_C

/* Ends with a NULL name. */
extern const SymbolOp symbol_ops[];

/* The stage whose ops define the module's symbols. */
IrStage symbol_op_stage(const IrModule *module);
/* Whether the wasmssa dialect has no op for the symbol. */
bool is_beyond_wasmssa(const IrSymbol *symbol);

/* attributes.c. Each prints a dictionary of what upstream's ops cannot say, unless it is empty. */
void print_symbol_attributes(GString *out, const char *opening, const IrModule *module,
                             IrSymbol symbol, bool with_name);
/* Adds them to a dictionary that already has an entry. */
void print_parameter_names(GString *out, const IrModule *module, const IrSymbol *function);
void print_arg_attributes(GString *out, const IrModule *module, const IrArgAttrs *attrs);

/* A kernel keeps the attributes of other dialects, and any other that is unknown is skipped. The
 * first of these returns whether the module names its stage, and the last reads only one value. */
bool parse_module_attributes(Scanner *scanner);
IrArgAttrs parse_arg_attributes(Scanner *scanner);
void parse_symbol_attribute(Scanner *scanner, const char *key, GString *kept, IrSymbol *symbol);
