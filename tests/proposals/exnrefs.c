/* Exceptions last while the module or the host can reach them, and no longer. */
#include "../embedding/expect.h"
#include "app.h"
#include "counted_heap.h"

#ifdef INSTANCES
static app_instance instance, other;
#define APP(name, ...) app_##name(&instance, __VA_ARGS__)
#define APP0(name) app_##name(&instance)
#define IMPORT(name, parameter) app_env_##name(app_instance *self, parameter)
#define IMPORT0(name) app_env_##name(app_instance *self)
#pragma GCC diagnostic ignored "-Wunused-parameter"
#else
#define APP(name, ...) app_##name(__VA_ARGS__)
#define APP0(name) app_##name()
#define IMPORT(name, parameter) app_env_##name(parameter)
#define IMPORT0(name) app_env_##name(void)
#endif

enum {
    TRIPS = 600
};

static laksa_externref shared;
/* Their values are -1, -2 and so on. */
static laksa_externref kept[16];
static int kept_count;

static void keep(laksa_externref exception)
{
    kept[kept_count++] = exception;
}

laksa_externref *IMPORT0(shared)
{
    return &shared;
}

void IMPORT(give, laksa_externref exception)
{
    keep(exception);
}

void IMPORT(visit, int32_t purpose)
{
    int i;
    if (purpose == 0) {
        EXPECT_OK(APP0(churn));
    } else if (purpose == 1) {
        for (i = 0; i < 3; i++)
            EXPECT(APP0(fail), LAKSA_UNREACHABLE);
    } else {
        keep(shared);
        for (i = 0; i < 3; i++)
            keep(APP0(shelf)->elements[i]);
        keep(APP0(public)[1].externref);
    }
}

static void check_each_way_of_holding(void)
{
    int32_t way, ways, sum;
    EXPECT_OK(APP(ways, &ways));
    for (way = 0; way < ways; way++) {
        EXPECT_OK(APP(sum, way, TRIPS, &sum));
        EXPECT(sum, TRIPS * (TRIPS + 1) / 2);
        EXPECT_SMALL_HEAP();
    }
    for (way = 0; way < TRIPS; way++)
        EXPECT(APP0(fail), LAKSA_UNREACHABLE);
    EXPECT_SMALL_HEAP();
}

static void check_what_the_host_keeps(void)
{
    laksa_externref exception;
    int32_t i, value;
    EXPECT_OK(APP(make, -1, &exception));
    keep(exception);
    EXPECT_OK(APP(pair, &value, &exception));
    keep(exception);
    EXPECT_OK(APP0(pass));
    EXPECT_OK(APP0(pass_indirectly));
    EXPECT(APP0(escape), LAKSA_UNCAUGHT_EXCEPTION);
    keep(APP0(thrown)[2].externref);
    EXPECT_OK(APP(hide, -6));
    EXPECT_OK(APP0(show));
    keep(*APP0(shown));
    *APP0(shown) = NULL;
    EXPECT_OK(APP0(show_briefly));
    EXPECT_OK(APP0(grow));
    keep(APP0(shelf)->elements[4]);
#ifndef INSTANCES
    {
        laksa_value slot = {-13};
        laksa_funcref make = app_functions()->elements[0];
        EXPECT_OK(laksa_call(make, ((laksa_function *)make)->type->letters, &slot));
        keep(slot.externref);
    }
#endif
    EXPECT_OK(APP0(clear));
    EXPECT_OK(APP0(churn));
    EXPECT(kept_count >= 12, 1);
    for (i = 0; i < kept_count; i++) {
        EXPECT_OK(APP(value, kept[i], &value));
        EXPECT(value, -1 - i);
    }
    for (i = 0; i < TRIPS; i++)
        EXPECT_OK(APP(make, -1, &exception));
    EXPECT_SMALL_HEAP();
}

static void check_stale_and_forged_exnrefs(void)
{
    laksa_externref exception;
    int32_t i, value;
    EXPECT_OK(APP0(instantiate));
    EXPECT_OK(APP(make, 0, &exception));
    keep(exception);
    EXPECT_OK(APP0(instantiate));
    for (i = 0; i < 100; i++)
        EXPECT_OK(APP(make, i, &exception));
    for (i = 0; i < kept_count; i++)
        EXPECT(APP(value, kept[i], &value), LAKSA_NULL_REFERENCE);
    for (i = 0; i < 100; i++) {
        EXPECT(APP(value, (laksa_externref)(uintptr_t)i, &value), LAKSA_NULL_REFERENCE);
        EXPECT(APP(value, (laksa_externref)((uintptr_t)exception + 1 + i), &value),
               LAKSA_NULL_REFERENCE);
    }
#ifdef INSTANCES
    EXPECT_OK(app_instantiate(&other));
    EXPECT_OK(app_make(&other, 0, &exception));
    EXPECT(APP(value, exception, &value), LAKSA_NULL_REFERENCE);
    EXPECT_OK(app_release(&other));
#endif
}

/* Whichever allocation fails, what the host keeps is still there. */
static void check_running_out(void)
{
    laksa_externref exception;
    int32_t value;
    size_t room;
    for (room = 0; room < 4000; room += 16) {
        EXPECT_OK(APP0(instantiate));
        EXPECT_OK(APP(make, 7, &exception));
        heap_limit = heap_used + room;
        EXPECT(APP(chain, 1000, &value), LAKSA_OUT_OF_MEMORY);
        heap_limit = (size_t)-1;
        EXPECT_OK(APP0(churn));
        EXPECT_OK(APP(value, exception, &value));
        EXPECT(value, 7);
    }
}

/* What a call has left behind when it ran out makes room for the next one. */
static void check_recovery(void)
{
    int32_t sum;
    size_t room;
    for (room = 2000; room < 8000; room += 100) {
        EXPECT_OK(APP0(instantiate));
        heap_limit = heap_used + room;
        EXPECT(APP(chain, 1000, &sum), LAKSA_OUT_OF_MEMORY);
        EXPECT_OK(APP0(churn));
        heap_limit = (size_t)-1;
    }
}

/* A collector that recursed on these chains would overflow the stack. */
static void check_long_chains(void)
{
    const int32_t length = 300000;
    int32_t i, sum;
    for (i = 0; i < 4; i++) {
        EXPECT_OK(APP(chain, length + i, &sum));
        EXPECT((uint32_t)sum, (uint32_t)((uint64_t)(length + i) * (length + i + 1) / 2));
    }
    EXPECT(heap_peak < 256u * length, 1);
}

int main(void)
{
    EXPECT_OK(APP0(instantiate));
    check_each_way_of_holding();
    check_what_the_host_keeps();
    check_stale_and_forged_exnrefs();
    check_running_out();
    check_recovery();
    check_long_chains();
    EXPECT_OK(APP0(release));
    EXPECT(heap_used, 0);
    return 0;
}
