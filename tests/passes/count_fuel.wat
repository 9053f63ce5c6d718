;; RUN: --raise-wasm-mlir --mem2reg --canonicalize --cse --count-fuel --fuel
(module
  (import "env" "host" (func $host))
  (global $stop (export "stop") (mut i32) (i32.const 0))
  (memory 1)
  (table (export "table") funcref (elem $small_callback_is_free $callback_that_calls_the_host_pays))

  ;; CHECK-LABEL: private @endless_loop_counts_each_trip
  ;; CHECK: "laksa.count_trip"
  (func $endless_loop_counts_each_trip (export "a") (loop (br 0)))

  ;; An export with such a loop also pays on entry.
  ;; CHECK-LABEL: private @counted_loop_pays_once
  ;; CHECK: "laksa.spend_fuel"
  ;; CHECK: "laksa.spend_fuel"
  ;; CHECK-NOT: laksa.{{count_trip|spend_fuel}}
  (func $counted_loop_pays_once (export "b") (param $n i32) (local $i i32)
    (loop (br_if 0 (i32.ne (local.tee $i (i32.add (local.get $i) (i32.const 1))) (local.get $n)))))

  ;; CHECK-LABEL: private @loop_with_another_exit_pays_as_it_goes
  ;; CHECK: "laksa.count_trip"
  ;; CHECK: "laksa.spend_fuel"
  (func $loop_with_another_exit_pays_as_it_goes (export "c") (param $n i32) (local $i i32)
    (loop
      (br_if 1 (global.get $stop))
      (br_if 0 (i32.ne (local.tee $i (i32.add (local.get $i) (i32.const 1))) (local.get $n)))))

  ;; CHECK-LABEL: private @counter_that_may_step_over_its_bound_counts_each_trip
  ;; CHECK: "laksa.count_trip"
  (func $counter_that_may_step_over_its_bound_counts_each_trip (export "d") (param $n i32)
    (local $i i32)
    (loop (br_if 0 (i32.ne (local.tee $i (i32.add (local.get $i) (i32.const 2))) (local.get $n)))))

  ;; CHECK-LABEL: private @bound_that_nothing_exceeds_counts_each_trip
  ;; CHECK: "laksa.count_trip"
  (func $bound_that_nothing_exceeds_counts_each_trip (export "e") (param $n i32) (local $i i32)
    (loop (br_if 0 (i32.le_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (local.get $n)))))

  ;; CHECK-LABEL: private @short_loop_is_free
  ;; CHECK-NOT: laksa.{{count_trip|spend_fuel}}
  (func $short_loop_is_free (export "f") (local $i i32)
    (loop (br_if 0 (i32.ne (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 8)))))

  ;; CHECK-LABEL: private @recursion_pays_on_entry
  ;; CHECK: "laksa.spend_fuel"
  ;; CHECK: call @recursion_pays_on_entry
  (func $recursion_pays_on_entry (call $recursion_pays_on_entry))
  ;; CHECK-LABEL: private @caller
  (func $caller (export "g") (call $recursion_pays_on_entry))

  ;; CHECK-LABEL: private @small_callback_is_free
  ;; CHECK-NOT: laksa.spend_fuel
  (func $small_callback_is_free (global.set $stop (i32.const 1)))

  ;; CHECK-LABEL: private @callback_that_calls_the_host_pays
  ;; CHECK: "laksa.spend_fuel"
  ;; CHECK: call @{{.*}}host
  (func $callback_that_calls_the_host_pays (call $host))

  ;; A fill of 250 bytes pays nothing itself, so it stands for that many operations here.
  ;; CHECK-LABEL: private @light_callee_is_free
  ;; CHECK-NOT: laksa.spend_fuel
  (func $light_callee_is_free (memory.fill (i32.const 0) (i32.const 0) (i32.const 250)))

  ;; CHECK-LABEL: private @fan_out_pays_once_it_adds_up
  ;; CHECK: "laksa.spend_fuel"
  ;; CHECK-NOT: laksa.spend_fuel
  (func $fan_out_pays_once_it_adds_up
    (call $light_callee_is_free) (call $light_callee_is_free) (call $light_callee_is_free))

  ;; CHECK-LABEL: private @short_loop_pays_for_heavy_trips
  ;; CHECK: %[[UNITS:[^ ]+]] = arith.constant 4 : i32
  ;; CHECK: "laksa.spend_fuel"(%[[UNITS]])
  ;; CHECK-NOT: laksa.{{count_trip|spend_fuel}}
  (func $short_loop_pays_for_heavy_trips (export "h") (local $i i32)
    (loop
      (call $light_callee_is_free)
      (br_if 0 (i32.ne (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 15)))))

  ;; CHECK-LABEL: private @code_after_a_loop_is_not_paid_for_on_each_trip
  ;; CHECK: "laksa.count_trip"
  ;; CHECK-NOT: laksa.spend_fuel
  ;; CHECK: cf.cond_br
  (func $code_after_a_loop_is_not_paid_for_on_each_trip (export "i")
    (loop (call $light_callee_is_free) (br_if 0 (global.get $stop)))
    (call $light_callee_is_free) (call $light_callee_is_free)
    (call $light_callee_is_free) (call $light_callee_is_free))

  ;; CHECK-LABEL: private @loop_around_an_import_owes_nothing
  ;; CHECK-NOT: laksa.count_trip
  ;; CHECK: ^bb1:
  ;; CHECK: "laksa.spend_fuel"
  ;; CHECK-NEXT: call @{{.*}}host
  (func $loop_around_an_import_owes_nothing (export "j") (loop (call $host) (br 0)))

  ;; CHECK-LABEL: private @first_debtor
  (func $first_debtor (loop (br_if 0 (global.get $stop))))

  ;; CHECK-LABEL: private @second_debtor_owes_across_its_call
  ;; CHECK: "laksa.count_trip"
  ;; CHECK-NOT: laksa.spend_fuel
  ;; CHECK: call @first_debtor
  ;; CHECK: "laksa.spend_fuel"
  (func $second_debtor_owes_across_its_call
    (loop (br_if 0 (global.get $stop)))
    (call $first_debtor))

  ;; CHECK-LABEL: private @third_debtor_settles_before_its_call
  ;; CHECK: "laksa.count_trip"
  ;; CHECK: "laksa.spend_fuel"
  ;; CHECK-NEXT: call @second_debtor_owes_across_its_call
  ;; CHECK-NOT: laksa.spend_fuel
  (func $third_debtor_settles_before_its_call (export "k")
    (loop (br_if 0 (global.get $stop)))
    (call $second_debtor_owes_across_its_call))

  ;; CHECK-LABEL: private @growth_pays_if_it_succeeds
  ;; CHECK: "laksa.memory_price"
  ;; CHECK: "laksa.memory_grow"
  ;; CHECK: arith.select
  ;; CHECK: "laksa.spend_fuel"
  (func $growth_pays_if_it_succeeds (export "l") (param i32) (result i32)
    (call $fan_out_pays_once_it_adds_up)
    (memory.grow (local.get 0))))
