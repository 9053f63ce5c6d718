// RUN: --map-windows
module attributes {laksa.stage = "raised", laksa.ram = 66560, laksa.layout = array<i64: 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 168>} {
  "laksa.memory"() {sym_name = "memory", laksa.min = 1, laksa.fixed} : () -> ()

  // The module has a budget but no windows, since its memory fits.
  // CHECK-LABEL: private @access_stays_as_it_is(
  // CHECK-NOT: span
  // CHECK: "laksa.check"
  // CHECK: memref.load
  func.func @access_stays_as_it_is(%p: i32) -> i32 {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %value_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %value_at = "laksa.address"(%p, %value_ok) {hint = 4} : (i32, i1) -> index
    %value_view = memref.view %memory[%value_at][] : memref<?xi8> to memref<i32>
    %value = memref.load %value_view[] {alignment = 1} : memref<i32>
    return %value : i32
  }
}
