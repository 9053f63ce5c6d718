// RUN: --thread-memory-base -O0
module attributes {laksa.stage = "raised"} {
  "laksa.memory"() {sym_name = "memory", laksa.min = 1} : () -> ()

  // Unoptimised code holds the base in the same way.
  // CHECK-LABEL: private @grows(
  // CHECK-NOT: memref.alloca
  // CHECK: "laksa.memory_grow"
  // CHECK-NEXT: %[[NEW:.*]] = "laksa.current"
  // CHECK-NEXT: "laksa.check"(%[[NEW]],
  // CHECK: memref.view %[[NEW]][
  func.func @grows(%p: i32) {
    %c1 = arith.constant 1 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %old_size = "laksa.memory_grow"(%memory, %c1) : (memref<?xi8>, i32) -> i32
    %cell_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %c1, %cell_view[] {alignment = 1} : memref<i32>
    return
  }

  // A base that cannot change is read once.
  // CHECK-LABEL: private @never_grows(
  // CHECK-NOT: memref.alloca
  // CHECK: %[[BASE:.*]] = "laksa.current"
  // CHECK-NEXT: "laksa.check"(%[[BASE]],
  func.func @never_grows(%p: i32) {
    %c1 = arith.constant 1 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %cell_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %c1, %cell_view[] {alignment = 1} : memref<i32>
    return
  }
}
