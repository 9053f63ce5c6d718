;; RUN: --raise-wasm-mlir --summarize
(module
  (memory (export "memory") 1)
  (table funcref (elem $of_the_called_type $of_another_type))

  ;; CHECK-NOT: @unreachable_grower
  (func $unreachable_grower (drop (memory.grow (i32.const 1))) (call $unreachable_grower))
  ;; CHECK: func.func private @of_the_called_type() attributes {{.*}}laksa.indirect} {
  (func $of_the_called_type)
  ;; It keeps its slot, so that calling it is a type mismatch and not a null element.
  ;; CHECK: func.func private @of_another_type(f64) attributes {{.*}}laksa.never_called}{{$}}
  (func $of_another_type (param f64))
  (func (export "call") (param i32) (call_indirect (local.get 0))))
;; CHECK: "laksa.memory"() {sym_name = "memory", laksa.min = 1, laksa.space = 1, laksa.fixed}
