/* Under --assert-removed-checks, what stands where a check was. */
#pragma once

#include "words.h"

#include <stdlib.h>

#define assertcheck(view, p, reach) (fitsfar(view, p, reach) ? (void)0 : abort())
