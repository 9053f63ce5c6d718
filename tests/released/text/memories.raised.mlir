module attributes {laksa.stage = "raised", laksa.assert_removed} {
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
  func.func private @several() attributes {laksa.frame = 40} {
    %0 = "laksa.handle"() {of = @shared} : () -> memref<?xi8>
    %1 = "laksa.handle"() {of = @bytes} : () -> memref<?xi8>
    %c0_i32 = arith.constant 0 : i32
    %c3_i32 = arith.constant 3 : i32
    %2 = "laksa.handle"() {of = @wide} : () -> memref<?xi8>
    %c8_i32 = arith.constant 8 : i32
    %c2_i32 = arith.constant 2 : i32
    %c1_i32 = arith.constant 1 : i32
    %c1_i64 = arith.constant 1 : i64
    %c4_i32 = arith.constant 4 : i32
    "laksa.memory_copy"(%0, %1, %c0_i32, %c0_i32, %c3_i32) : (memref<?xi8>, memref<?xi8>, i32, i32, i32) -> ()
    %3 = "laksa.address"(%c0_i32) {offset = 1, hint = 4} : (i32) -> index
    %4 = memref.view %0[%3][] : memref<?xi8> to memref<i32>
    %5 = memref.load %4[] {alignment = 1} : memref<i32>
    %6 = arith.trunci %5 : i32 to i16
    %7 = arith.extui %6 : i16 to i64
    "laksa.far_store"(%2, %c8_i32, %c2_i32, %c2_i32, %7) : (memref<?xi8>, i32, i32, i32, i64) -> ()
    %8 = "laksa.far_load"(%2, %c8_i32, %c0_i32, %c8_i32) : (memref<?xi8>, i32, i32, i32) -> i64
    func.call @i64(%8) : (i64) -> ()
    %9 = "laksa.far_grow"(%2, %c1_i32) : (memref<?xi8>, i32) -> i32
    %10 = arith.addi %9, %c1_i32 : i32
    %11 = arith.extui %10 : i32 to i64
    %12 = arith.subi %11, %c1_i64 : i64
    func.call @i64(%12) : (i64) -> ()
    %13 = "laksa.far_size"(%2) : (memref<?xi8>) -> i32
    %14 = arith.addi %13, %c1_i32 : i32
    %15 = arith.extui %14 : i32 to i64
    %16 = arith.subi %15, %c1_i64 : i64
    func.call @i64(%16) : (i64) -> ()
    %17 = "laksa.far_grow"(%1, %c2_i32) : (memref<?xi8>, i32) -> i32
    func.call @i32(%17) : (i32) -> ()
    %18 = "laksa.far_load"(%1, %c4_i32, %c0_i32, %c1_i32) : (memref<?xi8>, i32, i32, i32) -> i64
    %19 = arith.trunci %18 : i64 to i8
    %20 = arith.extsi %19 : i8 to i32
    func.call @i32(%20) : (i32) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @atomics() attributes {laksa.frame = 24} {
    %0 = "laksa.handle"() {of = @shared} : () -> memref<?xi8>
    %c0_i32 = arith.constant 0 : i32
    %c8_i32 = arith.constant 8 : i32
    %c1_i32 = arith.constant 1 : i32
    %c0_i64 = arith.constant 0 : i64
    %c511_i64 = arith.constant 511 : i64
    %c2_i32 = arith.constant 2 : i32
    %c7_i32 = arith.constant 7 : i32
    %c4_i32 = arith.constant 4 : i32
    %c3_i32 = arith.constant 3 : i32
    %c5_i32 = arith.constant 5 : i32
    %c30064771312_i64 = arith.constant 30064771312 : i64
    %c3967_i64 = arith.constant 3967 : i64
    %c13107_i32 = arith.constant 13107 : i32
    %c6_i32 = arith.constant 6 : i32
    %c1_i64 = arith.constant 1 : i64
    %c43981_i64 = arith.constant 43981 : i64
    %c10_i64 = arith.constant 10 : i64
    %1 = "laksa.atomic"(%0, %c0_i32, %c8_i32, %c8_i32, %c1_i32, %c0_i64, %c511_i64) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i64
    %2 = arith.extui %c2_i32 : i32 to i64
    %3 = "laksa.atomic"(%0, %c8_i32, %c0_i32, %c1_i32, %c2_i32, %c0_i64, %2) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i64
    %4 = arith.trunci %3 : i64 to i32
    func.call @i32(%4) : (i32) -> ()
    %5 = arith.extui %c7_i32 : i32 to i64
    %6 = "laksa.atomic"(%0, %c8_i32, %c0_i32, %c4_i32, %c3_i32, %c0_i64, %5) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i64
    %7 = arith.trunci %6 : i64 to i32
    func.call @i32(%7) : (i32) -> ()
    %8 = "laksa.atomic"(%0, %c8_i32, %c0_i32, %c8_i32, %c5_i32, %c0_i64, %c30064771312_i64) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i64
    func.call @i64(%8) : (i64) -> ()
    %9 = "laksa.atomic"(%0, %c8_i32, %c0_i32, %c4_i32, %c4_i32, %c0_i64, %c3967_i64) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i64
    func.call @i64(%9) : (i64) -> ()
    %10 = arith.extui %c13107_i32 : i32 to i64
    %11 = "laksa.atomic"(%0, %c8_i32, %c0_i32, %c2_i32, %c6_i32, %c0_i64, %10) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i64
    %12 = arith.trunci %11 : i64 to i32
    func.call @i32(%12) : (i32) -> ()
    %13 = arith.extui %c1_i32 : i32 to i64
    %14 = "laksa.atomic"(%0, %c8_i32, %c0_i32, %c4_i32, %c7_i32, %c0_i64, %13) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i64
    %15 = arith.trunci %14 : i64 to i32
    func.call @i32(%15) : (i32) -> ()
    %16 = "laksa.atomic"(%0, %c8_i32, %c0_i32, %c2_i32, %c8_i32, %c1_i64, %c43981_i64) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i64
    func.call @i64(%16) : (i64) -> ()
    "laksa.fence"() : () -> ()
    %17 = "laksa.atomic"(%0, %c8_i32, %c0_i32, %c8_i32, %c0_i32, %c0_i64, %c0_i64) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i64
    func.call @i64(%17) : (i64) -> ()
    %18 = arith.extui %c0_i32 : i32 to i64
    %19 = "laksa.wait"(%0, %c0_i32, %c0_i32, %c4_i32, %c1_i32, %18, %c10_i64) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i32
    func.call @i32(%19) : (i32) -> ()
    %20 = "laksa.wait"(%0, %c8_i32, %c0_i32, %c8_i32, %c1_i32, %c0_i64, %c10_i64) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i32
    func.call @i32(%20) : (i32) -> ()
    %21 = arith.extui %c1_i32 : i32 to i64
    %22 = "laksa.notify"(%0, %c0_i32, %c0_i32, %c4_i32, %c1_i32, %c0_i64, %21) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i32
    func.call @i32(%22) : (i32) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @long_table() attributes {laksa.frame = 16} {
    %c1_i32 = arith.constant 1 : i32
    func.call @"long:::"(%c1_i32) : (i32) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @unaligned() attributes {laksa.frame = 8} {
    %0 = "laksa.handle"() {of = @shared} : () -> memref<?xi8>
    %c2_i32 = arith.constant 2 : i32
    %c0_i32 = arith.constant 0 : i32
    %c4_i32 = arith.constant 4 : i32
    %c0_i64 = arith.constant 0 : i64
    %1 = "laksa.atomic"(%0, %c2_i32, %c0_i32, %c4_i32, %c0_i32, %c0_i64, %c0_i64) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i64
    %2 = arith.trunci %1 : i64 to i32
    func.call @i32(%2) : (i32) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @past_32_bits() attributes {laksa.frame = 16} {
    %0 = "laksa.handle"() {of = @wide} : () -> memref<?xi8>
    %c-1_i32 = arith.constant -1 : i32
    %c0_i32 = arith.constant 0 : i32
    %c1_i32 = arith.constant 1 : i32
    %1 = "laksa.far_load"(%0, %c-1_i32, %c0_i32, %c1_i32) : (memref<?xi8>, i32, i32, i32) -> i64
    %2 = arith.trunci %1 : i64 to i8
    %3 = arith.extui %2 : i8 to i32
    func.call @i32(%3) : (i32) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @past_the_bytes() attributes {laksa.frame = 16} {
    %0 = "laksa.handle"() {of = @bytes} : () -> memref<?xi8>
    %c0_i32 = arith.constant 0 : i32
    %c4_i32 = arith.constant 4 : i32
    %1 = "laksa.far_load"(%0, %c0_i32, %c0_i32, %c4_i32) : (memref<?xi8>, i32, i32, i32) -> i64
    %2 = arith.trunci %1 : i64 to i32
    func.call @i32(%2) : (i32) -> ()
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
  "laksa.table"() {sym_name = "long", laksa.type = "r", laksa.min = 2, laksa.fixed, laksa.items = [unit, @several]} : () -> ()
  "laksa.table"() {sym_name = "cases", laksa.type = "r", laksa.min = 6, laksa.max = 6, laksa.fixed, laksa.items = [@several, @atomics, @long_table, @unaligned, @past_32_bits, @past_the_bytes]} : () -> ()
  "laksa.memory"() {sym_name = "shared", laksa.min = 1, laksa.space = 1, laksa.max = 1} : () -> ()
  "laksa.memory"() {sym_name = "wide", laksa.min = 1, laksa.space = 1, laksa.max = 2} : () -> ()
  "laksa.memory"() {sym_name = "bytes", laksa.min = 3, laksa.space = 1, laksa.max = 9, laksa.byte_pages} : () -> ()
  memref.global "private" @digest : memref<i64> = dense<0> {laksa.mutable}
  "laksa.elements"() {sym_name = "elem_0", laksa.type = "r", laksa.declared} : () -> ()
  "laksa.elements"() {sym_name = "elem_1", laksa.type = "r", laksa.declared} : () -> ()
  "laksa.data"() {sym_name = "data_0", laksa.space = 2, laksa.bytes = "abcdefgh"} : () -> ()
  "laksa.data"() {sym_name = "data_1", laksa.space = 2, laksa.bytes = "yz"} : () -> ()
  func.func private @"shared::initializer"() attributes {laksa.initializer} {
    %0 = "laksa.handle"() {of = @shared} : () -> memref<?xi8>
    "laksa.memory_create"(%0) : (memref<?xi8>) -> ()
    func.return
  }
  func.func private @"data_0::initializer"() attributes {laksa.initializer} {
    %0 = "laksa.handle"() {of = @wide} : () -> memref<?xi8>
    %1 = "laksa.handle"() {of = @data_0} : () -> !laksa.handle
    %c8_i32 = arith.constant 8 : i32
    %c0_i32 = arith.constant 0 : i32
    "laksa.memory_init"(%0, %1, %c8_i32, %c0_i32, %c8_i32) : (memref<?xi8>, !laksa.handle, i32, i32, i32) -> ()
    "laksa.data_drop"(%1) : (!laksa.handle) -> ()
    func.return
  }
  func.func private @"data_1::initializer"() attributes {laksa.initializer} {
    %c0_i32 = arith.constant 0 : i32
    %c1_i32 = arith.constant 1 : i32
    %0 = "laksa.handle"() {of = @bytes} : () -> memref<?xi8>
    %1 = "laksa.handle"() {of = @data_1} : () -> !laksa.handle
    %c2_i32 = arith.constant 2 : i32
    %2 = arith.addi %c0_i32, %c1_i32 : i32
    "laksa.memory_init"(%0, %1, %2, %c0_i32, %c2_i32) : (memref<?xi8>, !laksa.handle, i32, i32, i32) -> ()
    "laksa.data_drop"(%1) : (!laksa.handle) -> ()
    func.return
  }
  func.func private @"long:::"(i32) attributes {laksa.target = @long}
  func.func private @"cases:::"(i32) attributes {laksa.target = @cases}
  "laksa.export"() {name = "run", of = @run} : () -> ()
  "laksa.refine"() {name = "wide", of = @long} : () -> ()
  "laksa.refine"() {name = "shared", of = @shared} : () -> ()
  "laksa.refine"() {name = "wide", of = @wide} : () -> ()
}
