module attributes {laksa.stage = "wasmssa", laksa.assert_removed} {
  wasmssa.func @i64(%0: !wasmssa<local ref to i64>) attributes {laksa.frame = 24} {
    %c1000003_i64 = wasmssa.const 1000003 : i64
    wasmssa.block : {
      %1 = wasmssa.global_get @digest : i64
      %2 = wasmssa.mul %1 %c1000003_i64 : i64
      %3 = wasmssa.local_get %0 : ref to i64
      %4 = wasmssa.add %2 %3 : i64
      "laksa.global_set"(%4) {global = @digest} : (i64) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @i32(%0: !wasmssa<local ref to i32>) attributes {laksa.frame = 12} {
    wasmssa.block : {
      %1 = wasmssa.local_get %0 : ref to i32
      %2 = wasmssa.extend_i32_u %1 to i64
      wasmssa.call @i64(%2) : (i64) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @several() attributes {laksa.frame = 40} {
    %0 = "laksa.handle"() {of = @shared} : () -> memref<?xi8>
    %1 = "laksa.handle"() {of = @bytes} : () -> memref<?xi8>
    %c0_i32 = wasmssa.const 0 : i32
    %c3_i32 = wasmssa.const 3 : i32
    %2 = "laksa.handle"() {of = @wide} : () -> memref<?xi8>
    %c8_i32 = wasmssa.const 8 : i32
    %c1_i32 = wasmssa.const 1 : i32
    %c1_i64 = wasmssa.const 1 : i64
    %c2_i32 = wasmssa.const 2 : i32
    %c4_i32 = wasmssa.const 4 : i32
    wasmssa.block : {
      "laksa.memory_copy"(%0, %1, %c0_i32, %c0_i32, %c3_i32) : (memref<?xi8>, memref<?xi8>, i32, i32, i32) -> ()
      %3 = "laksa.load"(%0, %c0_i32) {offset = 1, hint = 4} : (memref<?xi8>, i32) -> i32
      "laksa.store16"(%2, %c8_i32, %3) {offset = 2, hint = 2} : (memref<?xi8>, i32, i32) -> ()
      %4 = "laksa.load"(%2, %c8_i32) {hint = 8} : (memref<?xi8>, i32) -> i64
      wasmssa.call @i64(%4) : (i64) -> ()
      %5 = "laksa.memory_grow"(%2, %c1_i32) : (memref<?xi8>, i32) -> i32
      %6 = wasmssa.add %5 %c1_i32 : i32
      %7 = wasmssa.extend_i32_u %6 to i64
      %8 = wasmssa.sub %7 %c1_i64 : i64
      wasmssa.call @i64(%8) : (i64) -> ()
      %9 = "laksa.memory_size"(%2) : (memref<?xi8>) -> i32
      %10 = wasmssa.add %9 %c1_i32 : i32
      %11 = wasmssa.extend_i32_u %10 to i64
      %12 = wasmssa.sub %11 %c1_i64 : i64
      wasmssa.call @i64(%12) : (i64) -> ()
      %13 = "laksa.memory_grow"(%1, %c2_i32) : (memref<?xi8>, i32) -> i32
      wasmssa.call @i32(%13) : (i32) -> ()
      %14 = "laksa.load8_s"(%1, %c4_i32) {hint = 1} : (memref<?xi8>, i32) -> i32
      wasmssa.call @i32(%14) : (i32) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @atomics() attributes {laksa.frame = 24} {
    %0 = "laksa.handle"() {of = @shared} : () -> memref<?xi8>
    %c0_i32 = wasmssa.const 0 : i32
    %c8_i32 = wasmssa.const 8 : i32
    %c1_i32 = wasmssa.const 1 : i32
    %c0_i64 = wasmssa.const 0 : i64
    %c511_i64 = wasmssa.const 511 : i64
    %c2_i32 = wasmssa.const 2 : i32
    %c7_i32 = wasmssa.const 7 : i32
    %c4_i32 = wasmssa.const 4 : i32
    %c3_i32 = wasmssa.const 3 : i32
    %c5_i32 = wasmssa.const 5 : i32
    %c30064771312_i64 = wasmssa.const 30064771312 : i64
    %c3967_i64 = wasmssa.const 3967 : i64
    %c13107_i32 = wasmssa.const 13107 : i32
    %c6_i32 = wasmssa.const 6 : i32
    %c1_i64 = wasmssa.const 1 : i64
    %c43981_i64 = wasmssa.const 43981 : i64
    %c10_i64 = wasmssa.const 10 : i64
    wasmssa.block : {
      %1 = "laksa.atomic"(%0, %c0_i32, %c8_i32, %c8_i32, %c1_i32, %c0_i64, %c511_i64) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i64
      %2 = wasmssa.extend_i32_u %c2_i32 to i64
      %3 = "laksa.atomic"(%0, %c8_i32, %c0_i32, %c1_i32, %c2_i32, %c0_i64, %2) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i64
      %4 = wasmssa.wrap %3 : i64 to i32
      wasmssa.call @i32(%4) : (i32) -> ()
      %5 = wasmssa.extend_i32_u %c7_i32 to i64
      %6 = "laksa.atomic"(%0, %c8_i32, %c0_i32, %c4_i32, %c3_i32, %c0_i64, %5) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i64
      %7 = wasmssa.wrap %6 : i64 to i32
      wasmssa.call @i32(%7) : (i32) -> ()
      %8 = "laksa.atomic"(%0, %c8_i32, %c0_i32, %c8_i32, %c5_i32, %c0_i64, %c30064771312_i64) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i64
      wasmssa.call @i64(%8) : (i64) -> ()
      %9 = "laksa.atomic"(%0, %c8_i32, %c0_i32, %c4_i32, %c4_i32, %c0_i64, %c3967_i64) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i64
      wasmssa.call @i64(%9) : (i64) -> ()
      %10 = wasmssa.extend_i32_u %c13107_i32 to i64
      %11 = "laksa.atomic"(%0, %c8_i32, %c0_i32, %c2_i32, %c6_i32, %c0_i64, %10) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i64
      %12 = wasmssa.wrap %11 : i64 to i32
      wasmssa.call @i32(%12) : (i32) -> ()
      %13 = wasmssa.extend_i32_u %c1_i32 to i64
      %14 = "laksa.atomic"(%0, %c8_i32, %c0_i32, %c4_i32, %c7_i32, %c0_i64, %13) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i64
      %15 = wasmssa.wrap %14 : i64 to i32
      wasmssa.call @i32(%15) : (i32) -> ()
      %16 = "laksa.atomic"(%0, %c8_i32, %c0_i32, %c2_i32, %c8_i32, %c1_i64, %c43981_i64) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i64
      wasmssa.call @i64(%16) : (i64) -> ()
      "laksa.fence"() : () -> ()
      %17 = "laksa.atomic"(%0, %c8_i32, %c0_i32, %c8_i32, %c0_i32, %c0_i64, %c0_i64) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i64
      wasmssa.call @i64(%17) : (i64) -> ()
      %18 = wasmssa.extend_i32_u %c0_i32 to i64
      %19 = "laksa.wait"(%0, %c0_i32, %c0_i32, %c4_i32, %c1_i32, %18, %c10_i64) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i32
      wasmssa.call @i32(%19) : (i32) -> ()
      %20 = "laksa.wait"(%0, %c8_i32, %c0_i32, %c8_i32, %c1_i32, %c0_i64, %c10_i64) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i32
      wasmssa.call @i32(%20) : (i32) -> ()
      %21 = wasmssa.extend_i32_u %c1_i32 to i64
      %22 = "laksa.notify"(%0, %c0_i32, %c0_i32, %c4_i32, %c1_i32, %c0_i64, %21) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i32
      wasmssa.call @i32(%22) : (i32) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @long_table() attributes {laksa.frame = 16} {
    %0 = "laksa.handle"() {of = @long} : () -> !laksa.handle
    %c1_i32 = wasmssa.const 1 : i32
    wasmssa.block : {
      "laksa.call_indirect"(%0, %c1_i32) : (!laksa.handle, i32) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @unaligned() attributes {laksa.frame = 8} {
    %0 = "laksa.handle"() {of = @shared} : () -> memref<?xi8>
    %c2_i32 = wasmssa.const 2 : i32
    %c0_i32 = wasmssa.const 0 : i32
    %c4_i32 = wasmssa.const 4 : i32
    %c0_i64 = wasmssa.const 0 : i64
    wasmssa.block : {
      %1 = "laksa.atomic"(%0, %c2_i32, %c0_i32, %c4_i32, %c0_i32, %c0_i64, %c0_i64) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i64
      %2 = wasmssa.wrap %1 : i64 to i32
      wasmssa.call @i32(%2) : (i32) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @past_32_bits() attributes {laksa.frame = 16} {
    %0 = "laksa.handle"() {of = @wide} : () -> memref<?xi8>
    %c-1_i32 = wasmssa.const -1 : i32
    wasmssa.block : {
      %1 = "laksa.load8_u"(%0, %c-1_i32) {hint = 1} : (memref<?xi8>, i32) -> i32
      wasmssa.call @i32(%1) : (i32) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @past_the_bytes() attributes {laksa.frame = 16} {
    %0 = "laksa.handle"() {of = @bytes} : () -> memref<?xi8>
    %c0_i32 = wasmssa.const 0 : i32
    wasmssa.block : {
      %1 = "laksa.load"(%0, %c0_i32) {hint = 4} : (memref<?xi8>, i32) -> i32
      wasmssa.call @i32(%1) : (i32) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @run(%0: !wasmssa<local ref to i32>) -> i64 attributes {laksa.frame = 20, laksa.parameters = ["case"]} {
    %1 = "laksa.handle"() {of = @cases} : () -> !laksa.handle
    wasmssa.block : {
      %2 = wasmssa.local_get %0 : ref to i32
      "laksa.call_indirect"(%1, %2) : (!laksa.handle, i32) -> ()
      %3 = wasmssa.global_get @digest : i64
      wasmssa.block_return %3 : i64
    }> ^bb2
  ^bb2(%4: i64):
    wasmssa.return %4 : i64
  }
  wasmssa.table @long !wasmssa<tabletype !wasmssa.funcref [2:]>
  wasmssa.table @cases !wasmssa<tabletype !wasmssa.funcref [6: 6]>
  wasmssa.memory @shared !wasmssa<limit[1: 1]>
  wasmssa.memory @wide !wasmssa<limit[1: 2]>
  "laksa.memory"() {sym_name = "bytes", laksa.min = 3, laksa.max = 9, laksa.byte_pages} : () -> ()
  wasmssa.global @digest i64 mutable : {
    %c0_i64 = wasmssa.const 0 : i64
    wasmssa.return %c0_i64 : i64
  }
  "laksa.elements"() {sym_name = "elem_0", laksa.type = "r", laksa.target = @long, laksa.offset = 1, laksa.items = [@several]} : () -> ()
  "laksa.elements"() {sym_name = "elem_1", laksa.type = "r", laksa.target = @cases, laksa.offset = 0, laksa.items = [@several, @atomics, @long_table, @unaligned, @past_32_bits, @past_the_bytes]} : () -> ()
  "laksa.data"() {sym_name = "data_0", laksa.target = @wide, laksa.offset = 8, laksa.bytes = "abcdefgh"} : () -> ()
  "laksa.data"() ({
    %c0_i32 = wasmssa.const 0 : i32
    %c1_i32 = wasmssa.const 1 : i32
    %0 = wasmssa.add %c0_i32 %c1_i32 : i32
    wasmssa.return %0 : i32
  }) {sym_name = "data_1", laksa.target = @bytes, laksa.bytes = "yz"} : () -> ()
  "laksa.export"() {name = "run", of = @run} : () -> ()
  "laksa.refine"() {name = "wide", of = @long} : () -> ()
  "laksa.refine"() {name = "shared", of = @shared} : () -> ()
  "laksa.refine"() {name = "wide", of = @wide} : () -> ()
}
