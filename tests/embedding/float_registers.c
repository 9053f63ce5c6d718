/* The host keeps as many values as there are callee-saved registers across calls that trap, in the
 * module and in an import that has filled those registers with values of its own. */
#include "app.h"
#include "expect.h"

enum {
    ENDED_BY_IMPORT = -1
};

static volatile float floats[16];
static volatile int32_t integers[16];

#define EACH(step)                                                                           \
    step(0) step(1) step(2) step(3) step(4) step(5) step(6) step(7) step(8) step(9) step(10) \
        step(11) step(12) step(13) step(14) step(15)
#define SET(i) floats[i] = (float)(integers[i] = seed + (i));
#define HOLD(i)                 \
    float float##i = floats[i]; \
    int32_t integer##i = integers[i];
#define CHECK(i) changed += float##i != (float)(seed + (i)) || integer##i != seed + (i);

static __attribute__((noinline)) int changed_across(void (*call)(int32_t), int32_t argument,
                                                    int32_t seed)
{
    int changed = 0;
    EACH(SET)
    EACH(HOLD)
    call(argument);
    EACH(CHECK)
    return changed;
}

/* Through pointers, so that no compiler knows which registers they use. */
static void end_call(int32_t status)
{
    app_trap(status);
}
static void (*volatile ending)(int32_t) = end_call;

static laksa_status status;
static void work(int32_t divisor)
{
    float result;
    status = app_work(1.5f, divisor, &result);
}
static void (*volatile working)(int32_t) = work;

void app_env_tick(int32_t divisor)
{
    if (divisor == ENDED_BY_IMPORT)
        integers[0] = changed_across(ending, LAKSA_HOST_TRAP, 500);
}

int main(void)
{
    EXPECT_OK(app_instantiate());
    EXPECT(changed_across(working, 1, 100), 0);
    EXPECT_OK(status);
    EXPECT(changed_across(working, 0, 200), 0);
    EXPECT(status, LAKSA_DIVIDE_BY_ZERO);
    EXPECT(changed_across(working, ENDED_BY_IMPORT, 300), 0);
    EXPECT(status, LAKSA_HOST_TRAP);
    return 0;
}
