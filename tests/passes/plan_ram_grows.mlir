// RUN: --plan-ram --ram 1M
// A memory that may grow gets a pool although it fits, but none larger than its two pages can fill.
// CHECK: laksa.pool_budget = {{16[0-9][0-9][0-9][0-9]}},
module attributes {laksa.stage = "raised"} {
  "laksa.memory"() {sym_name = "memory", laksa.min = 1, laksa.max = 2} : () -> ()

  func.func @get(%p: i32) -> i32 {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %pages = "laksa.memory_grow"(%memory, %p) : (memref<?xi8>, i32) -> i32
    %value_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %value_at = "laksa.address"(%p, %value_ok) {hint = 4} : (i32, i1) -> index
    %value_view = memref.view %memory[%value_at][] : memref<?xi8> to memref<i32>
    %value = memref.load %value_view[] {alignment = 1} : memref<i32>
    return %value : i32
  }
}
