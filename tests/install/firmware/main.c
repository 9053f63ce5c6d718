#include "app.h"
#include "binary.h"
#include "staged.h"

#include <stdio.h>

int main(void)
{
    int32_t roots[3];
    if (app_instantiate() || binary_instantiate() || staged_instantiate() ||
        app_root(4, &roots[0]) || binary_root(9, &roots[1]) || staged_root(16, &roots[2]))
        return 1;
    printf("%d %d %d\n", (int)roots[0], (int)roots[1], (int)roots[2]);
    return 0;
}
