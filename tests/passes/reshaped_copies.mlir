// RUN: --convert-reshaped-copy-to-loops
// CHECK-LABEL: @window_into_reshape
// CHECK-NOT: memref.{{subview|collapse_shape|copy}}
// CHECK: scf.for
// CHECK: memref.load %0[%2, %
// CHECK: arith.remui
// CHECK: memref.store {{.*}}, %1[
func.func @window_into_reshape(%from: memref<4x12xi8>, %to: memref<2x3xi8>, %row: index) {
  %line = memref.subview %from[%row, 1] [1, 6] [1, 2] : memref<4x12xi8> to memref<6xi8, strided<[2], offset: ?>>
  %flat = memref.collapse_shape %to [[0, 1]] : memref<2x3xi8> into memref<6xi8>
  memref.copy %line, %flat : memref<6xi8, strided<[2], offset: ?>> to memref<6xi8>
  return
}

// CHECK-LABEL: @plain_copy_stays
// CHECK-NEXT: memref.copy
func.func @plain_copy_stays(%from: memref<6xi8>, %to: memref<6xi8>) {
  memref.copy %from, %to : memref<6xi8> to memref<6xi8>
  return
}
