/* The calls that `run` makes, in order and on one instance. */
#pragma once

#include "tools/harness/harness.h"

typedef struct {
    const InterfaceItem *callee;
    Value *arguments;
    const char *input_path;    /* the FILE of an @FILE argument, or NULL */
    uint32_t input_size;       /* of that file */
    uint32_t input_step, step; /* the first writes that file, and is 0 without one */
} Call;

typedef VEC(Call) Calls;

/* Chooses those of --invoke, or else `_start` if there is one. Free them even if this fails. */
bool calls_choose(Calls *calls, const Interface *interface, const Options *options, Diag *diag);
void calls_free(Calls *calls);

/* Adds their steps. Fails if the file of an @FILE argument cannot be read. */
bool calls_add_steps(Calls *calls, Harness *harness, const Translation *module, Diag *diag);
