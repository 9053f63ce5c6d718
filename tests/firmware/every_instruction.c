/* Fires SysTick at each instruction of a call in turn, on a Cortex-M under QEMU's -icount. An
 * instruction must last several ticks, so that a delay of one more tick skips none. */
#include "../embedding/expect.h"
#include "app.h"

#include <setjmp.h>
#include <string.h>

#define SYSTICK_CONTROL (*(volatile uint32_t *)0xe000e010)
#define SYSTICK_RELOAD (*(volatile uint32_t *)0xe000e014)
#define SYSTICK_VALUE (*(volatile uint32_t *)0xe000e018)

enum {
    SYSTICK_INTERRUPTS = 7,
    STACK_TOP = 4096,
    SHORTEST_DELAY = 40
};

/* What the core pushes as it takes an exception. */
typedef struct {
    uint32_t r0, r1, r2, r3, r12, lr, pc, psr;
} Frame;

static void (*volatile action)(Frame *);
static volatile uint32_t hit;
static volatile int has_returned, was_late, refusals;
static jmp_buf supervisor;

void on_tick(Frame *frame);
void arm_systick_isr(void);

__attribute__((used)) void on_tick(Frame *frame)
{
    SYSTICK_CONTROL = 0;
    hit = frame->pc;
    was_late = has_returned;
    action(frame);
}

__attribute__((naked)) void arm_systick_isr(void)
{
    __asm__("mov r0, sp\n\tpush {r0, lr}\n\tbl on_tick\n\tpop {r0, pc}");
}

void app_env_pause(void)
{
}

static int succeeded(laksa_status status)
{
    refusals += status != LAKSA_OK;
    if (status != LAKSA_OK)
        EXPECT(status, LAKSA_BUSY);
    return status == LAKSA_OK;
}

static void enter(Frame *frame)
{
    int32_t result;
    char text[8];
    (void)frame;
    if (succeeded(app_work(1000, 2, &result)))
        EXPECT(result, 2000);
    if (succeeded(app_recover()) && succeeded(app_stack_pointer(&result)))
        EXPECT(result, STACK_TOP);
    if (succeeded(app_memory_read(8192, text, sizeof text)))
        EXPECT(memcmp(text, "constant", sizeof text), 0);
    succeeded(app_memory_write(20000, "far away", 8));
}

static void reset(Frame *frame)
{
    (void)frame;
    succeeded(app_instantiate());
}

static void interrupt(Frame *frame)
{
    (void)frame;
    app_interrupt();
}

static void leave_task(void)
{
    longjmp(supervisor, 1);
}

/* The call never goes on, as if its task had been deleted. */
static void delete_task(Frame *frame)
{
    const uint32_t thumb_state = 1u << 24, padded = 1u << 9;
    frame->pc = (uint32_t)leave_task & ~1u;
    frame->psr = thumb_state | (frame->psr & padded);
}

static void call_with_tick_after(uint32_t delay, int traps)
{
    int32_t result = 0;
    hit = 0;
    has_returned = 0;
    SYSTICK_RELOAD = delay;
    SYSTICK_VALUE = 0;
    SYSTICK_CONTROL = SYSTICK_INTERRUPTS;
    __asm__ volatile(".rept 20\n\tnop\n\t.endr");
    laksa_status status = traps ? app_divide(7, 0, &result) : app_work(7, 3, &result);
    has_returned = 1;
    while (!hit)
        continue;
    if (status == LAKSA_INTERRUPTED && action == interrupt) {
        refusals++;
    } else {
        EXPECT(status, traps ? LAKSA_DIVIDE_BY_ZERO : LAKSA_OK);
        EXPECT(result, traps ? 0 : 21);
    }
}

static void expect_intact(void)
{
    int32_t result;
    laksa_status status = app_recover();
#ifdef POOLED /* A pool that was caught in the middle of a move is given up. */
    if (status == LAKSA_NO_INSTANCE && action == delete_task)
        status = app_instantiate();
#endif
    EXPECT_OK(status);
    EXPECT_OK(app_stack_pointer(&result));
    EXPECT(result, STACK_TOP);
    EXPECT_OK(app_work(5, 300, &result));
    EXPECT(result, 1500);
}

static void try_once(uint32_t delay, int traps)
{
    EXPECT_OK(app_instantiate());
    app_set_fuel(UINT64_MAX); /* so that every round takes the same path */
    if (setjmp(supervisor)) {
        refusals++;
        app_abandon();
    } else {
        call_with_tick_after(delay, traps);
    }
    expect_intact();
}

/* Gives the number of instructions that were hit. */
static int sweep(void (*on_interrupt)(Frame *), int traps)
{
    int instructions = 0, repeats = 2;
    uint32_t previous = 0;
    action = on_interrupt;
    was_late = refusals = 0;
    for (uint32_t delay = SHORTEST_DELAY; !was_late; delay++) {
        try_once(delay, traps);
        if (hit != previous) {
            EXPECT(instructions > 1 && repeats < 2, 0);
            instructions++;
            repeats = 0;
        }
        previous = hit;
        repeats++;
    }
    EXPECT(refusals > 0, 1);
    return instructions;
}

int main(void)
{
    static void (*const actions[])(Frame *) = {enter, reset, interrupt, delete_task};
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++)
        for (int traps = 0; traps < 2; traps++)
            printf("%d\n", sweep(actions[i], traps));
    exit(0);
}
