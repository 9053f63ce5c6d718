module attributes {laksa.stage = "raised", laksa.kernel, tf_saved_model.semantics} {
  memref.global "private" constant @odd : memref<3xf32> = dense<[0x7FC00123, 0xFF800000, 0x80000000]>
  memref.global "private" @ones : memref<2x3xi16> = dense<-7> {alignment = 16 : i64}
  memref.global "private" constant @bits : memref<10xi1> = dense<[true, false, true, false, false, true, false, true, false, true]>
  func.func private @mix(%0: i32, %1: i32) -> i32 attributes {laksa.parameters = ["digest", "word"]} {
    %c16777619_i32 = arith.constant 16777619 : i32
    %2 = arith.muli %0, %c16777619_i32 : i32
    %3 = arith.addi %2, %1 : i32
    func.return %3 : i32
  }
  func.func private @mix_rounded(%0: i32, %1: f32) -> i32 attributes {laksa.parameters = ["digest", "x"]} {
    %2 = arith.constant 0x447A0000 : f32
    %3 = arith.mulf %1, %2 : f32
    %4 = arith.fptosi %3 : f32 to i32
    %5 = func.call @mix(%0, %4) : (i32, i32) -> i32
    func.return %5 : i32
  }
  func.func private @mix_all(%0: i32, %1: tensor<12xf32>) -> i32 attributes {laksa.parameters = ["digest", "row"]} {
    %c0 = arith.constant 0 : index
    %c12 = arith.constant 12 : index
    %c1 = arith.constant 1 : index
    %2 = scf.for %3 = %c0 to %c12 step %c1 iter_args(%4 = %0) -> (i32) {
      %5 = tensor.extract %1[%3] : tensor<12xf32>
      %6 = func.call @mix_rounded(%4, %5) : (i32, f32) -> i32
      scf.yield %6 : i32
    }
    func.return %2 : i32
  }
  func.func private @math(%0: i32, %1: f32, %2: i32) -> i32 attributes {laksa.parameters = ["digest", "x", "n"]} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %c4 = arith.constant 4 : index
    %c5 = arith.constant 5 : index
    %c6 = arith.constant 6 : index
    %c7 = arith.constant 7 : index
    %c8 = arith.constant 8 : index
    %c9 = arith.constant 9 : index
    %c10 = arith.constant 10 : index
    %c11 = arith.constant 11 : index
    %3 = math.exp %1 : f32
    %4 = math.log1p %3 : f32
    %5 = math.tanh %1 : f32
    %6 = math.erf %1 : f32
    %7 = math.powf %3, %1 : f32
    %8 = math.rsqrt %3 : f32
    %9 = math.fma %4, %5, %6 : f32
    %10 = math.fpowi %3, %2 : f32, i32
    %11 = arith.remf %3, %1 : f32
    %12 = math.atan2 %1, %3 : f32
    %13 = arith.extf %1 : f32 to f64
    %14 = math.sin %13 : f64
    %15 = arith.truncf %14 : f64 to f32
    %16 = arith.negf %1 : f32
    %17 = math.copysign %3, %16 : f32
    %18 = tensor.empty() : tensor<12xf32>
    %19 = tensor.insert %3 into %18[%c0] : tensor<12xf32>
    %20 = tensor.insert %4 into %19[%c1] : tensor<12xf32>
    %21 = tensor.insert %5 into %20[%c2] : tensor<12xf32>
    %22 = tensor.insert %6 into %21[%c3] : tensor<12xf32>
    %23 = tensor.insert %7 into %22[%c4] : tensor<12xf32>
    %24 = tensor.insert %8 into %23[%c5] : tensor<12xf32>
    %25 = tensor.insert %9 into %24[%c6] : tensor<12xf32>
    %26 = tensor.insert %10 into %25[%c7] : tensor<12xf32>
    %27 = tensor.insert %11 into %26[%c8] : tensor<12xf32>
    %28 = tensor.insert %12 into %27[%c9] : tensor<12xf32>
    %29 = tensor.insert %15 into %28[%c10] : tensor<12xf32>
    %30 = tensor.insert %17 into %29[%c11] : tensor<12xf32>
    %31 = func.call @mix_all(%0, %30) : (i32, tensor<12xf32>) -> i32
    func.return %31 : i32
  }
  func.func private @tensors(%0: i32, %1: f32 {tf_saved_model.index_path = ["x"]}) -> i32 attributes {laksa.parameters = ["digest", "x"]} {
    %c-128_i32 = arith.constant -128 : i32
    %2 = arith.constant dense<[0x3FC00000, 0xC0000000]> : tensor<2xf32>
    %3 = tensor.empty() : tensor<2xf32>
    %4 = linalg.generic {indexing_maps = [affine_map<(d0) -> ()>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%1 : f32) outs(%3 : tensor<2xf32>) {
    ^bb0(%5: f32, %6: f32):
      linalg.yield %5 : f32
    } -> (tensor<2xf32>)
    %7 = tensor.empty() : tensor<2xf32>
    %8, %9 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%2 : tensor<2xf32>) outs(%7, %7 : tensor<2xf32>, tensor<2xf32>) {
    ^bb0(%10: f32, %11: f32, %12: f32):
      %13 = arith.addf %10, %10 : f32
      linalg.yield %13, %1 : f32, f32
    } -> (tensor<2xf32>, tensor<2xf32>)
    %14 = tensor.empty() : tensor<2xi1>
    %15 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%2, %4 : tensor<2xf32>, tensor<2xf32>) outs(%14 : tensor<2xi1>) {
    ^bb0(%16: f32, %17: f32, %18: i1):
      %19 = arith.cmpf olt, %16, %17 : f32
      linalg.yield %19 : i1
    } -> (tensor<2xi1>)
    %20 = tensor.empty() : tensor<2xf32>
    %21 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%15, %8, %9 : tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) outs(%20 : tensor<2xf32>) {
    ^bb0(%22: i1, %23: f32, %24: f32, %25: f32):
      %26 = arith.select %22, %23, %24 : f32
      linalg.yield %26 : f32
    } -> (tensor<2xf32>)
    %27 = tensor.empty() : tensor<2xf32>
    %28 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%27 : tensor<2xf32>) {
    ^bb0(%29: f32):
      %30 = linalg.index 0 : index
      %31 = arith.index_cast %30 : index to i32
      %32 = arith.subi %31, %c-128_i32 : i32
      %33 = arith.uitofp %32 : i32 to f32
      linalg.yield %33 : f32
    } -> (tensor<2xf32>)
    %34 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%28, %21 : tensor<2xf32>, tensor<2xf32>) outs(%28 : tensor<2xf32>) {
    ^bb0(%35: f32, %36: f32, %37: f32):
      %38 = arith.maxnumf %35, %36 : f32
      linalg.yield %38 : f32
    } -> (tensor<2xf32>)
    %39 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%34, %2 : tensor<2xf32>, tensor<2xf32>) outs(%7 : tensor<2xf32>) {
    ^bb0(%40: f32, %41: f32, %42: f32):
      %43 = arith.addf %40, %41 : f32
      linalg.yield %43 : f32
    } -> (tensor<2xf32>)
    %44 = tensor.empty() : tensor<12xf32>
    %45 = tensor.insert_slice %8 into %44[0] [2] [1] : tensor<2xf32> into tensor<12xf32>
    %46 = tensor.insert_slice %9 into %45[2] [2] [1] : tensor<2xf32> into tensor<12xf32>
    %47 = tensor.insert_slice %21 into %46[4] [2] [1] : tensor<2xf32> into tensor<12xf32>
    %48 = tensor.insert_slice %28 into %47[6] [2] [1] : tensor<2xf32> into tensor<12xf32>
    %49 = tensor.insert_slice %34 into %48[8] [2] [1] : tensor<2xf32> into tensor<12xf32>
    %50 = tensor.insert_slice %39 into %49[10] [2] [1] : tensor<2xf32> into tensor<12xf32>
    %51 = func.call @mix_all(%0, %50) : (i32, tensor<12xf32>) -> i32
    func.return %51 : i32
  }
  func.func private @column(%0: memref<2xi16, strided<[3], offset: ?>>) -> (i16, i1) attributes {laksa.parameters = ["line"]} {
    %c1 = arith.constant 1 : index
    %1 = memref.load %0[%c1] : memref<2xi16, strided<[3], offset: ?>>
    %2, %3 = arith.addui_extended %1, %1 : i16, i1
    memref.store %2, %0[%c1] : memref<2xi16, strided<[3], offset: ?>>
    func.return %2, %3 : i16, i1
  }
  func.func private @views(%0: i32, %1: i32) -> i32 attributes {laksa.parameters = ["digest", "n"]} {
    %2 = memref.get_global @ones : memref<2x3xi16>
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %3 = memref.subview %2[0, %c2] [2, 1] [1, 1] : memref<2x3xi16> to memref<2xi16, strided<[3], offset: ?>>
    %4, %5 = func.call @column(%3) : (memref<2xi16, strided<[3], offset: ?>>) -> (i16, i1)
    %6 = memref.transpose %2 (d0, d1) -> (d1, d0) : memref<2x3xi16> to memref<3x2xi16, strided<[1, 3]>>
    %7 = memref.alloc() : memref<3x2xi16>
    memref.copy %6, %7 : memref<3x2xi16, strided<[1, 3]>> to memref<3x2xi16>
    %8 = memref.alloca() : memref<3x2xi16>
    %9 = arith.trunci %1 : i32 to i16
    linalg.generic {indexing_maps = [affine_map<(d0, d1) -> ()>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%9 : i16) outs(%8 : memref<3x2xi16>) {
    ^bb0(%10: i16, %11: i16):
      linalg.yield %10 : i16
    }
    %12, %13 = scf.for %14 = %c0 to %c1 step %c1 iter_args(%15 = %8, %16 = %7) -> (memref<3x2xi16>, memref<3x2xi16>) {
      scf.yield %16, %15 : memref<3x2xi16>, memref<3x2xi16>
    }
    %17 = arith.select %5, %12, %13 : memref<3x2xi16>
    %18 = memref.reinterpret_cast %17 to offset: [4], sizes: [2], strides: [1] : memref<3x2xi16> to memref<2xi16, strided<[1], offset: 4>>
    %19 = memref.load %18[%c1] : memref<2xi16, strided<[1], offset: 4>>
    memref.dealloc %7 : memref<3x2xi16>
    %20 = arith.extsi %19 : i16 to i32
    %21 = func.call @mix(%0, %20) : (i32, i32) -> i32
    func.return %21 : i32
  }
  func.func private @constants(%0: i32) -> i32 attributes {laksa.parameters = ["digest"]} {
    %1 = memref.get_global @odd : memref<3xf32>
    %2 = memref.get_global @bits : memref<10xi1>
    %3 = affine.for %4 = max affine_map<() -> (0)>() to min affine_map<() -> (10)>() step 1 iter_args(%5 = %0) -> (i32) {
      %6 = affine.load %1[%4 mod 3] : memref<3xf32>
      %7 = affine.load %2[9 + %4 * -1] : memref<10xi1>
      %8 = math.isfinite %6 : f32
      %9 = arith.xori %7, %8 : i1
      %10 = arith.extsi %9 : i1 to i32
      %11 = arith.bitcast %6 : f32 to i32
      %12 = arith.xori %11, %10 : i32
      %13 = func.call @mix(%5, %12) : (i32, i32) -> i32
      affine.yield %13 : i32
    }
    func.return %3 : i32
  }
  func.func @main() -> i32 {
    %c-3_i32 = arith.constant -3 : i32
    %0 = arith.constant 0x3F400000 : f32
    %1 = func.call @math(%c-3_i32, %0, %c-3_i32) : (i32, f32, i32) -> i32
    %2 = func.call @tensors(%1, %0) : (i32, f32) -> i32
    %3 = func.call @views(%2, %c-3_i32) : (i32, i32) -> i32
    cf.switch %c-3_i32 : i32, [default: ^bb2(%3 : i32),
      4294967293: ^bb1]
  ^bb1:
    %4 = func.call @constants(%3) : (i32) -> i32
    cf.br ^bb2(%4 : i32)
  ^bb2(%5: i32):
    func.return %5 : i32
  }
}
