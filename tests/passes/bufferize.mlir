// RUN: --one-shot-bufferize=bufferize-function-boundaries
// CHECK-LABEL: @dead_value_is_overwritten(%0: memref<4xi32>
// CHECK-NOT: memref.alloc
// CHECK: return %0
func.func @dead_value_is_overwritten(%t: tensor<4xi32>, %x: i32, %i: index) -> tensor<4xi32> {
  %new = tensor.insert %x into %t[%i] : tensor<4xi32>
  return %new : tensor<4xi32>
}

// CHECK-LABEL: @caller_copies_what_it_still_needs
// CHECK: memref.copy %0, %[[COPY:.*]] :
// CHECK: call @dead_value_is_overwritten(%[[COPY]],
// CHECK: memref.load %0[
func.func @caller_copies_what_it_still_needs(%t: tensor<4xi32>, %x: i32, %i: index) -> i32 {
  %new = call @dead_value_is_overwritten(%t, %x, %i) : (tensor<4xi32>, i32, index) -> tensor<4xi32>
  %old = tensor.extract %t[%i] : tensor<4xi32>
  return %old : i32
}

// CHECK-LABEL: @live_slice_protects_its_source
// CHECK: memref.copy
func.func @live_slice_protects_its_source(%t: tensor<4xi32>, %x: i32, %i: index) -> i32 {
  %part = tensor.extract_slice %t[1] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %new = tensor.insert %x into %t[%i] : tensor<4xi32>
  %old = tensor.extract %part[%i] : tensor<2xi32>
  return %old : i32
}

// CHECK-LABEL: @tile_in_a_loop_and_a_branch_needs_no_copy
// CHECK-NOT: memref.{{alloc|copy}}
// CHECK: return
func.func @tile_in_a_loop_and_a_branch_needs_no_copy(%t: tensor<8xi32>, %x: i32, %if: i1) -> tensor<8xi32> {
  %all = affine.for %i = 0 to 8 step 2 iter_args(%whole = %t) -> tensor<8xi32> {
    %either = scf.if %if -> tensor<8xi32> {
      %tile = tensor.extract_slice %whole[%i] [2] [1] : tensor<8xi32> to tensor<2xi32>
      %filled = linalg.fill ins(%x : i32) outs(%tile : tensor<2xi32>) -> tensor<2xi32>
      %back = tensor.insert_slice %filled into %whole[%i] [2] [1] : tensor<2xi32> into tensor<8xi32>
      scf.yield %back : tensor<8xi32>
    } else {
      scf.yield %whole : tensor<8xi32>
    }
    affine.yield %either : tensor<8xi32>
  }
  return %all : tensor<8xi32>
}

// CHECK-LABEL: @next_trip_needs_the_old_value
// CHECK: affine.for
// CHECK: memref.copy
func.func @next_trip_needs_the_old_value(%t: tensor<4xi32>, %x: i32) {
  affine.for %i = 0 to 4 {
    %new = tensor.insert %x into %t[%i] : tensor<4xi32>
  }
  return
}

// CHECK-LABEL: @transpose_cannot_overwrite_its_input
// CHECK: memref.alloc
// CHECK-NOT: memref.copy
// CHECK: linalg.generic
func.func @transpose_cannot_overwrite_its_input(%t: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %new = linalg.transpose ins(%t : tensor<2x2xi32>) outs(%t : tensor<2x2xi32>) permutation = [1, 0]
  return %new : tensor<2x2xi32>
}
