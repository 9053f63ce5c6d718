/* wasm2laksa runtime: how its functions reach the module's state.
 *
 * Under --instances, LAKSA_INSTANCE is the caller's struct: each function that is declared with
 * LAKSA_OWN takes a pointer to it first, which the macros below pass on.
 */
#ifndef LAKSA_SELF_H
#define LAKSA_SELF_H

#include "laksa.h"
#include "laksa_target.h"

#ifndef LAKSA_INSTANCE

#define LAKSA_OWN(name, ...) name(__VA_ARGS__)
#define LAKSA_OWN0(name) name(void)
#define LAKSA_CALL(name, ...) name(__VA_ARGS__)
/* The files of a split module define this as a name that they share. */
#ifdef laksa_self
extern laksa_instance laksa_self;
#else
static laksa_instance laksa_self;
#endif

#else

#define LAKSA_OWN(name, ...) (name)(LAKSA_INSTANCE * self, __VA_ARGS__)
#define LAKSA_OWN0(name) (name)(LAKSA_INSTANCE * self)
#define LAKSA_CALL(name, ...) name(self, __VA_ARGS__)
#define laksa_self (self->laksa)
#if LAKSA_GNU
#pragma GCC diagnostic ignored "-Wunused-parameter"
#endif

#define laksa_stack_exhausted() laksa_stack_exhausted(self)
#define laksa_out_of_bounds() laksa_out_of_bounds(self)
#define laksa_out_of_fuel() laksa_out_of_fuel(self)
#define laksa_clear_windows() laksa_clear_windows(self)
#define laksa_create_memory(...) laksa_create_memory(self, __VA_ARGS__)
#define laksa_place_data(...) laksa_place_data(self, __VA_ARGS__)
#define trap(...) trap(self, __VA_ARGS__)
#define checkstack(...) checkstack(self, __VA_ARGS__)
#define laksa_set_stack_limit(...) laksa_set_stack_limit(self, __VA_ARGS__)
#define laksa_leave_callee() laksa_leave_callee(self)
#define laksa_begin(...) laksa_begin(self, __VA_ARGS__)
#define laksa_end(...) laksa_end(self, __VA_ARGS__)
#define laksa_call_foreign(...) laksa_call_foreign(self, __VA_ARGS__)
#define laksa_started(...) laksa_started(self, __VA_ARGS__)
#define laksa_trap_from_host(...) laksa_trap_from_host(self, __VA_ARGS__)
#define laksa_range(...) laksa_range(self, __VA_ARGS__)
#define laksa_copy(...) laksa_copy(self, __VA_ARGS__)
#define laksa_fill(...) laksa_fill(self, __VA_ARGS__)
#define laksa_init(...) laksa_init(self, __VA_ARGS__)
#define laksa_host_read(...) laksa_host_read(self, __VA_ARGS__)
#define laksa_host_write(...) laksa_host_write(self, __VA_ARGS__)
#define laksa_check_elements(...) laksa_check_elements(self, __VA_ARGS__)
#define laksa_get_table(...) laksa_get_table(self, __VA_ARGS__)
#define laksa_set_table(...) laksa_set_table(self, __VA_ARGS__)
#define laksa_fill_table(...) laksa_fill_table(self, __VA_ARGS__)
#define laksa_move_elements(...) laksa_move_elements(self, __VA_ARGS__)
#define laksa_copy_table(...) laksa_copy_table(self, __VA_ARGS__)
#define laksa_init_table(...) laksa_init_table(self, __VA_ARGS__)
#define laksa_callee(...) laksa_callee(self, __VA_ARGS__)
#define laksa_checked(...) laksa_checked(self, __VA_ARGS__)
#define spend(...) spend(self, __VA_ARGS__)
#define trip(...) trip(self, __VA_ARGS__)
#define load8c(...) load8c(self, __VA_ARGS__)
#define load16c(...) load16c(self, __VA_ARGS__)
#define load32c(...) load32c(self, __VA_ARGS__)
#define load64c(...) load64c(self, __VA_ARGS__)
#define store8c(...) store8c(self, __VA_ARGS__)
#define store16c(...) store16c(self, __VA_ARGS__)
#define store32c(...) store32c(self, __VA_ARGS__)
#define store64c(...) store64c(self, __VA_ARGS__)
#define laksa_find_span(...) laksa_find_span(self, __VA_ARGS__)
#define laksa_span(...) laksa_span(self, __VA_ARGS__)
#define laksa_home(...) laksa_home(self, __VA_ARGS__)
#define laksa_read_byte(...) laksa_read_byte(self, __VA_ARGS__)
#define laksa_write_byte(...) laksa_write_byte(self, __VA_ARGS__)
#define laksa_slow_load(...) laksa_slow_load(self, __VA_ARGS__)
#define laksa_slow_store(...) laksa_slow_store(self, __VA_ARGS__)
#define laksa_grow_windows(...) laksa_grow_windows(self, __VA_ARGS__)
#define laksa_place(...) laksa_place(self, __VA_ARGS__)
#define laksa_run_out(...) laksa_run_out(self, __VA_ARGS__)
#define laksa_measure(...) laksa_measure(self, __VA_ARGS__)

#endif

#endif
