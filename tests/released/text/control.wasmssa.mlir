module attributes {laksa.stage = "wasmssa", laksa.goal = "size", laksa.stack = 16384, laksa.fuel, laksa.instances} {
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
  wasmssa.func @choose(%0: !wasmssa<local ref to i32>) -> (i32, i64) attributes {laksa.frame = 20, laksa.parameters = ["which"]} {
    %c10_i32 = wasmssa.const 10 : i32
    %c1_i32 = wasmssa.const 1 : i32
    %c0_i64 = wasmssa.const 0 : i64
    %c2_i32 = wasmssa.const 2 : i32
    %c1_i64 = wasmssa.const 1 : i64
    %c2_i64 = wasmssa.const 2 : i64
    wasmssa.block : {
      wasmssa.block : {
        wasmssa.block : {
          wasmssa.block : {
            %1 = wasmssa.local_get %0 : ref to i32
            "laksa.br_table"(%1, %c10_i32) {levels = array<i32: 0, 1, 0, 2>} : (i32, i32) -> ()
          }> ^bb5
        ^bb5(%2: i32):
          %3 = wasmssa.add %2 %c1_i32 : i32
          wasmssa.return %3, %c0_i64 : i32, i64
        }> ^bb6
      ^bb6(%4: i32):
        %5 = wasmssa.add %4 %c2_i32 : i32
        wasmssa.return %5, %c1_i64 : i32, i64
      }> ^bb7
    ^bb7(%6: i32):
      wasmssa.block_return %6, %c2_i64 : i32, i64
    }> ^bb8
  ^bb8(%7: i32, %8: i64):
    wasmssa.return %7, %8 : i32, i64
  }
  wasmssa.func @branches() attributes {laksa.frame = 48} {
    %c5_i32 = wasmssa.const 5 : i32
    %c1_i32 = wasmssa.const 1 : i32
    %c3_i32 = wasmssa.const 3 : i32
    %c7_i32 = wasmssa.const 7 : i32
    %c6_i32 = wasmssa.const 6 : i32
    %0 = wasmssa.const 0x3FC00000 : f32
    %1 = wasmssa.const 0x40000000 : f32
    %2 = wasmssa.const 0x4000000000000000 : f64
    %3 = wasmssa.local of type i32
    %4 = wasmssa.local of type f32
    %5 = wasmssa.local of type f64
    %6 = wasmssa.local of type i64
    wasmssa.block : {
      wasmssa.loop(%c5_i32) : i32 : {
      ^bb2(%7: i32):
        %8 = wasmssa.local_get %3 : ref to i32
        %9, %10 = wasmssa.call @choose(%8) : (i32) -> (i32, i64)
        wasmssa.call @i64(%10) : (i64) -> ()
        %11 = wasmssa.add %7 %9 : i32
        %12 = wasmssa.local_get %3 : ref to i32
        %13 = wasmssa.and %12 %c1_i32 : i32
        wasmssa.if %13(%11) : i32 : {
        ^bb3(%14: i32):
          %15 = wasmssa.mul %14 %c3_i32 : i32
          wasmssa.block_return %15 : i32
        } else {
        ^bb4(%16: i32):
          "laksa.br"(%c7_i32) : (i32) -> ()
        }> ^bb5
      ^bb5(%17: i32):
        %18 = wasmssa.local_get %3 : ref to i32
        %19 = wasmssa.add %18 %c1_i32 : i32
        %20 = wasmssa.local_tee %3 : ref to i32 to %19 : i32
        %21 = wasmssa.lt_ui %20 %c6_i32 : i32 -> i32
        wasmssa.branch_if %21 to level 0 with args(%17 : i32) else ^bb6
      ^bb6:
        wasmssa.block_return %17 : i32
      }> ^bb7
    ^bb7(%22: i32):
      wasmssa.call @i32(%22) : (i32) -> ()
      wasmssa.local_set %4 : ref to f32 to %0 : f32
      %23 = wasmssa.local_get %4 : ref to f32
      %24 = wasmssa.local_get %3 : ref to i32
      %25 = "laksa.select"(%24, %23, %1) : (i32, f32, f32) -> f32
      wasmssa.call @f32(%25) : (f32) -> ()
      %26 = wasmssa.local_get %5 : ref to f64
      %27 = wasmssa.local_get %6 : ref to i64
      %28 = wasmssa.wrap %27 : i64 to i32
      %29 = "laksa.select"(%28, %2, %26) : (i32, f64, f64) -> f64
      wasmssa.call @f64(%29) : (f64) -> ()
      wasmssa.block_return
    }> ^bb8
  ^bb8:
    wasmssa.return
  }
  wasmssa.func @even(%0: !wasmssa<local ref to i32>) -> i32 attributes {laksa.frame = 28} {
    %c1_i32 = wasmssa.const 1 : i32
    %1 = "laksa.handle"() {of = @odd_1} : () -> !laksa.handle
    %c0_i32 = wasmssa.const 0 : i32
    wasmssa.block : {
      %2 = wasmssa.local_get %0 : ref to i32
      %3 = wasmssa.eqz %2 : i32 -> i32
      wasmssa.if %3 : {
        wasmssa.return %c1_i32 : i32
      }> ^bb3
    ^bb3:
      %4 = wasmssa.local_get %0 : ref to i32
      %5 = wasmssa.sub %4 %c1_i32 : i32
      "laksa.tail_call_indirect"(%1, %5, %c0_i32) : (!laksa.handle, i32, i32) -> ()
    }> ^bb4
  ^bb4(%6: i32):
    wasmssa.return %6 : i32
  }
  wasmssa.func @odd(%0: !wasmssa<local ref to i32>) -> i32 attributes {laksa.frame = 20} {
    %c2_i32 = wasmssa.const 2 : i32
    %c1_i32 = wasmssa.const 1 : i32
    wasmssa.block : {
      %1 = wasmssa.local_get %0 : ref to i32
      %2 = wasmssa.eqz %1 : i32 -> i32
      wasmssa.if %2 : {
        wasmssa.return %c2_i32 : i32
      }> ^bb3
    ^bb3:
      %3 = wasmssa.local_get %0 : ref to i32
      %4 = wasmssa.sub %3 %c1_i32 : i32
      "laksa.tail_call"(%4) {callee = @even} : (i32) -> ()
    }> ^bb4
  ^bb4(%5: i32):
    wasmssa.return %5 : i32
  }
  wasmssa.func @tail_calls() attributes {laksa.frame = 8} {
    %c20001_i32 = wasmssa.const 20001 : i32
    wasmssa.block : {
      %0 = wasmssa.call @even(%c20001_i32) : (i32) -> i32
      wasmssa.call @i32(%0) : (i32) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @unreachable() {
    wasmssa.block : {
      "laksa.trap"() {kind = "unreachable"} : () -> ()
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @endless_loop() {
    wasmssa.block : {
      wasmssa.loop : {
        "laksa.br"() : () -> ()
      }> ^bb3
    ^bb3:
      wasmssa.block_return
    }> ^bb4
  ^bb4:
    wasmssa.return
  }
  wasmssa.func @endless_recursion() attributes {laksa.frame = 8} {
    %c1_i32 = wasmssa.const 1 : i32
    wasmssa.block : {
      wasmssa.call @endless_recursion : () -> ()
      wasmssa.call @i32(%c1_i32) : (i32) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @wrong_type() attributes {laksa.frame = 16} {
    %0 = "laksa.handle"() {of = @odd_1} : () -> !laksa.handle
    %c0_i32 = wasmssa.const 0 : i32
    wasmssa.block : {
      "laksa.call_indirect"(%0, %c0_i32) : (!laksa.handle, i32) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @past_the_table() attributes {laksa.frame = 16} {
    %0 = "laksa.handle"() {of = @odd_1} : () -> !laksa.handle
    %c1_i32 = wasmssa.const 1 : i32
    wasmssa.block : {
      "laksa.call_indirect"(%0, %c1_i32) : (!laksa.handle, i32) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @start() attributes {laksa.frame = 8} {
    %c99_i32 = wasmssa.const 99 : i32
    wasmssa.block : {
      wasmssa.call @i32(%c99_i32) : (i32) -> ()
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
  wasmssa.table @odd_1 !wasmssa<tabletype !wasmssa.funcref [1: 1]>
  wasmssa.table @cases !wasmssa<tabletype !wasmssa.funcref [7: 7]>
  wasmssa.global @digest i64 mutable : {
    %c0_i64 = wasmssa.const 0 : i64
    wasmssa.return %c0_i64 : i64
  }
  "laksa.elements"() {sym_name = "elem_0", laksa.type = "r", laksa.target = @odd_1, laksa.offset = 0, laksa.items = [@odd]} : () -> ()
  "laksa.elements"() {sym_name = "elem_1", laksa.type = "r", laksa.target = @cases, laksa.offset = 0, laksa.items = [@branches, @tail_calls, @unreachable, @endless_loop, @endless_recursion, @wrong_type, @past_the_table]} : () -> ()
  "laksa.export"() {name = "run", of = @run} : () -> ()
  "laksa.start"() {of = @start} : () -> ()
}
