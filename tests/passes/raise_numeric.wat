;; RUN: --raise-wasm-mlir --mem2reg
(module
  ;; CHECK-LABEL: @division_spells_out_both_traps
  ;; CHECK: kind = "divide_by_zero"
  ;; CHECK: kind = "overflow"
  ;; CHECK: arith.divsi
  (func $division_spells_out_both_traps (param i32 i32) (result i32)
    (i32.div_s (local.get 0) (local.get 1)))

  ;; CHECK-LABEL: @safe_divisor_needs_no_trap
  ;; CHECK-NOT: laksa.trap
  ;; CHECK: arith.divsi
  (func $safe_divisor_needs_no_trap (param i32) (result i32)
    (i32.div_s (local.get 0) (i32.const 7)))

  ;; CHECK-LABEL: @remainder_by_minus_one_is_guarded_and_does_not_trap
  ;; CHECK: kind = "divide_by_zero"
  ;; CHECK-NOT: kind = "overflow"
  ;; CHECK: %[[DIVISOR:.*]] = arith.select
  ;; CHECK: arith.remsi %0, %[[DIVISOR]]
  (func $remainder_by_minus_one_is_guarded_and_does_not_trap (param i32 i32) (result i32)
    (i32.rem_s (local.get 0) (local.get 1)))

  ;; CHECK-LABEL: @shift_count_is_masked
  ;; CHECK: %[[COUNT:.*]] = arith.andi %1, %c63_i64
  ;; CHECK: arith.shli %0, %[[COUNT]]
  (func $shift_count_is_masked (param i64 i64) (result i64)
    (i64.shl (local.get 0) (local.get 1)))

  ;; CHECK-LABEL: @float_ne_holds_for_nan
  ;; CHECK: arith.cmpf une
  (func $float_ne_holds_for_nan (param f32) (result i32)
    (f32.ne (local.get 0) (local.get 0)))

  ;; CHECK-LABEL: @truncation_tests_nan_before_range
  ;; CHECK: kind = "invalid_conversion"
  ;; CHECK: kind = "overflow"
  ;; CHECK: arith.fptosi
  (func $truncation_tests_nan_before_range (param f64) (result i32)
    (i32.trunc_f64_s (local.get 0))))
