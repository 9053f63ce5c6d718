// RUN: --convert-to-laksa-emitc
// CHECK: laksa.stage = "emitc"

// The sequence takes a kernel all the way from tensors to arrays and branches.
// CHECK-LABEL: emitc.func @double
// CHECK-SAME: !emitc.array<64xf32>{{.*}}!emitc.array<64xf32>
// CHECK-NOT: {{tensor|linalg|memref|scf}}
// CHECK: emitc.subscript
// CHECK: cf.cond_br
func.func @double(%input: tensor<64xf32>) -> tensor<64xf32> {
  %empty = tensor.empty() : tensor<64xf32>
  %sum = linalg.add ins(%input, %input : tensor<64xf32>, tensor<64xf32>)
                    outs(%empty : tensor<64xf32>) -> tensor<64xf32>
  return %sum : tensor<64xf32>
}
