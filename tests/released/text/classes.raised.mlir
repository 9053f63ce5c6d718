module attributes {laksa.stage = "raised", laksa.kernel, laksa.classes, laksa.instances} {
  memref.global "private" constant @taps : memref<2xi32> = dense<[3, -7]>
  memref.global "private" @total : memref<1xi32> = dense<100>
  func.func private @twice(%0: i32) -> i32 attributes {laksa.parameters = ["x"]} {
    %1 = arith.addi %0, %0 : i32
    func.return %1 : i32
  }
  func.func private @add_up(%0: i32) -> i32 attributes {laksa.parameters = ["x"]} {
    %1 = memref.get_global @total : memref<1xi32>
    %2 = affine.load %1[0] : memref<1xi32>
    %3 = arith.addi %2, %0 : i32
    affine.store %3, %1[0] : memref<1xi32>
    func.return %3 : i32
  }
  func.func @filter(%0: tensor<2xi32> {tf_saved_model.index_path = ["x"]}, %1: index) -> (tensor<2xi32>, i32) attributes {laksa.parameters = ["x", "which"]} {
    %2 = memref.get_global @taps : memref<2xi32>
    %3 = memref.load %2[%1] : memref<2xi32>
    %4 = func.call @twice(%3) : (i32) -> i32
    %5 = tensor.insert %4 into %0[%1] : tensor<2xi32>
    func.return %5, %3 : tensor<2xi32>, i32
  }
  func.func @main(%0: i32) -> (i32, i32) attributes {laksa.parameters = ["x"]} {
    %1 = memref.get_global @taps : memref<2xi32>
    %c1 = arith.constant 1 : index
    %2 = memref.load %1[%c1] : memref<2xi32>
    %3 = tensor.empty() : tensor<2xi32>
    %4 = linalg.generic {indexing_maps = [affine_map<(d0) -> ()>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%0 : i32) outs(%3 : tensor<2xi32>) {
    ^bb0(%5: i32, %6: i32):
      linalg.yield %5 : i32
    } -> (tensor<2xi32>)
    %7, %8 = func.call @filter(%4, %c1) : (tensor<2xi32>, index) -> (tensor<2xi32>, i32)
    %9 = tensor.extract %7[%c1] : tensor<2xi32>
    %10 = arith.muli %0, %2 : i32
    %11 = func.call @add_up(%10) : (i32) -> i32
    func.return %11, %9 : i32, i32
  }
}
