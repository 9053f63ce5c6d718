// The ops and spellings that neither the other kernels nor the random ones have.
!pair = tensor<2xf32>
#same = affine_map<(i) -> (i)>
#traits = {indexing_maps = [#same, #same, #same], iterator_types = ["parallel"], doc = "two outs"}
module @rare attributes {tf_saved_model.semantics} {
  memref.global "private" constant @odd : memref<3xf32> = dense<[0x7FC00123, 0xFF800000, -0.0]>
  memref.global "private" @ones : memref<2x3xi16> = dense<-7> {alignment = 16 : i64}
  memref.global "private" constant @bits : memref<10xi1> = dense<"0xA502">

  func.func private @mix(%digest: i32, %word: i32) -> i32 {
    %prime = arith.constant 16777619 : i32
    %scaled = arith.muli %digest, %prime overflow<none> : i32
    %sum = arith.addi %scaled, %word : i32 loc("mix.py":3:4)
    return %sum : i32
  }

  // Libraries may differ in the last bits of a transcendental function.
  func.func private @mix_rounded(%digest: i32, %x: f32) -> i32 {
    %scale = arith.constant 1.0e3 : f32
    %scaled = arith.mulf %x, %scale fastmath<none> : f32
    %whole = arith.fptosi %scaled : f32 to i32
    %mixed = call @mix(%digest, %whole) : (i32, i32) -> i32
    return %mixed : i32
  }

  func.func private @mix_all(%digest: i32, %row: tensor<12xf32>) -> i32 {
    %c0 = arith.constant 0 : index
    %size = tensor.dim %row, %c0 : tensor<12xf32>
    %one = tensor.rank %row : tensor<12xf32>
    %mixed = scf.for %i = %c0 to %size step %one iter_args(%so_far = %digest) -> i32 {
      %x = tensor.extract %row[%i] : tensor<12xf32>
      %next = func.call @mix_rounded(%so_far, %x) : (i32, f32) -> i32
      scf.yield %next : i32
    }
    return %mixed : i32
  }

  func.func private @math(%digest: i32, %x: f32, %n: i32) -> i32 {
    %0 = math.exp %x : f32
    %1 = math.log1p %0 : f32
    %2 = math.tanh %x : f32
    %3 = math.erf %x : f32
    %4 = math.powf %0, %x : f32
    %5 = math.rsqrt %0 : f32
    %6 = math.fma %1, %2, %3 : f32
    %7 = math.fpowi %0, %n : f32, i32
    %8 = arith.remf %0, %x : f32
    %9 = math.atan2 %x, %0 : f32
    %wide = arith.extf %x : f32 to f64
    %sine = math.sin %wide : f64
    %10 = arith.truncf %sine : f64 to f32
    %negative = arith.negf %x : f32
    %11 = math.copysign %0, %negative : f32
    %all = tensor.from_elements %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11 : tensor<12xf32>
    %mixed = call @mix_all(%digest, %all) : (i32, tensor<12xf32>) -> i32
    return %mixed : i32
  }

  func.func private @tensors(%digest: i32, %x: f32 {tf_saved_model.index_path = ["x"]}) -> i32 {
    %c-128_i32 = arith.constant -128 : i32
    %given = arith.constant dense<[1.5, -2.0]> : !pair
    %splat = tensor.splat %x : !pair
    %empty = bufferization.alloc_tensor() : !pair
    %two:2 = linalg.generic #traits ins(%given : !pair) outs(%empty, %empty : !pair, !pair) {
    ^bb0(%in: f32, %a: f32, %b: f32):
      %twice = arith.addf %in, %in : f32
      linalg.yield %twice, %x : f32, f32
    } -> (!pair, !pair)
    %less = arith.cmpf olt, %given, %splat : !pair
    %picked = arith.select %less, %two#0, %two#1 : tensor<2xi1>, !pair
    %ramp = tensor.generate {
    ^bb0(%i: index):
      %word = arith.index_cast %i : index to i32
      %moved = arith.subi %word, %c-128_i32 : i32
      %float = arith.uitofp %moved : i32 to f32
      tensor.yield %float : f32
    } : !pair
    %mapped = linalg.map ins(%ramp, %picked : !pair, !pair) outs(%ramp : !pair)
      (%a: f32, %b: f32, %out: f32) {
        %most = arith.maxnumf %a, %b : f32
        linalg.yield %most : f32
      }
    %sum = linalg.add ins(%mapped, %given : !pair, !pair) outs(%empty : !pair) -> !pair
    %all = tensor.concat dim(0) %two#0, %two#1, %picked, %ramp, %mapped, %sum
        : (!pair, !pair, !pair, !pair, !pair, !pair) -> tensor<12xf32>
    %same = tensor.cast %all : tensor<12xf32> to tensor<12xf32>
    %mixed = call @mix_all(%digest, %same) : (i32, tensor<12xf32>) -> i32
    return %mixed : i32
  }

  func.func private @column(%line: memref<2xi16, strided<[3], offset: ?>>) -> (i16, i1) {
    %c1 = arith.constant 1 : index
    %old = memref.load %line[%c1] : memref<2xi16, strided<[3], offset: ?>>
    %sum, %carry = arith.addui_extended %old, %old : i16, i1
    memref.store %sum, %line[%c1] : memref<2xi16, strided<[3], offset: ?>>
    return %sum, %carry : i16, i1
  }

  func.func private @views(%digest: i32, %n: i32) -> i32 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %ones = memref.get_global @ones : memref<2x3xi16>
    %line = memref.subview %ones[0, %c2] [2, 1] [1, 1]
        : memref<2x3xi16> to memref<2xi16, strided<[3], offset: ?>>
    %sum, %carry = call @column(%line) : (memref<2xi16, strided<[3], offset: ?>>) -> (i16, i1)
    %turned = memref.transpose %ones (i, j) -> (j, i)
        : memref<2x3xi16> to memref<3x2xi16, strided<[1, 3]>>
    %copy = memref.alloc() : memref<3x2xi16>
    memref.copy %turned, %copy : memref<3x2xi16, strided<[1, 3]>> to memref<3x2xi16>
    %other = memref.alloca() : memref<3x2xi16>
    %short = arith.trunci %n : i32 to i16
    linalg.fill ins(%short : i16) outs(%other : memref<3x2xi16>)
    %swapped:2 = scf.for %i = %c0 to %c1 step %c1 iter_args(%a = %other, %b = %copy)
        -> (memref<3x2xi16>, memref<3x2xi16>) {
      scf.yield %b, %a : memref<3x2xi16>, memref<3x2xi16>
    }
    %either = arith.select %carry, %swapped#0, %swapped#1 : memref<3x2xi16>
    %tail = memref.reinterpret_cast %either to offset: [4], sizes: [2], strides: [1]
        : memref<3x2xi16> to memref<2xi16, strided<[1], offset: 4>>
    %last = memref.load %tail[%c1] : memref<2xi16, strided<[1], offset: 4>>
    memref.dealloc %copy : memref<3x2xi16>
    %word = arith.extsi %last : i16 to i32
    %mixed = call @mix(%digest, %word) : (i32, i32) -> i32
    return %mixed : i32
  }

  func.func private @constants(%digest: i32) -> i32 {
    %odd = memref.get_global @odd : memref<3xf32>
    %bits = memref.get_global @bits : memref<10xi1>
    %mixed = affine.for %i = 0 to 10 iter_args(%so_far = %digest) -> i32 {
      %x = affine.load %odd[%i mod 3] : memref<3xf32>
      %is_set = affine.load %bits[9 - %i] : memref<10xi1>
      %is_finite = math.isfinite %x : f32
      %flips = arith.xori %is_set, %is_finite : i1
      %mask = arith.extsi %flips : i1 to i32
      %word = arith.bitcast %x : f32 to i32
      %flipped = arith.xori %word, %mask : i32
      %next = func.call @mix(%so_far, %flipped) : (i32, i32) -> i32
      affine.yield %next : i32
    }
    return %mixed : i32
  }

  func.func @main() -> i32 {
    %x = arith.constant 0.75 : f32
    %n = arith.constant -3 : i32
    %0 = call @math(%n, %x, %n) : (i32, f32, i32) -> i32
    %1 = call @tensors(%0, %x) : (i32, f32) -> i32
    %2 = call @views(%1, %n) : (i32, i32) -> i32
    cf.switch %n : i32, [default: ^done(%2 : i32), -3: ^more]
  ^more:
    %3 = call @constants(%2) : (i32) -> i32
    cf.br ^done(%3 : i32)
  ^done(%digest: i32):
    return %digest : i32
  }
}
