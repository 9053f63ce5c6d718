/* What the program says about itself. All of it comes from the tables of options and passes. */
#ifndef DRIVER_HELP_H
#define DRIVER_HELP_H

#include "driver/option_table.h"

void help_print(Command command);
void help_print_version(void);
/* As roff. */
void help_print_manual(void);

#endif
