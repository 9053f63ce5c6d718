/* The functions of the header that --fuel adds. */
#pragma once

#include "fuel.h"

void app_set_fuel(app_instance *self, uint64_t amount)
{
    laksa_fill_tank(self, amount);
}

uint64_t app_fuel_left(app_instance *self)
{
    return laksa_fuel_left(self);
}
