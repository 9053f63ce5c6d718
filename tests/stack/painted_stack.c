/* Calls each export of large_frames.py on a painted stack, and finds the deepest byte that changed.
 * STACK_SIZE is the module's --stack, and OVERSHOOT the manual's figure. */
#include "../../runtime/core/stack.h"
#include "../embedding/expect.h"
#include "app.h"

#ifdef INSTANCES
static app_instance instance;
#define SELF &instance,
#define ONLY_SELF &instance
typedef laksa_status (*export_function)(app_instance *, int64_t, int64_t, int64_t, int64_t,
                                        int64_t *);
#else
#define SELF
#define ONLY_SELF
typedef laksa_status (*export_function)(int64_t, int64_t, int64_t, int64_t, int64_t *);
#endif

enum {
    PAINT = 0xa5,
    PAINTED = 192 << 10,
    /* The arguments of the call itself, and on s390x the area that a caller provides. */
    CALLERS_SHARE = 64
};

typedef struct {
    laksa_status status;
    int64_t result;
    uintptr_t used;
} outcome;

/* `room` is how far below this frame the limit lies; 0 leaves the default. */
static __attribute__((noinline)) outcome call_painted(export_function function, uintptr_t room)
{
    static outcome call;
    uintptr_t top = laksa_stack_pointer(), at;
    app_set_stack_limit(SELF room ? (void *)(top - room) : NULL);
    for (at = top - PAINTED; at < top; at++)
        *(volatile uint8_t *)at = PAINT;
    call.status = function(SELF 3, 5, 7, 11, &call.result);
    for (at = top - PAINTED; at < top && *(volatile uint8_t *)at == PAINT;)
        at++;
    call.used = top - at;
    return call;
}

static void expect_within(const char *name, outcome call, outcome whole, uintptr_t most)
{
    if (call.used > most) {
        fprintf(stderr, "%s used %lu bytes of %lu\n", name, (unsigned long)call.used,
                (unsigned long)most);
        exit(1);
    }
    if (call.status == LAKSA_OK)
        EXPECT(call.result, whole.result);
    else
        EXPECT(call.status, LAKSA_STACK_EXHAUSTED);
}

static void check_export(const char *name, export_function function)
{
    outcome whole = call_painted(function, PAINTED);
    EXPECT_OK(whole.status);
    for (uintptr_t room = OVERSHOOT + 256; room < whole.used + 256; room += 48 + room / 16)
        expect_within(name, call_painted(function, room), whole, room);
    expect_within(name, call_painted(function, 0), whole, STACK_SIZE + OVERSHOOT + CALLERS_SHARE);
    printf("%s %lu\n", name, (unsigned long)whole.used);
}

#define CHECK_EXPORT(name) check_export(#name, app_##name)

int main(void)
{
    EXPECT_OK(app_instantiate(ONLY_SELF));
    CHECK_EXPORT(shared);
    CHECK_EXPORT(hoisted);
    CHECK_EXPORT(unrolled);
    CHECK_EXPORT(stored);
    CHECK_EXPORT(inlined);
    CHECK_EXPORT(results);
    CHECK_EXPORT(arguments);
    CHECK_EXPORT(parameters);
    CHECK_EXPORT(chain);
    CHECK_EXPORT(vectors);
    CHECK_EXPORT(recursive);
    return 0;
}
