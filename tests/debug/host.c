#include "app.h"

int main(void)
{
    int32_t result;
    return app_instantiate() != LAKSA_OK || app_average(3, 4, &result) != LAKSA_OK;
}
