// RUN: --arith-expand
// CHECK-LABEL: @minimum_becomes_a_select
// CHECK-NEXT: %[[LESS:.*]] = arith.cmpi ult, %0, %1
// CHECK-NEXT: arith.select %[[LESS]], %0, %1
func.func @minimum_becomes_a_select(%a: i32, %b: i32) -> i32 {
  %r = arith.minui %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: @high_half_comes_from_a_wider_product
// CHECK: %[[PRODUCT:.*]] = arith.muli {{.*}} : i64
// CHECK-NEXT: arith.shrui %[[PRODUCT]], %c32_i64
func.func @high_half_comes_from_a_wider_product(%a: i32, %b: i32) -> i32 {
  %low, %high = arith.mulsi_extended %a, %b : i32
  return %high : i32
}

// CHECK-LABEL: @only_a_comparison_that_c_lacks_changes
// CHECK: arith.cmpf ole, %0, %1
// CHECK-NEXT: %[[LESS:.*]] = arith.cmpf olt, %0, %1
// CHECK-NEXT: arith.xori %[[LESS]]
func.func @only_a_comparison_that_c_lacks_changes(%a: f32, %b: f32) -> (i1, i1) {
  %ordered = arith.cmpf ole, %a, %b : f32
  %unordered = arith.cmpf uge, %a, %b : f32
  return %ordered, %unordered : i1, i1
}
