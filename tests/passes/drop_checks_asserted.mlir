// RUN: --drop-checks --assert-removed-checks
module attributes {laksa.stage = "raised"} {
  "laksa.memory"() {sym_name = "memory", laksa.min = 1} : () -> ()

  // A needless check becomes an assertion, which still guards its access.
  // CHECK-LABEL: private @assertion_comes_before_the_access(
  // CHECK: "laksa.check"{{.*}}reach = 8
  // CHECK-NEXT: %[[ASSERTED:.*]] = "laksa.assert_check"{{.*}}reach = 4
  // CHECK-NEXT: "laksa.address"(%0, %[[ASSERTED]])
  func.func @assertion_comes_before_the_access(%p: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c1 = arith.constant 1 : i32
    %wide = "laksa.check"(%memory, %p) {reach = 8} : (memref<?xi8>, i32) -> i1
    %cell_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %c1, %cell_view[] {alignment = 1} : memref<i32>
    return
  }
}
