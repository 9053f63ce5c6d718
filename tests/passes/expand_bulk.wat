;; RUN: --raise-wasm-mlir --mem2reg --canonicalize --cse --expand-bulk
(module
  (memory 1)

  ;; CHECK-LABEL: @copy_checks_both_then_loads_all_then_stores
  ;; CHECK-COUNT-2: "laksa.check"{{.*}}reach = 7
  ;; CHECK-NOT: memref.store
  ;; CHECK: memref.load {{.*}}memref<i32>
  ;; CHECK-NOT: memref.store
  ;; CHECK: memref.load {{.*}}memref<i16>
  ;; CHECK-NOT: memref.store
  ;; CHECK: memref.load {{.*}}memref<i8>
  ;; CHECK-COUNT-3: memref.store
  (func $copy_checks_both_then_loads_all_then_stores (param i32 i32)
    (memory.copy (local.get 0) (local.get 1) (i32.const 7)))

  ;; CHECK-LABEL: @fill_repeats_only_the_low_byte
  ;; CHECK: arith.constant 16843009
  ;; CHECK: "laksa.check"{{.*}}reach = 4
  ;; CHECK: memref.store
  (func $fill_repeats_only_the_low_byte (param i32)
    (memory.fill (local.get 0) (i32.const 0x701) (i32.const 4)))

  ;; CHECK-LABEL: @empty_fill_still_tests_its_address
  ;; CHECK: "laksa.memory_fill"
  (func $empty_fill_still_tests_its_address (param i32)
    (memory.fill (local.get 0) (i32.const 1) (i32.const 0)))

  ;; CHECK-LABEL: @long_or_unknown_sizes_stay
  ;; CHECK-COUNT-2: "laksa.memory_copy"
  (func $long_or_unknown_sizes_stay (param i32 i32 i32)
    (memory.copy (local.get 0) (local.get 1) (i32.const 33))
    (memory.copy (local.get 0) (local.get 1) (local.get 2))))
