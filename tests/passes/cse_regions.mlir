// RUN: --cse
// The two products in the first region are one value, but the other region cannot see it.
// CHECK-LABEL: @value_is_shared_only_within_its_region
// CHECK: arith.muli
// CHECK-NOT: arith.muli
// CHECK: else
// CHECK: arith.muli
func.func @value_is_shared_only_within_its_region(%if: i1, %x: i32) -> i32 {
  %y = scf.if %if -> i32 {
    %a = arith.muli %x, %x : i32
    %b = arith.muli %x, %x : i32
    %sum = arith.addi %a, %b : i32
    scf.yield %sum : i32
  } else {
    %a = arith.muli %x, %x : i32
    scf.yield %a : i32
  }
  return %y : i32
}
