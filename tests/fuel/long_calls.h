/* The instance of long_calls.wat, with or without --instances, and its memory. */
#ifndef TESTS_FUEL_LONG_CALLS_H
#define TESTS_FUEL_LONG_CALLS_H

#include "../embedding/expect.h"
#include "app.h"

#ifdef INSTANCES
static app_instance instance;
#define SELF &instance,
#define ONLY_SELF &instance
#define SELF_PARAMETER app_instance *self __attribute__((unused))
#else
#define SELF
#define ONLY_SELF
#define SELF_PARAMETER void
#endif

#define STEPS (*app_steps(ONLY_SELF))
#define FUEL_LEFT ((long long)app_fuel_left(ONLY_SELF))

enum {
    PAGES = 64,
    MOST_PAGES = 80
};

static uint8_t bytes[MOST_PAGES * LAKSA_PAGE_SIZE] __attribute__((aligned(LAKSA_PAGE_SIZE)));
static laksa_memory memory;

laksa_memory *app_env_memory(SELF_PARAMETER)
{
    return &memory;
}

static inline void instantiate(void)
{
    laksa_memory_wrap(&memory, bytes, sizeof bytes, PAGES, MOST_PAGES);
    EXPECT_OK(app_instantiate(ONLY_SELF));
}

#endif
