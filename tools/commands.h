/* The commands that compile the generated C and run it. Each returns its exit status, and leaves
 * an error in `diag`, which names the first input. */
#pragma once

#include "tools/boards/toolchain.h"

int command_run(const Options *options, const Toolchain *toolchain, Diag *diag);
int command_wast(const Options *options, const Toolchain *toolchain, Diag *diag);
int command_diff(const Options *options, const Toolchain *toolchain, Diag *diag);
