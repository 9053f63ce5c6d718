// RUN: --optimize-kernel
// CHECK: laksa.stage = "optimized"

// Only buffers and loops are left, and the result is a parameter.
// CHECK-LABEL: func.func @double
// CHECK-SAME: memref<64xf32>{{.*}}memref<64xf32> {{.*}}laksa.result = 1
// CHECK-NOT: {{tensor|linalg|affine}}
// CHECK: scf.for
// CHECK: arith.addf
// CHECK: memref.store
// CHECK-NOT: {{tensor|linalg|affine}}
func.func @double(%input: tensor<64xf32>) -> tensor<64xf32> {
  %empty = tensor.empty() : tensor<64xf32>
  %sum = linalg.add ins(%input, %input : tensor<64xf32>, tensor<64xf32>)
                    outs(%empty : tensor<64xf32>) -> tensor<64xf32>
  return %sum : tensor<64xf32>
}
