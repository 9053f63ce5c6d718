// RUN: --protect-tensor-arguments
// A tensor is marked read-only, and a memref beside it is not. The copy is left to bufferization.
// CHECK-LABEL: @only_the_tensor_is_marked
// CHECK-SAME: (%0: tensor<4xi32> {laksa.read_only}, %1: memref<4xi32>,
// CHECK-NEXT: tensor.insert %2 into %0
func.func @only_the_tensor_is_marked(%tensor: tensor<4xi32>, %buffer: memref<4xi32>, %value: i32, %at: index) -> tensor<4xi32> {
  %result = tensor.insert %value into %tensor[%at] : tensor<4xi32>
  memref.store %value, %buffer[%at] : memref<4xi32>
  return %result : tensor<4xi32>
}
