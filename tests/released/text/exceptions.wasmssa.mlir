module attributes {laksa.stage = "wasmssa", laksa.goal = "speed"} {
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
  wasmssa.func @throw() attributes {laksa.frame = 64} {
    %c25769803781_i64 = wasmssa.const 25769803781 : i64
    %c34359738375_i64 = wasmssa.const 34359738375 : i64
    %0 = "laksa.handle"() {of = @exception_1} : () -> !laksa.handle
    %c5_i32 = wasmssa.const 5 : i32
    %c4_i32 = wasmssa.const 4 : i32
    %1 = "laksa.function_ref"() {of = @throw} : () -> !wasmssa.funcref
    %2 = wasmssa.const 0x4012000000000000 : f64
    %c3_i32 = wasmssa.const 3 : i32
    %3 = wasmssa.const 0x40600000 : f32
    %c2_i32 = wasmssa.const 2 : i32
    %c1_i32 = wasmssa.const 1 : i32
    %c-2_i64 = wasmssa.const -2 : i64
    %c0_i32 = wasmssa.const 0 : i32
    wasmssa.block : {
      %4 = "laksa.simd"(%c25769803781_i64, %c34359738375_i64) {instruction = "v128.const"} : (i64, i64) -> i128
      "laksa.set_payload"(%0, %c5_i32, %4) : (!laksa.handle, i32, i128) -> ()
      "laksa.set_payload"(%0, %c4_i32, %1) : (!laksa.handle, i32, !wasmssa.funcref) -> ()
      %5 = wasmssa.reinterpret %2 : f64 as i64
      "laksa.set_payload"(%0, %c3_i32, %5) : (!laksa.handle, i32, i64) -> ()
      %6 = wasmssa.reinterpret %3 : f32 as i32
      "laksa.set_payload"(%0, %c2_i32, %6) : (!laksa.handle, i32, i32) -> ()
      "laksa.set_payload"(%0, %c1_i32, %c-2_i64) : (!laksa.handle, i32, i64) -> ()
      "laksa.set_payload"(%0, %c0_i32, %c1_i32) : (!laksa.handle, i32, i32) -> ()
      "laksa.throw"(%0) : (!laksa.handle) -> ()
      "laksa.br"() : () -> ()
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @show(%0: !wasmssa<local ref to i32>, %1: !wasmssa<local ref to i64>, %2: !wasmssa<local ref to f32>, %3: !wasmssa<local ref to f64>, %4: !wasmssa<local ref to !wasmssa.funcref>, %5: !wasmssa<local ref to i128>) attributes {laksa.frame = 56} {
    wasmssa.block : {
      %6 = wasmssa.local_get %0 : ref to i32
      wasmssa.call @i32(%6) : (i32) -> ()
      %7 = wasmssa.local_get %1 : ref to i64
      wasmssa.call @i64(%7) : (i64) -> ()
      %8 = wasmssa.local_get %2 : ref to f32
      wasmssa.call @f32(%8) : (f32) -> ()
      %9 = wasmssa.local_get %3 : ref to f64
      wasmssa.call @f64(%9) : (f64) -> ()
      %10 = wasmssa.local_get %4 : ref to !wasmssa.funcref
      %11 = "laksa.is_null"(%10) : (!wasmssa.funcref) -> i32
      wasmssa.call @i32(%11) : (i32) -> ()
      %12 = wasmssa.local_get %5 : ref to i128
      %13 = "laksa.simd"(%12) {instruction = "i64x2.extract_lane", lane = 1} : (i128) -> i64
      wasmssa.call @i64(%13) : (i64) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @legacy() attributes {laksa.frame = 56} {
    %0 = "laksa.handle"() {of = @exception_0} : () -> !laksa.handle
    %c9_i32 = wasmssa.const 9 : i32
    %1 = "laksa.handle"() {of = @exception_1} : () -> !laksa.handle
    %c0_i32 = wasmssa.const 0 : i32
    %c1_i32 = wasmssa.const 1 : i32
    %c2_i32 = wasmssa.const 2 : i32
    %c3_i32 = wasmssa.const 3 : i32
    %c4_i32 = wasmssa.const 4 : i32
    %c5_i32 = wasmssa.const 5 : i32
    wasmssa.block : {
      wasmssa.block : {
        wasmssa.block : {
          wasmssa.block : {
            wasmssa.block : {
              wasmssa.block : {
                wasmssa.block : {
                  wasmssa.call @throw : () -> ()
                  %2 = "laksa.is_unwinding"() : () -> i32
                  wasmssa.branch_if %2 to level 0 else ^bb8
                ^bb8:
                  "laksa.br"() {level = 1} : () -> ()
                }> ^bb9
              ^bb9:
                "laksa.br"() {level = 1} : () -> ()
              }> ^bb10
            ^bb10:
              "laksa.br"() {level = 1} : () -> ()
            }> ^bb11
          ^bb11:
            wasmssa.block : {
              %3 = "laksa.is_thrown"(%0) : (!laksa.handle) -> i32
              %4 = wasmssa.eqz %3 : i32 -> i32
              wasmssa.branch_if %4 to level 0 else ^bb13
            ^bb13:
              "laksa.catch"() : () -> ()
              wasmssa.call @i32(%c9_i32) : (i32) -> ()
              %5 = "laksa.is_unwinding"() : () -> i32
              wasmssa.branch_if %5 to level 2 else ^bb14
            ^bb14:
              "laksa.br"() {level = 1} : () -> ()
            }> ^bb15
          ^bb15:
            %6 = "laksa.hold"() : () -> !wasmssa.externref
            wasmssa.block : {
              "laksa.catch"() : () -> ()
              wasmssa.block : {
                wasmssa.block : {
                  "laksa.throw"(%0) : (!laksa.handle) -> ()
                  "laksa.br"() : () -> ()
                }> ^bb19
              ^bb19:
                wasmssa.block : {
                  %7 = "laksa.is_thrown"(%0) : (!laksa.handle) -> i32
                  %8 = wasmssa.eqz %7 : i32 -> i32
                  wasmssa.branch_if %8 to level 0 else ^bb21
                ^bb21:
                  "laksa.catch"() : () -> ()
                  "laksa.br"() {level = 1} : () -> ()
                }> ^bb22
              ^bb22:
                "laksa.br"() {level = 3} : () -> ()
              }> ^bb23
            ^bb23:
              "laksa.throw_ref"(%6) : (!wasmssa.externref) -> ()
              "laksa.br"() {level = 2} : () -> ()
            }> ^bb24
          ^bb24:
            "laksa.br"() {level = 1} : () -> ()
          }> ^bb25
        ^bb25:
          "laksa.br"() {level = 1} : () -> ()
        }> ^bb26
      ^bb26:
        wasmssa.block : {
          %9 = "laksa.is_thrown"(%1) : (!laksa.handle) -> i32
          %10 = wasmssa.eqz %9 : i32 -> i32
          wasmssa.branch_if %10 to level 0 else ^bb28
        ^bb28:
          %11 = "laksa.payload"(%1, %c0_i32) : (!laksa.handle, i32) -> i32
          %12 = "laksa.payload"(%1, %c1_i32) : (!laksa.handle, i32) -> i64
          %13 = "laksa.payload"(%1, %c2_i32) : (!laksa.handle, i32) -> i32
          %14 = wasmssa.reinterpret %13 : i32 as f32
          %15 = "laksa.payload"(%1, %c3_i32) : (!laksa.handle, i32) -> i64
          %16 = wasmssa.reinterpret %15 : i64 as f64
          %17 = "laksa.payload"(%1, %c4_i32) : (!laksa.handle, i32) -> !wasmssa.funcref
          %18 = "laksa.payload"(%1, %c5_i32) : (!laksa.handle, i32) -> i128
          "laksa.catch"() : () -> ()
          wasmssa.call @show(%11, %12, %14, %16, %17, %18) : (i32, i64, f32, f64, !wasmssa.funcref, i128) -> ()
          "laksa.br"() {level = 1} : () -> ()
        }> ^bb29
      ^bb29:
        "laksa.br"() {level = 1} : () -> ()
      }> ^bb30
    ^bb30:
      wasmssa.block_return
    }> ^bb31
  ^bb31:
    wasmssa.return
  }
  wasmssa.func @standard() attributes {laksa.frame = 56} {
    %0 = "laksa.handle"() {of = @exception_1} : () -> !laksa.handle
    %c0_i32 = wasmssa.const 0 : i32
    %c1_i32 = wasmssa.const 1 : i32
    %c2_i32 = wasmssa.const 2 : i32
    %c3_i32 = wasmssa.const 3 : i32
    %c4_i32 = wasmssa.const 4 : i32
    %c5_i32 = wasmssa.const 5 : i32
    wasmssa.block : {
      wasmssa.block : {
        wasmssa.block : {
          wasmssa.block : {
            wasmssa.call @throw : () -> ()
            %1 = "laksa.is_unwinding"() : () -> i32
            wasmssa.branch_if %1 to level 0 else ^bb5
          ^bb5:
            "laksa.br"() {level = 1} : () -> ()
          }> ^bb6
        ^bb6:
          wasmssa.block : {
            "laksa.catch"() : () -> ()
            %2 = "laksa.hold"() : () -> !wasmssa.externref
            "laksa.br"(%2) {level = 2} : (!wasmssa.externref) -> ()
          }> ^bb8
        ^bb8:
          "laksa.br"() {level = 2} : () -> ()
        }> ^bb9
      ^bb9:
        "laksa.trap"() {kind = "unreachable"} : () -> ()
      }> ^bb10
    ^bb10(%3: !wasmssa.externref):
      "laksa.global_set"(%3) {global = @kept} : (!wasmssa.externref) -> ()
      wasmssa.block : {
        wasmssa.block : {
          wasmssa.block : {
            %4 = wasmssa.global_get @kept : !wasmssa.externref
            "laksa.throw_ref"(%4) : (!wasmssa.externref) -> ()
            "laksa.br"() : () -> ()
          }> ^bb14
        ^bb14:
          wasmssa.block : {
            %5 = "laksa.is_thrown"(%0) : (!laksa.handle) -> i32
            %6 = wasmssa.eqz %5 : i32 -> i32
            wasmssa.branch_if %6 to level 0 else ^bb16
          ^bb16:
            %7 = "laksa.payload"(%0, %c0_i32) : (!laksa.handle, i32) -> i32
            %8 = "laksa.payload"(%0, %c1_i32) : (!laksa.handle, i32) -> i64
            %9 = "laksa.payload"(%0, %c2_i32) : (!laksa.handle, i32) -> i32
            %10 = wasmssa.reinterpret %9 : i32 as f32
            %11 = "laksa.payload"(%0, %c3_i32) : (!laksa.handle, i32) -> i64
            %12 = wasmssa.reinterpret %11 : i64 as f64
            %13 = "laksa.payload"(%0, %c4_i32) : (!laksa.handle, i32) -> !wasmssa.funcref
            %14 = "laksa.payload"(%0, %c5_i32) : (!laksa.handle, i32) -> i128
            "laksa.catch"() : () -> ()
            "laksa.br"(%7, %8, %10, %12, %13, %14) {level = 2} : (i32, i64, f32, f64, !wasmssa.funcref, i128) -> ()
          }> ^bb17
        ^bb17:
          "laksa.br"() {level = 2} : () -> ()
        }> ^bb18
      ^bb18:
        "laksa.trap"() {kind = "unreachable"} : () -> ()
      }> ^bb19
    ^bb19(%15: i32, %16: i64, %17: f32, %18: f64, %19: !wasmssa.funcref, %20: i128):
      wasmssa.call @show(%15, %16, %17, %18, %19, %20) : (i32, i64, f32, f64, !wasmssa.funcref, i128) -> ()
      wasmssa.block_return
    }> ^bb20
  ^bb20:
    wasmssa.return
  }
  wasmssa.func @null() attributes {laksa.frame = 8} {
    wasmssa.block : {
      %0 = wasmssa.global_get @kept : !wasmssa.externref
      "laksa.throw_ref"(%0) : (!wasmssa.externref) -> ()
      "laksa.br"() : () -> ()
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
  wasmssa.table @cases !wasmssa<tabletype !wasmssa.funcref [4: 4]>
  "laksa.tag"() {sym_name = "exception_0", laksa.type = ":"} : () -> ()
  "laksa.tag"() {sym_name = "exception_1", laksa.type = "iIfFrv:"} : () -> ()
  wasmssa.global @kept !wasmssa.externref mutable : {
    wasmssa.return {laksa.reference}
  }
  wasmssa.global @digest i64 mutable : {
    %c0_i64 = wasmssa.const 0 : i64
    wasmssa.return %c0_i64 : i64
  }
  "laksa.elements"() {sym_name = "elem_0", laksa.type = "r", laksa.target = @cases, laksa.offset = 0, laksa.items = [@legacy, @standard, @throw, @null]} : () -> ()
  "laksa.export"() {name = "run", of = @run} : () -> ()
  "laksa.refine"() {name = "exn", of = @kept} : () -> ()
}
