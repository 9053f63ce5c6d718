// RUN: --protect-tensor-arguments --one-shot-bufferize
// CHECK-LABEL: @tensor_is_copied_before_it_is_written
// CHECK-SAME: %0: memref<4xi32> {laksa.read_only}
// CHECK: %[[COPY:.*]] = memref.alloc
// CHECK-NEXT: memref.copy %0, %[[COPY]]
// CHECK-NEXT: memref.store %1, %[[COPY]]
func.func @tensor_is_copied_before_it_is_written(%t: tensor<4xi32>, %x: i32, %i: index) -> tensor<4xi32> {
  %r = tensor.insert %x into %t[%i] : tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: @memref_is_still_written
// CHECK-NOT: laksa.read_only
// CHECK: memref.store %1, %0
func.func @memref_is_still_written(%m: memref<4xi32>, %x: i32, %i: index) {
  memref.store %x, %m[%i] : memref<4xi32>
  return
}
