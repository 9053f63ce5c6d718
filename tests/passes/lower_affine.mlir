// RUN: --lower-affine
// CHECK-LABEL: @bounds_and_subscripts_become_arith
// CHECK: %[[END:.*]] = arith.minsi %1, %c9
// CHECK-NEXT: scf.for %[[I:.*]] = %c0 to %[[END]] step %c2
// CHECK-NEXT: %[[AT:.*]] = arith.addi %[[I]], %c1
// CHECK-NEXT: memref.store %2, %0[%[[AT]]]
func.func @bounds_and_subscripts_become_arith(%m: memref<10xi32>, %n: index, %x: i32) {
  affine.for %i = 0 to min affine_map<()[n] -> (n, 9)>()[%n] step 2 {
    affine.store %x, %m[%i + 1] : memref<10xi32>
  }
  return
}

// CHECK-LABEL: @set_becomes_a_condition
// CHECK: %[[HOLDS:.*]] = arith.cmpi sge, %1, %c0
// CHECK-NEXT: scf.if %[[HOLDS]]
func.func @set_becomes_a_condition(%m: memref<i32>, %n: index, %x: i32) {
  affine.if affine_set<()[n] : (n >= 0)>()[%n] {
    affine.store %x, %m[] : memref<i32>
  }
  return
}

// CHECK-LABEL: @only_an_unknown_divisor_is_asserted
// CHECK: cf.assert
// CHECK-NOT: cf.assert
// CHECK: return
func.func @only_an_unknown_divisor_is_asserted(%i: index, %n: index) -> index {
  %r = affine.apply affine_map<(i)[n] -> ((i floordiv n) mod 4)>(%i)[%n]
  return %r : index
}
