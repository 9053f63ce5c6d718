/* What the files of the printer share. */
#pragma once

#include "ir/kernel/kernel.h"
#include "support/put.h"

/* print_literals.c */
void ir_put_string(GString *out, Bytes text);
/* In quotes unless it is an identifier. */
void ir_put_name(GString *out, const char *name);
void ir_put_symbol_name(GString *out, const IrModule *module, uint32_t symbol);
/* As the number of `type` that has these bits. */
void ir_put_number(GString *out, IrType type, uint64_t bits);
void ir_put_array(GString *out, const char *type, IrList numbers);
void ir_put_dense(GString *out, const IrShape *shape, Bytes data);
/* The entries of a string of attributes, without braces. */
void ir_put_kept(GString *out, const IrModule *module, uint32_t attributes);

/* A dictionary without entries prints as nothing. */
typedef struct {
    GString *out;
    const char *separator; /* what goes before the next entry: at first, the opening */
} Dictionary;

/* Gives `out`, for the value. */
GString *dictionary_add(Dictionary *dictionary, const char *key, bool has_value);
void dictionary_close(const Dictionary *dictionary);

/* print_code.c */
typedef struct {
    GString *out;
    IrFunc *fn;
    uint32_t *names; /* by op */
    uint32_t next_name;
    GHashTable *constant_names;
    IrRef *regions; /* the ops of wasmssa whose regions are open */
    uint32_t depth;
    IrRegions kernel_regions;
} Printer;

/* The ops of `fn`, in braces. Parameters are %0, %1 and so on. */
void ir_put_body(GString *out, IrFunc *fn);
/* A memref's type ends with its memory space, unless that is 0. */
void ir_put_type_in(GString *out, const IrModule *module, IrType type, uint32_t space);
/* Gives the value a name, and prints that. */
void printer_define(Printer *printer, IrRef value);
void printer_put_values(const Printer *printer, IrList list, bool types_only);
void printer_put_result_types(const Printer *printer, IrRef ref);
void printer_put_function_type(const Printer *printer, IrRef ref);
void printer_indent(const Printer *printer, uint32_t levels);

/* An op with properties: up to the end of its line, or into its first region. */
void print_kernel_op(Printer *printer, IrRef ref);
/* A later IR_REGION, or an IR_REGIONS_END, from its "}" on. */
void print_kernel_region_mark(Printer *printer, IrRef ref);
