/* Runs the module as a command. */
#pragma once

#include <stdio.h>

int main(int argc, char **argv)
{
#ifdef LAKSA_WITH_INSTANCES
    static app_instance instance;
    app_instance *self = &instance;
#endif
#ifdef LAKSA_WITH_WASI
    app_wasi(self)->arguments = argc ? argv : NULL;
    app_wasi(self)->environment = laksa_environment;
#endif
    laksa_status status = app_instantiate(self);
    if (status == LAKSA_OK)
        status = LAKSA_START_EXPORT(self);
    app_release(self);
#ifdef LAKSA_WITH_WASI
    if (status == LAKSA_WASI_EXITED)
        return (int)app_wasi(self)->exit_status;
#endif
    if (status == LAKSA_OK)
        return 0;
    fprintf(stderr, "%s: trap: %s", argc ? argv[0] : LAKSA_PROGRAM, laksa_status_text(status));
#ifdef LAKSA_WITH_TRAP_NAMES
    if (app_trap_address(self) != LAKSA_NO_ADDRESS)
        fprintf(stderr, " at address 0x%llx", (unsigned long long)app_trap_address(self));
    if (app_trapped_in(self))
        fprintf(stderr, " (in function %s)", app_trapped_in(self));
#endif
    fprintf(stderr, "\n");
    return 1;
}
