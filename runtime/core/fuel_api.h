/* In trips of loops, roughly. It is unlimited until set, and a reset keeps it. */
void app_set_fuel(app_instance *self, uint64_t amount);
uint64_t app_fuel_left(app_instance *self);
/* When fuel runs out, `refill` returns more, or 0 to end the call. NULL removes it. */
void app_on_fuel(app_instance *self, uint64_t (*refill)(app_instance *self));
