/* Under --assert-removed-checks, what stands where a check was. */
#pragma once

#include "words.h"

#include <stdlib.h>

#define assertcheck(p, reach) (fitsfar(p, reach) ? (void)0 : abort())
