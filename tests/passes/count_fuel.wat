;; RUN: --raise-wasm-mlir --mem2reg --canonicalize --cse --count-fuel --fuel
(module
  (global $stop (export "stop") (mut i32) (i32.const 0))

  ;; CHECK-LABEL: private @endless_loop_counts_each_trip
  ;; CHECK: "laksa.count_trip"
  (func $endless_loop_counts_each_trip (export "a") (loop (br 0)))

  ;; CHECK-LABEL: private @counted_loop_pays_once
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
  (func $caller (export "g") (call $recursion_pays_on_entry)))
