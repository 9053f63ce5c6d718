module attributes {laksa.stage = "raised", laksa.goal = "size", laksa.stack = 16384, laksa.fuel, laksa.instances} {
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
  func.func private @choose(%0: i32) -> (i32, i64) attributes {laksa.frame = 20, laksa.parameters = ["which"]} {
    %c10_i32 = arith.constant 10 : i32
    %c1_i32 = arith.constant 1 : i32
    %c0_i64 = arith.constant 0 : i64
    %c2_i32 = arith.constant 2 : i32
    %c1_i64 = arith.constant 1 : i64
    %c2_i64 = arith.constant 2 : i64
    %1 = memref.alloca() : memref<i32>
    memref.store %0, %1[] : memref<i32>
    %2 = memref.load %1[] : memref<i32>
    cf.switch %2 : i32, [default: ^bb3(%c10_i32 : i32),
      0: ^bb1(%c10_i32 : i32),
      1: ^bb2(%c10_i32 : i32),
      2: ^bb1(%c10_i32 : i32)]
  ^bb1(%3: i32):
    %4 = arith.addi %3, %c1_i32 : i32
    func.return %4, %c0_i64 : i32, i64
  ^bb2(%5: i32):
    %6 = arith.addi %5, %c2_i32 : i32
    func.return %6, %c1_i64 : i32, i64
  ^bb3(%7: i32):
    cf.br ^bb4(%7, %c2_i64 : i32, i64)
  ^bb4(%8: i32, %9: i64):
    func.return %8, %9 : i32, i64
  }
  func.func private @branches() attributes {laksa.frame = 48} {
    %c0_i32 = arith.constant 0 : i32
    %0 = arith.constant 0x00000000 : f32
    %1 = arith.constant 0x0000000000000000 : f64
    %c0_i64 = arith.constant 0 : i64
    %c5_i32 = arith.constant 5 : i32
    %c1_i32 = arith.constant 1 : i32
    %c3_i32 = arith.constant 3 : i32
    %c7_i32 = arith.constant 7 : i32
    %c6_i32 = arith.constant 6 : i32
    %2 = arith.constant 0x3FC00000 : f32
    %3 = arith.constant 0x40000000 : f32
    %4 = arith.constant 0x4000000000000000 : f64
    %5 = memref.alloca() : memref<i32>
    memref.store %c0_i32, %5[] : memref<i32>
    %6 = memref.alloca() : memref<f32>
    memref.store %0, %6[] : memref<f32>
    %7 = memref.alloca() : memref<f64>
    memref.store %1, %7[] : memref<f64>
    %8 = memref.alloca() : memref<i64>
    memref.store %c0_i64, %8[] : memref<i64>
    cf.br ^bb1(%c5_i32 : i32)
  ^bb1(%9: i32):
    %10 = memref.load %5[] : memref<i32>
    %11, %12 = func.call @choose(%10) : (i32) -> (i32, i64)
    func.call @i64(%12) : (i64) -> ()
    %13 = arith.addi %9, %11 : i32
    %14 = memref.load %5[] : memref<i32>
    %15 = arith.andi %14, %c1_i32 : i32
    %16 = arith.cmpi ne, %15, %c0_i32 : i32
    cf.cond_br %16, ^bb2, ^bb3
  ^bb2:
    %17 = arith.muli %13, %c3_i32 : i32
    cf.br ^bb4(%17 : i32)
  ^bb3:
    cf.br ^bb4(%c7_i32 : i32)
  ^bb4(%18: i32):
    %19 = memref.load %5[] : memref<i32>
    %20 = arith.addi %19, %c1_i32 : i32
    memref.store %20, %5[] : memref<i32>
    %21 = arith.cmpi ult, %20, %c6_i32 : i32
    %22 = arith.extui %21 : i1 to i32
    cf.cond_br %21, ^bb1(%18 : i32), ^bb5
  ^bb5:
    cf.br ^bb6(%18 : i32)
  ^bb6(%23: i32):
    func.call @i32(%23) : (i32) -> ()
    memref.store %2, %6[] : memref<f32>
    %24 = memref.load %6[] : memref<f32>
    %25 = memref.load %5[] : memref<i32>
    %26 = arith.cmpi ne, %25, %c0_i32 : i32
    %27 = arith.select %26, %24, %3 : f32
    func.call @f32(%27) : (f32) -> ()
    %28 = memref.load %7[] : memref<f64>
    %29 = memref.load %8[] : memref<i64>
    %30 = arith.trunci %29 : i64 to i32
    %31 = arith.cmpi ne, %30, %c0_i32 : i32
    %32 = arith.select %31, %4, %28 : f64
    func.call @f64(%32) : (f64) -> ()
    cf.br ^bb7
  ^bb7:
    func.return
  }
  func.func private @even(%0: i32) -> i32 attributes {laksa.frame = 28} {
    %c0_i32 = arith.constant 0 : i32
    %c1_i32 = arith.constant 1 : i32
    %1 = memref.alloca() : memref<i32>
    memref.store %0, %1[] : memref<i32>
    %2 = memref.load %1[] : memref<i32>
    %3 = arith.cmpi eq, %2, %c0_i32 : i32
    %4 = arith.extui %3 : i1 to i32
    cf.cond_br %3, ^bb1, ^bb2
  ^bb1:
    func.return %c1_i32 : i32
  ^bb2:
    %5 = memref.load %1[] : memref<i32>
    %6 = arith.subi %5, %c1_i32 : i32
    "laksa.tail_call"(%6, %c0_i32) {callee = @"odd_1::i:i"} : (i32, i32) -> ()
  }
  func.func private @odd(%0: i32) -> i32 attributes {laksa.frame = 20} {
    %c0_i32 = arith.constant 0 : i32
    %c2_i32 = arith.constant 2 : i32
    %c1_i32 = arith.constant 1 : i32
    %1 = memref.alloca() : memref<i32>
    memref.store %0, %1[] : memref<i32>
    %2 = memref.load %1[] : memref<i32>
    %3 = arith.cmpi eq, %2, %c0_i32 : i32
    %4 = arith.extui %3 : i1 to i32
    cf.cond_br %3, ^bb1, ^bb2
  ^bb1:
    func.return %c2_i32 : i32
  ^bb2:
    %5 = memref.load %1[] : memref<i32>
    %6 = arith.subi %5, %c1_i32 : i32
    "laksa.tail_call"(%6) {callee = @even} : (i32) -> ()
  }
  func.func private @tail_calls() attributes {laksa.frame = 8} {
    %c20001_i32 = arith.constant 20001 : i32
    %0 = func.call @even(%c20001_i32) : (i32) -> i32
    func.call @i32(%0) : (i32) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @unreachable() {
    "laksa.trap"() {kind = "unreachable"} : () -> ()
  }
  func.func private @endless_loop() {
    cf.br ^bb1
  ^bb1:
    cf.br ^bb1
  }
  func.func private @endless_recursion() attributes {laksa.frame = 8} {
    %c1_i32 = arith.constant 1 : i32
    func.call @endless_recursion() : () -> ()
    func.call @i32(%c1_i32) : (i32) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @wrong_type() attributes {laksa.frame = 16} {
    %c0_i32 = arith.constant 0 : i32
    func.call @"odd_1:::"(%c0_i32) : (i32) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @past_the_table() attributes {laksa.frame = 16} {
    %c1_i32 = arith.constant 1 : i32
    func.call @"odd_1:::"(%c1_i32) : (i32) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @start() attributes {laksa.frame = 8} {
    %c99_i32 = arith.constant 99 : i32
    func.call @i32(%c99_i32) : (i32) -> ()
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
  "laksa.table"() {sym_name = "odd_1", laksa.type = "r", laksa.min = 1, laksa.max = 1, laksa.fixed, laksa.items = [@odd]} : () -> ()
  "laksa.table"() {sym_name = "cases", laksa.type = "r", laksa.min = 7, laksa.max = 7, laksa.fixed, laksa.items = [@branches, @tail_calls, @unreachable, @endless_loop, @endless_recursion, @wrong_type, @past_the_table]} : () -> ()
  memref.global "private" @digest : memref<i64> = dense<0> {laksa.mutable}
  "laksa.elements"() {sym_name = "elem_0", laksa.type = "r", laksa.declared} : () -> ()
  "laksa.elements"() {sym_name = "elem_1", laksa.type = "r", laksa.declared} : () -> ()
  func.func private @"start::initializer"() attributes {laksa.initializer} {
    func.call @start() : () -> ()
    func.return
  }
  func.func private @"odd_1::i:i"(i32, i32) -> i32 attributes {laksa.target = @odd_1}
  func.func private @"odd_1:::"(i32) attributes {laksa.target = @odd_1}
  func.func private @"cases:::"(i32) attributes {laksa.target = @cases}
  "laksa.export"() {name = "run", of = @run} : () -> ()
}
