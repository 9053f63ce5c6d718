module attributes {laksa.stage = "wasmssa", laksa.linkable} {
  wasmssa.func @peek() -> i32 attributes {laksa.frame = 16} {
    %0 = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c0_i32 = wasmssa.const 0 : i32
    wasmssa.block : {
      %1 = "laksa.load"(%0, %c0_i32) {hint = 4} : (memref<?xi8>, i32) -> i32
      wasmssa.block_return %1 : i32
    }> ^bb2
  ^bb2(%2: i32):
    wasmssa.return %2 : i32
  }
  wasmssa.func @throw(%0: !wasmssa<local ref to i32>, %1: !wasmssa<local ref to !wasmssa.externref>) attributes {laksa.frame = 36} {
    %2 = "laksa.handle"() {of = @tag} : () -> !laksa.handle
    %c0_i32 = wasmssa.const 0 : i32
    wasmssa.block : {
      %3 = wasmssa.local_get %0 : ref to i32
      "laksa.set_payload"(%2, %c0_i32, %3) : (!laksa.handle, i32, i32) -> ()
      "laksa.throw"(%2) : (!laksa.handle) -> ()
      "laksa.br"() : () -> ()
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.table @table !wasmssa<tabletype !wasmssa.funcref [2: 8]>
  wasmssa.memory @memory !wasmssa<limit[1: 2]>
  "laksa.tag"() {sym_name = "tag", laksa.type = "i:"} : () -> ()
  wasmssa.global @base i32 : {
    %c1_i32 = wasmssa.const 1 : i32
    wasmssa.return %c1_i32 : i32
  }
  wasmssa.global @count i64 mutable : {
    %c-5_i64 = wasmssa.const -5 : i64
    wasmssa.return %c-5_i64 : i64
  }
  wasmssa.global @half f32 : {
    %0 = wasmssa.const 0x3F000000 : f32
    wasmssa.return %0 : f32
  }
  wasmssa.global @level f64 mutable : {
    %0 = wasmssa.const 0xFFF0000000000000 : f64
    wasmssa.return %0 : f64
  }
  wasmssa.global @lanes i128 : {
    wasmssa.return {laksa.vector = array<i64: 3, 4>}
  }
  wasmssa.global @object !wasmssa.externref : {
    wasmssa.return {laksa.reference}
  }
  wasmssa.global @hook !wasmssa.funcref : {
    wasmssa.return {laksa.reference = @peek}
  }
  wasmssa.global @first !wasmssa.funcref : {
    wasmssa.return {laksa.reference = @peek}
  }
  "laksa.export"() {name = "memory", of = @memory} : () -> ()
  "laksa.export"() {name = "table", of = @table} : () -> ()
  "laksa.export"() {name = "tag", of = @tag} : () -> ()
  "laksa.export"() {name = "base", of = @base} : () -> ()
  "laksa.export"() {name = "count", of = @count} : () -> ()
  "laksa.export"() {name = "half", of = @half} : () -> ()
  "laksa.export"() {name = "level", of = @level} : () -> ()
  "laksa.export"() {name = "lanes", of = @lanes} : () -> ()
  "laksa.export"() {name = "object", of = @object} : () -> ()
  "laksa.export"() {name = "hook", of = @hook} : () -> ()
  "laksa.export"() {name = "first", of = @first} : () -> ()
  "laksa.export"() {name = "peek", of = @peek} : () -> ()
  "laksa.export"() {name = "odd \22name\22\0A", of = @peek} : () -> ()
  "laksa.export"() {name = "throw", of = @throw} : () -> ()
  "laksa.refine"() {name = "!t4678edc490c7e845e53fe26c940ea1e0", of = @first} : () -> ()
}
