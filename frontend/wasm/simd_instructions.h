/* The SIMD instructions, whose opcodes follow those of instructions.h. */
#ifndef FRONTEND_WASM_SIMD_INSTRUCTIONS_H
#define FRONTEND_WASM_SIMD_INSTRUCTIONS_H

#include "frontend/wasm/wasm_events.h"

/* Negative for any other instruction. */
int simd_opcode_named(const char *name);
void build_simd(WasmBuilder *builder, const WasmInstruction *instruction);
void build_vector_constant(WasmBuilder *builder, const uint8_t *bytes);

#endif
