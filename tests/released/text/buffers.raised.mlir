module attributes {laksa.stage = "raised", laksa.goal = "size", laksa.ram = 8192, laksa.kernel, laksa.fuel} {
  memref.global "private" @digest : memref<i32> = dense<1>
  memref.global "private" constant @taps : memref<2x4xi32, 4> = dense<[[3, -7, 11, 2], [5, 6, -1, 9]]>
  memref.global @scratch : memref<8xi32, 3> = uninitialized
  func.func private @i32(%0: i32) attributes {laksa.parameters = ["v"]} {
    %1 = memref.get_global @digest : memref<i32>
    %c16777619_i32 = arith.constant 16777619 : i32
    %2 = memref.load %1[] : memref<i32>
    %3 = arith.muli %2, %c16777619_i32 : i32
    %4 = arith.addi %3, %0 : i32
    memref.store %4, %1[] : memref<i32>
    func.return
  }
  func.func private @i1(%0: i1) attributes {laksa.parameters = ["v"]} {
    %1 = arith.extui %0 : i1 to i32
    func.call @i32(%1) : (i32) -> ()
    func.return
  }
  func.func private @index(%0: index) attributes {laksa.parameters = ["v"]} {
    %1 = arith.index_castui %0 : index to i32
    func.call @i32(%1) : (i32) -> ()
    func.return
  }
  func.func private @f32(%0: f32) attributes {laksa.parameters = ["v"]} {
    %1 = arith.constant 0x447A0000 : f32
    %2 = arith.mulf %0, %1 : f32
    %3 = arith.fptosi %2 : f32 to i32
    func.call @i32(%3) : (i32) -> ()
    func.return
  }
  func.func private @scalars(%0: f32, %1: f32, %2: i32, %3: i32) attributes {laksa.parameters = ["x", "y", "a", "b"]} {
    %4 = math.exp2 %0 : f32
    func.call @f32(%4) : (f32) -> ()
    %5 = math.expm1 %0 : f32
    func.call @f32(%5) : (f32) -> ()
    %6 = math.log %0 : f32
    func.call @f32(%6) : (f32) -> ()
    %7 = math.log2 %0 : f32
    func.call @f32(%7) : (f32) -> ()
    %8 = math.log10 %0 : f32
    func.call @f32(%8) : (f32) -> ()
    %9 = math.cbrt %0 : f32
    func.call @f32(%9) : (f32) -> ()
    %10 = math.cos %0 : f32
    func.call @f32(%10) : (f32) -> ()
    %11 = math.tan %0 : f32
    func.call @f32(%11) : (f32) -> ()
    %12 = math.asin %0 : f32
    func.call @f32(%12) : (f32) -> ()
    %13 = math.acos %0 : f32
    func.call @f32(%13) : (f32) -> ()
    %14 = math.atan %0 : f32
    func.call @f32(%14) : (f32) -> ()
    %15 = math.sinh %0 : f32
    func.call @f32(%15) : (f32) -> ()
    %16 = math.cosh %0 : f32
    func.call @f32(%16) : (f32) -> ()
    %17 = math.asinh %0 : f32
    func.call @f32(%17) : (f32) -> ()
    %18 = math.atanh %0 : f32
    func.call @f32(%18) : (f32) -> ()
    %19 = math.erfc %0 : f32
    func.call @f32(%19) : (f32) -> ()
    %20 = math.round %0 : f32
    func.call @f32(%20) : (f32) -> ()
    %21 = math.roundeven %0 : f32
    func.call @f32(%21) : (f32) -> ()
    %22 = math.ceil %0 : f32
    func.call @f32(%22) : (f32) -> ()
    %23 = math.floor %0 : f32
    func.call @f32(%23) : (f32) -> ()
    %24 = math.trunc %0 : f32
    func.call @f32(%24) : (f32) -> ()
    %25 = math.sqrt %0 : f32
    func.call @f32(%25) : (f32) -> ()
    %26 = math.absf %0 : f32
    func.call @f32(%26) : (f32) -> ()
    %27 = math.acosh %1 : f32
    func.call @f32(%27) : (f32) -> ()
    %28 = arith.minnumf %0, %1 : f32
    func.call @f32(%28) : (f32) -> ()
    %29 = arith.minimumf %0, %1 : f32
    func.call @f32(%29) : (f32) -> ()
    %30 = arith.maximumf %0, %1 : f32
    func.call @f32(%30) : (f32) -> ()
    %31 = arith.divf %0, %1 : f32
    func.call @f32(%31) : (f32) -> ()
    %32 = arith.subf %0, %1 : f32
    func.call @f32(%32) : (f32) -> ()
    %33 = math.clampf %1 to [%0, %0] : f32
    func.call @f32(%33) : (f32) -> ()
    %34 = arith.ceildivsi %2, %3 : i32
    func.call @i32(%34) : (i32) -> ()
    %35 = arith.ceildivui %2, %3 : i32
    func.call @i32(%35) : (i32) -> ()
    %36 = arith.floordivsi %2, %3 : i32
    func.call @i32(%36) : (i32) -> ()
    %37 = arith.minsi %2, %3 : i32
    func.call @i32(%37) : (i32) -> ()
    %38 = arith.minui %2, %3 : i32
    func.call @i32(%38) : (i32) -> ()
    %39 = arith.maxsi %2, %3 : i32
    func.call @i32(%39) : (i32) -> ()
    %40 = arith.maxui %2, %3 : i32
    func.call @i32(%40) : (i32) -> ()
    %41 = arith.divsi %2, %3 : i32
    func.call @i32(%41) : (i32) -> ()
    %42 = arith.divui %2, %3 : i32
    func.call @i32(%42) : (i32) -> ()
    %43 = arith.remsi %2, %3 : i32
    func.call @i32(%43) : (i32) -> ()
    %44 = arith.remui %2, %3 : i32
    func.call @i32(%44) : (i32) -> ()
    %45 = arith.andi %2, %3 : i32
    func.call @i32(%45) : (i32) -> ()
    %46 = arith.ori %2, %3 : i32
    func.call @i32(%46) : (i32) -> ()
    %47 = arith.shli %2, %3 : i32
    func.call @i32(%47) : (i32) -> ()
    %48 = arith.shrsi %2, %3 : i32
    func.call @i32(%48) : (i32) -> ()
    %49 = arith.shrui %2, %3 : i32
    func.call @i32(%49) : (i32) -> ()
    %50 = math.absi %2 : i32
    func.call @i32(%50) : (i32) -> ()
    %51 = math.ctlz %2 : i32
    func.call @i32(%51) : (i32) -> ()
    %52 = math.cttz %2 : i32
    func.call @i32(%52) : (i32) -> ()
    %53 = math.ctpop %2 : i32
    func.call @i32(%53) : (i32) -> ()
    %54 = math.ipowi %2, %3 : i32
    func.call @i32(%54) : (i32) -> ()
    %55 = arith.fptoui %1 : f32 to i32
    func.call @i32(%55) : (i32) -> ()
    %56 = arith.sitofp %2 : i32 to f32
    func.call @f32(%56) : (f32) -> ()
    %57 = math.isnan %0 : f32
    func.call @i1(%57) : (i1) -> ()
    %58 = math.isinf %0 : f32
    func.call @i1(%58) : (i1) -> ()
    %59 = arith.cmpf false, %0, %1 : f32
    func.call @i1(%59) : (i1) -> ()
    %60 = arith.cmpf one, %0, %1 : f32
    func.call @i1(%60) : (i1) -> ()
    %61 = arith.cmpf ord, %0, %1 : f32
    func.call @i1(%61) : (i1) -> ()
    %62 = arith.cmpf ueq, %0, %1 : f32
    func.call @i1(%62) : (i1) -> ()
    %63 = arith.cmpf ugt, %0, %1 : f32
    func.call @i1(%63) : (i1) -> ()
    %64 = arith.cmpf uge, %0, %1 : f32
    func.call @i1(%64) : (i1) -> ()
    %65 = arith.cmpf ult, %0, %1 : f32
    func.call @i1(%65) : (i1) -> ()
    %66 = arith.cmpf ule, %0, %1 : f32
    func.call @i1(%66) : (i1) -> ()
    %67 = arith.cmpf uno, %0, %1 : f32
    func.call @i1(%67) : (i1) -> ()
    %68 = arith.cmpf true, %0, %1 : f32
    func.call @i1(%68) : (i1) -> ()
    %69, %70 = arith.mulsi_extended %2, %2 : i32
    func.call @i32(%70) : (i32) -> ()
    %71, %72 = arith.mului_extended %2, %2 : i32
    func.call @i32(%72) : (i32) -> ()
    func.return
  }
  func.func private @buffers(%0: index) attributes {laksa.parameters = ["n"]} {
    %1 = memref.get_global @taps : memref<2x4xi32, 4>
    %2 = memref.get_global @scratch : memref<8xi32, 3>
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %3 = memref.collapse_shape %1 [[0, 1]] : memref<2x4xi32, 4> into memref<8xi32, 4>
    affine.for %4 = max affine_map<() -> (0)>() to min affine_map<() -> (8)>() step 1 {
      %5 = affine.load %3[7 + %4 * -1] : memref<8xi32, 4>
      affine.store %5, %2[%4] : memref<8xi32, 3>
      affine.yield
    }
    affine.for %6 = max affine_map<()[s0] -> (0, s0 + -2)>()[%0] to min affine_map<()[s0] -> (8, s0 * 3)>()[%0] step 2 {
      %7 = affine.if affine_set<(d0)[s0] : (d0 + s0 * -1 >= 0, d0 mod 2 + -1 == 0)>(%6)[%0] -> (index) {
        %8 = affine.min affine_map<(d0)[s0] -> (d0 floordiv 2, s0)>(%6)[%0]
        affine.yield %8 : index
      } else {
        %9 = affine.max affine_map<(d0)[s0] -> (d0 ceildiv 2, s0 + 4)>(%6)[%0]
        affine.yield %9 : index
      }
      func.call @index(%7) : (index) -> ()
      affine.yield
    }
    %10 = memref.memory_space_cast %2 : memref<8xi32, 3> to memref<8xi32>
    %11 = memref.expand_shape %10 [[0, 1]] output_shape [4, 2] : memref<8xi32> into memref<4x2xi32>
    %12 = memref.subview %11[2, 0] [1, 2] [1, 1] : memref<4x2xi32> to memref<2xi32, strided<[1], offset: 4>>
    %13 = memref.cast %12 : memref<2xi32, strided<[1], offset: 4>> to memref<2xi32, strided<[1], offset: ?>>
    %14 = memref.load %13[%c1] : memref<2xi32, strided<[1], offset: ?>>
    func.call @i32(%14) : (i32) -> ()
    %15, %16, %17, %18 = memref.extract_strided_metadata %13 : memref<2xi32, strided<[1], offset: ?>> -> memref<i32>, index, index, index
    %19 = affine.apply affine_map<()[s0, s1] -> (s0 * 3 + s1)>()[%16, %17]
    func.call @index(%19) : (index) -> ()
    %20 = scf.while (%21 = %0) : (index) -> (index) {
      %22 = arith.cmpi ne, %21, %c0 : index
      scf.condition(%22) %21 : index
    } do {
    ^bb0(%23: index):
      %24 = arith.cmpi eq, %23, %c1 : index
      scf.if %24 {
        func.call @index(%0) : (index) -> ()
        scf.yield
      } else {
        func.call @index(%23) : (index) -> ()
        scf.yield
      }
      %25 = arith.subi %23, %c1 : index
      scf.yield %25 : index
    }
    %26 = arith.cmpi ule, %20, %c0 : index
    cf.assert %26, "the loop ends at zero"
    cf.cond_br %26, ^bb1(%0 : index), ^bb1(%c0 : index)
  ^bb1(%27: index):
    func.call @index(%27) : (index) -> ()
    func.return
  }
  func.func @layer(%0: tensor<2x3xi8>, %1: index) -> (i32, tensor<4xi32>) attributes {laksa.parameters = ["x", "n"]} {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %2 = arith.constant dense<[[1, -1], [2, -2], [3, 7]]> : tensor<3x2xi8>
    %3 = arith.constant dense<100> : tensor<2x2xi32>
    %4 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%0, %2 : tensor<2x3xi8>, tensor<3x2xi8>) outs(%3 : tensor<2x2xi32>) {
    ^bb0(%5: i8, %6: i8, %7: i32):
      %8 = arith.extsi %5 : i8 to i32
      %9 = arith.extsi %6 : i8 to i32
      %10 = arith.muli %8, %9 : i32
      %11 = arith.addi %7, %10 : i32
      linalg.yield %11 : i32
    } -> (tensor<2x2xi32>)
    %12 = tensor.collapse_shape %4 [[0, 1]] : tensor<2x2xi32> into tensor<4xi32>
    %13 = tensor.extract_slice %12[%c1] [2] [2] : tensor<4xi32> to tensor<2xi32>
    %14 = tensor.expand_shape %13 [[0, 1]] output_shape [1, 2] : tensor<2xi32> into tensor<1x2xi32>
    %15 = tensor.extract %14[%c0, %c1] : tensor<1x2xi32>
    %16 = tensor.insert %15 into %12[%c0] : tensor<4xi32>
    func.return %15, %16 : i32, tensor<4xi32>
  }
  func.func @main() -> i32 {
    %0 = arith.constant 0x3F400000 : f32
    %1 = arith.constant 0x40200000 : f32
    %c-1000_i32 = arith.constant -1000 : i32
    %c3_i32 = arith.constant 3 : i32
    %c3 = arith.constant 3 : index
    %c0 = arith.constant 0 : index
    %2 = memref.get_global @digest : memref<i32>
    func.call @scalars(%0, %1, %c-1000_i32, %c3_i32) : (f32, f32, i32, i32) -> ()
    func.call @buffers(%c3) : (index) -> ()
    %3 = arith.constant dense<[[1, 10, 20], [-4, 5, 6]]> : tensor<2x3xi8>
    %4, %5 = func.call @layer(%3, %c3) : (tensor<2x3xi8>, index) -> (i32, tensor<4xi32>)
    %6 = tensor.extract %5[%c0] : tensor<4xi32>
    func.call @i32(%6) : (i32) -> ()
    %7 = memref.load %2[] : memref<i32>
    func.return %7 : i32
  }
}
