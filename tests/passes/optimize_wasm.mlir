// RUN: --optimize-wasm
// CHECK: laksa.stage = "optimized"
module attributes {laksa.stage = "raised"} {
  "laksa.memory"() {sym_name = "memory", laksa.min = 1} : () -> ()

  // Each step rests on the one before: mem2reg reveals the size, expand-bulk makes a check of the fill,
  // and drop-checks finds that it covers the load.
  // CHECK-LABEL: private @steps_build_on_one_another(
  // CHECK-NOT: {{memref.alloca|memory_fill}}
  // CHECK: %[[FILLED:.*]] = "laksa.check"{{.*}}reach = 8
  // CHECK-NOT: "laksa.check"
  // CHECK: memref.load
  func.func @steps_build_on_one_another(%p: i32) -> i32 {
    %c8 = arith.constant 8 : i32
    %c0 = arith.constant 0 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %local = memref.alloca() : memref<i32>
    memref.store %c8, %local[] : memref<i32>
    %size = memref.load %local[] : memref<i32>
    "laksa.memory_fill"(%memory, %p, %c0, %size) : (memref<?xi8>, i32, i32, i32) -> ()
    %value_ok = "laksa.check"(%memory, %p) {reach = 8} : (memref<?xi8>, i32) -> i1
    %value_at = "laksa.address"(%p, %value_ok) {offset = 4, hint = 4} : (i32, i1) -> index
    %value_view = memref.view %memory[%value_at][] : memref<?xi8> to memref<i32>
    %value = memref.load %value_view[] {alignment = 1} : memref<i32>
    return %value : i32
  }

  // Nothing calls this.
  // CHECK-NOT: @unused
  func.func private @unused() {
    return
  }
}
