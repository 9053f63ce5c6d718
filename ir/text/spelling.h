/* What the printer and the parser of symbols must agree on. */
#ifndef IR_TEXT_SPELLING_H
#define IR_TEXT_SPELLING_H

#include "ir/module.h"

typedef struct {
    const char *name;
    uint32_t flag;
} IrFlagSpelling;

typedef struct {
    const char *name;
    size_t offset; /* of a uint32_t or, for a switch, a bool */
} IrFieldSpelling;

/* Each ends with a NULL name. */
extern const IrFlagSpelling ir_symbol_flags[];
extern const IrFieldSpelling ir_symbol_numbers[], ir_module_numbers[], ir_module_switches[];

/* The layout prints as an array of its numbers, in order. */
enum {
    IR_LAYOUT_NUMBERS = sizeof(IrLayout) / sizeof(uint32_t)
};

extern const char *const ir_goal_names[];
/* By IrSymbolKind: the generic op that defines a symbol where upstream has none. */
extern const char *const ir_symbol_ops[];
/* By IrStage. */
extern const char *const ir_function_ops[], *const ir_constant_ops[];

#endif
