// RUN: --protect-tensor-arguments
// CHECK: @only_tensor_arguments(%0: tensor<4xi32> {laksa.read_only}, %1: memref<4xi32>, %2: i32) -> tensor<4xi32>
func.func @only_tensor_arguments(%t: tensor<4xi32>, %m: memref<4xi32>, %x: i32) -> tensor<4xi32> {
  return %t : tensor<4xi32>
}
