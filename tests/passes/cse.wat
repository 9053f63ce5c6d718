;; RUN: --raise-wasm-mlir --mem2reg --cse
(module
  (import "env" "next" (func $next (result i32)))
  (memory 1)

  ;; CHECK-LABEL: @swapped_product_is_shared
  ;; CHECK: %[[PRODUCT:.*]] = arith.muli
  ;; CHECK-NEXT: arith.addi %[[PRODUCT]], %[[PRODUCT]]
  (func $swapped_product_is_shared (param i32 i32) (result i32)
    (i32.add (i32.mul (local.get 0) (local.get 1)) (i32.mul (local.get 1) (local.get 0))))

  ;; CHECK-LABEL: @swapped_difference_is_another_value
  ;; CHECK-COUNT-2: arith.subi
  (func $swapped_difference_is_another_value (param i32 i32) (result i32)
    (i32.add (i32.sub (local.get 0) (local.get 1)) (i32.sub (local.get 1) (local.get 0))))

  ;; CHECK-LABEL: @sibling_branches_share_nothing
  ;; CHECK-COUNT-2: arith.muli
  (func $sibling_branches_share_nothing (param i32 i32) (result i32)
    (if (result i32) (local.get 0)
      (then (i32.mul (local.get 1) (local.get 1)))
      (else (i32.mul (local.get 1) (local.get 1)))))

  ;; CHECK-LABEL: @load_is_repeated_after_a_store
  ;; CHECK: memref.load
  ;; CHECK: memref.store
  ;; CHECK: memref.load
  (func $load_is_repeated_after_a_store (param i32 i32) (result i32 i32)
    (i32.load (local.get 0))
    (i32.store (local.get 1) (i32.const 1))
    (i32.load (local.get 0)))

  ;; CHECK-LABEL: @size_is_read_again_after_growth
  ;; CHECK-COUNT-2: laksa.memory_size
  (func $size_is_read_again_after_growth (result i32 i32 i32)
    (memory.size) (memory.grow (i32.const 1)) (memory.size))

  ;; CHECK-LABEL: @calls_are_not_values
  ;; CHECK-COUNT-2: func.call
  (func $calls_are_not_values (result i32 i32)
    (call $next) (call $next)))
