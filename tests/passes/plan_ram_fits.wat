;; RUN: --raise-wasm-mlir --mem2reg --canonicalize --cse --plan-ram --map-windows --ram 65K
;; A fixed memory that fits the budget stays one array.
;; CHECK-NOT: span
;; CHECK: "laksa.check"
;; CHECK: memref.load
(module
  (memory 1)
  (func (export "get") (param i32) (result i32) (i32.load (local.get 0))))
