module attributes {laksa.stage = "wasmssa", laksa.unchecked} {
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
  wasmssa.func @v128(%0: !wasmssa<local ref to i128>) attributes {laksa.frame = 24} {
    wasmssa.block : {
      %1 = wasmssa.local_get %0 : ref to i128
      %2 = "laksa.simd"(%1) {instruction = "i64x2.extract_lane"} : (i128) -> i64
      wasmssa.call @i64(%2) : (i64) -> ()
      %3 = wasmssa.local_get %0 : ref to i128
      %4 = "laksa.simd"(%3) {instruction = "i64x2.extract_lane", lane = 1} : (i128) -> i64
      wasmssa.call @i64(%4) : (i64) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @on_integers(%0: !wasmssa<local ref to i128>, %1: !wasmssa<local ref to i128>) attributes {laksa.frame = 56, laksa.parameters = ["a", "b"]} {
    %c35_i32 = wasmssa.const 35 : i32
    %c-3_i32 = wasmssa.const -3 : i32
    wasmssa.block : {
      %2 = wasmssa.local_get %0 : ref to i128
      %3 = wasmssa.local_get %1 : ref to i128
      %4 = "laksa.simd"(%2, %3) {instruction = "v128.and"} : (i128, i128) -> i128
      wasmssa.call @v128(%4) : (i128) -> ()
      %5 = wasmssa.local_get %0 : ref to i128
      %6 = wasmssa.local_get %1 : ref to i128
      %7 = "laksa.simd"(%5, %6) {instruction = "v128.or"} : (i128, i128) -> i128
      wasmssa.call @v128(%7) : (i128) -> ()
      %8 = wasmssa.local_get %0 : ref to i128
      %9 = wasmssa.local_get %1 : ref to i128
      %10 = "laksa.simd"(%8, %9) {instruction = "v128.xor"} : (i128, i128) -> i128
      wasmssa.call @v128(%10) : (i128) -> ()
      %11 = wasmssa.local_get %0 : ref to i128
      %12 = wasmssa.local_get %1 : ref to i128
      %13 = "laksa.simd"(%11, %12) {instruction = "v128.andnot"} : (i128, i128) -> i128
      wasmssa.call @v128(%13) : (i128) -> ()
      %14 = wasmssa.local_get %0 : ref to i128
      %15 = wasmssa.local_get %1 : ref to i128
      %16 = "laksa.simd"(%14, %15) {instruction = "i8x16.swizzle"} : (i128, i128) -> i128
      wasmssa.call @v128(%16) : (i128) -> ()
      %17 = wasmssa.local_get %0 : ref to i128
      %18 = wasmssa.local_get %1 : ref to i128
      %19 = "laksa.simd"(%17, %18) {instruction = "i8x16.add"} : (i128, i128) -> i128
      wasmssa.call @v128(%19) : (i128) -> ()
      %20 = wasmssa.local_get %0 : ref to i128
      %21 = wasmssa.local_get %1 : ref to i128
      %22 = "laksa.simd"(%20, %21) {instruction = "i16x8.sub"} : (i128, i128) -> i128
      wasmssa.call @v128(%22) : (i128) -> ()
      %23 = wasmssa.local_get %0 : ref to i128
      %24 = wasmssa.local_get %1 : ref to i128
      %25 = "laksa.simd"(%23, %24) {instruction = "i64x2.mul"} : (i128, i128) -> i128
      wasmssa.call @v128(%25) : (i128) -> ()
      %26 = wasmssa.local_get %0 : ref to i128
      %27 = wasmssa.local_get %1 : ref to i128
      %28 = "laksa.simd"(%26, %27) {instruction = "i8x16.eq"} : (i128, i128) -> i128
      wasmssa.call @v128(%28) : (i128) -> ()
      %29 = wasmssa.local_get %0 : ref to i128
      %30 = wasmssa.local_get %1 : ref to i128
      %31 = "laksa.simd"(%29, %30) {instruction = "i16x8.ne"} : (i128, i128) -> i128
      wasmssa.call @v128(%31) : (i128) -> ()
      %32 = wasmssa.local_get %0 : ref to i128
      %33 = wasmssa.local_get %1 : ref to i128
      %34 = "laksa.simd"(%32, %33) {instruction = "i32x4.lt_s"} : (i128, i128) -> i128
      wasmssa.call @v128(%34) : (i128) -> ()
      %35 = wasmssa.local_get %0 : ref to i128
      %36 = wasmssa.local_get %1 : ref to i128
      %37 = "laksa.simd"(%35, %36) {instruction = "i8x16.lt_u"} : (i128, i128) -> i128
      wasmssa.call @v128(%37) : (i128) -> ()
      %38 = wasmssa.local_get %0 : ref to i128
      %39 = wasmssa.local_get %1 : ref to i128
      %40 = "laksa.simd"(%38, %39) {instruction = "i64x2.le_s"} : (i128, i128) -> i128
      wasmssa.call @v128(%40) : (i128) -> ()
      %41 = wasmssa.local_get %0 : ref to i128
      %42 = wasmssa.local_get %1 : ref to i128
      %43 = "laksa.simd"(%41, %42) {instruction = "i16x8.le_u"} : (i128, i128) -> i128
      wasmssa.call @v128(%43) : (i128) -> ()
      %44 = wasmssa.local_get %0 : ref to i128
      %45 = wasmssa.local_get %1 : ref to i128
      %46 = "laksa.simd"(%44, %45) {instruction = "i8x16.gt_s"} : (i128, i128) -> i128
      wasmssa.call @v128(%46) : (i128) -> ()
      %47 = wasmssa.local_get %0 : ref to i128
      %48 = wasmssa.local_get %1 : ref to i128
      %49 = "laksa.simd"(%47, %48) {instruction = "i32x4.gt_u"} : (i128, i128) -> i128
      wasmssa.call @v128(%49) : (i128) -> ()
      %50 = wasmssa.local_get %0 : ref to i128
      %51 = wasmssa.local_get %1 : ref to i128
      %52 = "laksa.simd"(%50, %51) {instruction = "i16x8.ge_s"} : (i128, i128) -> i128
      wasmssa.call @v128(%52) : (i128) -> ()
      %53 = wasmssa.local_get %0 : ref to i128
      %54 = wasmssa.local_get %1 : ref to i128
      %55 = "laksa.simd"(%53, %54) {instruction = "i8x16.ge_u"} : (i128, i128) -> i128
      wasmssa.call @v128(%55) : (i128) -> ()
      %56 = wasmssa.local_get %0 : ref to i128
      %57 = wasmssa.local_get %1 : ref to i128
      %58 = "laksa.simd"(%56, %57) {instruction = "i8x16.min_s"} : (i128, i128) -> i128
      wasmssa.call @v128(%58) : (i128) -> ()
      %59 = wasmssa.local_get %0 : ref to i128
      %60 = wasmssa.local_get %1 : ref to i128
      %61 = "laksa.simd"(%59, %60) {instruction = "i16x8.min_u"} : (i128, i128) -> i128
      wasmssa.call @v128(%61) : (i128) -> ()
      %62 = wasmssa.local_get %0 : ref to i128
      %63 = wasmssa.local_get %1 : ref to i128
      %64 = "laksa.simd"(%62, %63) {instruction = "i32x4.max_s"} : (i128, i128) -> i128
      wasmssa.call @v128(%64) : (i128) -> ()
      %65 = wasmssa.local_get %0 : ref to i128
      %66 = wasmssa.local_get %1 : ref to i128
      %67 = "laksa.simd"(%65, %66) {instruction = "i8x16.max_u"} : (i128, i128) -> i128
      wasmssa.call @v128(%67) : (i128) -> ()
      %68 = wasmssa.local_get %0 : ref to i128
      %69 = wasmssa.local_get %1 : ref to i128
      %70 = "laksa.simd"(%68, %69) {instruction = "i8x16.add_sat_s"} : (i128, i128) -> i128
      wasmssa.call @v128(%70) : (i128) -> ()
      %71 = wasmssa.local_get %0 : ref to i128
      %72 = wasmssa.local_get %1 : ref to i128
      %73 = "laksa.simd"(%71, %72) {instruction = "i16x8.add_sat_u"} : (i128, i128) -> i128
      wasmssa.call @v128(%73) : (i128) -> ()
      %74 = wasmssa.local_get %0 : ref to i128
      %75 = wasmssa.local_get %1 : ref to i128
      %76 = "laksa.simd"(%74, %75) {instruction = "i16x8.sub_sat_s"} : (i128, i128) -> i128
      wasmssa.call @v128(%76) : (i128) -> ()
      %77 = wasmssa.local_get %0 : ref to i128
      %78 = wasmssa.local_get %1 : ref to i128
      %79 = "laksa.simd"(%77, %78) {instruction = "i8x16.sub_sat_u"} : (i128, i128) -> i128
      wasmssa.call @v128(%79) : (i128) -> ()
      %80 = wasmssa.local_get %0 : ref to i128
      %81 = wasmssa.local_get %1 : ref to i128
      %82 = "laksa.simd"(%80, %81) {instruction = "i8x16.avgr_u"} : (i128, i128) -> i128
      wasmssa.call @v128(%82) : (i128) -> ()
      %83 = wasmssa.local_get %0 : ref to i128
      %84 = wasmssa.local_get %1 : ref to i128
      %85 = "laksa.simd"(%83, %84) {instruction = "i16x8.q15mulr_sat_s"} : (i128, i128) -> i128
      wasmssa.call @v128(%85) : (i128) -> ()
      %86 = wasmssa.local_get %0 : ref to i128
      %87 = wasmssa.local_get %1 : ref to i128
      %88 = "laksa.simd"(%86, %87) {instruction = "i8x16.narrow_i16x8_s"} : (i128, i128) -> i128
      wasmssa.call @v128(%88) : (i128) -> ()
      %89 = wasmssa.local_get %0 : ref to i128
      %90 = wasmssa.local_get %1 : ref to i128
      %91 = "laksa.simd"(%89, %90) {instruction = "i16x8.narrow_i32x4_u"} : (i128, i128) -> i128
      wasmssa.call @v128(%91) : (i128) -> ()
      %92 = wasmssa.local_get %0 : ref to i128
      %93 = wasmssa.local_get %1 : ref to i128
      %94 = "laksa.simd"(%92, %93) {instruction = "i16x8.extmul_low_i8x16_s"} : (i128, i128) -> i128
      wasmssa.call @v128(%94) : (i128) -> ()
      %95 = wasmssa.local_get %0 : ref to i128
      %96 = wasmssa.local_get %1 : ref to i128
      %97 = "laksa.simd"(%95, %96) {instruction = "i32x4.extmul_low_i16x8_u"} : (i128, i128) -> i128
      wasmssa.call @v128(%97) : (i128) -> ()
      %98 = wasmssa.local_get %0 : ref to i128
      %99 = wasmssa.local_get %1 : ref to i128
      %100 = "laksa.simd"(%98, %99) {instruction = "i64x2.extmul_high_i32x4_s"} : (i128, i128) -> i128
      wasmssa.call @v128(%100) : (i128) -> ()
      %101 = wasmssa.local_get %0 : ref to i128
      %102 = wasmssa.local_get %1 : ref to i128
      %103 = "laksa.simd"(%101, %102) {instruction = "i16x8.extmul_high_i8x16_u"} : (i128, i128) -> i128
      wasmssa.call @v128(%103) : (i128) -> ()
      %104 = wasmssa.local_get %0 : ref to i128
      %105 = wasmssa.local_get %1 : ref to i128
      %106 = "laksa.simd"(%104, %105) {instruction = "i32x4.dot_i16x8_s"} : (i128, i128) -> i128
      wasmssa.call @v128(%106) : (i128) -> ()
      %107 = wasmssa.local_get %0 : ref to i128
      %108 = wasmssa.local_get %1 : ref to i128
      %109 = wasmssa.local_get %0 : ref to i128
      %110 = "laksa.simd"(%107, %108, %109) {instruction = "v128.bitselect"} : (i128, i128, i128) -> i128
      wasmssa.call @v128(%110) : (i128) -> ()
      %111 = wasmssa.local_get %0 : ref to i128
      %112 = "laksa.simd"(%111) {instruction = "v128.not"} : (i128) -> i128
      wasmssa.call @v128(%112) : (i128) -> ()
      %113 = wasmssa.local_get %0 : ref to i128
      %114 = "laksa.simd"(%113) {instruction = "i8x16.popcnt"} : (i128) -> i128
      wasmssa.call @v128(%114) : (i128) -> ()
      %115 = wasmssa.local_get %0 : ref to i128
      %116 = "laksa.simd"(%115) {instruction = "i16x8.abs"} : (i128) -> i128
      wasmssa.call @v128(%116) : (i128) -> ()
      %117 = wasmssa.local_get %0 : ref to i128
      %118 = "laksa.simd"(%117) {instruction = "i32x4.neg"} : (i128) -> i128
      wasmssa.call @v128(%118) : (i128) -> ()
      %119 = wasmssa.local_get %0 : ref to i128
      %120 = "laksa.simd"(%119) {instruction = "i16x8.extend_low_i8x16_s"} : (i128) -> i128
      wasmssa.call @v128(%120) : (i128) -> ()
      %121 = wasmssa.local_get %0 : ref to i128
      %122 = "laksa.simd"(%121) {instruction = "i32x4.extend_low_i16x8_u"} : (i128) -> i128
      wasmssa.call @v128(%122) : (i128) -> ()
      %123 = wasmssa.local_get %0 : ref to i128
      %124 = "laksa.simd"(%123) {instruction = "i64x2.extend_high_i32x4_s"} : (i128) -> i128
      wasmssa.call @v128(%124) : (i128) -> ()
      %125 = wasmssa.local_get %0 : ref to i128
      %126 = "laksa.simd"(%125) {instruction = "i16x8.extend_high_i8x16_u"} : (i128) -> i128
      wasmssa.call @v128(%126) : (i128) -> ()
      %127 = wasmssa.local_get %0 : ref to i128
      %128 = "laksa.simd"(%127) {instruction = "i16x8.extadd_pairwise_i8x16_s"} : (i128) -> i128
      wasmssa.call @v128(%128) : (i128) -> ()
      %129 = wasmssa.local_get %0 : ref to i128
      %130 = "laksa.simd"(%129) {instruction = "i32x4.extadd_pairwise_i16x8_u"} : (i128) -> i128
      wasmssa.call @v128(%130) : (i128) -> ()
      %131 = wasmssa.local_get %0 : ref to i128
      %132 = "laksa.simd"(%131) {instruction = "f32x4.convert_i32x4_s"} : (i128) -> i128
      wasmssa.call @v128(%132) : (i128) -> ()
      %133 = wasmssa.local_get %0 : ref to i128
      %134 = "laksa.simd"(%133) {instruction = "f32x4.convert_i32x4_u"} : (i128) -> i128
      wasmssa.call @v128(%134) : (i128) -> ()
      %135 = wasmssa.local_get %0 : ref to i128
      %136 = "laksa.simd"(%135) {instruction = "f64x2.convert_low_i32x4_s"} : (i128) -> i128
      wasmssa.call @v128(%136) : (i128) -> ()
      %137 = wasmssa.local_get %0 : ref to i128
      %138 = "laksa.simd"(%137) {instruction = "f64x2.convert_low_i32x4_u"} : (i128) -> i128
      wasmssa.call @v128(%138) : (i128) -> ()
      %139 = wasmssa.local_get %0 : ref to i128
      %140 = "laksa.simd"(%139) {instruction = "v128.any_true"} : (i128) -> i32
      wasmssa.call @i32(%140) : (i32) -> ()
      %141 = wasmssa.local_get %0 : ref to i128
      %142 = "laksa.simd"(%141) {instruction = "i8x16.all_true"} : (i128) -> i32
      wasmssa.call @i32(%142) : (i32) -> ()
      %143 = wasmssa.local_get %0 : ref to i128
      %144 = "laksa.simd"(%143) {instruction = "i16x8.bitmask"} : (i128) -> i32
      wasmssa.call @i32(%144) : (i32) -> ()
      %145 = wasmssa.local_get %0 : ref to i128
      %146 = "laksa.simd"(%145, %c35_i32) {instruction = "i8x16.shl"} : (i128, i32) -> i128
      wasmssa.call @v128(%146) : (i128) -> ()
      %147 = wasmssa.local_get %0 : ref to i128
      %148 = "laksa.simd"(%147, %c35_i32) {instruction = "i32x4.shr_s"} : (i128, i32) -> i128
      wasmssa.call @v128(%148) : (i128) -> ()
      %149 = wasmssa.local_get %0 : ref to i128
      %150 = "laksa.simd"(%149, %c35_i32) {instruction = "i64x2.shr_u"} : (i128, i32) -> i128
      wasmssa.call @v128(%150) : (i128) -> ()
      %151 = wasmssa.local_get %0 : ref to i128
      %152 = "laksa.simd"(%151, %c35_i32) {instruction = "i16x8.replace_lane", lane = 5} : (i128, i32) -> i128
      wasmssa.call @v128(%152) : (i128) -> ()
      %153 = wasmssa.local_get %0 : ref to i128
      %154 = "laksa.simd"(%153) {instruction = "i8x16.extract_lane_s", lane = 15} : (i128) -> i32
      wasmssa.call @i32(%154) : (i32) -> ()
      %155 = wasmssa.local_get %0 : ref to i128
      %156 = "laksa.simd"(%155) {instruction = "i16x8.extract_lane_u", lane = 7} : (i128) -> i32
      wasmssa.call @i32(%156) : (i32) -> ()
      %157 = wasmssa.local_get %0 : ref to i128
      %158 = wasmssa.local_get %1 : ref to i128
      %159 = "laksa.shuffle"(%157, %158) {lanes = [0, 17, 2, 19, 31, 21, 6, 23, 8, 25, 1, 27, 12, 29, 14, 4]} : (i128, i128) -> i128
      wasmssa.call @v128(%159) : (i128) -> ()
      %160 = "laksa.simd"(%c-3_i32) {instruction = "i16x8.splat"} : (i32) -> i128
      wasmssa.call @v128(%160) : (i128) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @on_floats(%0: !wasmssa<local ref to i128>, %1: !wasmssa<local ref to i128>) attributes {laksa.frame = 56, laksa.parameters = ["a", "b"]} {
    wasmssa.block : {
      %2 = wasmssa.local_get %0 : ref to i128
      %3 = wasmssa.local_get %1 : ref to i128
      %4 = "laksa.simd"(%2, %3) {instruction = "f32x4.add"} : (i128, i128) -> i128
      wasmssa.call @v128(%4) : (i128) -> ()
      %5 = wasmssa.local_get %0 : ref to i128
      %6 = wasmssa.local_get %1 : ref to i128
      %7 = "laksa.simd"(%5, %6) {instruction = "f32x4.sub"} : (i128, i128) -> i128
      wasmssa.call @v128(%7) : (i128) -> ()
      %8 = wasmssa.local_get %0 : ref to i128
      %9 = wasmssa.local_get %1 : ref to i128
      %10 = "laksa.simd"(%8, %9) {instruction = "f32x4.mul"} : (i128, i128) -> i128
      wasmssa.call @v128(%10) : (i128) -> ()
      %11 = wasmssa.local_get %0 : ref to i128
      %12 = wasmssa.local_get %1 : ref to i128
      %13 = "laksa.simd"(%11, %12) {instruction = "f32x4.div"} : (i128, i128) -> i128
      wasmssa.call @v128(%13) : (i128) -> ()
      %14 = wasmssa.local_get %0 : ref to i128
      %15 = wasmssa.local_get %1 : ref to i128
      %16 = "laksa.simd"(%14, %15) {instruction = "f32x4.min"} : (i128, i128) -> i128
      wasmssa.call @v128(%16) : (i128) -> ()
      %17 = wasmssa.local_get %0 : ref to i128
      %18 = wasmssa.local_get %1 : ref to i128
      %19 = "laksa.simd"(%17, %18) {instruction = "f64x2.max"} : (i128, i128) -> i128
      wasmssa.call @v128(%19) : (i128) -> ()
      %20 = wasmssa.local_get %0 : ref to i128
      %21 = wasmssa.local_get %1 : ref to i128
      %22 = "laksa.simd"(%20, %21) {instruction = "f32x4.pmin"} : (i128, i128) -> i128
      wasmssa.call @v128(%22) : (i128) -> ()
      %23 = wasmssa.local_get %0 : ref to i128
      %24 = wasmssa.local_get %1 : ref to i128
      %25 = "laksa.simd"(%23, %24) {instruction = "f64x2.pmax"} : (i128, i128) -> i128
      wasmssa.call @v128(%25) : (i128) -> ()
      %26 = wasmssa.local_get %0 : ref to i128
      %27 = wasmssa.local_get %1 : ref to i128
      %28 = "laksa.simd"(%26, %27) {instruction = "f32x4.eq"} : (i128, i128) -> i128
      wasmssa.call @v128(%28) : (i128) -> ()
      %29 = wasmssa.local_get %0 : ref to i128
      %30 = wasmssa.local_get %1 : ref to i128
      %31 = "laksa.simd"(%29, %30) {instruction = "f64x2.ne"} : (i128, i128) -> i128
      wasmssa.call @v128(%31) : (i128) -> ()
      %32 = wasmssa.local_get %0 : ref to i128
      %33 = wasmssa.local_get %1 : ref to i128
      %34 = "laksa.simd"(%32, %33) {instruction = "f32x4.lt"} : (i128, i128) -> i128
      wasmssa.call @v128(%34) : (i128) -> ()
      %35 = wasmssa.local_get %0 : ref to i128
      %36 = wasmssa.local_get %1 : ref to i128
      %37 = "laksa.simd"(%35, %36) {instruction = "f64x2.le"} : (i128, i128) -> i128
      wasmssa.call @v128(%37) : (i128) -> ()
      %38 = wasmssa.local_get %0 : ref to i128
      %39 = wasmssa.local_get %1 : ref to i128
      %40 = "laksa.simd"(%38, %39) {instruction = "f32x4.gt"} : (i128, i128) -> i128
      wasmssa.call @v128(%40) : (i128) -> ()
      %41 = wasmssa.local_get %0 : ref to i128
      %42 = wasmssa.local_get %1 : ref to i128
      %43 = "laksa.simd"(%41, %42) {instruction = "f64x2.ge"} : (i128, i128) -> i128
      wasmssa.call @v128(%43) : (i128) -> ()
      %44 = wasmssa.local_get %0 : ref to i128
      %45 = "laksa.simd"(%44) {instruction = "f32x4.neg"} : (i128) -> i128
      wasmssa.call @v128(%45) : (i128) -> ()
      %46 = wasmssa.local_get %0 : ref to i128
      %47 = "laksa.simd"(%46) {instruction = "f64x2.abs"} : (i128) -> i128
      wasmssa.call @v128(%47) : (i128) -> ()
      %48 = wasmssa.local_get %0 : ref to i128
      %49 = "laksa.simd"(%48) {instruction = "f32x4.ceil"} : (i128) -> i128
      wasmssa.call @v128(%49) : (i128) -> ()
      %50 = wasmssa.local_get %0 : ref to i128
      %51 = "laksa.simd"(%50) {instruction = "f32x4.floor"} : (i128) -> i128
      wasmssa.call @v128(%51) : (i128) -> ()
      %52 = wasmssa.local_get %0 : ref to i128
      %53 = "laksa.simd"(%52) {instruction = "f32x4.trunc"} : (i128) -> i128
      wasmssa.call @v128(%53) : (i128) -> ()
      %54 = wasmssa.local_get %0 : ref to i128
      %55 = "laksa.simd"(%54) {instruction = "f32x4.nearest"} : (i128) -> i128
      wasmssa.call @v128(%55) : (i128) -> ()
      %56 = wasmssa.local_get %0 : ref to i128
      %57 = "laksa.simd"(%56) {instruction = "f64x2.promote_low_f32x4"} : (i128) -> i128
      wasmssa.call @v128(%57) : (i128) -> ()
      %58 = wasmssa.local_get %0 : ref to i128
      %59 = "laksa.simd"(%58) {instruction = "f32x4.demote_f64x2_zero"} : (i128) -> i128
      wasmssa.call @v128(%59) : (i128) -> ()
      %60 = wasmssa.local_get %0 : ref to i128
      %61 = "laksa.simd"(%60) {instruction = "i32x4.trunc_sat_f32x4_s"} : (i128) -> i128
      wasmssa.call @v128(%61) : (i128) -> ()
      %62 = wasmssa.local_get %0 : ref to i128
      %63 = "laksa.simd"(%62) {instruction = "i32x4.trunc_sat_f64x2_u_zero"} : (i128) -> i128
      wasmssa.call @v128(%63) : (i128) -> ()
      %64 = wasmssa.local_get %1 : ref to i128
      %65 = "laksa.simd"(%64) {instruction = "f32x4.sqrt"} : (i128) -> i128
      wasmssa.call @v128(%65) : (i128) -> ()
      %66 = wasmssa.local_get %0 : ref to i128
      %67 = wasmssa.local_get %1 : ref to i128
      %68 = wasmssa.local_get %0 : ref to i128
      %69 = "laksa.simd"(%66, %67, %68) {instruction = "f32x4.relaxed_madd"} : (i128, i128, i128) -> i128
      wasmssa.call @v128(%69) : (i128) -> ()
      %70 = wasmssa.local_get %0 : ref to i128
      %71 = wasmssa.local_get %1 : ref to i128
      %72 = wasmssa.local_get %0 : ref to i128
      %73 = "laksa.simd"(%70, %71, %72) {instruction = "f32x4.relaxed_nmadd"} : (i128, i128, i128) -> i128
      wasmssa.call @v128(%73) : (i128) -> ()
      %74 = wasmssa.local_get %0 : ref to i128
      %75 = wasmssa.local_get %1 : ref to i128
      %76 = "laksa.simd"(%74, %75) {instruction = "f32x4.relaxed_min"} : (i128, i128) -> i128
      wasmssa.call @v128(%76) : (i128) -> ()
      %77 = wasmssa.local_get %0 : ref to i128
      %78 = wasmssa.global_get @small : i128
      %79 = wasmssa.local_get %1 : ref to i128
      %80 = "laksa.simd"(%77, %78, %79) {instruction = "i32x4.relaxed_dot_i8x16_i7x16_add_s"} : (i128, i128, i128) -> i128
      wasmssa.call @v128(%80) : (i128) -> ()
      %81 = wasmssa.local_get %0 : ref to i128
      %82 = wasmssa.global_get @small : i128
      %83 = "laksa.simd"(%81, %82) {instruction = "i16x8.relaxed_dot_i8x16_i7x16_s"} : (i128, i128) -> i128
      wasmssa.call @v128(%83) : (i128) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @integers() attributes {laksa.frame = 16} {
    %c-9155534363981708416_i64 = wasmssa.const -9155534363981708416 : i64
    %c8072036060227403791_i64 = wasmssa.const 8072036060227403791 : i64
    wasmssa.block : {
      %0 = wasmssa.global_get @mixed : i128
      %1 = "laksa.simd"(%c-9155534363981708416_i64, %c8072036060227403791_i64) {instruction = "v128.const"} : (i64, i64) -> i128
      wasmssa.call @on_integers(%0, %1) : (i128, i128) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @floats() attributes {laksa.frame = 16} {
    %c4602678822395969536_i64 = wasmssa.const 4602678822395969536 : i64
    %c-4719772408406343680_i64 = wasmssa.const -4719772408406343680 : i64
    %c4539628425471590400_i64 = wasmssa.const 4539628425471590400 : i64
    %c4667981014847455232_i64 = wasmssa.const 4667981014847455232 : i64
    wasmssa.block : {
      %0 = "laksa.simd"(%c4602678822395969536_i64, %c-4719772408406343680_i64) {instruction = "v128.const"} : (i64, i64) -> i128
      %1 = "laksa.simd"(%c4539628425471590400_i64, %c4667981014847455232_i64) {instruction = "v128.const"} : (i64, i64) -> i128
      wasmssa.call @on_floats(%0, %1) : (i128, i128) -> ()
      wasmssa.block_return
    }> ^bb2
  ^bb2:
    wasmssa.return
  }
  wasmssa.func @accesses() attributes {laksa.frame = 40} {
    %0 = "laksa.handle"() {of = @memory_0} : () -> memref<?xi8>
    %c16_i32 = wasmssa.const 16 : i32
    %c0_i64 = wasmssa.const 0 : i64
    %c7_i64 = wasmssa.const 7 : i64
    %1 = wasmssa.local of type i128
    wasmssa.block : {
      %2 = wasmssa.local_get %1 : ref to i128
      wasmssa.call @v128(%2) : (i128) -> ()
      %3 = wasmssa.global_get @mixed : i128
      "laksa.store"(%0, %c16_i32, %3) {offset = 1, hint = 16} : (memref<?xi8>, i32, i128) -> ()
      %4 = wasmssa.global_get @small : i128
      %5 = "laksa.simd"(%4) {instruction = "i16x8.extract_lane_u", lane = 3} : (i128) -> i32
      "laksa.store16"(%0, %c16_i32, %5) {hint = 2} : (memref<?xi8>, i32, i32) -> ()
      %6 = "laksa.load"(%0, %c16_i32) {hint = 16} : (memref<?xi8>, i32) -> i128
      wasmssa.call @v128(%6) : (i128) -> ()
      %7 = "laksa.simd"(%c0_i64, %c0_i64) {instruction = "v128.const"} : (i64, i64) -> i128
      %8 = "laksa.load"(%0, %c16_i32) {offset = 2, hint = 8} : (memref<?xi8>, i32) -> i64
      %9 = "laksa.simd"(%7, %8) {instruction = "i64x2.replace_lane"} : (i128, i64) -> i128
      %10 = "laksa.simd"(%9) {instruction = "i16x8.extend_low_i8x16_s"} : (i128) -> i128
      wasmssa.call @v128(%10) : (i128) -> ()
      %11 = "laksa.simd"(%c0_i64, %c0_i64) {instruction = "v128.const"} : (i64, i64) -> i128
      %12 = "laksa.load"(%0, %c16_i32) {hint = 8} : (memref<?xi8>, i32) -> i64
      %13 = "laksa.simd"(%11, %12) {instruction = "i64x2.replace_lane"} : (i128, i64) -> i128
      %14 = "laksa.simd"(%13) {instruction = "i64x2.extend_low_i32x4_u"} : (i128) -> i128
      wasmssa.call @v128(%14) : (i128) -> ()
      %15 = "laksa.load16_u"(%0, %c16_i32) {hint = 2} : (memref<?xi8>, i32) -> i32
      %16 = "laksa.simd"(%15) {instruction = "i16x8.splat"} : (i32) -> i128
      wasmssa.call @v128(%16) : (i128) -> ()
      %17 = "laksa.simd"(%c0_i64, %c0_i64) {instruction = "v128.const"} : (i64, i64) -> i128
      %18 = "laksa.load"(%0, %c16_i32) {hint = 1} : (memref<?xi8>, i32) -> i64
      %19 = "laksa.simd"(%17, %18) {instruction = "i64x2.replace_lane"} : (i128, i64) -> i128
      wasmssa.call @v128(%19) : (i128) -> ()
      %20 = wasmssa.global_get @small : i128
      %21 = "laksa.load"(%0, %c16_i32) {hint = 4} : (memref<?xi8>, i32) -> i32
      %22 = "laksa.simd"(%20, %21) {instruction = "i32x4.replace_lane", lane = 2} : (i128, i32) -> i128
      wasmssa.call @v128(%22) : (i128) -> ()
      %23 = "laksa.simd"(%c7_i64, %c7_i64) {instruction = "v128.const"} : (i64, i64) -> i128
      "laksa.global_set"(%23) {global = @mixed} : (i128) -> ()
      %24 = wasmssa.global_get @mixed : i128
      wasmssa.call @v128(%24) : (i128) -> ()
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
  wasmssa.table @cases !wasmssa<tabletype !wasmssa.funcref [3: 3]>
  wasmssa.memory @memory_0 !wasmssa<limit[1:]>
  wasmssa.global @small i128 : {
    wasmssa.return {laksa.vector = array<i64: 433479173735057665, 1228658116410408965>}
  }
  wasmssa.global @mixed i128 mutable : {
    wasmssa.return {laksa.vector = array<i64: -9155398020345528448, -103123180536758271>}
  }
  wasmssa.global @digest i64 mutable : {
    %c0_i64 = wasmssa.const 0 : i64
    wasmssa.return %c0_i64 : i64
  }
  "laksa.elements"() {sym_name = "elem_0", laksa.type = "r", laksa.target = @cases, laksa.offset = 0, laksa.items = [@integers, @floats, @accesses]} : () -> ()
  "laksa.export"() {name = "run", of = @run} : () -> ()
}
