module attributes {laksa.stage = "wasmssa", laksa.ram = 12288, laksa.ram_stack = 1024, laksa.ram_constants_end = 1040, laksa.ram_constants_given} {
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
  wasmssa.func @f32(%0: !wasmssa<local ref to f32>) attributes {laksa.frame = 12} {
    wasmssa.block : {
      %1 = wasmssa.local_get %0 : ref to f32
      %2 = wasmssa.reinterpret %1 : f32 as i32
      wasmssa.call @i32(%2) : (i32) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @f64(%0: !wasmssa<local ref to f64>) attributes {laksa.frame = 16} {
    wasmssa.block : {
      %1 = wasmssa.local_get %0 : ref to f64
      %2 = wasmssa.reinterpret %1 : f64 as i64
      wasmssa.call @i64(%2) : (i64) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @load_each(%0: !wasmssa<local ref to i32>) attributes {laksa.frame = 20, laksa.parameters = ["at"]} {
    %1 = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    wasmssa.block : {
      %2 = wasmssa.local_get %0 : ref to i32
      %3 = "laksa.load"(%1, %2) {hint = 4} : (memref<?xi8>, i32) -> i32
      wasmssa.call @i32(%3) : (i32) -> ()
      %4 = wasmssa.local_get %0 : ref to i32
      %5 = "laksa.load"(%1, %4) {offset = 1, hint = 1} : (memref<?xi8>, i32) -> i64
      wasmssa.call @i64(%5) : (i64) -> ()
      %6 = wasmssa.local_get %0 : ref to i32
      %7 = "laksa.load"(%1, %6) {hint = 4} : (memref<?xi8>, i32) -> f32
      wasmssa.call @f32(%7) : (f32) -> ()
      %8 = wasmssa.local_get %0 : ref to i32
      %9 = "laksa.load"(%1, %8) {hint = 4} : (memref<?xi8>, i32) -> f64
      wasmssa.call @f64(%9) : (f64) -> ()
      %10 = wasmssa.local_get %0 : ref to i32
      %11 = "laksa.load8_s"(%1, %10) {hint = 1} : (memref<?xi8>, i32) -> i32
      wasmssa.call @i32(%11) : (i32) -> ()
      %12 = wasmssa.local_get %0 : ref to i32
      %13 = "laksa.load8_u"(%1, %12) {offset = 3, hint = 1} : (memref<?xi8>, i32) -> i64
      wasmssa.call @i64(%13) : (i64) -> ()
      %14 = wasmssa.local_get %0 : ref to i32
      %15 = "laksa.load16_s"(%1, %14) {hint = 2} : (memref<?xi8>, i32) -> i64
      wasmssa.call @i64(%15) : (i64) -> ()
      %16 = wasmssa.local_get %0 : ref to i32
      %17 = "laksa.load16_u"(%1, %16) {offset = 2, hint = 2} : (memref<?xi8>, i32) -> i32
      wasmssa.call @i32(%17) : (i32) -> ()
      %18 = wasmssa.local_get %0 : ref to i32
      %19 = "laksa.load32_s"(%1, %18) {hint = 4} : (memref<?xi8>, i32) -> i64
      wasmssa.call @i64(%19) : (i64) -> ()
      %20 = wasmssa.local_get %0 : ref to i32
      %21 = "laksa.load32_u"(%1, %20) {offset = 4, hint = 4} : (memref<?xi8>, i32) -> i64
      wasmssa.call @i64(%21) : (i64) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @loads() attributes {laksa.frame = 8} {
    %c1024_i32 = wasmssa.const 1024 : i32
    wasmssa.block : {
      wasmssa.call @load_each(%c1024_i32) : (i32) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @stores() attributes {laksa.frame = 28} {
    %c16_i32 = wasmssa.const 16 : i32
    %0 = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c-2_i64 = wasmssa.const -2 : i64
    %c4660_i64 = wasmssa.const 4660 : i64
    %c354185_i32 = wasmssa.const 354185 : i32
    %c46118400018_i64 = wasmssa.const 46118400018 : i64
    %c1056_i32 = wasmssa.const 1056 : i32
    %1 = wasmssa.const 0x3FB999999999999A : f64
    %c0_i32 = wasmssa.const 0 : i32
    %2 = wasmssa.const 0xC0400000 : f32
    %3 = wasmssa.local of type i32
    wasmssa.block : {
      %4 = wasmssa.global_get @__stack_pointer : i32
      %5 = wasmssa.sub %4 %c16_i32 : i32
      %6 = wasmssa.local_tee %3 : ref to i32 to %5 : i32
      "laksa.global_set"(%6) {global = @__stack_pointer} : (i32) -> ()
      %7 = wasmssa.local_get %3 : ref to i32
      "laksa.store"(%0, %7, %c-2_i64) {hint = 8} : (memref<?xi8>, i32, i64) -> ()
      %8 = wasmssa.local_get %3 : ref to i32
      "laksa.store8"(%0, %8, %c4660_i64) {offset = 1, hint = 1} : (memref<?xi8>, i32, i64) -> ()
      %9 = wasmssa.local_get %3 : ref to i32
      "laksa.store16"(%0, %9, %c354185_i32) {offset = 3, hint = 1} : (memref<?xi8>, i32, i32) -> ()
      %10 = wasmssa.local_get %3 : ref to i32
      "laksa.store32"(%0, %10, %c46118400018_i64) {offset = 8, hint = 4} : (memref<?xi8>, i32, i64) -> ()
      %11 = wasmssa.local_get %3 : ref to i32
      wasmssa.call @load_each(%11) : (i32) -> ()
      "laksa.store"(%0, %c1056_i32, %1) {hint = 8} : (memref<?xi8>, i32, f64) -> ()
      "laksa.store"(%0, %c0_i32, %2) {offset = 1064, hint = 4} : (memref<?xi8>, i32, f32) -> ()
      wasmssa.call @load_each(%c1056_i32) : (i32) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @bulk() attributes {laksa.frame = 40} {
    %0 = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c1056_i32 = wasmssa.const 1056 : i32
    %c9_i32 = wasmssa.const 9 : i32
    %c12_i32 = wasmssa.const 12 : i32
    %1 = "laksa.handle"() {of = @data_2} : () -> !laksa.handle
    %c1057_i32 = wasmssa.const 1057 : i32
    %c1_i32 = wasmssa.const 1 : i32
    %c3_i32 = wasmssa.const 3 : i32
    %c1061_i32 = wasmssa.const 1061 : i32
    %c1025_i32 = wasmssa.const 1025 : i32
    %c2_i32 = wasmssa.const 2 : i32
    wasmssa.block : {
      "laksa.memory_fill"(%0, %c1056_i32, %c9_i32, %c12_i32) : (memref<?xi8>, i32, i32, i32) -> ()
      "laksa.memory_init"(%0, %1, %c1057_i32, %c1_i32, %c3_i32) : (memref<?xi8>, !laksa.handle, i32, i32, i32) -> ()
      "laksa.memory_copy"(%0, %0, %c1061_i32, %c1025_i32, %c2_i32) : (memref<?xi8>, memref<?xi8>, i32, i32, i32) -> ()
      wasmssa.call @load_each(%c1056_i32) : (i32) -> ()
      %2 = "laksa.memory_grow"(%0, %c1_i32) : (memref<?xi8>, i32) -> i32
      wasmssa.call @i32(%2) : (i32) -> ()
      %3 = "laksa.memory_grow"(%0, %c1_i32) : (memref<?xi8>, i32) -> i32
      wasmssa.call @i32(%3) : (i32) -> ()
      %4 = "laksa.memory_size"(%0) : (memref<?xi8>) -> i32
      wasmssa.call @i32(%4) : (i32) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @last_word() attributes {laksa.frame = 16} {
    %0 = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c131064_i32 = wasmssa.const 131064 : i32
    wasmssa.block : {
      %1 = "laksa.load"(%0, %c131064_i32) {offset = 4, hint = 4} : (memref<?xi8>, i32) -> i32
      wasmssa.call @i32(%1) : (i32) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @past_the_end() attributes {laksa.frame = 16} {
    %0 = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c131065_i32 = wasmssa.const 131065 : i32
    wasmssa.block : {
      %1 = "laksa.load"(%0, %c131065_i32) {offset = 4, hint = 4} : (memref<?xi8>, i32) -> i32
      wasmssa.call @i32(%1) : (i32) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @store_past_the_end() attributes {laksa.frame = 24} {
    %0 = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c131071_i32 = wasmssa.const 131071 : i32
    %c1_i32 = wasmssa.const 1 : i32
    wasmssa.block : {
      "laksa.store16"(%0, %c131071_i32, %c1_i32) {hint = 2} : (memref<?xi8>, i32, i32) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @offset_past_32_bits() attributes {laksa.frame = 16} {
    %0 = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c1_i32 = wasmssa.const 1 : i32
    wasmssa.block : {
      %1 = "laksa.load8_u"(%0, %c1_i32) {offset = 4294967295, hint = 1} : (memref<?xi8>, i32) -> i32
      wasmssa.call @i32(%1) : (i32) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @dropped() attributes {laksa.frame = 40} {
    %0 = "laksa.handle"() {of = @data_2} : () -> !laksa.handle
    %1 = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c1056_i32 = wasmssa.const 1056 : i32
    %c0_i32 = wasmssa.const 0 : i32
    %c1_i32 = wasmssa.const 1 : i32
    wasmssa.block : {
      "laksa.data_drop"(%0) : (!laksa.handle) -> ()
      "laksa.memory_init"(%1, %0, %c1056_i32, %c0_i32, %c1_i32) : (memref<?xi8>, !laksa.handle, i32, i32, i32) -> ()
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
  wasmssa.table @cases !wasmssa<tabletype !wasmssa.funcref [8: 8]>
  wasmssa.memory @memory !wasmssa<limit[2: 3]>
  wasmssa.global @__stack_pointer i32 mutable : {
    %c70000_i32 = wasmssa.const 70000 : i32
    wasmssa.return %c70000_i32 : i32
  }
  wasmssa.global @digest i64 mutable : {
    %c0_i64 = wasmssa.const 0 : i64
    wasmssa.return %c0_i64 : i64
  }
  "laksa.elements"() {sym_name = "elem_0", laksa.type = "r", laksa.target = @cases, laksa.offset = 0, laksa.items = [@loads, @stores, @bulk, @last_word, @past_the_end, @store_past_the_end, @offset_past_32_bits, @dropped]} : () -> ()
  "laksa.data"() {sym_name = "data_0", laksa.target = @memory, laksa.offset = 1024, laksa.bytes = "\80\F1~\82\03\FD\7F\C0 \22quoted\22\0A"} : () -> ()
  "laksa.data"() {sym_name = "data_1", laksa.target = @memory, laksa.offset = 1056, laksa.bytes = "written"} : () -> ()
  "laksa.data"() {sym_name = "data_2", laksa.bytes = "passive"} : () -> ()
  "laksa.export"() {name = "memory", of = @memory} : () -> ()
  "laksa.export"() {name = "run", of = @run} : () -> ()
}
