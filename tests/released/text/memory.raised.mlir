module attributes {laksa.stage = "raised", laksa.ram = 12288, laksa.ram_stack = 1024, laksa.ram_constants_end = 1040, laksa.ram_constants_given} {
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
  func.func private @load_each(%0: i32) attributes {laksa.frame = 20, laksa.parameters = ["at"]} {
    %1 = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %2 = memref.alloca() : memref<i32>
    memref.store %0, %2[] : memref<i32>
    %3 = memref.load %2[] : memref<i32>
    "laksa.check"(%1, %3) {reach = 4} : (memref<?xi8>, i32) -> ()
    %4 = "laksa.address"(%3) {hint = 4} : (i32) -> index
    %5 = memref.view %1[%4][] : memref<?xi8> to memref<i32>
    %6 = memref.load %5[] {alignment = 1} : memref<i32>
    func.call @i32(%6) : (i32) -> ()
    %7 = memref.load %2[] : memref<i32>
    "laksa.check"(%1, %7) {reach = 9} : (memref<?xi8>, i32) -> ()
    %8 = "laksa.address"(%7) {offset = 1, hint = 1} : (i32) -> index
    %9 = memref.view %1[%8][] : memref<?xi8> to memref<i64>
    %10 = memref.load %9[] {alignment = 1} : memref<i64>
    func.call @i64(%10) : (i64) -> ()
    %11 = memref.load %2[] : memref<i32>
    "laksa.check"(%1, %11) {reach = 4} : (memref<?xi8>, i32) -> ()
    %12 = "laksa.address"(%11) {hint = 4} : (i32) -> index
    %13 = memref.view %1[%12][] : memref<?xi8> to memref<f32>
    %14 = memref.load %13[] {alignment = 1} : memref<f32>
    func.call @f32(%14) : (f32) -> ()
    %15 = memref.load %2[] : memref<i32>
    "laksa.check"(%1, %15) {reach = 8} : (memref<?xi8>, i32) -> ()
    %16 = "laksa.address"(%15) {hint = 4} : (i32) -> index
    %17 = memref.view %1[%16][] : memref<?xi8> to memref<f64>
    %18 = memref.load %17[] {alignment = 1} : memref<f64>
    func.call @f64(%18) : (f64) -> ()
    %19 = memref.load %2[] : memref<i32>
    "laksa.check"(%1, %19) {reach = 1} : (memref<?xi8>, i32) -> ()
    %20 = "laksa.address"(%19) {hint = 1} : (i32) -> index
    %21 = memref.view %1[%20][] : memref<?xi8> to memref<i8>
    %22 = memref.load %21[] {alignment = 1} : memref<i8>
    %23 = arith.extsi %22 : i8 to i32
    func.call @i32(%23) : (i32) -> ()
    %24 = memref.load %2[] : memref<i32>
    "laksa.check"(%1, %24) {reach = 4} : (memref<?xi8>, i32) -> ()
    %25 = "laksa.address"(%24) {offset = 3, hint = 1} : (i32) -> index
    %26 = memref.view %1[%25][] : memref<?xi8> to memref<i8>
    %27 = memref.load %26[] {alignment = 1} : memref<i8>
    %28 = arith.extui %27 : i8 to i64
    func.call @i64(%28) : (i64) -> ()
    %29 = memref.load %2[] : memref<i32>
    "laksa.check"(%1, %29) {reach = 2} : (memref<?xi8>, i32) -> ()
    %30 = "laksa.address"(%29) {hint = 2} : (i32) -> index
    %31 = memref.view %1[%30][] : memref<?xi8> to memref<i16>
    %32 = memref.load %31[] {alignment = 1} : memref<i16>
    %33 = arith.extsi %32 : i16 to i64
    func.call @i64(%33) : (i64) -> ()
    %34 = memref.load %2[] : memref<i32>
    "laksa.check"(%1, %34) {reach = 4} : (memref<?xi8>, i32) -> ()
    %35 = "laksa.address"(%34) {offset = 2, hint = 2} : (i32) -> index
    %36 = memref.view %1[%35][] : memref<?xi8> to memref<i16>
    %37 = memref.load %36[] {alignment = 1} : memref<i16>
    %38 = arith.extui %37 : i16 to i32
    func.call @i32(%38) : (i32) -> ()
    %39 = memref.load %2[] : memref<i32>
    "laksa.check"(%1, %39) {reach = 4} : (memref<?xi8>, i32) -> ()
    %40 = "laksa.address"(%39) {hint = 4} : (i32) -> index
    %41 = memref.view %1[%40][] : memref<?xi8> to memref<i32>
    %42 = memref.load %41[] {alignment = 1} : memref<i32>
    %43 = arith.extsi %42 : i32 to i64
    func.call @i64(%43) : (i64) -> ()
    %44 = memref.load %2[] : memref<i32>
    "laksa.check"(%1, %44) {reach = 8} : (memref<?xi8>, i32) -> ()
    %45 = "laksa.address"(%44) {offset = 4, hint = 4} : (i32) -> index
    %46 = memref.view %1[%45][] : memref<?xi8> to memref<i32>
    %47 = memref.load %46[] {alignment = 1} : memref<i32>
    %48 = arith.extui %47 : i32 to i64
    func.call @i64(%48) : (i64) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @loads() attributes {laksa.frame = 8} {
    %c1024_i32 = arith.constant 1024 : i32
    func.call @load_each(%c1024_i32) : (i32) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @stores() attributes {laksa.frame = 28} {
    %c0_i32 = arith.constant 0 : i32
    %0 = memref.get_global @__stack_pointer : memref<i32>
    %c16_i32 = arith.constant 16 : i32
    %1 = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c-2_i64 = arith.constant -2 : i64
    %c4660_i64 = arith.constant 4660 : i64
    %c354185_i32 = arith.constant 354185 : i32
    %c46118400018_i64 = arith.constant 46118400018 : i64
    %c1056_i32 = arith.constant 1056 : i32
    %2 = arith.constant 0x3FB999999999999A : f64
    %3 = arith.constant 0xC0400000 : f32
    %4 = memref.alloca() : memref<i32>
    memref.store %c0_i32, %4[] : memref<i32>
    %5 = memref.load %0[] : memref<i32>
    %6 = arith.subi %5, %c16_i32 : i32
    memref.store %6, %4[] : memref<i32>
    memref.store %6, %0[] : memref<i32>
    %7 = memref.load %4[] : memref<i32>
    "laksa.check"(%1, %7) {reach = 8} : (memref<?xi8>, i32) -> ()
    %8 = "laksa.address"(%7) {hint = 8} : (i32) -> index
    %9 = memref.view %1[%8][] : memref<?xi8> to memref<i64>
    memref.store %c-2_i64, %9[] {alignment = 1} : memref<i64>
    %10 = memref.load %4[] : memref<i32>
    %11 = arith.trunci %c4660_i64 : i64 to i8
    "laksa.check"(%1, %10) {reach = 2} : (memref<?xi8>, i32) -> ()
    %12 = "laksa.address"(%10) {offset = 1, hint = 1} : (i32) -> index
    %13 = memref.view %1[%12][] : memref<?xi8> to memref<i8>
    memref.store %11, %13[] {alignment = 1} : memref<i8>
    %14 = memref.load %4[] : memref<i32>
    %15 = arith.trunci %c354185_i32 : i32 to i16
    "laksa.check"(%1, %14) {reach = 5} : (memref<?xi8>, i32) -> ()
    %16 = "laksa.address"(%14) {offset = 3, hint = 1} : (i32) -> index
    %17 = memref.view %1[%16][] : memref<?xi8> to memref<i16>
    memref.store %15, %17[] {alignment = 1} : memref<i16>
    %18 = memref.load %4[] : memref<i32>
    %19 = arith.trunci %c46118400018_i64 : i64 to i32
    "laksa.check"(%1, %18) {reach = 12} : (memref<?xi8>, i32) -> ()
    %20 = "laksa.address"(%18) {offset = 8, hint = 4} : (i32) -> index
    %21 = memref.view %1[%20][] : memref<?xi8> to memref<i32>
    memref.store %19, %21[] {alignment = 1} : memref<i32>
    %22 = memref.load %4[] : memref<i32>
    func.call @load_each(%22) : (i32) -> ()
    %23 = "laksa.address"(%c1056_i32) {hint = 8} : (i32) -> index
    %24 = memref.view %1[%23][] : memref<?xi8> to memref<f64>
    memref.store %2, %24[] {alignment = 1} : memref<f64>
    %25 = "laksa.address"(%c0_i32) {offset = 1064, hint = 4} : (i32) -> index
    %26 = memref.view %1[%25][] : memref<?xi8> to memref<f32>
    memref.store %3, %26[] {alignment = 1} : memref<f32>
    func.call @load_each(%c1056_i32) : (i32) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @bulk() attributes {laksa.frame = 40} {
    %0 = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c1056_i32 = arith.constant 1056 : i32
    %c9_i32 = arith.constant 9 : i32
    %c12_i32 = arith.constant 12 : i32
    %1 = "laksa.handle"() {of = @data_2} : () -> !laksa.handle
    %c1057_i32 = arith.constant 1057 : i32
    %c1_i32 = arith.constant 1 : i32
    %c3_i32 = arith.constant 3 : i32
    %c1061_i32 = arith.constant 1061 : i32
    %c1025_i32 = arith.constant 1025 : i32
    %c2_i32 = arith.constant 2 : i32
    "laksa.memory_fill"(%0, %c1056_i32, %c9_i32, %c12_i32) : (memref<?xi8>, i32, i32, i32) -> ()
    "laksa.memory_init"(%0, %1, %c1057_i32, %c1_i32, %c3_i32) : (memref<?xi8>, !laksa.handle, i32, i32, i32) -> ()
    "laksa.memory_copy"(%0, %0, %c1061_i32, %c1025_i32, %c2_i32) : (memref<?xi8>, memref<?xi8>, i32, i32, i32) -> ()
    func.call @load_each(%c1056_i32) : (i32) -> ()
    %2 = "laksa.memory_grow"(%0, %c1_i32) : (memref<?xi8>, i32) -> i32
    func.call @i32(%2) : (i32) -> ()
    %3 = "laksa.memory_grow"(%0, %c1_i32) : (memref<?xi8>, i32) -> i32
    func.call @i32(%3) : (i32) -> ()
    %4 = "laksa.memory_size"(%0) : (memref<?xi8>) -> i32
    func.call @i32(%4) : (i32) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @last_word() attributes {laksa.frame = 16} {
    %c131064_i32 = arith.constant 131064 : i32
    %0 = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %1 = "laksa.address"(%c131064_i32) {offset = 4, hint = 4} : (i32) -> index
    %2 = memref.view %0[%1][] : memref<?xi8> to memref<i32>
    %3 = memref.load %2[] {alignment = 1} : memref<i32>
    func.call @i32(%3) : (i32) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @past_the_end() attributes {laksa.frame = 16} {
    %0 = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c131065_i32 = arith.constant 131065 : i32
    "laksa.check"(%0, %c131065_i32) {reach = 8} : (memref<?xi8>, i32) -> ()
    %1 = "laksa.address"(%c131065_i32) {offset = 4, hint = 4} : (i32) -> index
    %2 = memref.view %0[%1][] : memref<?xi8> to memref<i32>
    %3 = memref.load %2[] {alignment = 1} : memref<i32>
    func.call @i32(%3) : (i32) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @store_past_the_end() attributes {laksa.frame = 24} {
    %c1_i32 = arith.constant 1 : i32
    %0 = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c131071_i32 = arith.constant 131071 : i32
    %1 = arith.trunci %c1_i32 : i32 to i16
    "laksa.check"(%0, %c131071_i32) {reach = 2} : (memref<?xi8>, i32) -> ()
    %2 = "laksa.address"(%c131071_i32) {hint = 2} : (i32) -> index
    %3 = memref.view %0[%2][] : memref<?xi8> to memref<i16>
    memref.store %1, %3[] {alignment = 1} : memref<i16>
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @offset_past_32_bits() attributes {laksa.frame = 16} {
    %ctrue_i1 = arith.constant true
    %c0_i32 = arith.constant 0 : i32
    "laksa.trap_if"(%ctrue_i1) {kind = "out_of_bounds"} : (i1) -> ()
    func.call @i32(%c0_i32) : (i32) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @dropped() attributes {laksa.frame = 40} {
    %0 = "laksa.handle"() {of = @data_2} : () -> !laksa.handle
    %1 = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c1056_i32 = arith.constant 1056 : i32
    %c0_i32 = arith.constant 0 : i32
    %c1_i32 = arith.constant 1 : i32
    "laksa.data_drop"(%0) : (!laksa.handle) -> ()
    "laksa.memory_init"(%1, %0, %c1056_i32, %c0_i32, %c1_i32) : (memref<?xi8>, !laksa.handle, i32, i32, i32) -> ()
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
  "laksa.table"() {sym_name = "cases", laksa.type = "r", laksa.min = 8, laksa.max = 8, laksa.fixed, laksa.items = [@loads, @stores, @bulk, @last_word, @past_the_end, @store_past_the_end, @offset_past_32_bits, @dropped]} : () -> ()
  "laksa.memory"() {sym_name = "memory", laksa.min = 2, laksa.space = 1, laksa.max = 3} : () -> ()
  memref.global "private" @__stack_pointer : memref<i32> = dense<70000> {laksa.mutable}
  memref.global "private" @digest : memref<i64> = dense<0> {laksa.mutable}
  "laksa.elements"() {sym_name = "elem_0", laksa.type = "r", laksa.declared} : () -> ()
  "laksa.data"() {sym_name = "data_0", laksa.space = 2, laksa.placed, laksa.target = @memory, laksa.offset = 1024, laksa.bytes = "\80\F1~\82\03\FD\7F\C0 \22quoted\22\0A"} : () -> ()
  "laksa.data"() {sym_name = "data_1", laksa.space = 2, laksa.placed, laksa.target = @memory, laksa.offset = 1056, laksa.bytes = "written"} : () -> ()
  "laksa.data"() {sym_name = "data_2", laksa.space = 2, laksa.bytes = "passive"} : () -> ()
  func.func private @"memory::initializer"() attributes {laksa.initializer} {
    %0 = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    "laksa.memory_create"(%0) : (memref<?xi8>) -> ()
    func.return
  }
  func.func private @"data::initializer"() attributes {laksa.initializer} {
    %0 = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    "laksa.memory_place"(%0) : (memref<?xi8>) -> ()
    func.return
  }
  func.func private @"cases:::"(i32) attributes {laksa.target = @cases}
  "laksa.export"() {name = "memory", of = @memory} : () -> ()
  "laksa.export"() {name = "run", of = @run} : () -> ()
}
