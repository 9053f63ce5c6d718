module attributes {laksa.stage = "wasmssa", laksa.goal = "none"} {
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
  wasmssa.func @integers() attributes {laksa.frame = 16} {
    %c-1234567_i32 = wasmssa.const -1234567 : i32
    %c37_i32 = wasmssa.const 37 : i32
    %c-9876543210987_i64 = wasmssa.const -9876543210987 : i64
    %c45_i64 = wasmssa.const 45 : i64
    wasmssa.block : {
      %0 = wasmssa.add %c-1234567_i32 %c37_i32 : i32
      wasmssa.call @i32(%0) : (i32) -> ()
      %1 = wasmssa.sub %c-9876543210987_i64 %c45_i64 : i64
      wasmssa.call @i64(%1) : (i64) -> ()
      %2 = wasmssa.mul %c-1234567_i32 %c37_i32 : i32
      wasmssa.call @i32(%2) : (i32) -> ()
      %3 = wasmssa.div_si %c-9876543210987_i64 %c45_i64 : i64
      wasmssa.call @i64(%3) : (i64) -> ()
      %4 = wasmssa.div_ui %c-1234567_i32 %c37_i32 : i32
      wasmssa.call @i32(%4) : (i32) -> ()
      %5 = wasmssa.rem_si %c-9876543210987_i64 %c45_i64 : i64
      wasmssa.call @i64(%5) : (i64) -> ()
      %6 = wasmssa.rem_ui %c-1234567_i32 %c37_i32 : i32
      wasmssa.call @i32(%6) : (i32) -> ()
      %7 = wasmssa.and %c-9876543210987_i64 %c45_i64 : i64
      wasmssa.call @i64(%7) : (i64) -> ()
      %8 = wasmssa.or %c-1234567_i32 %c37_i32 : i32
      wasmssa.call @i32(%8) : (i32) -> ()
      %9 = wasmssa.xor %c-9876543210987_i64 %c45_i64 : i64
      wasmssa.call @i64(%9) : (i64) -> ()
      %10 = wasmssa.shl %c-1234567_i32 by %c37_i32 bits : i32
      wasmssa.call @i32(%10) : (i32) -> ()
      %11 = wasmssa.shr_s %c-9876543210987_i64 by %c45_i64 bits : i64
      wasmssa.call @i64(%11) : (i64) -> ()
      %12 = wasmssa.shr_u %c-1234567_i32 by %c37_i32 bits : i32
      wasmssa.call @i32(%12) : (i32) -> ()
      %13 = wasmssa.rotl %c-9876543210987_i64 by %c45_i64 bits : i64
      wasmssa.call @i64(%13) : (i64) -> ()
      %14 = wasmssa.rotr %c-1234567_i32 by %c37_i32 bits : i32
      wasmssa.call @i32(%14) : (i32) -> ()
      %15 = wasmssa.clz %c-1234567_i32 : i32
      wasmssa.call @i32(%15) : (i32) -> ()
      %16 = wasmssa.ctz %c-9876543210987_i64 : i64
      wasmssa.call @i64(%16) : (i64) -> ()
      %17 = wasmssa.popcnt %c-1234567_i32 : i32
      wasmssa.call @i32(%17) : (i32) -> ()
      %18 = wasmssa.extend 8 : i64 low bits from %c-9876543210987_i64 : i64
      wasmssa.call @i64(%18) : (i64) -> ()
      %19 = wasmssa.extend 16 : i64 low bits from %c-1234567_i32 : i32
      wasmssa.call @i32(%19) : (i32) -> ()
      %20 = wasmssa.extend 32 : i64 low bits from %c-9876543210987_i64 : i64
      wasmssa.call @i64(%20) : (i64) -> ()
      %21 = wasmssa.eq %c-1234567_i32 %c37_i32 : i32 -> i32
      wasmssa.call @i32(%21) : (i32) -> ()
      %22 = wasmssa.ne %c-9876543210987_i64 %c45_i64 : i64 -> i32
      wasmssa.call @i32(%22) : (i32) -> ()
      %23 = wasmssa.lt_si %c-1234567_i32 %c37_i32 : i32 -> i32
      wasmssa.call @i32(%23) : (i32) -> ()
      %24 = wasmssa.lt_ui %c-9876543210987_i64 %c45_i64 : i64 -> i32
      wasmssa.call @i32(%24) : (i32) -> ()
      %25 = wasmssa.le_si %c-1234567_i32 %c37_i32 : i32 -> i32
      wasmssa.call @i32(%25) : (i32) -> ()
      %26 = wasmssa.le_ui %c-9876543210987_i64 %c45_i64 : i64 -> i32
      wasmssa.call @i32(%26) : (i32) -> ()
      %27 = wasmssa.gt_si %c-1234567_i32 %c37_i32 : i32 -> i32
      wasmssa.call @i32(%27) : (i32) -> ()
      %28 = wasmssa.gt_ui %c-9876543210987_i64 %c45_i64 : i64 -> i32
      wasmssa.call @i32(%28) : (i32) -> ()
      %29 = wasmssa.ge_si %c-1234567_i32 %c37_i32 : i32 -> i32
      wasmssa.call @i32(%29) : (i32) -> ()
      %30 = wasmssa.ge_ui %c-9876543210987_i64 %c45_i64 : i64 -> i32
      wasmssa.call @i32(%30) : (i32) -> ()
      %31 = wasmssa.eqz %c-1234567_i32 : i32 -> i32
      wasmssa.call @i32(%31) : (i32) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @floats() attributes {laksa.frame = 16} {
    %0 = wasmssa.const 0xC0200000 : f32
    %1 = wasmssa.const 0x3DCCCCCD : f32
    %2 = wasmssa.const 0x401E000000000000 : f64
    %3 = wasmssa.const 0xBFC0000000000000 : f64
    wasmssa.block : {
      %4 = wasmssa.add %0 %1 : f32
      wasmssa.call @f32(%4) : (f32) -> ()
      %5 = wasmssa.sub %2 %3 : f64
      wasmssa.call @f64(%5) : (f64) -> ()
      %6 = wasmssa.mul %0 %1 : f32
      wasmssa.call @f32(%6) : (f32) -> ()
      %7 = wasmssa.div %2 %3 : f64
      wasmssa.call @f64(%7) : (f64) -> ()
      %8 = wasmssa.min %0 %1 : f32
      wasmssa.call @f32(%8) : (f32) -> ()
      %9 = wasmssa.max %2 %3 : f64
      wasmssa.call @f64(%9) : (f64) -> ()
      %10 = wasmssa.copysign %0 %1 : f32
      wasmssa.call @f32(%10) : (f32) -> ()
      %11 = wasmssa.abs %0 : f32
      wasmssa.call @f32(%11) : (f32) -> ()
      %12 = wasmssa.neg %2 : f64
      wasmssa.call @f64(%12) : (f64) -> ()
      %13 = wasmssa.ceil %0 : f32
      wasmssa.call @f32(%13) : (f32) -> ()
      %14 = wasmssa.floor %2 : f64
      wasmssa.call @f64(%14) : (f64) -> ()
      %15 = "laksa.nearest"(%0) : (f32) -> f32
      wasmssa.call @f32(%15) : (f32) -> ()
      %16 = wasmssa.trunc %2 : f64
      wasmssa.call @f64(%16) : (f64) -> ()
      %17 = wasmssa.eq %0 %1 : f32 -> i32
      wasmssa.call @i32(%17) : (i32) -> ()
      %18 = wasmssa.ne %2 %3 : f64 -> i32
      wasmssa.call @i32(%18) : (i32) -> ()
      %19 = wasmssa.lt %0 %1 : f32 -> i32
      wasmssa.call @i32(%19) : (i32) -> ()
      %20 = wasmssa.le %2 %3 : f64 -> i32
      wasmssa.call @i32(%20) : (i32) -> ()
      %21 = wasmssa.gt %0 %1 : f32 -> i32
      wasmssa.call @i32(%21) : (i32) -> ()
      %22 = wasmssa.ge %2 %3 : f64 -> i32
      wasmssa.call @i32(%22) : (i32) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @conversions() attributes {laksa.frame = 8} {
    %c-9876543210987_i64 = wasmssa.const -9876543210987 : i64
    %c-1234567_i32 = wasmssa.const -1234567 : i32
    %0 = wasmssa.const 0x401E000000000000 : f64
    %1 = wasmssa.const 0x3DCCCCCD : f32
    %2 = wasmssa.const 0xC0200000 : f32
    %3 = wasmssa.const 0xFF800000 : f32
    %4 = wasmssa.const 0x46293E5939A08CEA : f64
    %c37_i32 = wasmssa.const 37 : i32
    %5 = wasmssa.const 0x7FA00001 : f32
    wasmssa.block : {
      %6 = wasmssa.wrap %c-9876543210987_i64 : i64 to i32
      wasmssa.call @i32(%6) : (i32) -> ()
      %7 = wasmssa.extend_i32_s %c-1234567_i32 to i64
      wasmssa.call @i64(%7) : (i64) -> ()
      %8 = wasmssa.demote %0 : f64 to f32
      wasmssa.call @f32(%8) : (f32) -> ()
      %9 = wasmssa.promote %1 : f32 to f64
      wasmssa.call @f64(%9) : (f64) -> ()
      %10 = wasmssa.convert_s %c-9876543210987_i64 : i64 to f32
      wasmssa.call @f32(%10) : (f32) -> ()
      %11 = wasmssa.convert_u %c-1234567_i32 : i32 to f64
      wasmssa.call @f64(%11) : (f64) -> ()
      %12 = "laksa.trunc_s"(%2) : (f32) -> i32
      wasmssa.call @i32(%12) : (i32) -> ()
      %13 = "laksa.trunc_u"(%0) : (f64) -> i64
      wasmssa.call @i64(%13) : (i64) -> ()
      %14 = "laksa.trunc_sat_s"(%3) : (f32) -> i64
      wasmssa.call @i64(%14) : (i64) -> ()
      %15 = "laksa.trunc_sat_u"(%4) : (f64) -> i32
      wasmssa.call @i32(%15) : (i32) -> ()
      %16 = wasmssa.reinterpret %c37_i32 : i32 as f32
      wasmssa.call @f32(%16) : (f32) -> ()
      %17 = wasmssa.neg %5 : f32
      wasmssa.call @f32(%17) : (f32) -> ()
      %18 = wasmssa.sqrt %0 : f64
      wasmssa.call @f64(%18) : (f64) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @divide_by_zero() attributes {laksa.frame = 16} {
    %c1_i32 = wasmssa.const 1 : i32
    wasmssa.block : {
      %0 = wasmssa.global_get @digest : i64
      %1 = wasmssa.wrap %0 : i64 to i32
      %2 = wasmssa.rem_ui %c1_i32 %1 : i32
      wasmssa.call @i32(%2) : (i32) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @overflow() attributes {laksa.frame = 16} {
    %c-2147483648_i32 = wasmssa.const -2147483648 : i32
    %c-1_i32 = wasmssa.const -1 : i32
    wasmssa.block : {
      %0 = wasmssa.div_si %c-2147483648_i32 %c-1_i32 : i32
      wasmssa.call @i32(%0) : (i32) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @invalid_conversion() attributes {laksa.frame = 8} {
    %0 = wasmssa.const 0x7FC00000 : f32
    wasmssa.block : {
      %1 = "laksa.trunc_u"(%0) : (f32) -> i32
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
  wasmssa.table @cases !wasmssa<tabletype !wasmssa.funcref [6: 6]>
  wasmssa.global @digest i64 mutable : {
    %c0_i64 = wasmssa.const 0 : i64
    wasmssa.return %c0_i64 : i64
  }
  "laksa.elements"() {sym_name = "elem_0", laksa.type = "r", laksa.target = @cases, laksa.offset = 0, laksa.items = [@integers, @floats, @conversions, @divide_by_zero, @overflow, @invalid_conversion]} : () -> ()
  "laksa.export"() {name = "run", of = @run} : () -> ()
}
