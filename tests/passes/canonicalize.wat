;; RUN: --raise-wasm-mlir --mem2reg --canonicalize
(module
  (memory 1)
  (global $constant i32 (i32.const 5))
  (global $variable (export "variable") (mut i32) (i32.const 5))

  ;; CHECK-LABEL: @constants_fold_through_globals_and_branches
  ;; CHECK-NEXT: arith.constant 35
  ;; CHECK-NEXT: func.return %c35_i32
  (func $constants_fold_through_globals_and_branches (result i32)
    (if (result i32) (global.get $constant)
      (then (i32.mul (global.get $constant) (i32.const 7)))
      (else (unreachable))))

  ;; CHECK-LABEL: @mutable_global_is_not_a_constant
  ;; CHECK: memref.load
  (func $mutable_global_is_not_a_constant (result i32)
    (global.get $variable))

  ;; CHECK-LABEL: @dead_load_goes_and_its_check_stays
  ;; CHECK: laksa.check
  ;; CHECK-NEXT: func.return
  (func $dead_load_goes_and_its_check_stays (param i32)
    (drop (i32.load (local.get 0))))

  ;; CHECK-LABEL: @dead_division_still_traps
  ;; CHECK: kind = "divide_by_zero"
  ;; CHECK-NEXT: func.return
  (func $dead_division_still_traps (param i32)
    (drop (i32.div_u (i32.const 1) (local.get 0))))

  ;; CHECK-LABEL: @float_times_one_stays_to_quiet_a_nan
  ;; CHECK: arith.mulf
  (func $float_times_one_stays_to_quiet_a_nan (param f32) (result f32)
    (f32.mul (local.get 0) (f32.const 1)))

  ;; CHECK-LABEL: @counter_that_only_feeds_itself_goes
  ;; CHECK-NOT: arith.addi
  ;; CHECK: func.return
  (func $counter_that_only_feeds_itself_goes (local $count i32)
    (loop
      (local.set $count (i32.add (local.get $count) (i32.const 1)))
      (br_if 0 (global.get $variable))))

  ;; CHECK-LABEL: @empty_endless_loop_stays
  ;; CHECK: ^bb1:
  ;; CHECK-NEXT: cf.br ^bb1
  (func $empty_endless_loop_stays
    (loop (br 0))))
