/* The functions of the header that reach the memory. */
#pragma once

#include "host_access.h"

laksa_status app_memory_read(app_instance *self, uint32_t address, void *destination, size_t size)
{
    return laksa_host_read(self, LAKSA_FIRST_MEMORY, address, (u8 *)destination, size);
}

laksa_status app_memory_write(app_instance *self, uint32_t address, const void *source, size_t size)
{
#ifdef LAKSA_WITH_NOTES
    laksa_status status =
        laksa_host_write(self, LAKSA_FIRST_MEMORY, address, (const u8 *)source, size);
    if (status == LAKSA_OK)
        laksa_note_write(address, (u32)size);
    return status;
#else
    return laksa_host_write(self, LAKSA_FIRST_MEMORY, address, (const u8 *)source, size);
#endif
}

#ifdef LAKSA_WITH_RAM
laksa_ram_report app_ram_report(app_instance *self)
{
    laksa_ram_report report = {0, 0, LAKSA_FIXED_RAM, 0, NULL};
#ifdef LAKSA_WITH_POOL
    laksa_measure(self, &report);
#endif
    return report;
}
#endif
