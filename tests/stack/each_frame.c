/* Enters each function that tests the stack, with the limit just above it, and prints how far below
 * the limit anything was written. It includes the module, and TESTED_FUNCTIONS lists them. */
#include "app.c" /* first, since it may ask for POSIX */

#include "../embedding/expect.h"

enum {
    PAINT = 0xa5,
    PAINTED = 64 << 10
};

static const volatile laksa_code functions[] = {TESTED_FUNCTIONS NULL};
static uintptr_t limit;

/* The function gets no arguments, as it must trap before it uses any. */
static LAKSA_NOINLINE void call_at_limit(laksa_code function)
{
    uintptr_t here = laksa_stack_pointer();
    laksa.stack_limit = limit = LAKSA_STACK_ALIGNED(here + 16);
    for (uintptr_t at = here - PAINTED; at < here; at++)
        *(volatile u8 *)at = PAINT;
    function();
    keepframe();
}

static LAKSA_NOINLINE laksa_status enter(laksa_code function)
{
    LAKSA_ENTER(LAKSA_OPEN);
    call_at_limit(function);
    return laksa_pop_entry(LAKSA_OK);
}

int main(void)
{
    for (size_t i = 0; functions[i]; i++) {
        laksa_status status = enter(functions[i]);
        uintptr_t at = limit - PAINTED;
        while (at < limit && *(volatile u8 *)at == PAINT)
            at++;
        EXPECT(status, LAKSA_STACK_EXHAUSTED);
        printf("%lu\n", (unsigned long)(limit - at));
    }
    return 0;
}
