/* The two sides, ready to run: the module in the interpreter, and its C in a program. */
#ifndef TOOLS_DIFF_RIG_H
#define TOOLS_DIFF_RIG_H

#include "tools/boards/toolchain.h"
#include "tools/diff/chooser.h"

typedef struct {
    const Toolchain *toolchain;
    const Subject *subject;
    Chooser chooser;
    Call instantiation;
    WabtMachine *machine;
    char *executable, *script;
    Arena arguments; /* of every call that was chosen */
} Rig;

/* Close the rig in any case. */
bool rig_build(Rig *rig, Program *program, Diag *diag);
void rig_close(Rig *rig);

/* Whether the C has little RAM, and is slow to read it. */
bool rig_is_constrained(const Rig *rig);

#endif
