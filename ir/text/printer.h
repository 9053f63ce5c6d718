/* What print_code.c and print_kernel_op.c share. */
#ifndef IR_TEXT_PRINTER_H
#define IR_TEXT_PRINTER_H

#include "ir/kernel/kernel.h"
#include "ir/text/print_code.h"

typedef struct {
    GString *out;
    IrFunc *fn;
    uint32_t *names; /* by op */
    uint32_t next_name;
    GHashTable *constant_names;
    IrRef *regions; /* the ops whose regions are open */
    uint32_t depth;
    IrRegions kernel_regions;
} Printer;

/* Gives the value a name, and prints that. */
void printer_define(Printer *printer, IrRef value);
void printer_put_values(const Printer *printer, IrList list, bool types_only);
void printer_put_result_types(const Printer *printer, IrRef ref);
void printer_put_function_type(const Printer *printer, IrRef ref);
void printer_indent(const Printer *printer, uint32_t levels);

/* An op with a detail: up to the end of its line, or into its first region. */
void print_kernel_op(Printer *printer, IrRef ref);
/* A later IR_REGION, or an IR_REGIONS_END, from its "}" on. */
void print_kernel_region_mark(Printer *printer, IrRef ref);

#endif
