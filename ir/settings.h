/* The choices that shape a module's code. They print as the module's attributes, so that a
 * translation resumed from text goes on as it began. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    IR_STAGE_WASMSSA,
    IR_STAGE_RAISED,
    IR_STAGE_OPTIMIZED,
    IR_STAGE_EMITC,
    IR_STAGE_C
} IrStage;

/* Text of the stages after `raised` rests on what the passes and the runtime did when it was
 * printed, so only the same version reads it. Raise this whenever a release changes either. */
enum {
    IR_TEXT_VERSION = 2
};

typedef enum {
    IR_GOAL_DEFAULT, /* as the input says, else speed */
    IR_GOAL_NONE,
    IR_GOAL_SPEED,
    IR_GOAL_SIZE
} IrGoal;

/* The memory spaces that raising gives to a wasm module's symbols. Any other symbol is in space 0.
 */
enum {
    IR_SPACE_MEMORY = 1,
    IR_SPACE_DATA = 2
};

typedef struct {
    bool is_code;
    uint32_t space;
    const char *name;
} IrSection;

/* What the options of passes say. These do not print. */
typedef struct {
    uint64_t largest_buffer;       /* its size in bytes + 1; 0 means IR_LARGEST_BUFFER */
    const char *class_name_format; /* NULL is "{}Class" */
    const char *method_name;       /* NULL is "execute" */
    bool for_opencl;
} IrPassOptions;

enum {
    IR_LARGEST_BUFFER = 100000000
};

/* All zero is the default. */
typedef struct {
    IrGoal goal;
    uint32_t stack; /* bytes; 0 leaves it to the runtime, which knows the target */
    uint32_t ram;   /* bytes; 0 is no budget */

    const IrSection *sections; /* once mapped, they print on the symbols */
    uint32_t section_count;
    IrPassOptions passes;
    bool linkable, fuel, instances, classes;
    bool needs_pool;     /* even if the whole memory fits --ram */
    bool trap_addresses; /* --trap-names: each check stands for one access */
    bool profiles;       /* --profile-generate */
    bool unchecked;      /* --no-bounds-checks */
    bool assert_removed; /* --assert-removed-checks */
} IrSettings;

/* The name in the last row for code, or for that space. NULL if there is none. */
const char *ir_section_for(const IrSection *table, uint32_t count, bool is_code, uint32_t space);

/* A compiler pastes it into its assembly, so it must hold nothing else. */
bool ir_is_section_name(const char *name);

/* By IrStage, as --emit spells them, then NULL. */
extern const char *const ir_stage_names[];
