laksa_status app_memory_read(app_instance *self, uint32_t address, void *destination, size_t size);
laksa_status app_memory_write(app_instance *self, uint32_t address, const void *source,
                              size_t size);
/* Copies a C string out of the memory, and terminates `buffer` whatever the status. */
laksa_status app_memory_string(app_instance *self, uint32_t address, char *buffer, size_t capacity);
/* A pointer to that range, or NULL. The latest two are valid until the module next runs, or you
 * map, grow or reset. */
void *app_memory_at(app_instance *self, uint32_t address, size_t size);
#ifdef LAKSA_WITH_RAM
/* Makes that range live in `buffer`, until the next reset. NULL unmaps the range. */
laksa_status app_memory_map(app_instance *self, uint32_t address, void *buffer, size_t size);
laksa_ram_report app_ram_report(app_instance *self);
#endif
