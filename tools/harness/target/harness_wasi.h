/* The steps that `run` adds around a WASI module's. The module has the standard streams, so the
 * harness reports on HARNESS_DESCRIPTOR, or without one on a board's console. HARNESS_WASI points
 * to the module's laksa_wasi; harness_arguments and harness_environment are for it. */
#ifndef HARNESS_WASI_H
#define HARNESS_WASI_H

#include "laksa_wasi.h"

#include <stdio.h>

#ifndef HARNESS_DESCRIPTOR
#include "harness_semihosting.h"
#else
FILE *fdopen(int descriptor, const char *mode); /* which -std=c99 hides */
static FILE *harness_transcript;
#define HARNESS_OUT harness_transcript
#endif

static laksa_status harness_wasi_begin(void)
{
#ifdef HARNESS_DESCRIPTOR
    harness_transcript = fdopen(HARNESS_DESCRIPTOR, "w");
#endif
    HARNESS_WASI->arguments = harness_arguments;
    HARNESS_WASI->environment = harness_environment;
    return LAKSA_OK;
}

static laksa_status harness_wasi_exit_status(int32_t *status)
{
    *status = (int32_t)HARNESS_WASI->exit_status;
    return LAKSA_OK;
}

#endif
