;; RUN: --raise-wasm-mlir --mem2reg --canonicalize --convert-to-emitc
(module
  (memory 1)

  ;; CHECK-LABEL: emitc.func private @sum_is_unsigned_so_that_it_wraps
  ;; CHECK-SAME: laksa.never_traps
  ;; CHECK: emitc.add %0, %1 : (ui32, ui32) -> ui32
  (func $sum_is_unsigned_so_that_it_wraps (export "a") (param i32 i32) (result i32)
    (i32.add (local.get 0) (local.get 1)))

  ;; CHECK-LABEL: emitc.func private @signed_order_casts_both_sides
  ;; CHECK-COUNT-2: emitc.cast {{.*}} : ui32 to i32
  ;; CHECK: emitc.cmp lt, {{.*}} : (i32, i32) -> i1
  (func $signed_order_casts_both_sides (export "b") (param i32 i32) (result i32)
    (i32.lt_s (local.get 0) (local.get 1)))

  ;; CHECK-LABEL: emitc.func private @later_results_go_through_pointers
  ;; CHECK-SAME: (%0: !emitc.ptr<f64>) -> ui32
  ;; CHECK: emitc.assign
  (func $later_results_go_through_pointers (export "c") (result i32 f64)
    (i32.const 1) (f64.const 2))

  ;; CHECK-LABEL: emitc.func private @product_is_kept_from_fusing
  ;; CHECK-NOT: emitc.mul
  ;; CHECK: emitc.call_opaque "fmul32"
  ;; CHECK: emitc.add
  (func $product_is_kept_from_fusing (export "d") (param f32) (result f32)
    (f32.add (f32.mul (local.get 0) (local.get 0)) (local.get 0)))

  ;; CHECK-LABEL: emitc.func private @check_fuses_with_its_access
  ;; CHECK-NOT: laksa.never_traps
  ;; CHECK: emitc.call_opaque "load32"
  (func $check_fuses_with_its_access (export "e") (param i32) (result i32)
    (i32.load (local.get 0)))

  ;; CHECK-LABEL: emitc.func private @recursion_tests_the_stack
  ;; CHECK-SAME: laksa.checks_stack
  ;; CHECK: emitc.call @recursion_tests_the_stack
  ;; CHECK: emitc.call_opaque "keepframe"
  (func $recursion_tests_the_stack (export "f")
    (call $recursion_tests_the_stack)))
