// RUN: --optimize-wasm -O0
// CHECK: laksa.stage = "optimized"
module attributes {laksa.stage = "raised"} {
  "laksa.memory"() {sym_name = "memory", laksa.min = 1} : () -> ()

  // Only the steps that a right result depends on are taken, such as lowering the tail call.
  // CHECK-LABEL: private @local_and_checks_stay(
  // CHECK: memref.alloca
  // CHECK-COUNT-2: "laksa.check"
  // CHECK-NOT: laksa.tail_call
  // CHECK: cf.br
  func.func @local_and_checks_stay(%p: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %local = memref.alloca() : memref<i32>
    memref.store %p, %local[] : memref<i32>
    %first = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %again = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    "laksa.tail_call"(%p) {callee = @local_and_checks_stay} : (i32) -> ()
  }
}
