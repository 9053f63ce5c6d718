;; RUN: --raise-wasm-mlir --mem2reg --canonicalize --cse --drop-float-guards
(module
  ;; CHECK-LABEL: @magnitude_test_rules_out_both_traps
  ;; CHECK-NOT: laksa.trap_if
  (func $magnitude_test_rules_out_both_traps (param $x f64) (param $y f64) (result i32)
    (if (result i32) (f64.lt (f64.abs (local.get $x)) (f64.const 0x1p31))
      (then (i32.trunc_f64_s (local.get $x)))
      (else (i32.const 0))))

  ;; CHECK-LABEL: @wider_limit_rules_out_only_nan
  ;; CHECK-NOT: invalid_conversion
  ;; CHECK: overflow
  (func $wider_limit_rules_out_only_nan (param $x f64) (param $y f64) (result i32)
    (if (result i32) (f64.lt (f64.abs (local.get $x)) (f64.const 2147483649))
      (then (i32.trunc_f64_s (local.get $x)))
      (else (i32.const 0))))

  ;; CHECK-LABEL: @upper_limit_alone_leaves_the_lower
  ;; CHECK: overflow
  (func $upper_limit_alone_leaves_the_lower (param $x f64) (param $y f64) (result i32)
    (if (result i32) (f64.lt (local.get $x) (f64.const 0x1p31))
      (then (i32.trunc_f64_s (local.get $x)))
      (else (i32.const 0))))

  ;; CHECK-LABEL: @unsigned_conversion_still_fears_negatives
  ;; CHECK: overflow
  (func $unsigned_conversion_still_fears_negatives (param $x f64) (param $y f64) (result i32)
    (if (result i32) (f64.lt (f64.abs (local.get $x)) (f64.const 0x1p31))
      (then (i32.trunc_f64_u (local.get $x)))
      (else (i32.const 0))))

  ;; CHECK-LABEL: @failed_test_rules_out_nothing
  ;; CHECK: invalid_conversion
  ;; CHECK: overflow
  (func $failed_test_rules_out_nothing (param $x f64) (param $y f64) (result i32)
    (if (result i32) (f64.lt (f64.abs (local.get $x)) (f64.const 0x1p31))
      (then (i32.const 0))
      (else (i32.trunc_f64_s (local.get $x)))))

  ;; CHECK-LABEL: @test_of_another_value_rules_out_nothing
  ;; CHECK: invalid_conversion
  ;; CHECK: overflow
  (func $test_of_another_value_rules_out_nothing (param $x f64) (param $y f64) (result i32)
    (if (result i32) (f64.lt (f64.abs (local.get $x)) (f64.const 0x1p31))
      (then (i32.trunc_f64_s (local.get $y)))
      (else (i32.const 0)))))
