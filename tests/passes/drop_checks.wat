;; RUN: --raise-wasm-mlir --mem2reg --canonicalize --cse --summarize --drop-checks
(module
  (import "env" "tick" (func $tick))
  (memory 1)
  (table funcref (elem $in_a_table))

  ;; CHECK-LABEL: private @covered_check_goes_even_after_a_call
  ;; CHECK: "laksa.check"
  ;; CHECK-NOT: "laksa.check"
  (func $covered_check_goes_even_after_a_call (export "a") (param $p i32) (result i64 i32)
    (i64.load (local.get $p))
    (call $tick)
    (i32.load (i32.add (local.get $p) (i32.const 4))))

  ;; CHECK-LABEL: private @one_byte_further_stays
  ;; CHECK-COUNT-2: "laksa.check"
  (func $one_byte_further_stays (export "b") (param $p i32) (result i64 i32)
    (i64.load (local.get $p))
    (i32.load (i32.add (local.get $p) (i32.const 5))))

  ;; CHECK-LABEL: private @sum_that_may_have_wrapped_proves_nothing_below_it
  ;; CHECK-COUNT-2: "laksa.check"
  (func $sum_that_may_have_wrapped_proves_nothing_below_it (export "c") (param $p i32) (result i32 i32)
    (i32.load (i32.add (local.get $p) (i32.const 4)))
    (i32.load (local.get $p)))

  ;; CHECK-LABEL: private @check_on_one_path_proves_nothing
  ;; CHECK-COUNT-2: "laksa.check"
  (func $check_on_one_path_proves_nothing (export "d") (param $p i32) (param $c i32) (result i32)
    (if (local.get $c) (then (i32.store (local.get $p) (i32.const 1))))
    (i32.load (local.get $p)))

  ;; CHECK-LABEL: private @masked_index_that_ends_with_the_memory_goes
  ;; CHECK-NOT: "laksa.check"
  (func $masked_index_that_ends_with_the_memory_goes (export "e") (param $i i32) (result i32)
    (i32.load offset=65277 (i32.and (local.get $i) (i32.const 255))))

  ;; CHECK-LABEL: private @masked_index_one_byte_later_stays
  ;; CHECK: "laksa.check"
  (func $masked_index_one_byte_later_stays (export "f") (param $i i32) (result i32)
    (i32.load offset=65278 (i32.and (local.get $i) (i32.const 255))))

  ;; CHECK-LABEL: private @unsigned_guard_proves_it
  ;; CHECK-NOT: "laksa.check"
  (func $unsigned_guard_proves_it (export "g") (param $p i32)
    (if (i32.lt_u (local.get $p) (i32.const 100)) (then (i32.store (local.get $p) (i32.const 1)))))

  ;; CHECK-LABEL: private @signed_guard_lets_negatives_through
  ;; CHECK: "laksa.check"
  (func $signed_guard_lets_negatives_through (export "h") (param $p i32)
    (if (i32.lt_s (local.get $p) (i32.const 100)) (then (i32.store (local.get $p) (i32.const 1)))))

  ;; CHECK-LABEL: private @counter_that_lands_on_its_bound_is_bounded
  ;; CHECK-NOT: "laksa.check"
  (func $counter_that_lands_on_its_bound_is_bounded (export "i") (local $p i32)
    (loop
      (i32.store (local.get $p) (i32.const 1))
      (br_if 0 (i32.ne (local.tee $p (i32.add (local.get $p) (i32.const 4))) (i32.const 400)))))

  ;; CHECK-LABEL: private @counter_that_steps_over_its_bound_is_not
  ;; CHECK: "laksa.check"
  (func $counter_that_steps_over_its_bound_is_not (export "j") (local $p i32)
    (loop
      (i32.store (local.get $p) (i32.const 1))
      (br_if 0 (i32.ne (local.tee $p (i32.add (local.get $p) (i32.const 4))) (i32.const 402)))))

  ;; CHECK-LABEL: private @aligned_block_is_in_bounds_as_a_whole
  ;; CHECK: "laksa.check"
  ;; CHECK-NOT: "laksa.check"
  (func $aligned_block_is_in_bounds_as_a_whole (export "m") (param $p i32)
    (local.set $p (i32.shl (local.get $p) (i32.const 4)))
    (i32.store8 (i32.add (local.get $p) (i32.const 5)) (i32.const 1))
    (i32.store offset=12 (local.get $p) (i32.const 1))
    (i32.store (local.get $p) (i32.const 1)))

  ;; CHECK-LABEL: private @neighbouring_blocks_are_not
  ;; CHECK-COUNT-3: "laksa.check"
  (func $neighbouring_blocks_are_not (export "n") (param $p i32)
    (local.set $p (i32.shl (local.get $p) (i32.const 4)))
    (i32.store8 (i32.add (local.get $p) (i32.const 5)) (i32.const 1))
    (i32.store offset=13 (local.get $p) (i32.const 1))
    (i32.store8 (i32.sub (local.get $p) (i32.const 1)) (i32.const 1)))

  ;; CHECK-LABEL: private @knows_all_its_callers
  ;; CHECK-NOT: "laksa.check"
  (func $knows_all_its_callers (param $p i32) (i32.store (local.get $p) (i32.const 1)))
  ;; CHECK-LABEL: private @is_exported
  ;; CHECK: "laksa.check"
  (func $is_exported (export "k") (param $p i32) (i32.store (local.get $p) (i32.const 1)))
  ;; CHECK-LABEL: private @in_a_table
  ;; CHECK: "laksa.check"
  (func $in_a_table (param $p i32) (i32.store (local.get $p) (i32.const 1)))
  ;; CHECK-LABEL: private @calls_itself
  ;; CHECK: "laksa.check"
  (func $calls_itself (param $p i32)
    (i32.store (local.get $p) (i32.const 1))
    (call $calls_itself (i32.add (local.get $p) (i32.const 4))))
  ;; CHECK-LABEL: private @caller
  (func $caller (export "l") (param $p i32)
    (call $knows_all_its_callers (i32.const 8))
    (call $is_exported (i32.const 8))
    (call $in_a_table (i32.const 8))
    (call_indirect (param i32) (local.get $p) (i32.const 0))
    (call $calls_itself (i32.const 8))))
