/* Sizes on the native stack, in bytes of optimised code for a processor with 32-bit registers. The
 * runtime scales them for other targets. */
#pragma once

#include "ir/module.h"

enum {
    IR_WORD = 4,
    /* What frames may take below the latest test of the stack. */
    IR_STACK_ALLOWANCE = 320,
    /* What may lie below those: the runtime's own frames, or else the registers that the next
     * function saves before its test. The two add up to the runtime's LAKSA_STACK_OVERSHOOT. */
    IR_STACK_RESERVE = 192,
    /* The runtime's frames are deeper by this much for a memory in a pool. */
    IR_POOL_FRAMES = 64,
    /* The return address, scratch registers and padding. */
    IR_FRAME_OVERHEAD = 24
};

static inline uint32_t ir_slot_size(IrType type)
{
    return type == IR_INDEX ? IR_WORD : MAX(ir_bits(type) / 8, IR_WORD);
}

/* The arguments of a call, which include a pointer for each result after the first. */
static inline uint32_t ir_size_of_arguments(const IrSignature *signature)
{
    uint32_t bytes = (MAX(signature->result_count, 1) - 1) * IR_WORD;
    for (uint32_t i = 0; i < signature->param_count; i++)
        bytes += ir_slot_size(signature->params[i]);
    return bytes;
}

/* What a call of a function with a test takes of the allowance: the arguments, and perhaps a stub
 * that packs a copy of them. */
static inline uint32_t ir_depth_before_test(const IrSignature *signature)
{
    return 2 * ir_size_of_arguments(signature) + IR_FRAME_OVERHEAD;
}
