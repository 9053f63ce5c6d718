laksa_status app_memory_read(app_instance *self, uint32_t address, void *destination, size_t size);
laksa_status app_memory_write(app_instance *self, uint32_t address, const void *source,
                              size_t size);
#ifdef LAKSA_WITH_RAM
laksa_ram_report app_ram_report(app_instance *self);
#endif
