// RUN: --plan-ram --ram 65K
// A memory that never grows and fits the budget stays one array, with no pool and no windows.
// CHECK: module attributes
// CHECK-NOT: laksa.pool_budget
module attributes {laksa.stage = "raised"} {
  "laksa.memory"() {sym_name = "memory", laksa.min = 1} : () -> ()

  func.func @get(%p: i32) -> i32 {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %value_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %value_at = "laksa.address"(%p, %value_ok) {hint = 4} : (i32, i1) -> index
    %value_view = memref.view %memory[%value_at][] : memref<?xi8> to memref<i32>
    %value = memref.load %value_view[] {alignment = 1} : memref<i32>
    return %value : i32
  }
}
