module attributes {laksa.stage = "raised", laksa.goal = "none"} {
  func.func private @i64(%0: i64) attributes {laksa.frame = 24} {
    %1 = memref.get_global @digest : memref<i64>
    %c1000003_i64 = arith.constant 1000003 : i64
    %2 = memref.alloca() : memref<i64>
    memref.store %0, %2[] : memref<i64>
    %3 = memref.load %1[] : memref<i64>
    %4 = arith.muli %3, %c1000003_i64 : i64
    %5 = memref.load %2[] : memref<i64>
    %6 = arith.addi %4, %5 : i64
    memref.store %6, %1[] : memref<i64>
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @i32(%0: i32) attributes {laksa.frame = 12} {
    %1 = memref.alloca() : memref<i32>
    memref.store %0, %1[] : memref<i32>
    %2 = memref.load %1[] : memref<i32>
    %3 = arith.extui %2 : i32 to i64
    func.call @i64(%3) : (i64) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @f32(%0: f32) attributes {laksa.frame = 12} {
    %1 = memref.alloca() : memref<f32>
    memref.store %0, %1[] : memref<f32>
    %2 = memref.load %1[] : memref<f32>
    %3 = arith.bitcast %2 : f32 to i32
    func.call @i32(%3) : (i32) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @f64(%0: f64) attributes {laksa.frame = 16} {
    %1 = memref.alloca() : memref<f64>
    memref.store %0, %1[] : memref<f64>
    %2 = memref.load %1[] : memref<f64>
    %3 = arith.bitcast %2 : f64 to i64
    func.call @i64(%3) : (i64) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @integers() attributes {laksa.frame = 16} {
    %c-1234567_i32 = arith.constant -1234567 : i32
    %c37_i32 = arith.constant 37 : i32
    %c-9876543210987_i64 = arith.constant -9876543210987 : i64
    %c45_i64 = arith.constant 45 : i64
    %c5_i32 = arith.constant 5 : i32
    %c19_i64 = arith.constant 19 : i64
    %c27_i32 = arith.constant 27 : i32
    %c0_i32 = arith.constant 0 : i32
    %0 = arith.addi %c-1234567_i32, %c37_i32 : i32
    func.call @i32(%0) : (i32) -> ()
    %1 = arith.subi %c-9876543210987_i64, %c45_i64 : i64
    func.call @i64(%1) : (i64) -> ()
    %2 = arith.muli %c-1234567_i32, %c37_i32 : i32
    func.call @i32(%2) : (i32) -> ()
    %3 = arith.divsi %c-9876543210987_i64, %c45_i64 : i64
    func.call @i64(%3) : (i64) -> ()
    %4 = arith.divui %c-1234567_i32, %c37_i32 : i32
    func.call @i32(%4) : (i32) -> ()
    %5 = arith.remsi %c-9876543210987_i64, %c45_i64 : i64
    func.call @i64(%5) : (i64) -> ()
    %6 = arith.remui %c-1234567_i32, %c37_i32 : i32
    func.call @i32(%6) : (i32) -> ()
    %7 = arith.andi %c-9876543210987_i64, %c45_i64 : i64
    func.call @i64(%7) : (i64) -> ()
    %8 = arith.ori %c-1234567_i32, %c37_i32 : i32
    func.call @i32(%8) : (i32) -> ()
    %9 = arith.xori %c-9876543210987_i64, %c45_i64 : i64
    func.call @i64(%9) : (i64) -> ()
    %10 = arith.shli %c-1234567_i32, %c5_i32 : i32
    func.call @i32(%10) : (i32) -> ()
    %11 = arith.shrsi %c-9876543210987_i64, %c45_i64 : i64
    func.call @i64(%11) : (i64) -> ()
    %12 = arith.shrui %c-1234567_i32, %c5_i32 : i32
    func.call @i32(%12) : (i32) -> ()
    %13 = arith.shli %c-9876543210987_i64, %c45_i64 : i64
    %14 = arith.shrui %c-9876543210987_i64, %c19_i64 : i64
    %15 = arith.ori %13, %14 : i64
    func.call @i64(%15) : (i64) -> ()
    %16 = arith.shrui %c-1234567_i32, %c5_i32 : i32
    %17 = arith.shli %c-1234567_i32, %c27_i32 : i32
    %18 = arith.ori %16, %17 : i32
    func.call @i32(%18) : (i32) -> ()
    %19 = math.ctlz %c-1234567_i32 : i32
    func.call @i32(%19) : (i32) -> ()
    %20 = math.cttz %c-9876543210987_i64 : i64
    func.call @i64(%20) : (i64) -> ()
    %21 = math.ctpop %c-1234567_i32 : i32
    func.call @i32(%21) : (i32) -> ()
    %22 = arith.trunci %c-9876543210987_i64 : i64 to i8
    %23 = arith.extsi %22 : i8 to i64
    func.call @i64(%23) : (i64) -> ()
    %24 = arith.trunci %c-1234567_i32 : i32 to i16
    %25 = arith.extsi %24 : i16 to i32
    func.call @i32(%25) : (i32) -> ()
    %26 = arith.trunci %c-9876543210987_i64 : i64 to i32
    %27 = arith.extsi %26 : i32 to i64
    func.call @i64(%27) : (i64) -> ()
    %28 = arith.cmpi eq, %c-1234567_i32, %c37_i32 : i32
    %29 = arith.extui %28 : i1 to i32
    func.call @i32(%29) : (i32) -> ()
    %30 = arith.cmpi ne, %c-9876543210987_i64, %c45_i64 : i64
    %31 = arith.extui %30 : i1 to i32
    func.call @i32(%31) : (i32) -> ()
    %32 = arith.cmpi slt, %c-1234567_i32, %c37_i32 : i32
    %33 = arith.extui %32 : i1 to i32
    func.call @i32(%33) : (i32) -> ()
    %34 = arith.cmpi ult, %c-9876543210987_i64, %c45_i64 : i64
    %35 = arith.extui %34 : i1 to i32
    func.call @i32(%35) : (i32) -> ()
    %36 = arith.cmpi sle, %c-1234567_i32, %c37_i32 : i32
    %37 = arith.extui %36 : i1 to i32
    func.call @i32(%37) : (i32) -> ()
    %38 = arith.cmpi ule, %c-9876543210987_i64, %c45_i64 : i64
    %39 = arith.extui %38 : i1 to i32
    func.call @i32(%39) : (i32) -> ()
    %40 = arith.cmpi sgt, %c-1234567_i32, %c37_i32 : i32
    %41 = arith.extui %40 : i1 to i32
    func.call @i32(%41) : (i32) -> ()
    %42 = arith.cmpi ugt, %c-9876543210987_i64, %c45_i64 : i64
    %43 = arith.extui %42 : i1 to i32
    func.call @i32(%43) : (i32) -> ()
    %44 = arith.cmpi sge, %c-1234567_i32, %c37_i32 : i32
    %45 = arith.extui %44 : i1 to i32
    func.call @i32(%45) : (i32) -> ()
    %46 = arith.cmpi uge, %c-9876543210987_i64, %c45_i64 : i64
    %47 = arith.extui %46 : i1 to i32
    func.call @i32(%47) : (i32) -> ()
    func.call @i32(%c0_i32) : (i32) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @floats() attributes {laksa.frame = 16} {
    %0 = arith.constant 0xC0200000 : f32
    %1 = arith.constant 0x3DCCCCCD : f32
    %2 = arith.constant 0x401E000000000000 : f64
    %3 = arith.constant 0xBFC0000000000000 : f64
    %4 = arith.addf %0, %1 : f32
    func.call @f32(%4) : (f32) -> ()
    %5 = arith.subf %2, %3 : f64
    func.call @f64(%5) : (f64) -> ()
    %6 = arith.mulf %0, %1 : f32
    func.call @f32(%6) : (f32) -> ()
    %7 = arith.divf %2, %3 : f64
    func.call @f64(%7) : (f64) -> ()
    %8 = arith.minimumf %0, %1 : f32
    func.call @f32(%8) : (f32) -> ()
    %9 = arith.maximumf %2, %3 : f64
    func.call @f64(%9) : (f64) -> ()
    %10 = math.copysign %0, %1 : f32
    func.call @f32(%10) : (f32) -> ()
    %11 = math.absf %0 : f32
    func.call @f32(%11) : (f32) -> ()
    %12 = arith.negf %2 : f64
    func.call @f64(%12) : (f64) -> ()
    %13 = math.ceil %0 : f32
    func.call @f32(%13) : (f32) -> ()
    %14 = math.floor %2 : f64
    func.call @f64(%14) : (f64) -> ()
    %15 = math.roundeven %0 : f32
    func.call @f32(%15) : (f32) -> ()
    %16 = math.trunc %2 : f64
    func.call @f64(%16) : (f64) -> ()
    %17 = arith.cmpf oeq, %0, %1 : f32
    %18 = arith.extui %17 : i1 to i32
    func.call @i32(%18) : (i32) -> ()
    %19 = arith.cmpf une, %2, %3 : f64
    %20 = arith.extui %19 : i1 to i32
    func.call @i32(%20) : (i32) -> ()
    %21 = arith.cmpf olt, %0, %1 : f32
    %22 = arith.extui %21 : i1 to i32
    func.call @i32(%22) : (i32) -> ()
    %23 = arith.cmpf ole, %2, %3 : f64
    %24 = arith.extui %23 : i1 to i32
    func.call @i32(%24) : (i32) -> ()
    %25 = arith.cmpf ogt, %0, %1 : f32
    %26 = arith.extui %25 : i1 to i32
    func.call @i32(%26) : (i32) -> ()
    %27 = arith.cmpf oge, %2, %3 : f64
    %28 = arith.extui %27 : i1 to i32
    func.call @i32(%28) : (i32) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @conversions() attributes {laksa.frame = 8} {
    %c-9876543210987_i64 = arith.constant -9876543210987 : i64
    %c-1234567_i32 = arith.constant -1234567 : i32
    %0 = arith.constant 0x401E000000000000 : f64
    %1 = arith.constant 0x3DCCCCCD : f32
    %2 = arith.constant 0xC0200000 : f32
    %3 = arith.constant 0xCF000000 : f32
    %4 = arith.constant 0x4F000000 : f32
    %5 = arith.constant 0xBFF0000000000000 : f64
    %6 = arith.constant 0x43F0000000000000 : f64
    %7 = arith.constant 0xFF800000 : f32
    %8 = arith.constant 0x46293E5939A08CEA : f64
    %c37_i32 = arith.constant 37 : i32
    %9 = arith.constant 0x7FA00001 : f32
    %10 = arith.trunci %c-9876543210987_i64 : i64 to i32
    func.call @i32(%10) : (i32) -> ()
    %11 = arith.extsi %c-1234567_i32 : i32 to i64
    func.call @i64(%11) : (i64) -> ()
    %12 = arith.truncf %0 : f64 to f32
    func.call @f32(%12) : (f32) -> ()
    %13 = arith.extf %1 : f32 to f64
    func.call @f64(%13) : (f64) -> ()
    %14 = arith.sitofp %c-9876543210987_i64 : i64 to f32
    func.call @f32(%14) : (f32) -> ()
    %15 = arith.uitofp %c-1234567_i32 : i32 to f64
    func.call @f64(%15) : (f64) -> ()
    %16 = arith.cmpf une, %2, %2 : f32
    "laksa.trap_if"(%16) {kind = "invalid_conversion"} : (i1) -> ()
    %17 = arith.cmpf olt, %2, %3 : f32
    %18 = arith.cmpf oge, %2, %4 : f32
    %19 = arith.ori %17, %18 : i1
    "laksa.trap_if"(%19) {kind = "overflow"} : (i1) -> ()
    %20 = arith.fptosi %2 : f32 to i32
    func.call @i32(%20) : (i32) -> ()
    %21 = arith.cmpf une, %0, %0 : f64
    "laksa.trap_if"(%21) {kind = "invalid_conversion"} : (i1) -> ()
    %22 = arith.cmpf ole, %0, %5 : f64
    %23 = arith.cmpf oge, %0, %6 : f64
    %24 = arith.ori %22, %23 : i1
    "laksa.trap_if"(%24) {kind = "overflow"} : (i1) -> ()
    %25 = arith.fptoui %0 : f64 to i64
    func.call @i64(%25) : (i64) -> ()
    %26 = "laksa.trunc_sat_s"(%7) : (f32) -> i64
    func.call @i64(%26) : (i64) -> ()
    %27 = "laksa.trunc_sat_u"(%8) : (f64) -> i32
    func.call @i32(%27) : (i32) -> ()
    %28 = arith.bitcast %c37_i32 : i32 to f32
    func.call @f32(%28) : (f32) -> ()
    %29 = arith.negf %9 : f32
    func.call @f32(%29) : (f32) -> ()
    %30 = math.sqrt %0 : f64
    func.call @f64(%30) : (f64) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @divide_by_zero() attributes {laksa.frame = 16} {
    %0 = memref.get_global @digest : memref<i64>
    %c0_i32 = arith.constant 0 : i32
    %c1_i32 = arith.constant 1 : i32
    %1 = memref.load %0[] : memref<i64>
    %2 = arith.trunci %1 : i64 to i32
    %3 = arith.cmpi eq, %2, %c0_i32 : i32
    "laksa.trap_if"(%3) {kind = "divide_by_zero"} : (i1) -> ()
    %4 = arith.remui %c1_i32, %2 : i32
    func.call @i32(%4) : (i32) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @overflow() attributes {laksa.frame = 16} {
    %ctrue_i1 = arith.constant true
    %c-2147483648_i32 = arith.constant -2147483648 : i32
    %c-1_i32 = arith.constant -1 : i32
    "laksa.trap_if"(%ctrue_i1) {kind = "overflow"} : (i1) -> ()
    %0 = arith.divsi %c-2147483648_i32, %c-1_i32 : i32
    func.call @i32(%0) : (i32) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @invalid_conversion() attributes {laksa.frame = 8} {
    %0 = arith.constant 0x7FC00000 : f32
    %1 = arith.constant 0xBF800000 : f32
    %2 = arith.constant 0x4F800000 : f32
    %3 = arith.cmpf une, %0, %0 : f32
    "laksa.trap_if"(%3) {kind = "invalid_conversion"} : (i1) -> ()
    %4 = arith.cmpf ole, %0, %1 : f32
    %5 = arith.cmpf oge, %0, %2 : f32
    %6 = arith.ori %4, %5 : i1
    "laksa.trap_if"(%6) {kind = "overflow"} : (i1) -> ()
    %7 = arith.fptoui %0 : f32 to i32
    func.call @i32(%7) : (i32) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @run(%0: i32) -> i64 attributes {laksa.frame = 20, laksa.parameters = ["case"]} {
    %1 = memref.get_global @digest : memref<i64>
    %2 = memref.alloca() : memref<i32>
    memref.store %0, %2[] : memref<i32>
    %3 = memref.load %2[] : memref<i32>
    func.call @"cases:::"(%3) : (i32) -> ()
    %4 = memref.load %1[] : memref<i64>
    cf.br ^bb1(%4 : i64)
  ^bb1(%5: i64):
    func.return %5 : i64
  }
  "laksa.table"() {sym_name = "cases", laksa.type = "r", laksa.min = 6, laksa.max = 6, laksa.fixed, laksa.items = [@integers, @floats, @conversions, @divide_by_zero, @overflow, @invalid_conversion]} : () -> ()
  memref.global "private" @digest : memref<i64> = dense<0> {laksa.mutable}
  "laksa.elements"() {sym_name = "elem_0", laksa.type = "r", laksa.declared} : () -> ()
  func.func private @"cases:::"(i32) attributes {laksa.target = @cases}
  "laksa.export"() {name = "run", of = @run} : () -> ()
}
