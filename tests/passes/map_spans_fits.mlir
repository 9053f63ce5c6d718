// RUN: --map-spans
module attributes {laksa.stage = "raised", laksa.ram = 66560} {
  "laksa.memory"() {sym_name = "memory", laksa.min = 1, laksa.fixed} : () -> ()

  // The module has a budget but no pool, since its memory fits.
  // CHECK-LABEL: private @accesses_stay_as_they_are(
  // CHECK-NOT: span
  // CHECK: memref.store
  func.func @accesses_stay_as_they_are(%p: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %value_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %value_at = "laksa.address"(%p, %value_ok) {hint = 4} : (i32, i1) -> index
    %value_view = memref.view %memory[%value_at][] : memref<?xi8> to memref<i32>
    %value = memref.load %value_view[] {alignment = 1} : memref<i32>
    %cell_ok = "laksa.check"(%memory, %p) {reach = 8} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {offset = 4, hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %value, %cell_view[] {alignment = 1} : memref<i32>
    return
  }
}
