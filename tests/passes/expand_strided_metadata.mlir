// RUN: --expand-strided-metadata
func.func private @row(memref<3xi32, strided<[2], offset: ?>>)
func.func private @any(memref<4xi32, strided<[?], offset: ?>>)

// CHECK-LABEL: @slice_becomes_an_offset_and_strides
// CHECK: %[[BASE:[0-9]+]], {{.*}} = memref.extract_strided_metadata %0
// CHECK-NEXT: %[[OFFSET:.*]] = arith.muli %1, %c6
// CHECK-NEXT: memref.reinterpret_cast %[[BASE]] to offset: [%[[OFFSET]]], sizes: [3], strides: [2]
func.func @slice_becomes_an_offset_and_strides(%m: memref<4x6xi32>, %i: index) {
  %s = memref.subview %m[%i, 0] [1, 3] [1, 2] : memref<4x6xi32> to memref<3xi32, strided<[2], offset: ?>>
  call @row(%s) : (memref<3xi32, strided<[2], offset: ?>>) -> ()
  return
}

// CHECK-LABEL: @cast_stays
// CHECK-NEXT: memref.cast %0
func.func @cast_stays(%m: memref<4xi32>) {
  %c = memref.cast %m : memref<4xi32> to memref<4xi32, strided<[?], offset: ?>>
  call @any(%c) : (memref<4xi32, strided<[?], offset: ?>>) -> ()
  return
}
