/* The functions of the header that --fuel adds. */
#pragma once

#include "fuel.h"

void app_set_fuel(app_instance *self, uint64_t amount)
{
    self->laksa_fuel.slice = 0;
    self->laksa_fuel.drawn = ~amount;
}

uint64_t app_fuel_left(app_instance *self)
{
    return ~self->laksa_fuel.drawn + self->laksa_fuel.slice;
}

void app_on_fuel(app_instance *self, uint64_t (*refill)(app_instance *self))
{
    self->laksa_fuel.refill = (laksa_code)refill;
}
