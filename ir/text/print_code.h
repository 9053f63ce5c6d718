#ifndef IR_TEXT_PRINT_CODE_H
#define IR_TEXT_PRINT_CODE_H

#include "ir/func.h"

/* The ops of `fn`, without the braces. Parameters are %0, %1 and so on. */
void ir_put_code(GString *out, IrFunc *fn);

void ir_put_string(GString *out, Bytes text);
/* Bare if it may be. */
void ir_put_name(GString *out, const char *name);
void ir_put_symbol_name(GString *out, const IrModule *module, uint32_t symbol);
/* As the number of `type` that has these bits. */
void ir_put_number(GString *out, IrType type, uint64_t bits);
void ir_put_dense(GString *out, const IrShape *shape, Bytes data);
/* The entries of a string of attributes, without braces. */
void ir_put_kept(GString *out, const IrModule *module, uint32_t attributes);

/* A memref's type ends with its memory space, unless that is 0. */
void ir_put_type_in(GString *out, const IrModule *module, IrType type, uint32_t space);

#endif
