;; RUN: --raise-wasm-mlir --summarize
(module
  (import "env" "tick" (func $tick))
  (memory 1)
  (table funcref (elem $grows))

  ;; CHECK-LABEL: func.func private @grows
  ;; CHECK-NOT: never_grows
  (func $grows (export "grows") (drop (memory.grow (i32.const 1))))
  ;; CHECK-LABEL: func.func private @calls_it
  ;; CHECK-NOT: never_grows
  (func $calls_it (export "calls_it") (call $grows))
  ;; CHECK-LABEL: func.func private @reaches_it_through_the_table
  ;; CHECK-NOT: never_grows
  (func $reaches_it_through_the_table (export "table") (param i32) (call_indirect (local.get 0)))
  ;; CHECK-LABEL: func.func private @lets_the_host_call_it
  ;; CHECK-NOT: never_grows
  (func $lets_the_host_call_it (export "host") (call $tick))
  ;; CHECK-LABEL: func.func private @only_reads
  ;; CHECK-SAME: never_grows
  (func $only_reads (export "only_reads") (result i32) (memory.size)))
;; CHECK: "laksa.memory"() {sym_name = "memory_0", laksa.min = 1, laksa.space = 1}
