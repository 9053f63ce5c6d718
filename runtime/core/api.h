/* Runs the initializers and the start function. Called again, it resets the module. */
laksa_status app_instantiate(app_instance *self);
laksa_status app_release(app_instance *self);
/* From inside an import: ends the running call with `status`. */
void app_trap(app_instance *self, laksa_status status);
laksa_status app_memory_read(app_instance *self, uint32_t address, void *destination, size_t size);
laksa_status app_memory_write(app_instance *self, uint32_t address, const void *source,
                              size_t size);
/* Later calls may use the native stack down to `lowest`. NULL is the default. */
void app_set_stack_limit(app_instance *self, const void *lowest);
#ifdef LAKSA_WITH_EXCEPTIONS
/* From inside an import, which then returns: throws the values in `tag`. */
void app_throw(app_instance *self, laksa_tag *tag);
/* After LAKSA_UNCAUGHT_EXCEPTION: its tag, which holds its values. */
laksa_tag *app_thrown(app_instance *self);
#endif
#ifdef LAKSA_WITH_FUEL
/* In trips of loops, roughly. It is unlimited until set, and a reset keeps it. */
void app_set_fuel(app_instance *self, uint64_t amount);
uint64_t app_fuel_left(app_instance *self);
#endif
#ifdef LAKSA_WITH_TRAP_NAMES
/* The name of the function that the latest trap happened in, or NULL. */
const char *app_trapped_in(app_instance *self);
#endif
#ifdef LAKSA_WITH_RAM
laksa_ram_report app_ram_report(app_instance *self);
#endif
#ifdef LAKSA_WITH_WASI
/* Its arguments, environment and exit status. */
laksa_wasi *app_wasi(app_instance *self);
#endif
