/* Checks for host programs, which build as C99 and as C++ with no library of tests. */
#ifndef TESTS_EMBEDDING_EXPECT_H
#define TESTS_EMBEDDING_EXPECT_H

#include <stdio.h>
#include <stdlib.h>

static inline void expect_equal(long long found, long long wanted, const char *text,
                                const char *file, int line)
{
    if (found == wanted)
        return;
    fprintf(stderr, "%s:%d: %s is %lld, not %lld\n", file, line, text, found, wanted);
    exit(1);
}

#define EXPECT(value, wanted) expect_equal((value), (wanted), #value, __FILE__, __LINE__)
#define EXPECT_OK(call) EXPECT(call, LAKSA_OK)

#endif
