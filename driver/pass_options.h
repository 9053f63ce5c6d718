/* The options of passes, as in --map-memref-spirv-storage-class=client-api=opencl. */
#ifndef DRIVER_PASS_OPTIONS_H
#define DRIVER_PASS_OPTIONS_H

#include "ir/settings.h"

#include <glib.h>

/* `text` is "key=value key ...". Gives what is wrong with it, to be freed, or NULL. */
char *pass_options_parse(const char *pass, const char *text, IrPassOptions *options);
/* Likewise for one key. */
char *pass_option_set(const char *pass, const char *key, const char *value, IrPassOptions *options);

#endif
