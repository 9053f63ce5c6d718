// RUN: --build-shims
module attributes {laksa.stage = "emitc", laksa.version = 2} {
  // An import gets a body that calls the host.
  // CHECK-DAG: "laksa.call_host"() {callee = @tick}
  emitc.func private @tick() attributes {laksa.module = "env", laksa.field = "tick"}

  // A function that has a reference gets a thunk, and an export gets a wrapper.
  // CHECK-DAG: emitc.func private @"thunk::i:i"
  // CHECK-DAG: "laksa.from_host"
  emitc.func private @identity(%x: ui32) -> ui32 attributes {laksa.referenced} {
    emitc.return %x : ui32
  }
  "laksa.export"() {name = "identity", of = @identity} : () -> ()

  // A dispatcher gets a body that finds the callee in its table.
  // CHECK-DAG: "laksa_callee"
  "laksa.table"() {sym_name = "table", laksa.type = "r", laksa.min = 1, laksa.referenced} : () -> ()
  emitc.func private @dispatch(ui32, ui32) -> ui32 attributes {laksa.target = @table}
}
