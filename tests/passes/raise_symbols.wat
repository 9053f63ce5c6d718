;; RUN: --raise-wasm-mlir
(module
  ;; CHECK-DAG: func.func private @"env::tick"()
  (import "env" "tick" (func $tick))
  (import "env" "base" (global $base i32))
  (memory 1)

  ;; CHECK-DAG: constant @known : memref<i32> = dense<7>
  (global $known i32 (i32.const 7))
  ;; CHECK-DAG: func.func private @"copied::initializer"()
  (global $copied i32 (global.get $base))

  ;; Only a table that nothing writes is fixed.
  ;; CHECK-DAG: "read_only", laksa.type = "r", laksa.min = 1, laksa.fixed, laksa.items = [@"env::tick"]}
  ;; CHECK-DAG: "written", laksa.type = "r", laksa.min = 1}
  (table $read_only 1 funcref)
  (table $written 1 funcref)
  (elem (table $read_only) (i32.const 0) func $tick)
  (func (table.set $written (i32.const 0) (ref.null func)))

  ;; Data that passes the end must trap while instantiating, so it is not placed.
  ;; CHECK-DAG: laksa.placed, laksa.target = @memory_0, laksa.offset = 65534
  ;; CHECK-DAG: "laksa.memory_init"
  (data (i32.const 65534) "in")
  (data (i32.const 65534) "out"))
