/* In trips of loops, roughly. It is unlimited until set, and a reset keeps it. */
void app_set_fuel(app_instance *self, uint64_t amount);
uint64_t app_fuel_left(app_instance *self);
