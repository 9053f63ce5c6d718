;; RUN: --linkable --raise-wasm-mlir --summarize
;; Others may grow the memory and change the table, so neither is fixed.
;; CHECK: "laksa.table"() {sym_name = "table", laksa.type = "r", laksa.min = 1, laksa.referenced}
;; CHECK: "laksa.memory"() {sym_name = "memory", laksa.min = 1, laksa.space = 1}
(module
  (table (export "table") 1 funcref)
  (memory (export "memory") 1))
