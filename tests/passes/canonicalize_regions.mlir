// RUN: --guard-ops --canonicalize
// CHECK-LABEL: @certain_trap_ends_a_block_but_not_a_region
// CHECK: scf.if
// CHECK-NEXT: "laksa.trap_if"(%ctrue_i1)
// CHECK: "laksa.trap"() {kind = "assertion"}
// CHECK-NOT: return
func.func @certain_trap_ends_a_block_but_not_a_region(%c: i1) {
  %false = arith.constant false
  scf.if %c {
    cf.assert %false, "inside"
  }
  cf.assert %false, "outside"
  return
}
