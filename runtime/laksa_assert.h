/* wasm2laksa runtime: under --assert-removed-checks, what stands where a check was. */
#ifndef LAKSA_ASSERT_H
#define LAKSA_ASSERT_H

#include <stdlib.h>

#define assertcheck(p, reach) (fitsfar(p, reach) ? (void)0 : abort())

#endif
