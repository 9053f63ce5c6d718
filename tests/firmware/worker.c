/* The source of a module whose functions keep frames on its own stack. */
#define EXPORT(name) __attribute__((export_name(#name))) name

__attribute__((import_module("env"), import_name("sleep"))) void host_sleep(volatile unsigned *);

static volatile unsigned beats;

unsigned EXPORT(get_beats)(void)
{
    return beats;
}

void EXPORT(forever)(void)
{
    volatile unsigned scratch[40];
    for (;; beats++)
        host_sleep(scratch);
}

/* It never gets from 0 to 1, and touches only registers on the way. */
unsigned EXPORT(collatz)(unsigned number)
{
    unsigned steps = 0;
    for (; number != 1; steps++)
        number = number & 1 ? 3 * number + 1 : number / 2;
    return steps;
}

static __attribute__((noinline)) unsigned add_up(const volatile unsigned *terms, unsigned rounds)
{
    unsigned sum = 0;
    for (unsigned round = 0; round < rounds; round++)
        sum += terms[round % 16];
    return sum;
}

unsigned EXPORT(work)(unsigned seed, unsigned rounds)
{
    volatile unsigned terms[16];
    for (int i = 0; i < 16; i++)
        terms[i] = seed;
    return add_up(terms, rounds);
}

unsigned EXPORT(mean)(unsigned seed, unsigned count)
{
    volatile unsigned terms[count + 16];
    for (int i = 0; i < 16; i++)
        terms[i] = seed;
    return add_up(terms, count) / count;
}
