// RUN: --convert-linalg-to-loops
// CHECK-LABEL: @loops_keep_their_order
// CHECK: scf.for %[[ROW:.*]] = %c0 to %c2 step
// CHECK-NEXT: scf.for %[[K:.*]] = %c0 to %c3 step
// CHECK-NEXT: memref.load %0[%[[ROW]], %[[K]]]
// CHECK-NEXT: memref.load %1[%[[K]]]
// CHECK-NEXT: memref.load %2[%[[ROW]]]
// CHECK: memref.store %{{.*}}, %2[%[[ROW]]]
func.func @loops_keep_their_order(%a: memref<2x3xi32>, %x: memref<3xi32>, %y: memref<2xi32>) {
  linalg.matvec ins(%a, %x : memref<2x3xi32>, memref<3xi32>) outs(%y : memref<2xi32>)
  return
}

// CHECK-LABEL: @single_trip_and_unread_out_cost_nothing
// CHECK: scf.for %[[I:.*]] = %c0 to %c5 step
// CHECK-NEXT: memref.store %0, %1[%c0, %[[I]]]
func.func @single_trip_and_unread_out_cost_nothing(%x: i32, %m: memref<1x5xi32>) {
  linalg.fill ins(%x : i32) outs(%m : memref<1x5xi32>)
  return
}

// CHECK-LABEL: @op_on_tensors_stays
// CHECK-NOT: scf.for
// CHECK: linalg.generic
func.func @op_on_tensors_stays(%x: i32, %t: tensor<5xi32>) -> tensor<5xi32> {
  %r = linalg.fill ins(%x : i32) outs(%t : tensor<5xi32>) -> tensor<5xi32>
  return %r : tensor<5xi32>
}
