module attributes {laksa.stage = "wasmssa", laksa.goal = "speed"} {
  wasmssa.import_mem "memory" from "library" as @memory_0 {limits = !wasmssa<limit[1: 2]>}
  wasmssa.import_table "table" from "library" as @shared {type = !wasmssa<tabletype !wasmssa.funcref [2: 8]>}
  "laksa.tag"() {sym_name = "exception_0", laksa.module = "library", laksa.field = "tag", laksa.type = "i:"} : () -> ()
  wasmssa.import_global "base" from "library" as @base : i32
  wasmssa.import_global "count" from "library" as @count mutable : i64
  wasmssa.import_global "half" from "library" as @half : f32
  wasmssa.import_global "level" from "library" as @level mutable : f64
  wasmssa.import_global "lanes" from "library" as @lanes : i128
  wasmssa.import_global "object" from "library" as @object : !wasmssa.externref
  wasmssa.import_global "hook" from "library" as @hook : !wasmssa.funcref
  wasmssa.import_global "first" from "library" as @first : !wasmssa.funcref
  wasmssa.import_func "odd \22name\22\0A" from "library" as @peek {type = () -> i32}
  wasmssa.import_func "throw" from "library" as @throw {type = (i32, !wasmssa.externref) -> ()}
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
  wasmssa.func @seven() -> i32 attributes {laksa.frame = 8} {
    %c7_i32 = wasmssa.const 7 : i32
    wasmssa.block : {
      wasmssa.block_return %c7_i32 : i32
    }> ^bb2
  ^bb2(%0: i32):
    wasmssa.return %0 : i32
  }
  wasmssa.func @call(%0: !wasmssa<local ref to !wasmssa.funcref>) -> i32 attributes {laksa.frame = 24} {
    %1 = "laksa.handle"() {of = @call_ref} : () -> !laksa.handle
    %c0_i32 = wasmssa.const 0 : i32
    wasmssa.block : {
      %2 = wasmssa.local_get %0 : ref to !wasmssa.funcref
      %3 = "laksa.is_null"(%2) : (!wasmssa.funcref) -> i32
      wasmssa.if %3 : {
        "laksa.trap"() {kind = "null_function"} : () -> ()
      }> ^bb3
    ^bb3:
      "laksa.table_set"(%1, %c0_i32, %2) : (!laksa.handle, i32, !wasmssa.funcref) -> ()
      "laksa.tail_call_indirect"(%1, %c0_i32) : (!laksa.handle, i32) -> ()
    }> ^bb4
  ^bb4(%4: i32):
    wasmssa.return %4 : i32
  }
  wasmssa.func @imports() attributes {laksa.frame = 16} {
    %c1_i64 = wasmssa.const 1 : i64
    %c3_i32 = wasmssa.const 3 : i32
    %0 = "laksa.handle"() {of = @exception_0} : () -> !laksa.handle
    %c0_i32 = wasmssa.const 0 : i32
    wasmssa.block : {
      %1 = wasmssa.global_get @count : i64
      %2 = wasmssa.add %1 %c1_i64 : i64
      "laksa.global_set"(%2) {global = @count} : (i64) -> ()
      %3 = wasmssa.global_get @count : i64
      wasmssa.call @i64(%3) : (i64) -> ()
      %4 = wasmssa.global_get @half : f32
      wasmssa.call @f32(%4) : (f32) -> ()
      %5 = wasmssa.global_get @level : f64
      wasmssa.call @f64(%5) : (f64) -> ()
      %6 = wasmssa.global_get @lanes : i128
      %7 = "laksa.simd"(%6) {instruction = "i64x2.extract_lane", lane = 1} : (i128) -> i64
      wasmssa.call @i64(%7) : (i64) -> ()
      %8 = wasmssa.global_get @next : i32
      wasmssa.call @i32(%8) : (i32) -> ()
      %9 = wasmssa.call @peek : () -> i32
      wasmssa.call @i32(%9) : (i32) -> ()
      wasmssa.block : {
        wasmssa.block : {
          %10 = wasmssa.global_get @object : !wasmssa.externref
          wasmssa.call @throw(%c3_i32, %10) : (i32, !wasmssa.externref) -> ()
          %11 = "laksa.is_unwinding"() : () -> i32
          wasmssa.branch_if %11 to level 0 else ^bb4
        ^bb4:
          "laksa.br"() {level = 1} : () -> ()
        }> ^bb5
      ^bb5:
        wasmssa.block : {
          %12 = "laksa.is_thrown"(%0) : (!laksa.handle) -> i32
          %13 = wasmssa.eqz %12 : i32 -> i32
          wasmssa.branch_if %13 to level 0 else ^bb7
        ^bb7:
          %14 = "laksa.payload"(%0, %c0_i32) : (!laksa.handle, i32) -> i32
          "laksa.catch"() : () -> ()
          wasmssa.call @i32(%14) : (i32) -> ()
          "laksa.br"() {level = 1} : () -> ()
        }> ^bb8
      ^bb8:
        "laksa.br"() {level = 1} : () -> ()
      }> ^bb9
    ^bb9:
      wasmssa.block_return
    }> ^bb10
  ^bb10:
    wasmssa.return
  }
  wasmssa.func @tables() attributes {laksa.frame = 56} {
    %0 = "laksa.handle"() {of = @shared} : () -> !laksa.handle
    %c4_i32 = wasmssa.const 4 : i32
    %1 = "laksa.handle"() {of = @elem_2} : () -> !laksa.handle
    %c2_i32 = wasmssa.const 2 : i32
    %c0_i32 = wasmssa.const 0 : i32
    %c3_i32 = wasmssa.const 3 : i32
    %c1_i32 = wasmssa.const 1 : i32
    %2 = "laksa.null"() : () -> !wasmssa.funcref
    %3 = "laksa.handle"() {of = @objects} : () -> !laksa.handle
    %c5_i32 = wasmssa.const 5 : i32
    %4 = wasmssa.local of type !wasmssa.externref
    %5 = wasmssa.local of type !wasmssa.funcref
    wasmssa.block : {
      %6 = wasmssa.local_get %4 : ref to !wasmssa.externref
      "laksa.global_set"(%6) {global = @held} : (!wasmssa.externref) -> ()
      %7 = wasmssa.global_get @own : !wasmssa.funcref
      %8 = "laksa.table_grow"(%0, %7, %c4_i32) : (!laksa.handle, !wasmssa.funcref, i32) -> i32
      wasmssa.call @i32(%8) : (i32) -> ()
      "laksa.table_init"(%0, %1, %c2_i32, %c0_i32, %c3_i32) : (!laksa.handle, !laksa.handle, i32, i32, i32) -> ()
      "laksa.elem_drop"(%1) : (!laksa.handle) -> ()
      "laksa.table_copy"(%0, %0, %c0_i32, %c4_i32, %c1_i32) : (!laksa.handle, !laksa.handle, i32, i32, i32) -> ()
      %9 = "laksa.table_get"(%0, %c1_i32) : (!laksa.handle, i32) -> !wasmssa.funcref
      wasmssa.local_set %5 : ref to !wasmssa.funcref to %9 : !wasmssa.funcref
      %10 = wasmssa.local_get %5 : ref to !wasmssa.funcref
      %11 = wasmssa.global_get @base : i32
      %12 = "laksa.select"(%11, %10, %2) : (i32, !wasmssa.funcref, !wasmssa.funcref) -> !wasmssa.funcref
      "laksa.table_set"(%0, %c3_i32, %12) : (!laksa.handle, i32, !wasmssa.funcref) -> ()
      %13 = wasmssa.global_get @held : !wasmssa.externref
      %14 = "laksa.table_size"(%3) : (!laksa.handle) -> i32
      "laksa.table_fill"(%3, %c0_i32, %13, %14) : (!laksa.handle, i32, !wasmssa.externref, i32) -> ()
      %15 = "laksa.table_get"(%3, %c0_i32) : (!laksa.handle, i32) -> !wasmssa.externref
      %16 = "laksa.is_null"(%15) : (!wasmssa.externref) -> i32
      wasmssa.call @i32(%16) : (i32) -> ()
      %17 = "laksa.call_indirect"(%0, %c0_i32) : (!laksa.handle, i32) -> i32
      wasmssa.call @i32(%17) : (i32) -> ()
      %18 = "laksa.call_indirect"(%0, %c3_i32) : (!laksa.handle, i32) -> i32
      wasmssa.call @i32(%18) : (i32) -> ()
      %19 = "laksa.call_indirect"(%0, %c5_i32) : (!laksa.handle, i32) -> i32
      wasmssa.call @i32(%19) : (i32) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @typed() attributes {laksa.frame = 24} {
    %0 = "laksa.handle"() {of = @numbers} : () -> !laksa.handle
    %c1_i32 = wasmssa.const 1 : i32
    %1 = "laksa.handle"() {of = @call_ref} : () -> !laksa.handle
    %c0_i32 = wasmssa.const 0 : i32
    %2 = "laksa.handle"() {of = @callers} : () -> !laksa.handle
    %3 = "laksa.function_ref"() {of = @seven} : () -> !wasmssa.funcref
    %4 = "laksa.null"() : () -> !wasmssa.funcref
    wasmssa.block : {
      %5 = "laksa.table_get"(%0, %c1_i32) : (!laksa.handle, i32) -> !wasmssa.funcref
      %6 = "laksa.is_null"(%5) : (!wasmssa.funcref) -> i32
      wasmssa.if %6 : {
        "laksa.trap"() {kind = "null_function"} : () -> ()
      }> ^bb3
    ^bb3:
      "laksa.table_set"(%1, %c0_i32, %5) : (!laksa.handle, i32, !wasmssa.funcref) -> ()
      %7 = "laksa.call_indirect"(%1, %c0_i32) : (!laksa.handle, i32) -> i32
      wasmssa.call @i32(%7) : (i32) -> ()
      %8 = "laksa.call_indirect"(%2, %3, %c0_i32) {refinement = "tc336b5306256812018de0f6b81e41aea"} : (!laksa.handle, !wasmssa.funcref, i32) -> i32
      wasmssa.call @i32(%8) : (i32) -> ()
      wasmssa.block : {
        %9 = "laksa.is_null"(%4) : (!wasmssa.funcref) -> i32
        wasmssa.branch_if %9 to level 0 else ^bb5
      ^bb5:
        "laksa.trap"() {kind = "unreachable"} : () -> ()
      }> ^bb6
    ^bb6:
      wasmssa.block_return
    }> ^bb7
  ^bb7:
    wasmssa.return
  }
  wasmssa.func @tail() -> i32 attributes {laksa.frame = 24} {
    %0 = "laksa.handle"() {of = @callers} : () -> !laksa.handle
    %c0_i32 = wasmssa.const 0 : i32
    wasmssa.block : {
      %1 = wasmssa.global_get @first : !wasmssa.funcref
      "laksa.tail_call_indirect"(%0, %1, %c0_i32) {refinement = "tc336b5306256812018de0f6b81e41aea"} : (!laksa.handle, !wasmssa.funcref, i32) -> ()
    }> ^bb2
  ^bb2(%2: i32):
    wasmssa.return %2 : i32
  }
  wasmssa.func @typed_tail_call() attributes {laksa.frame = 8} {
    wasmssa.block : {
      %0 = wasmssa.call @tail : () -> i32
      wasmssa.call @i32(%0) : (i32) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @null_function() attributes {laksa.frame = 16} {
    %0 = "laksa.null"() : () -> !wasmssa.funcref
    %1 = "laksa.handle"() {of = @call_ref} : () -> !laksa.handle
    %c0_i32 = wasmssa.const 0 : i32
    wasmssa.block : {
      %2 = "laksa.is_null"(%0) : (!wasmssa.funcref) -> i32
      wasmssa.if %2 : {
        "laksa.trap"() {kind = "null_function"} : () -> ()
      }> ^bb3
    ^bb3:
      "laksa.table_set"(%1, %c0_i32, %0) : (!laksa.handle, i32, !wasmssa.funcref) -> ()
      %3 = "laksa.call_indirect"(%1, %c0_i32) : (!laksa.handle, i32) -> i32
      wasmssa.call @i32(%3) : (i32) -> ()
      wasmssa.block_return
    }> ^bb4
  ^bb4:
    wasmssa.return
  }
  wasmssa.func @null_reference() attributes {laksa.frame = 16} {
    wasmssa.block : {
      %0 = wasmssa.global_get @object : !wasmssa.externref
      %1 = "laksa.is_null"(%0) : (!wasmssa.externref) -> i32
      wasmssa.if %1 : {
        "laksa.trap"() {kind = "null_reference"} : () -> ()
      }> ^bb3
    ^bb3:
      wasmssa.block_return
    }> ^bb4
  ^bb4:
    wasmssa.return
  }
  wasmssa.func @null_element() attributes {laksa.frame = 16} {
    %0 = "laksa.handle"() {of = @shared} : () -> !laksa.handle
    %c0_i32 = wasmssa.const 0 : i32
    wasmssa.block : {
      "laksa.call_indirect"(%0, %c0_i32) : (!laksa.handle, i32) -> ()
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
  wasmssa.table @objects !wasmssa<tabletype !wasmssa.externref [1:]>
  "laksa.table"() ({
    %0 = wasmssa.global_get @first : !wasmssa.funcref
    wasmssa.return %0 : !wasmssa.funcref
  }) {sym_name = "numbers", laksa.type = "r", laksa.min = 2} : () -> ()
  wasmssa.table @callers !wasmssa<tabletype !wasmssa.funcref [1: 1]>
  wasmssa.table @cases !wasmssa<tabletype !wasmssa.funcref [7: 7]>
  wasmssa.global @next i32 : {
    %c1_i32 = wasmssa.const 1 : i32
    %0 = wasmssa.global_get @base : i32
    %1 = wasmssa.add %0 %c1_i32 : i32
    wasmssa.return %1 : i32
  }
  wasmssa.global @own !wasmssa.funcref mutable : {
    wasmssa.return {laksa.reference = @seven}
  }
  wasmssa.global @held !wasmssa.externref mutable : {
    wasmssa.return {laksa.reference}
  }
  wasmssa.global @digest i64 mutable : {
    %c0_i64 = wasmssa.const 0 : i64
    wasmssa.return %c0_i64 : i64
  }
  "laksa.elements"() {sym_name = "elem_0", laksa.type = "r", laksa.target = @callers, laksa.offset = 0, laksa.items = [@call]} : () -> ()
  "laksa.elements"() ({
    %0 = wasmssa.global_get @base : i32
    wasmssa.return %0 : i32
  }) {sym_name = "elem_1", laksa.type = "r", laksa.target = @shared, laksa.items = [@seven]} : () -> ()
  "laksa.elements"() {sym_name = "elem_2", laksa.type = "r", laksa.items = [@peek, unit, @hook]} : () -> ()
  "laksa.elements"() {sym_name = "elem_3", laksa.type = "e"} : () -> ()
  "laksa.elements"() {sym_name = "elem_4", laksa.type = "r", laksa.declared, laksa.items = [@throw]} : () -> ()
  "laksa.elements"() {sym_name = "elem_5", laksa.type = "r", laksa.target = @cases, laksa.offset = 0, laksa.items = [@imports, @tables, @typed, @typed_tail_call, @null_function, @null_reference, @null_element]} : () -> ()
  wasmssa.table @call_ref !wasmssa<tabletype !wasmssa.funcref [1: 1]>
  "laksa.data"() ({
    %0 = wasmssa.global_get @base : i32
    wasmssa.return %0 : i32
  }) {sym_name = "data_0", laksa.target = @memory_0, laksa.bytes = "moved"} : () -> ()
  "laksa.export"() {name = "next", of = @next} : () -> ()
  "laksa.export"() {name = "objects", of = @objects} : () -> ()
  "laksa.export"() {name = "run", of = @run} : () -> ()
  "laksa.refine"() {name = "!t4678edc490c7e845e53fe26c940ea1e0", of = @first} : () -> ()
  "laksa.refine"() {name = "tc336b5306256812018de0f6b81e41aea", of = @call} : () -> ()
  "laksa.refine"() {name = "!t4678edc490c7e845e53fe26c940ea1e0", of = @numbers} : () -> ()
}
