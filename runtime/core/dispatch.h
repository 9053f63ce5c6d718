/* For call_indirect: the arrays of a fixed table, and a reference from any other table. */
#pragma once

#define element(array, index) ((array)[index])
#define lackstag(tags, size, index, tag) ((index) >= (size) || (tags)[index] != (tag))
#define hastype(function, own) \
    LAKSA_LIKELY((function) && ((laksa_function *)(function))->type == (own))
#define codeof(function) (((laksa_function *)(function))->code)
