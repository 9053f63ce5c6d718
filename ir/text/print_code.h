#ifndef IR_TEXT_PRINT_CODE_H
#define IR_TEXT_PRINT_CODE_H

#include "ir/func.h"

/* The ops of `fn`, without the braces. Parameters are %0, %1 and so on. */
void ir_put_code(GString *out, IrFunc *fn);

void ir_put_string(GString *out, Bytes text);
void ir_put_symbol_name(GString *out, const IrModule *module, uint32_t symbol);
/* As the number of `type` that has these bits. */
void ir_put_number(GString *out, IrType type, uint64_t bits);

/* A memref's type ends with its memory space, unless that is 0. */
void ir_put_type_in(GString *out, IrType type, uint32_t space);

#endif
