// RUN: --guard-ops
// CHECK-LABEL: @only_the_unknown_subscript_is_checked
// CHECK: scf.for
// CHECK-NEXT: %[[OUTSIDE:.*]] = arith.cmpi uge, %1, %c3
// CHECK-NEXT: "laksa.trap_if"(%[[OUTSIDE]]) {kind = "out_of_bounds"}
// CHECK-NEXT: memref.store
func.func @only_the_unknown_subscript_is_checked(%m: memref<8x3xi32>, %j: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c1 {
    memref.store %x, %m[%i, %j] : memref<8x3xi32>
  }
  return
}

// CHECK-LABEL: @array_from_the_text_is_checked
// CHECK: arith.cmpi uge, %1, %c5
// CHECK-NEXT: "out_of_bounds"
// CHECK-NEXT: "laksa.array_at"
func.func @array_from_the_text_is_checked(%m: memref<8xi32>, %at: index, %to: memref<4xi32>) {
  %part = "laksa.array_at"(%m, %at) : (memref<8xi32>, index) -> memref<4xi32>
  memref.copy %part, %to : memref<4xi32> to memref<4xi32>
  return
}

// CHECK-LABEL: @only_the_unknown_divisor_is_checked
// CHECK: "divide_by_zero"
// CHECK: "overflow"
// CHECK-NEXT: arith.divsi
// CHECK-NEXT: arith.divsi
func.func @only_the_unknown_divisor_is_checked(%a: i32, %b: i32) -> i32 {
  %seven = arith.constant 7 : i32
  %q = arith.divsi %a, %b : i32
  %r = arith.divsi %q, %seven : i32
  return %r : i32
}

// CHECK-LABEL: @poison_does_not_trap
// CHECK-NOT: trap_if
// CHECK: %[[COUNT:.*]] = arith.andi %1, %c31_i32
// CHECK-NEXT: arith.shli %0, %[[COUNT]]
// CHECK-NEXT: "laksa.trunc_sat_s"(%2)
func.func @poison_does_not_trap(%a: i32, %n: i32, %f: f32) -> (i32, i32) {
  %shifted = arith.shli %a, %n : i32
  %rounded = arith.fptosi %f : f32 to i32
  return %shifted, %rounded : i32, i32
}
