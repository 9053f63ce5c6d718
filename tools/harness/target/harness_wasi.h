/* The steps that `run` adds before and after those of a WASI module. The module has the standard
 * streams, so the harness reports on HARNESS_DESCRIPTOR, or on a board's console if that is not
 * defined. HARNESS_WASI points to the module's laksa_wasi. */
#include "laksa.h"

#include <stdio.h>

#ifndef HARNESS_DESCRIPTOR
#include "harness_semihosting.h"
#else
FILE *fdopen(int descriptor, const char *mode); /* -std=c99 hides its declaration */
static FILE *harness_reports;
#define HARNESS_OUT harness_reports
#endif

static laksa_status harness_wasi_begin(void)
{
#ifdef HARNESS_DESCRIPTOR
    harness_reports = fdopen(HARNESS_DESCRIPTOR, "w");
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
