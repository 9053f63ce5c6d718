// RUN: --fold-strided-views
// CHECK-LABEL: @transpose_swaps_the_indices
// CHECK-NEXT: memref.load %0[%2, %1]
func.func @transpose_swaps_the_indices(%m: memref<2x3xi32>, %i: index, %j: index) -> i32 {
  %t = memref.transpose %m (a, b) -> (b, a) : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
  %x = memref.load %t[%i, %j] : memref<3x2xi32, strided<[1, 3]>>
  return %x : i32
}

// CHECK-LABEL: @contiguous_collapse_stays
// CHECK-NEXT: %[[FLAT:.*]] = memref.collapse_shape
// CHECK-NEXT: memref.load %[[FLAT]][%1]
func.func @contiguous_collapse_stays(%m: memref<2x3xi32>, %i: index) -> i32 {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<2x3xi32> into memref<6xi32>
  %x = memref.load %flat[%i] : memref<6xi32>
  return %x : i32
}
