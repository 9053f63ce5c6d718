// RUN: --convert-strided-copy-to-loops
// CHECK-LABEL: @copy_of_a_slice_becomes_a_loop
// CHECK: scf.for %[[I:.*]] = %c0 to %c4
// CHECK-NEXT: %[[AT:.*]] = arith.muli %[[I]], %c2
// CHECK-NEXT: %[[X:.*]] = memref.load %0[%[[AT]]]
// CHECK-NEXT: memref.store %[[X]], %1[%[[I]]]
func.func @copy_of_a_slice_becomes_a_loop(%from: memref<8xi32>, %to: memref<4xi32>) {
  %s = memref.subview %from[0] [4] [2] : memref<8xi32> to memref<4xi32, strided<[2]>>
  memref.copy %s, %to : memref<4xi32, strided<[2]>> to memref<4xi32>
  return
}

// CHECK-LABEL: @contiguous_copy_stays
// CHECK-NOT: scf.for
// CHECK: memref.copy
func.func @contiguous_copy_stays(%from: memref<2x3xi32>, %to: memref<6xi32>) {
  %flat = memref.collapse_shape %from [[0, 1]] : memref<2x3xi32> into memref<6xi32>
  memref.copy %flat, %to : memref<6xi32> to memref<6xi32>
  return
}
