/* The module's side of a laksa_caller. */
#pragma once

#ifdef LAKSA_WITH_INSTANCES
#define LAKSA_FIND_SELF(instance) app_instance *self = (app_instance *)(instance)
#else
#define LAKSA_FIND_SELF(instance) (void)(instance)
#endif

static laksa_status laksa_read_for(void *instance, uint32_t address, void *destination, size_t size)
{
    LAKSA_FIND_SELF(instance);
    return app_memory_read(self, address, destination, size);
}

static laksa_status laksa_write_for(void *instance, uint32_t address, const void *source,
                                    size_t size)
{
    LAKSA_FIND_SELF(instance);
    return app_memory_write(self, address, source, size);
}

static laksa_status laksa_string_for(void *instance, uint32_t address, char *buffer,
                                     size_t capacity)
{
    LAKSA_FIND_SELF(instance);
    return app_memory_string(self, address, buffer, capacity);
}

static void *laksa_at_for(void *instance, uint32_t address, size_t size)
{
    LAKSA_FIND_SELF(instance);
    return app_memory_at(self, address, size);
}

static void laksa_trap_for(void *instance, laksa_status status)
{
    LAKSA_FIND_SELF(instance);
    app_trap(self, status);
}

laksa_caller app_caller(app_instance *self)
{
    static const laksa_module module = {LAKSA_PREFIX,     laksa_read_for, laksa_write_for,
                                        laksa_string_for, laksa_at_for,   laksa_trap_for};
#ifdef LAKSA_WITH_INSTANCES
    laksa_caller caller = {&module, self};
#else
    laksa_caller caller = {&module, NULL};
#endif
    return caller;
}
