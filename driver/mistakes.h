/* What to say of a word that the command line does not know. Each message is to be freed. */
#ifndef DRIVER_MISTAKES_H
#define DRIVER_MISTAKES_H

#include "driver/option_table.h"

char *mistake_in_option(Command command, const char *word);
/* NULL if the first word is more likely to be a file. */
char *mistake_in_command(const char *word);

#endif
