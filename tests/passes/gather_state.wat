;; RUN: --raise-wasm-mlir --gather-state --instances
;; CHECK-DAG: memref.global {{.*}}@count {{.*}}laksa.in_instance
;; CHECK-DAG: "laksa.memory"{{.*}}laksa.in_instance
;; CHECK-DAG: "laksa.table"{{.*}}laksa.in_instance
;; CHECK-NOT: func.func {{.*}}laksa.in_instance
(module
  (memory 1)
  (table 1 funcref)
  (global $count (mut i32) (i32.const 0))
  (func (export "set") (param i32) (global.set $count (local.get 0))))
