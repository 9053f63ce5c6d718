// RUN: --raise-wasm-mlir
module attributes {laksa.stage = "wasmssa"} {
  // An import is named after where it comes from.
  // CHECK-DAG: func.func private @"env::tick"()
  wasmssa.import_func "tick" from "env" as @tick {type = () -> ()}
  wasmssa.import_global "base" from "env" as @base : i32
  wasmssa.memory @memory !wasmssa<limit[1:]>

  // A constant needs no code.
  // CHECK-DAG: constant @known : memref<i32> = dense<7>
  wasmssa.global @known i32 : {
    %seven = wasmssa.const 7 : i32
    wasmssa.return %seven : i32
  }

  // The value of an import is only known while instantiating.
  // CHECK-DAG: func.func private @"copied::initializer"()
  wasmssa.global @copied i32 : {
    %base = wasmssa.global_get @base : i32
    wasmssa.return %base : i32
  }

  // Only a table that nothing writes is fixed.
  // CHECK-DAG: "read_only", laksa.type = "r", laksa.min = 1, laksa.fixed, laksa.items = [@"env::tick"]}
  // CHECK-DAG: "written", laksa.type = "r", laksa.min = 1}
  wasmssa.table @read_only !wasmssa<tabletype !wasmssa.funcref [1:]>
  wasmssa.table @written !wasmssa<tabletype !wasmssa.funcref [1:]>
  "laksa.elements"() {sym_name = "items", laksa.type = "r", laksa.target = @read_only, laksa.offset = 0, laksa.items = [@tick]} : () -> ()

  // This writes the second table.
  wasmssa.func @clear() {
    %table = "laksa.handle"() {of = @written} : () -> !laksa.handle
    %index = wasmssa.const 0 : i32
    %null = "laksa.null"() : () -> !wasmssa.funcref
    "laksa.table_set"(%table, %index, %null) : (!laksa.handle, i32, !wasmssa.funcref) -> ()
    wasmssa.return
  }

  // Data that passes the end must trap while instantiating, so it is not placed.
  // CHECK-DAG: laksa.placed, laksa.target = @memory, laksa.offset = 65534
  // CHECK-DAG: "laksa.memory_init"
  "laksa.data"() {sym_name = "fits", laksa.target = @memory, laksa.offset = 65534, laksa.bytes = "in"} : () -> ()
  "laksa.data"() {sym_name = "overhangs", laksa.target = @memory, laksa.offset = 65534, laksa.bytes = "out"} : () -> ()
}
