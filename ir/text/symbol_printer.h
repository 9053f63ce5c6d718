/* What the printers of the module and its symbols share. */
#ifndef IR_TEXT_SYMBOL_PRINTER_H
#define IR_TEXT_SYMBOL_PRINTER_H

#include "ir/func.h"
#include "ir/text/print_code.h"
#include "ir/text/spelling.h"
#include "support/put.h"

typedef struct {
    GString *out;
    const char *next; /* what goes before the next entry */
} Dictionary;

/* print_attributes.c. Gives `out`, for the value. */
GString *dictionary_entry(Dictionary *dictionary, const char *name, bool has_value);
void dictionary_put_kept(Dictionary *dictionary, const IrModule *module, uint32_t attributes);
/* The fields of `owner` that are not 0. */
void dictionary_put_numbers(Dictionary *dictionary, const IrFieldSpelling *fields,
                            const void *owner);
/* Closes the dictionary. */
void print_symbol_attributes(Dictionary *dictionary, const IrModule *module, uint32_t id);
void print_port_attributes(GString *out, const IrModule *module, uint32_t id, uint32_t index);

/* print_symbols.c */
void print_signature(GString *out, const IrModule *module, uint32_t id);
void print_body(GString *out, IrFunc *fn, uint32_t id);

/* print_wasmssa_symbols.c */
bool is_beyond_wasmssa(const IrSymbol *symbol);
void print_wasmssa_import(GString *out, const IrModule *module, uint32_t id);
void print_wasmssa_definition(GString *out, IrFunc *fn, uint32_t id);

#endif
