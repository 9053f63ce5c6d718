/* The choices that shape a module's code. They print as the module's attributes, so that a
 * translation resumed from text goes on as it began. */
#ifndef IR_SETTINGS_H
#define IR_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    IR_STAGE_WASMSSA,
    IR_STAGE_RAISED,
    IR_STAGE_OPTIMIZED,
    IR_STAGE_EMITC,
    IR_STAGE_C
} IrStage;

typedef enum {
    IR_GOAL_DEFAULT, /* as the input says, else speed */
    IR_GOAL_NONE,
    IR_GOAL_SPEED,
    IR_GOAL_SIZE
} IrGoal;

/* All zero is the default. */
typedef struct {
    IrGoal goal;
    uint32_t stack; /* bytes; 0 leaves it to the runtime, which knows the target */
    uint32_t ram;   /* bytes; 0 is no budget */
    bool linkable, fuel, instances;
    bool unchecked;      /* --no-bounds-checks */
    bool assert_removed; /* --assert-removed-checks */
} IrSettings;

/* By IrStage, as --emit spells them, then NULL. */
extern const char *const ir_stage_names[];

#endif
