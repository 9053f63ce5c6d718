/* Wasm's SIMD instructions: the vector op that each one is, and on which shapes. */
#pragma once

#include "ir/func.h"

enum {
    IR_SHUFFLE_LANES = 16
};

typedef struct {
    IrCode code;
    IrType from, to;
    IrCode widening; /* of an extracted lane that is narrower than wasm's values */
} IrSimdInstruction;

/* In the order of ir_simd_names. */
extern const IrSimdInstruction ir_simd_instructions[];

/* These give an index of the table, or a negative number. */
int ir_simd_named(const char *name);
int ir_simd_with(IrCode code, IrType from);
/* For a raised op: the first instruction that does what it does. */
int ir_simd_of(const IrFunc *fn, const IrOp *op);

/* The type at `stage` that a letter of the op's row stands for. */
IrType ir_simd_type(const IrSimdInstruction *instruction, char letter, IrStage stage);
IrType ir_simd_result(const IrSimdInstruction *instruction, IrStage stage);
bool ir_simd_types_fit(const IrFunc *fn, const IrOp *op);

/* The vector op that shares its name with `code`, or else `code`. */
IrCode ir_vector_namesake(IrCode code);

/* A shuffle's lanes, each below 32, do not fit a slot: it holds the number that they are kept by.
 */
uint32_t ir_intern_lanes(IrModule *module, const uint8_t *lanes);
uint32_t ir_lane_at(const IrModule *module, uint32_t lanes, uint32_t index);
