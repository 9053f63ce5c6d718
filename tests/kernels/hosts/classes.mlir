// What classes.cc calls. Both classes use @taps and @twice; only one uses @total.
memref.global "private" constant @taps : memref<2xi32> = dense<[3, -7]>
memref.global "private" @total : memref<1xi32> = dense<[100]>

func.func private @twice(%x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32
  return %sum : i32
}

func.func private @add_up(%x: i32) -> i32 {
  %total = memref.get_global @total : memref<1xi32>
  %old = affine.load %total[0] : memref<1xi32>
  %new = arith.addi %old, %x : i32
  affine.store %new, %total[0] : memref<1xi32>
  return %new : i32
}

func.func @filter(%x: tensor<2xi32> {tf_saved_model.index_path = ["x"]}, %which: index)
    -> (tensor<2xi32>, i32) {
  %taps = memref.get_global @taps : memref<2xi32>
  %tap = memref.load %taps[%which] : memref<2xi32>
  %doubled = call @twice(%tap) : (i32) -> i32
  %y = tensor.insert %doubled into %x[%which] : tensor<2xi32>
  return %y, %tap : tensor<2xi32>, i32
}

func.func @main(%x: i32) -> (i32, i32) {
  %c1 = arith.constant 1 : index
  %taps = memref.get_global @taps : memref<2xi32>
  %tap = memref.load %taps[%c1] : memref<2xi32>
  %pair = tensor.splat %x : tensor<2xi32>
  %y, %unused = call @filter(%pair, %c1) : (tensor<2xi32>, index) -> (tensor<2xi32>, i32)
  %changed = tensor.extract %y[%c1] : tensor<2xi32>
  %product = arith.muli %x, %tap : i32
  %total = call @add_up(%product) : (i32) -> i32
  return %total, %changed : i32, i32
}
