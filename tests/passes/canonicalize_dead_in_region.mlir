// RUN: --canonicalize
// A dead op goes from a region too, and the value that the region yields stays.
// CHECK-LABEL: @dead_op_in_a_region_goes
// CHECK: else
// CHECK-NEXT: %[[SQUARE:.*]] = arith.muli
// CHECK-NEXT: scf.yield %[[SQUARE]]
func.func @dead_op_in_a_region_goes(%if: i1, %x: i32) -> i32 {
  %y = scf.if %if -> i32 {
    scf.yield %x : i32
  } else {
    %square = arith.muli %x, %x : i32
    %dead = arith.subi %square, %x : i32
    scf.yield %square : i32
  }
  return %y : i32
}
