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

  ;; CHECK-LABEL: emitc.func private @each_op_that_rounds_is_alone
  ;; CHECK-NEXT: emitc.call_opaque "opaqueu32"
  ;; CHECK-NEXT: emitc.cast {{.*}} : ui32 to f32
  ;; CHECK-NEXT: emitc.call_opaque "opaque32"
  ;; CHECK-NEXT: emitc.call_opaque "fmul32"
  ;; CHECK-NEXT: emitc.call_opaque "fadd32"
  (func $each_op_that_rounds_is_alone (export "d") (param f32 i32) (result f32)
    (f32.add (f32.mul (local.get 0) (f32.convert_i32_u (local.get 1))) (local.get 0)))

  ;; CHECK-LABEL: emitc.func private @comparison_is_kept_apart_from_its_select
  ;; CHECK: %[[HIDDEN:.*]] = emitc.call_opaque "opaque32"(%0)
  ;; CHECK-NOT: opaque32
  ;; CHECK: emitc.cmp lt, %[[HIDDEN]],
  ;; CHECK: emitc.conditional %{{.*}}, %0,
  (func $comparison_is_kept_apart_from_its_select (export "g") (param f32) (result f32)
    (select (local.get 0) (f32.const 0) (f32.lt (local.get 0) (f32.const 0))))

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
