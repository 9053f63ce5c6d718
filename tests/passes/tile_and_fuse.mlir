// RUN: --tile-and-fuse
// CHECK-LABEL: @sums_never_reach_memory
// CHECK-NOT: {{linalg|tensor<4x6xi32>}}
// CHECK: -> (i32, i32, i32, i32, i32, i32)
// CHECK-NOT: {{linalg|tensor<4x6xi32>}}
// CHECK: return
func.func @sums_never_reach_memory(%a: tensor<4x9xi8>, %b: tensor<9x6xi8>, %bias: i32) -> tensor<4x6xi8> {
  %start = tensor.splat %bias : tensor<4x6xi32>
  %sums = linalg.matmul ins(%a, %b : tensor<4x9xi8>, tensor<9x6xi8>) outs(%start : tensor<4x6xi32>) -> tensor<4x6xi32>
  %bytes = arith.trunci %sums : tensor<4x6xi32> to tensor<4x6xi8>
  return %bytes : tensor<4x6xi8>
}

// CHECK-LABEL: @what_is_read_again_and_again_is_computed_once
// CHECK: linalg.generic
// CHECK: math.exp
// CHECK: scf.for
// CHECK-NOT: math.exp
// CHECK: return
func.func @what_is_read_again_and_again_is_computed_once(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %dear = math.exp %a : tensor<4x4xf32>
  %y = linalg.matmul ins(%dear, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %y : tensor<4x4xf32>
}

// CHECK-LABEL: @load_does_not_move_past_a_store
// CHECK: memref.load
// CHECK: memref.store
func.func @load_does_not_move_past_a_store(%cell: memref<f32>, %x: f32) -> tensor<4xf32> {
  %old = tensor.generate {
  ^bb0(%i: index):
    %seen = memref.load %cell[] : memref<f32>
    tensor.yield %seen : f32
  } : tensor<4xf32>
  memref.store %x, %cell[] : memref<f32>
  %y = arith.negf %old : tensor<4xf32>
  return %y : tensor<4xf32>
}
