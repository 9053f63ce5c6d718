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

/* print_code.c. The ops of `fn`, in braces. Parameters are %0, %1 and so on. */
void ir_put_body(GString *out, IrFunc *fn);
/* A memref's type ends with its memory space, unless that is 0. */
void ir_put_type_in(GString *out, const IrModule *module, IrType type, uint32_t space);

/* kernel/affine_text.c */
void ir_put_map(GString *out, const IrMap *map, bool is_set);
void ir_put_bare_map(GString *out, const IrMap *map, bool is_set);
/* Prints the results, with `names` for the operands unless that is NULL. */
void ir_put_map_results(GString *out, const IrMap *map, char *const *names, bool is_set);

/* access.c. Turns IR_LOAD and IR_STORE into the ops that spell them in text. */
void spell_out_accesses(IrFunc *fn);
