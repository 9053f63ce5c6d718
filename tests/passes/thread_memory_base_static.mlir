// RUN: --thread-memory-base
module attributes {laksa.stage = "raised"} {
  func.func private @tick() attributes {laksa.module = "env", laksa.field = "tick"}
  "laksa.memory"() {sym_name = "memory", laksa.min = 1} : () -> ()

  // Nothing grows the memory, so it is a static array whose base and size the C compiler knows.
  // CHECK-LABEL: private @access_names_the_memory_itself(
  // CHECK: %[[MEMORY:.*]] = "laksa.handle"
  // CHECK-NOT: laksa.current
  // CHECK: "laksa.check"(%[[MEMORY]],
  // CHECK: memref.view %[[MEMORY]][
  func.func @access_names_the_memory_itself(%p: i32) {
    %c1 = arith.constant 1 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    call @tick() : () -> ()
    %cell_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %c1, %cell_view[] {alignment = 1} : memref<i32>
    return
  }
}
