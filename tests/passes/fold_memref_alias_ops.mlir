// RUN: --fold-memref-alias-ops
// CHECK-LABEL: @slice_adds_its_offset_and_stride
// CHECK-NOT: memref.subview
// CHECK: %[[SCALED:.*]] = arith.muli %1, %c3
// CHECK-NEXT: %[[AT:.*]] = arith.addi %[[SCALED]], %c2
// CHECK-NEXT: memref.load %0[%[[AT]]]
func.func @slice_adds_its_offset_and_stride(%m: memref<20xi32>, %i: index) -> i32 {
  %s = memref.subview %m[2] [4] [3] : memref<20xi32> to memref<4xi32, strided<[3], offset: 2>>
  %x = memref.load %s[%i] : memref<4xi32, strided<[3], offset: 2>>
  return %x : i32
}

// CHECK-LABEL: @collapse_is_undone
// CHECK: %[[COLUMN:.*]] = arith.remui %1, %c3
// CHECK-NEXT: %[[ROW:.*]] = arith.divui %1, %c3
// CHECK-NEXT: memref.store %2, %0[%[[ROW]], %[[COLUMN]]]
func.func @collapse_is_undone(%m: memref<2x3xi32>, %i: index, %x: i32) {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<2x3xi32> into memref<6xi32>
  affine.store %x, %flat[symbol(%i)] : memref<6xi32>
  return
}

// CHECK-LABEL: @reinterpret_cast_stays
// CHECK: %[[VIEW:.*]] = memref.reinterpret_cast
// CHECK-NEXT: memref.load %[[VIEW]]
func.func @reinterpret_cast_stays(%m: memref<2x3xi32>, %i: index) -> i32 {
  %flat = memref.reinterpret_cast %m to offset: [0], sizes: [6], strides: [1] : memref<2x3xi32> to memref<6xi32>
  %x = memref.load %flat[%i] : memref<6xi32>
  return %x : i32
}
