/* Reads the types and attributes that only kernels have. */
#ifndef IR_TEXT_KERNEL_SCAN_H
#define IR_TEXT_KERNEL_SCAN_H

#include "ir/kernel/kernel.h"
#include "ir/text/scan.h"

/* Reads any "#name = ..." and "!name = ..." that come next. */
void scan_alias_definitions(Scanner *scanner);
/* If an alias comes next, moves to what it stands for and gives the place after it; else NULL. */
const char *scan_enter_alias(Scanner *scanner);
/* Past what an alias stands for. */
void scan_skip_meaning(Scanner *scanner);
/* Goes on from `place`, unless that is NULL. */
void scan_resume(Scanner *scanner, const char *place);

IrType scan_kernel_type(Scanner *scanner);

int64_t scan_i64(Scanner *scanner);
/* As "[1, 2]", "array<i64: 1, 2>" or "dense<...> : vector<2xi64>". */
IrIntegers scan_integers(Scanner *scanner);
/* "dense<...>", and ": type" after it unless `*type` is given. */
Bytes scan_dense(Scanner *scanner, IrType *type);

/* Where the value of each attribute of an op stands. */
typedef struct {
    Bytes key;
    const char *value;
} Attribute;

typedef VEC(Attribute) Attributes;

/* Adds the entries of a "{...}" or "<{...}>", if one comes next. */
void scan_attribute_places(Scanner *scanner, Attributes *attributes);
/* Moves to the attribute's value, if there is one of that name. */
bool scan_to_attribute(Scanner *scanner, const Attributes *attributes, const char *key);

/* Reads the value of the attribute whose key was just read, and adds both to the kept string. */
void scan_keep_attribute(Scanner *scanner, const char *key, GString *kept);

#endif
