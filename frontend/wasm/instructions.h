/* Which wasmssa op each wasm instruction becomes. */
#ifndef FRONTEND_WASM_INSTRUCTIONS_H
#define FRONTEND_WASM_INSTRUCTIONS_H

#include "ir/op.h"

typedef enum {
    FORM_PLAIN,   /* pops its operands; the result has the type in the instruction's name */
    FORM_ACCESS,  /* a load or a store */
    FORM_RUNTIME, /* takes handles first; the op table gives its types */
    FORM_OPEN,
    FORM_ELSE,
    FORM_END,
    FORM_BRANCH,
    FORM_CALL,
    FORM_LOCAL,
    FORM_GLOBAL,
    FORM_CONSTANT,
    FORM_SIMD,
    FORM_ATOMIC,
    FORM_TRY,
    FORM_CATCH,
    FORM_DELEGATE,
    FORM_THROW,
    FORM_NULL_TEST,
    FORM_DROP,
    FORM_NOP
} InstructionForm;

typedef enum {
    TRAP_IF_NULL,
    BRANCH_IF_NULL,
    BRANCH_UNLESS_NULL
} NullTest;

typedef struct {
    const char *name; /* one that begins with a dot follows a type, as in "i32" ".add" */
    InstructionForm form;
    IrCode code;
    uint32_t number; /* for the op's slot after its operands, or a variant of the form */
} Instruction;

extern const Instruction instructions[], atomic_instruction, simd_instruction;

/* Each is negative for any other instruction. */
int atomic_opcode_named(const char *name);
int simd_opcode_named(const char *name);

enum {
    FIRST_ATOMIC_OPCODE = 1 << 19,
    FIRST_SIMD_OPCODE = 1 << 20
};

/* An opcode below those numbers holds a row of `instructions`, and the type in the name. */
static inline const Instruction *instruction_of(int opcode)
{
    return opcode < FIRST_ATOMIC_OPCODE ? &instructions[opcode / IR_SCALAR_COUNT]
           : opcode < FIRST_SIMD_OPCODE ? &atomic_instruction
                                        : &simd_instruction;
}

static inline IrType instruction_type(int opcode)
{
    return (IrType)(opcode % IR_SCALAR_COUNT);
}

#endif
