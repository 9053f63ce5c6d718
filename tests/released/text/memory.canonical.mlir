module attributes {laksa.stage = "raised", laksa.ram = 12288, laksa.ram_stack = 1024, laksa.ram_constants_end = 1040, laksa.ram_constants_given} {
  func.func private @i64(%0: i64) attributes {laksa.frame = 24} {
    %1 = memref.get_global @digest : memref<i64>
    %c1000003_i64 = arith.constant 1000003 : i64
    %2 = memref.load %1[] : memref<i64>
    %3 = arith.muli %2, %c1000003_i64 : i64
    %4 = arith.addi %3, %0 : i64
    memref.store %4, %1[] : memref<i64>
    func.return
  }
  func.func private @i32(%0: i32) attributes {laksa.frame = 12} {
    %1 = arith.extui %0 : i32 to i64
    func.call @i64(%1) : (i64) -> ()
    func.return
  }
  func.func private @f32(%0: f32) attributes {laksa.frame = 12} {
    %1 = arith.bitcast %0 : f32 to i32
    func.call @i32(%1) : (i32) -> ()
    func.return
  }
  func.func private @f64(%0: f64) attributes {laksa.frame = 16} {
    %1 = arith.bitcast %0 : f64 to i64
    func.call @i64(%1) : (i64) -> ()
    func.return
  }
  func.func private @load_each(%0: i32) attributes {laksa.frame = 20, laksa.parameters = ["at"]} {
    %1 = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    "laksa.check"(%1, %0) {reach = 4} : (memref<?xi8>, i32) -> ()
    %2 = "laksa.address"(%0) {hint = 4} : (i32) -> index
    %3 = memref.view %1[%2][] : memref<?xi8> to memref<i32>
    %4 = memref.load %3[] {alignment = 1} : memref<i32>
    func.call @i32(%4) : (i32) -> ()
    "laksa.check"(%1, %0) {reach = 9} : (memref<?xi8>, i32) -> ()
    %5 = "laksa.address"(%0) {offset = 1, hint = 1} : (i32) -> index
    %6 = memref.view %1[%5][] : memref<?xi8> to memref<i64>
    %7 = memref.load %6[] {alignment = 1} : memref<i64>
    func.call @i64(%7) : (i64) -> ()
    "laksa.check"(%1, %0) {reach = 4} : (memref<?xi8>, i32) -> ()
    %8 = "laksa.address"(%0) {hint = 4} : (i32) -> index
    %9 = memref.view %1[%8][] : memref<?xi8> to memref<f32>
    %10 = memref.load %9[] {alignment = 1} : memref<f32>
    func.call @f32(%10) : (f32) -> ()
    "laksa.check"(%1, %0) {reach = 8} : (memref<?xi8>, i32) -> ()
    %11 = "laksa.address"(%0) {hint = 4} : (i32) -> index
    %12 = memref.view %1[%11][] : memref<?xi8> to memref<f64>
    %13 = memref.load %12[] {alignment = 1} : memref<f64>
    func.call @f64(%13) : (f64) -> ()
    "laksa.check"(%1, %0) {reach = 1} : (memref<?xi8>, i32) -> ()
    %14 = "laksa.address"(%0) {hint = 1} : (i32) -> index
    %15 = memref.view %1[%14][] : memref<?xi8> to memref<i8>
    %16 = memref.load %15[] {alignment = 1} : memref<i8>
    %17 = arith.extsi %16 : i8 to i32
    func.call @i32(%17) : (i32) -> ()
    "laksa.check"(%1, %0) {reach = 4} : (memref<?xi8>, i32) -> ()
    %18 = "laksa.address"(%0) {offset = 3, hint = 1} : (i32) -> index
    %19 = memref.view %1[%18][] : memref<?xi8> to memref<i8>
    %20 = memref.load %19[] {alignment = 1} : memref<i8>
    %21 = arith.extui %20 : i8 to i64
    func.call @i64(%21) : (i64) -> ()
    "laksa.check"(%1, %0) {reach = 2} : (memref<?xi8>, i32) -> ()
    %22 = "laksa.address"(%0) {hint = 2} : (i32) -> index
    %23 = memref.view %1[%22][] : memref<?xi8> to memref<i16>
    %24 = memref.load %23[] {alignment = 1} : memref<i16>
    %25 = arith.extsi %24 : i16 to i64
    func.call @i64(%25) : (i64) -> ()
    "laksa.check"(%1, %0) {reach = 4} : (memref<?xi8>, i32) -> ()
    %26 = "laksa.address"(%0) {offset = 2, hint = 2} : (i32) -> index
    %27 = memref.view %1[%26][] : memref<?xi8> to memref<i16>
    %28 = memref.load %27[] {alignment = 1} : memref<i16>
    %29 = arith.extui %28 : i16 to i32
    func.call @i32(%29) : (i32) -> ()
    "laksa.check"(%1, %0) {reach = 4} : (memref<?xi8>, i32) -> ()
    %30 = "laksa.address"(%0) {hint = 4} : (i32) -> index
    %31 = memref.view %1[%30][] : memref<?xi8> to memref<i32>
    %32 = memref.load %31[] {alignment = 1} : memref<i32>
    %33 = arith.extsi %32 : i32 to i64
    func.call @i64(%33) : (i64) -> ()
    "laksa.check"(%1, %0) {reach = 8} : (memref<?xi8>, i32) -> ()
    %34 = "laksa.address"(%0) {offset = 4, hint = 4} : (i32) -> index
    %35 = memref.view %1[%34][] : memref<?xi8> to memref<i32>
    %36 = memref.load %35[] {alignment = 1} : memref<i32>
    %37 = arith.extui %36 : i32 to i64
    func.call @i64(%37) : (i64) -> ()
    func.return
  }
  func.func private @loads() attributes {laksa.frame = 8} {
    %c1024_i32 = arith.constant 1024 : i32
    func.call @load_each(%c1024_i32) : (i32) -> ()
    func.return
  }
  func.func private @stores() attributes {laksa.frame = 28} {
    %0 = memref.get_global @__stack_pointer : memref<i32>
    %c-16_i32 = arith.constant -16 : i32
    %1 = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c-2_i64 = arith.constant -2 : i64
    %c52_i8 = arith.constant 52 : i8
    %c26505_i16 = arith.constant 26505 : i16
    %c-1126240238_i32 = arith.constant -1126240238 : i32
    %c1056_i32 = arith.constant 1056 : i32
    %2 = arith.constant 0x3FB999999999999A : f64
    %c0_i32 = arith.constant 0 : i32
    %3 = arith.constant 0xC0400000 : f32
    %4 = memref.load %0[] : memref<i32>
    %5 = arith.addi %4, %c-16_i32 : i32
    memref.store %5, %0[] : memref<i32>
    "laksa.check"(%1, %5) {reach = 8} : (memref<?xi8>, i32) -> ()
    %6 = "laksa.address"(%5) {hint = 8} : (i32) -> index
    %7 = memref.view %1[%6][] : memref<?xi8> to memref<i64>
    memref.store %c-2_i64, %7[] {alignment = 1} : memref<i64>
    "laksa.check"(%1, %5) {reach = 2} : (memref<?xi8>, i32) -> ()
    %8 = "laksa.address"(%5) {offset = 1, hint = 1} : (i32) -> index
    %9 = memref.view %1[%8][] : memref<?xi8> to memref<i8>
    memref.store %c52_i8, %9[] {alignment = 1} : memref<i8>
    "laksa.check"(%1, %5) {reach = 5} : (memref<?xi8>, i32) -> ()
    %10 = "laksa.address"(%5) {offset = 3, hint = 1} : (i32) -> index
    %11 = memref.view %1[%10][] : memref<?xi8> to memref<i16>
    memref.store %c26505_i16, %11[] {alignment = 1} : memref<i16>
    "laksa.check"(%1, %5) {reach = 12} : (memref<?xi8>, i32) -> ()
    %12 = "laksa.address"(%5) {offset = 8, hint = 4} : (i32) -> index
    %13 = memref.view %1[%12][] : memref<?xi8> to memref<i32>
    memref.store %c-1126240238_i32, %13[] {alignment = 1} : memref<i32>
    func.call @load_each(%5) : (i32) -> ()
    %14 = "laksa.address"(%c1056_i32) {hint = 8} : (i32) -> index
    %15 = memref.view %1[%14][] : memref<?xi8> to memref<f64>
    memref.store %2, %15[] {alignment = 1} : memref<f64>
    %16 = "laksa.address"(%c0_i32) {offset = 1064, hint = 4} : (i32) -> index
    %17 = memref.view %1[%16][] : memref<?xi8> to memref<f32>
    memref.store %3, %17[] {alignment = 1} : memref<f32>
    func.call @load_each(%c1056_i32) : (i32) -> ()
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
    func.return
  }
  func.func private @last_word() attributes {laksa.frame = 16} {
    %c131064_i32 = arith.constant 131064 : i32
    %0 = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %1 = "laksa.address"(%c131064_i32) {offset = 4, hint = 4} : (i32) -> index
    %2 = memref.view %0[%1][] : memref<?xi8> to memref<i32>
    %3 = memref.load %2[] {alignment = 1} : memref<i32>
    func.call @i32(%3) : (i32) -> ()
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
    func.return
  }
  func.func private @store_past_the_end() attributes {laksa.frame = 24} {
    %0 = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c131071_i32 = arith.constant 131071 : i32
    %c1_i16 = arith.constant 1 : i16
    "laksa.check"(%0, %c131071_i32) {reach = 2} : (memref<?xi8>, i32) -> ()
    %1 = "laksa.address"(%c131071_i32) {hint = 2} : (i32) -> index
    %2 = memref.view %0[%1][] : memref<?xi8> to memref<i16>
    memref.store %c1_i16, %2[] {alignment = 1} : memref<i16>
    func.return
  }
  func.func private @offset_past_32_bits() attributes {laksa.frame = 16} {
    "laksa.trap"() {kind = "out_of_bounds"} : () -> ()
  }
  func.func private @dropped() attributes {laksa.frame = 40} {
    %0 = "laksa.handle"() {of = @data_2} : () -> !laksa.handle
    %1 = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c1056_i32 = arith.constant 1056 : i32
    %c0_i32 = arith.constant 0 : i32
    %c1_i32 = arith.constant 1 : i32
    "laksa.data_drop"(%0) : (!laksa.handle) -> ()
    "laksa.memory_init"(%1, %0, %c1056_i32, %c0_i32, %c1_i32) : (memref<?xi8>, !laksa.handle, i32, i32, i32) -> ()
    func.return
  }
  func.func private @run(%0: i32) -> i64 attributes {laksa.frame = 20, laksa.parameters = ["case"]} {
    %1 = memref.get_global @digest : memref<i64>
    func.call @"cases:::"(%0) : (i32) -> ()
    %2 = memref.load %1[] : memref<i64>
    func.return %2 : i64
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
