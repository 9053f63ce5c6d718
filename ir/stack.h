/* Sizes on the native stack, in bytes of optimised code for a processor with 32-bit registers. The
 * runtime scales them for other targets. */
#ifndef IR_STACK_H
#define IR_STACK_H

#include "ir/module.h"

enum {
    IR_WORD = 4,
    /* What may be written below the latest test of the stack. The runtime's LAKSA_STACK_OVERSHOOT
     * is this and the runtime's own frames. */
    IR_STACK_ALLOWANCE = 320,
    /* What a prologue may push, the FPU's registers included. */
    IR_SAVED_REGISTERS = 128
};

static inline uint32_t ir_slot_size(IrType type)
{
    return type == IR_INDEX ? IR_WORD : MAX(ir_bits(type) / 8, IR_WORD);
}

/* With the pointers for results after the first. */
static inline uint32_t ir_size_of_arguments(const IrSignature *signature)
{
    uint32_t bytes = (MAX(signature->result_count, 1) - 1) * IR_WORD;
    for (uint32_t i = 0; i < signature->param_count; i++)
        bytes += ir_slot_size(signature->params[i]);
    return bytes;
}

/* What a call of a function with a test writes before it: the arguments, perhaps a copy of them
 * that a stub packs, and saved registers. */
static inline uint32_t ir_depth_before_test(const IrSignature *signature)
{
    return 2 * ir_size_of_arguments(signature) + IR_SAVED_REGISTERS;
}

#endif
