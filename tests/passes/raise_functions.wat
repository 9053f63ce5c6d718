;; RUN: --raise-wasm-mlir
(module
  (memory 1)

  ;; CHECK-LABEL: @local_is_an_alloca_that_starts_at_zero
  ;; CHECK: %[[LOCAL:.*]] = memref.alloca() : memref<i64>
  ;; CHECK: memref.store %c0_i64, %[[LOCAL]][]
  ;; CHECK: memref.load %[[LOCAL]][]
  (func $local_is_an_alloca_that_starts_at_zero (result i64) (local i64)
    (local.get 0))

  ;; CHECK-LABEL: @check_reaches_past_offset_and_width
  ;; CHECK: "laksa.check"({{.*}}) {reach = 14}
  ;; CHECK: "laksa.address"({{.*}}) {offset = 12
  ;; CHECK: memref.view
  ;; CHECK: memref.load {{.*}} {alignment = 1} : memref<i16>
  (func $check_reaches_past_offset_and_width (param i32) (result i32)
    (i32.load16_u offset=12 (local.get 0)))

  ;; CHECK-LABEL: @last_word_of_the_minimum_needs_no_check
  ;; CHECK-NOT: laksa.check
  ;; CHECK: func.return
  (func $last_word_of_the_minimum_needs_no_check (result i32)
    (i32.load (i32.const 65532)))

  ;; CHECK-LABEL: @one_byte_further_keeps_its_check
  ;; CHECK: laksa.check
  (func $one_byte_further_keeps_its_check (result i32)
    (i32.load (i32.const 65533)))

  ;; CHECK-LABEL: @loop_branches_back
  ;; CHECK-NOT: wasmssa
  ;; CHECK: cf.cond_br %{{.*}}, ^bb1,
  ;; CHECK-NOT: wasmssa
  (func $loop_branches_back (param i32)
    (loop (br_if 0 (local.get 0)))))
