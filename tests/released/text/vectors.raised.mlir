module attributes {laksa.stage = "raised", laksa.unchecked} {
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
  func.func private @v128(%0: vector<2xi64>) attributes {laksa.frame = 24} {
    %1 = memref.alloca() : memref<vector<2xi64>>
    memref.store %0, %1[] : memref<vector<2xi64>>
    %2 = memref.load %1[] : memref<vector<2xi64>>
    %3 = vector.extract %2[0] : i64 from vector<2xi64>
    func.call @i64(%3) : (i64) -> ()
    %4 = memref.load %1[] : memref<vector<2xi64>>
    %5 = vector.extract %4[1] : i64 from vector<2xi64>
    func.call @i64(%5) : (i64) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @on_integers(%0: vector<2xi64>, %1: vector<2xi64>) attributes {laksa.frame = 56, laksa.parameters = ["a", "b"]} {
    %c35_i32 = arith.constant 35 : i32
    %c35_i16 = arith.constant 35 : i16
    %c-3_i16 = arith.constant -3 : i16
    %2 = memref.alloca() : memref<vector<2xi64>>
    memref.store %0, %2[] : memref<vector<2xi64>>
    %3 = memref.alloca() : memref<vector<2xi64>>
    memref.store %1, %3[] : memref<vector<2xi64>>
    %4 = memref.load %2[] : memref<vector<2xi64>>
    %5 = memref.load %3[] : memref<vector<2xi64>>
    %6 = arith.andi %4, %5 : vector<2xi64>
    func.call @v128(%6) : (vector<2xi64>) -> ()
    %7 = memref.load %2[] : memref<vector<2xi64>>
    %8 = memref.load %3[] : memref<vector<2xi64>>
    %9 = arith.ori %7, %8 : vector<2xi64>
    func.call @v128(%9) : (vector<2xi64>) -> ()
    %10 = memref.load %2[] : memref<vector<2xi64>>
    %11 = memref.load %3[] : memref<vector<2xi64>>
    %12 = arith.xori %10, %11 : vector<2xi64>
    func.call @v128(%12) : (vector<2xi64>) -> ()
    %13 = memref.load %2[] : memref<vector<2xi64>>
    %14 = memref.load %3[] : memref<vector<2xi64>>
    %15 = "laksa.andnot"(%13, %14) : (vector<2xi64>, vector<2xi64>) -> vector<2xi64>
    func.call @v128(%15) : (vector<2xi64>) -> ()
    %16 = memref.load %2[] : memref<vector<2xi64>>
    %17 = memref.load %3[] : memref<vector<2xi64>>
    %18 = vector.bitcast %16 : vector<2xi64> to vector<16xi8>
    %19 = vector.bitcast %17 : vector<2xi64> to vector<16xi8>
    %20 = "laksa.swizzle"(%18, %19) : (vector<16xi8>, vector<16xi8>) -> vector<16xi8>
    %21 = vector.bitcast %20 : vector<16xi8> to vector<2xi64>
    func.call @v128(%21) : (vector<2xi64>) -> ()
    %22 = memref.load %2[] : memref<vector<2xi64>>
    %23 = memref.load %3[] : memref<vector<2xi64>>
    %24 = vector.bitcast %22 : vector<2xi64> to vector<16xi8>
    %25 = vector.bitcast %23 : vector<2xi64> to vector<16xi8>
    %26 = arith.addi %24, %25 : vector<16xi8>
    %27 = vector.bitcast %26 : vector<16xi8> to vector<2xi64>
    func.call @v128(%27) : (vector<2xi64>) -> ()
    %28 = memref.load %2[] : memref<vector<2xi64>>
    %29 = memref.load %3[] : memref<vector<2xi64>>
    %30 = vector.bitcast %28 : vector<2xi64> to vector<8xi16>
    %31 = vector.bitcast %29 : vector<2xi64> to vector<8xi16>
    %32 = arith.subi %30, %31 : vector<8xi16>
    %33 = vector.bitcast %32 : vector<8xi16> to vector<2xi64>
    func.call @v128(%33) : (vector<2xi64>) -> ()
    %34 = memref.load %2[] : memref<vector<2xi64>>
    %35 = memref.load %3[] : memref<vector<2xi64>>
    %36 = arith.muli %34, %35 : vector<2xi64>
    func.call @v128(%36) : (vector<2xi64>) -> ()
    %37 = memref.load %2[] : memref<vector<2xi64>>
    %38 = memref.load %3[] : memref<vector<2xi64>>
    %39 = vector.bitcast %37 : vector<2xi64> to vector<16xi8>
    %40 = vector.bitcast %38 : vector<2xi64> to vector<16xi8>
    %41 = "laksa.eq"(%39, %40) : (vector<16xi8>, vector<16xi8>) -> vector<16xi8>
    %42 = vector.bitcast %41 : vector<16xi8> to vector<2xi64>
    func.call @v128(%42) : (vector<2xi64>) -> ()
    %43 = memref.load %2[] : memref<vector<2xi64>>
    %44 = memref.load %3[] : memref<vector<2xi64>>
    %45 = vector.bitcast %43 : vector<2xi64> to vector<8xi16>
    %46 = vector.bitcast %44 : vector<2xi64> to vector<8xi16>
    %47 = "laksa.ne"(%45, %46) : (vector<8xi16>, vector<8xi16>) -> vector<8xi16>
    %48 = vector.bitcast %47 : vector<8xi16> to vector<2xi64>
    func.call @v128(%48) : (vector<2xi64>) -> ()
    %49 = memref.load %2[] : memref<vector<2xi64>>
    %50 = memref.load %3[] : memref<vector<2xi64>>
    %51 = vector.bitcast %49 : vector<2xi64> to vector<4xi32>
    %52 = vector.bitcast %50 : vector<2xi64> to vector<4xi32>
    %53 = "laksa.lt_s"(%51, %52) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
    %54 = vector.bitcast %53 : vector<4xi32> to vector<2xi64>
    func.call @v128(%54) : (vector<2xi64>) -> ()
    %55 = memref.load %2[] : memref<vector<2xi64>>
    %56 = memref.load %3[] : memref<vector<2xi64>>
    %57 = vector.bitcast %55 : vector<2xi64> to vector<16xi8>
    %58 = vector.bitcast %56 : vector<2xi64> to vector<16xi8>
    %59 = "laksa.lt_u"(%57, %58) : (vector<16xi8>, vector<16xi8>) -> vector<16xi8>
    %60 = vector.bitcast %59 : vector<16xi8> to vector<2xi64>
    func.call @v128(%60) : (vector<2xi64>) -> ()
    %61 = memref.load %2[] : memref<vector<2xi64>>
    %62 = memref.load %3[] : memref<vector<2xi64>>
    %63 = "laksa.le_s"(%61, %62) : (vector<2xi64>, vector<2xi64>) -> vector<2xi64>
    func.call @v128(%63) : (vector<2xi64>) -> ()
    %64 = memref.load %2[] : memref<vector<2xi64>>
    %65 = memref.load %3[] : memref<vector<2xi64>>
    %66 = vector.bitcast %64 : vector<2xi64> to vector<8xi16>
    %67 = vector.bitcast %65 : vector<2xi64> to vector<8xi16>
    %68 = "laksa.le_u"(%66, %67) : (vector<8xi16>, vector<8xi16>) -> vector<8xi16>
    %69 = vector.bitcast %68 : vector<8xi16> to vector<2xi64>
    func.call @v128(%69) : (vector<2xi64>) -> ()
    %70 = memref.load %2[] : memref<vector<2xi64>>
    %71 = memref.load %3[] : memref<vector<2xi64>>
    %72 = vector.bitcast %70 : vector<2xi64> to vector<16xi8>
    %73 = vector.bitcast %71 : vector<2xi64> to vector<16xi8>
    %74 = "laksa.gt_s"(%72, %73) : (vector<16xi8>, vector<16xi8>) -> vector<16xi8>
    %75 = vector.bitcast %74 : vector<16xi8> to vector<2xi64>
    func.call @v128(%75) : (vector<2xi64>) -> ()
    %76 = memref.load %2[] : memref<vector<2xi64>>
    %77 = memref.load %3[] : memref<vector<2xi64>>
    %78 = vector.bitcast %76 : vector<2xi64> to vector<4xi32>
    %79 = vector.bitcast %77 : vector<2xi64> to vector<4xi32>
    %80 = "laksa.gt_u"(%78, %79) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
    %81 = vector.bitcast %80 : vector<4xi32> to vector<2xi64>
    func.call @v128(%81) : (vector<2xi64>) -> ()
    %82 = memref.load %2[] : memref<vector<2xi64>>
    %83 = memref.load %3[] : memref<vector<2xi64>>
    %84 = vector.bitcast %82 : vector<2xi64> to vector<8xi16>
    %85 = vector.bitcast %83 : vector<2xi64> to vector<8xi16>
    %86 = "laksa.ge_s"(%84, %85) : (vector<8xi16>, vector<8xi16>) -> vector<8xi16>
    %87 = vector.bitcast %86 : vector<8xi16> to vector<2xi64>
    func.call @v128(%87) : (vector<2xi64>) -> ()
    %88 = memref.load %2[] : memref<vector<2xi64>>
    %89 = memref.load %3[] : memref<vector<2xi64>>
    %90 = vector.bitcast %88 : vector<2xi64> to vector<16xi8>
    %91 = vector.bitcast %89 : vector<2xi64> to vector<16xi8>
    %92 = "laksa.ge_u"(%90, %91) : (vector<16xi8>, vector<16xi8>) -> vector<16xi8>
    %93 = vector.bitcast %92 : vector<16xi8> to vector<2xi64>
    func.call @v128(%93) : (vector<2xi64>) -> ()
    %94 = memref.load %2[] : memref<vector<2xi64>>
    %95 = memref.load %3[] : memref<vector<2xi64>>
    %96 = vector.bitcast %94 : vector<2xi64> to vector<16xi8>
    %97 = vector.bitcast %95 : vector<2xi64> to vector<16xi8>
    %98 = arith.minsi %96, %97 : vector<16xi8>
    %99 = vector.bitcast %98 : vector<16xi8> to vector<2xi64>
    func.call @v128(%99) : (vector<2xi64>) -> ()
    %100 = memref.load %2[] : memref<vector<2xi64>>
    %101 = memref.load %3[] : memref<vector<2xi64>>
    %102 = vector.bitcast %100 : vector<2xi64> to vector<8xi16>
    %103 = vector.bitcast %101 : vector<2xi64> to vector<8xi16>
    %104 = arith.minui %102, %103 : vector<8xi16>
    %105 = vector.bitcast %104 : vector<8xi16> to vector<2xi64>
    func.call @v128(%105) : (vector<2xi64>) -> ()
    %106 = memref.load %2[] : memref<vector<2xi64>>
    %107 = memref.load %3[] : memref<vector<2xi64>>
    %108 = vector.bitcast %106 : vector<2xi64> to vector<4xi32>
    %109 = vector.bitcast %107 : vector<2xi64> to vector<4xi32>
    %110 = arith.maxsi %108, %109 : vector<4xi32>
    %111 = vector.bitcast %110 : vector<4xi32> to vector<2xi64>
    func.call @v128(%111) : (vector<2xi64>) -> ()
    %112 = memref.load %2[] : memref<vector<2xi64>>
    %113 = memref.load %3[] : memref<vector<2xi64>>
    %114 = vector.bitcast %112 : vector<2xi64> to vector<16xi8>
    %115 = vector.bitcast %113 : vector<2xi64> to vector<16xi8>
    %116 = arith.maxui %114, %115 : vector<16xi8>
    %117 = vector.bitcast %116 : vector<16xi8> to vector<2xi64>
    func.call @v128(%117) : (vector<2xi64>) -> ()
    %118 = memref.load %2[] : memref<vector<2xi64>>
    %119 = memref.load %3[] : memref<vector<2xi64>>
    %120 = vector.bitcast %118 : vector<2xi64> to vector<16xi8>
    %121 = vector.bitcast %119 : vector<2xi64> to vector<16xi8>
    %122 = "laksa.add_sat_s"(%120, %121) : (vector<16xi8>, vector<16xi8>) -> vector<16xi8>
    %123 = vector.bitcast %122 : vector<16xi8> to vector<2xi64>
    func.call @v128(%123) : (vector<2xi64>) -> ()
    %124 = memref.load %2[] : memref<vector<2xi64>>
    %125 = memref.load %3[] : memref<vector<2xi64>>
    %126 = vector.bitcast %124 : vector<2xi64> to vector<8xi16>
    %127 = vector.bitcast %125 : vector<2xi64> to vector<8xi16>
    %128 = "laksa.add_sat_u"(%126, %127) : (vector<8xi16>, vector<8xi16>) -> vector<8xi16>
    %129 = vector.bitcast %128 : vector<8xi16> to vector<2xi64>
    func.call @v128(%129) : (vector<2xi64>) -> ()
    %130 = memref.load %2[] : memref<vector<2xi64>>
    %131 = memref.load %3[] : memref<vector<2xi64>>
    %132 = vector.bitcast %130 : vector<2xi64> to vector<8xi16>
    %133 = vector.bitcast %131 : vector<2xi64> to vector<8xi16>
    %134 = "laksa.sub_sat_s"(%132, %133) : (vector<8xi16>, vector<8xi16>) -> vector<8xi16>
    %135 = vector.bitcast %134 : vector<8xi16> to vector<2xi64>
    func.call @v128(%135) : (vector<2xi64>) -> ()
    %136 = memref.load %2[] : memref<vector<2xi64>>
    %137 = memref.load %3[] : memref<vector<2xi64>>
    %138 = vector.bitcast %136 : vector<2xi64> to vector<16xi8>
    %139 = vector.bitcast %137 : vector<2xi64> to vector<16xi8>
    %140 = "laksa.sub_sat_u"(%138, %139) : (vector<16xi8>, vector<16xi8>) -> vector<16xi8>
    %141 = vector.bitcast %140 : vector<16xi8> to vector<2xi64>
    func.call @v128(%141) : (vector<2xi64>) -> ()
    %142 = memref.load %2[] : memref<vector<2xi64>>
    %143 = memref.load %3[] : memref<vector<2xi64>>
    %144 = vector.bitcast %142 : vector<2xi64> to vector<16xi8>
    %145 = vector.bitcast %143 : vector<2xi64> to vector<16xi8>
    %146 = "laksa.avgr_u"(%144, %145) : (vector<16xi8>, vector<16xi8>) -> vector<16xi8>
    %147 = vector.bitcast %146 : vector<16xi8> to vector<2xi64>
    func.call @v128(%147) : (vector<2xi64>) -> ()
    %148 = memref.load %2[] : memref<vector<2xi64>>
    %149 = memref.load %3[] : memref<vector<2xi64>>
    %150 = vector.bitcast %148 : vector<2xi64> to vector<8xi16>
    %151 = vector.bitcast %149 : vector<2xi64> to vector<8xi16>
    %152 = "laksa.q15mulr_sat_s"(%150, %151) : (vector<8xi16>, vector<8xi16>) -> vector<8xi16>
    %153 = vector.bitcast %152 : vector<8xi16> to vector<2xi64>
    func.call @v128(%153) : (vector<2xi64>) -> ()
    %154 = memref.load %2[] : memref<vector<2xi64>>
    %155 = memref.load %3[] : memref<vector<2xi64>>
    %156 = vector.bitcast %154 : vector<2xi64> to vector<8xi16>
    %157 = vector.bitcast %155 : vector<2xi64> to vector<8xi16>
    %158 = "laksa.narrow_s"(%156, %157) : (vector<8xi16>, vector<8xi16>) -> vector<16xi8>
    %159 = vector.bitcast %158 : vector<16xi8> to vector<2xi64>
    func.call @v128(%159) : (vector<2xi64>) -> ()
    %160 = memref.load %2[] : memref<vector<2xi64>>
    %161 = memref.load %3[] : memref<vector<2xi64>>
    %162 = vector.bitcast %160 : vector<2xi64> to vector<4xi32>
    %163 = vector.bitcast %161 : vector<2xi64> to vector<4xi32>
    %164 = "laksa.narrow_u"(%162, %163) : (vector<4xi32>, vector<4xi32>) -> vector<8xi16>
    %165 = vector.bitcast %164 : vector<8xi16> to vector<2xi64>
    func.call @v128(%165) : (vector<2xi64>) -> ()
    %166 = memref.load %2[] : memref<vector<2xi64>>
    %167 = memref.load %3[] : memref<vector<2xi64>>
    %168 = vector.bitcast %166 : vector<2xi64> to vector<16xi8>
    %169 = vector.bitcast %167 : vector<2xi64> to vector<16xi8>
    %170 = "laksa.extmul_low_s"(%168, %169) : (vector<16xi8>, vector<16xi8>) -> vector<8xi16>
    %171 = vector.bitcast %170 : vector<8xi16> to vector<2xi64>
    func.call @v128(%171) : (vector<2xi64>) -> ()
    %172 = memref.load %2[] : memref<vector<2xi64>>
    %173 = memref.load %3[] : memref<vector<2xi64>>
    %174 = vector.bitcast %172 : vector<2xi64> to vector<8xi16>
    %175 = vector.bitcast %173 : vector<2xi64> to vector<8xi16>
    %176 = "laksa.extmul_low_u"(%174, %175) : (vector<8xi16>, vector<8xi16>) -> vector<4xi32>
    %177 = vector.bitcast %176 : vector<4xi32> to vector<2xi64>
    func.call @v128(%177) : (vector<2xi64>) -> ()
    %178 = memref.load %2[] : memref<vector<2xi64>>
    %179 = memref.load %3[] : memref<vector<2xi64>>
    %180 = vector.bitcast %178 : vector<2xi64> to vector<4xi32>
    %181 = vector.bitcast %179 : vector<2xi64> to vector<4xi32>
    %182 = "laksa.extmul_high_s"(%180, %181) : (vector<4xi32>, vector<4xi32>) -> vector<2xi64>
    func.call @v128(%182) : (vector<2xi64>) -> ()
    %183 = memref.load %2[] : memref<vector<2xi64>>
    %184 = memref.load %3[] : memref<vector<2xi64>>
    %185 = vector.bitcast %183 : vector<2xi64> to vector<16xi8>
    %186 = vector.bitcast %184 : vector<2xi64> to vector<16xi8>
    %187 = "laksa.extmul_high_u"(%185, %186) : (vector<16xi8>, vector<16xi8>) -> vector<8xi16>
    %188 = vector.bitcast %187 : vector<8xi16> to vector<2xi64>
    func.call @v128(%188) : (vector<2xi64>) -> ()
    %189 = memref.load %2[] : memref<vector<2xi64>>
    %190 = memref.load %3[] : memref<vector<2xi64>>
    %191 = vector.bitcast %189 : vector<2xi64> to vector<8xi16>
    %192 = vector.bitcast %190 : vector<2xi64> to vector<8xi16>
    %193 = "laksa.dot_s"(%191, %192) : (vector<8xi16>, vector<8xi16>) -> vector<4xi32>
    %194 = vector.bitcast %193 : vector<4xi32> to vector<2xi64>
    func.call @v128(%194) : (vector<2xi64>) -> ()
    %195 = memref.load %2[] : memref<vector<2xi64>>
    %196 = memref.load %3[] : memref<vector<2xi64>>
    %197 = memref.load %2[] : memref<vector<2xi64>>
    %198 = "laksa.bitselect"(%195, %196, %197) : (vector<2xi64>, vector<2xi64>, vector<2xi64>) -> vector<2xi64>
    func.call @v128(%198) : (vector<2xi64>) -> ()
    %199 = memref.load %2[] : memref<vector<2xi64>>
    %200 = "laksa.not"(%199) : (vector<2xi64>) -> vector<2xi64>
    func.call @v128(%200) : (vector<2xi64>) -> ()
    %201 = memref.load %2[] : memref<vector<2xi64>>
    %202 = vector.bitcast %201 : vector<2xi64> to vector<16xi8>
    %203 = math.ctpop %202 : vector<16xi8>
    %204 = vector.bitcast %203 : vector<16xi8> to vector<2xi64>
    func.call @v128(%204) : (vector<2xi64>) -> ()
    %205 = memref.load %2[] : memref<vector<2xi64>>
    %206 = vector.bitcast %205 : vector<2xi64> to vector<8xi16>
    %207 = math.absi %206 : vector<8xi16>
    %208 = vector.bitcast %207 : vector<8xi16> to vector<2xi64>
    func.call @v128(%208) : (vector<2xi64>) -> ()
    %209 = memref.load %2[] : memref<vector<2xi64>>
    %210 = vector.bitcast %209 : vector<2xi64> to vector<4xi32>
    %211 = "laksa.neg"(%210) : (vector<4xi32>) -> vector<4xi32>
    %212 = vector.bitcast %211 : vector<4xi32> to vector<2xi64>
    func.call @v128(%212) : (vector<2xi64>) -> ()
    %213 = memref.load %2[] : memref<vector<2xi64>>
    %214 = vector.bitcast %213 : vector<2xi64> to vector<16xi8>
    %215 = "laksa.extend_low_s"(%214) : (vector<16xi8>) -> vector<8xi16>
    %216 = vector.bitcast %215 : vector<8xi16> to vector<2xi64>
    func.call @v128(%216) : (vector<2xi64>) -> ()
    %217 = memref.load %2[] : memref<vector<2xi64>>
    %218 = vector.bitcast %217 : vector<2xi64> to vector<8xi16>
    %219 = "laksa.extend_low_u"(%218) : (vector<8xi16>) -> vector<4xi32>
    %220 = vector.bitcast %219 : vector<4xi32> to vector<2xi64>
    func.call @v128(%220) : (vector<2xi64>) -> ()
    %221 = memref.load %2[] : memref<vector<2xi64>>
    %222 = vector.bitcast %221 : vector<2xi64> to vector<4xi32>
    %223 = "laksa.extend_high_s"(%222) : (vector<4xi32>) -> vector<2xi64>
    func.call @v128(%223) : (vector<2xi64>) -> ()
    %224 = memref.load %2[] : memref<vector<2xi64>>
    %225 = vector.bitcast %224 : vector<2xi64> to vector<16xi8>
    %226 = "laksa.extend_high_u"(%225) : (vector<16xi8>) -> vector<8xi16>
    %227 = vector.bitcast %226 : vector<8xi16> to vector<2xi64>
    func.call @v128(%227) : (vector<2xi64>) -> ()
    %228 = memref.load %2[] : memref<vector<2xi64>>
    %229 = vector.bitcast %228 : vector<2xi64> to vector<16xi8>
    %230 = "laksa.extadd_pairwise_s"(%229) : (vector<16xi8>) -> vector<8xi16>
    %231 = vector.bitcast %230 : vector<8xi16> to vector<2xi64>
    func.call @v128(%231) : (vector<2xi64>) -> ()
    %232 = memref.load %2[] : memref<vector<2xi64>>
    %233 = vector.bitcast %232 : vector<2xi64> to vector<8xi16>
    %234 = "laksa.extadd_pairwise_u"(%233) : (vector<8xi16>) -> vector<4xi32>
    %235 = vector.bitcast %234 : vector<4xi32> to vector<2xi64>
    func.call @v128(%235) : (vector<2xi64>) -> ()
    %236 = memref.load %2[] : memref<vector<2xi64>>
    %237 = vector.bitcast %236 : vector<2xi64> to vector<4xi32>
    %238 = arith.sitofp %237 : vector<4xi32> to vector<4xf32>
    %239 = vector.bitcast %238 : vector<4xf32> to vector<2xi64>
    func.call @v128(%239) : (vector<2xi64>) -> ()
    %240 = memref.load %2[] : memref<vector<2xi64>>
    %241 = vector.bitcast %240 : vector<2xi64> to vector<4xi32>
    %242 = arith.uitofp %241 : vector<4xi32> to vector<4xf32>
    %243 = vector.bitcast %242 : vector<4xf32> to vector<2xi64>
    func.call @v128(%243) : (vector<2xi64>) -> ()
    %244 = memref.load %2[] : memref<vector<2xi64>>
    %245 = vector.bitcast %244 : vector<2xi64> to vector<4xi32>
    %246 = "laksa.convert_low_s"(%245) : (vector<4xi32>) -> vector<2xf64>
    %247 = vector.bitcast %246 : vector<2xf64> to vector<2xi64>
    func.call @v128(%247) : (vector<2xi64>) -> ()
    %248 = memref.load %2[] : memref<vector<2xi64>>
    %249 = vector.bitcast %248 : vector<2xi64> to vector<4xi32>
    %250 = "laksa.convert_low_u"(%249) : (vector<4xi32>) -> vector<2xf64>
    %251 = vector.bitcast %250 : vector<2xf64> to vector<2xi64>
    func.call @v128(%251) : (vector<2xi64>) -> ()
    %252 = memref.load %2[] : memref<vector<2xi64>>
    %253 = "laksa.any_true"(%252) : (vector<2xi64>) -> i32
    func.call @i32(%253) : (i32) -> ()
    %254 = memref.load %2[] : memref<vector<2xi64>>
    %255 = vector.bitcast %254 : vector<2xi64> to vector<16xi8>
    %256 = "laksa.all_true"(%255) : (vector<16xi8>) -> i32
    func.call @i32(%256) : (i32) -> ()
    %257 = memref.load %2[] : memref<vector<2xi64>>
    %258 = vector.bitcast %257 : vector<2xi64> to vector<8xi16>
    %259 = "laksa.bitmask"(%258) : (vector<8xi16>) -> i32
    func.call @i32(%259) : (i32) -> ()
    %260 = memref.load %2[] : memref<vector<2xi64>>
    %261 = vector.bitcast %260 : vector<2xi64> to vector<16xi8>
    %262 = "laksa.shl"(%261, %c35_i32) : (vector<16xi8>, i32) -> vector<16xi8>
    %263 = vector.bitcast %262 : vector<16xi8> to vector<2xi64>
    func.call @v128(%263) : (vector<2xi64>) -> ()
    %264 = memref.load %2[] : memref<vector<2xi64>>
    %265 = vector.bitcast %264 : vector<2xi64> to vector<4xi32>
    %266 = "laksa.shr_s"(%265, %c35_i32) : (vector<4xi32>, i32) -> vector<4xi32>
    %267 = vector.bitcast %266 : vector<4xi32> to vector<2xi64>
    func.call @v128(%267) : (vector<2xi64>) -> ()
    %268 = memref.load %2[] : memref<vector<2xi64>>
    %269 = "laksa.shr_u"(%268, %c35_i32) : (vector<2xi64>, i32) -> vector<2xi64>
    func.call @v128(%269) : (vector<2xi64>) -> ()
    %270 = memref.load %2[] : memref<vector<2xi64>>
    %271 = vector.bitcast %270 : vector<2xi64> to vector<8xi16>
    %272 = vector.insert %c35_i16, %271 [5] : i16 into vector<8xi16>
    %273 = vector.bitcast %272 : vector<8xi16> to vector<2xi64>
    func.call @v128(%273) : (vector<2xi64>) -> ()
    %274 = memref.load %2[] : memref<vector<2xi64>>
    %275 = vector.bitcast %274 : vector<2xi64> to vector<16xi8>
    %276 = vector.extract %275[15] : i8 from vector<16xi8>
    %277 = arith.extsi %276 : i8 to i32
    func.call @i32(%277) : (i32) -> ()
    %278 = memref.load %2[] : memref<vector<2xi64>>
    %279 = vector.bitcast %278 : vector<2xi64> to vector<8xi16>
    %280 = vector.extract %279[7] : i16 from vector<8xi16>
    %281 = arith.extui %280 : i16 to i32
    func.call @i32(%281) : (i32) -> ()
    %282 = memref.load %2[] : memref<vector<2xi64>>
    %283 = memref.load %3[] : memref<vector<2xi64>>
    %284 = vector.bitcast %282 : vector<2xi64> to vector<16xi8>
    %285 = vector.bitcast %283 : vector<2xi64> to vector<16xi8>
    %286 = vector.shuffle %284, %285 [0, 17, 2, 19, 31, 21, 6, 23, 8, 25, 1, 27, 12, 29, 14, 4] : vector<16xi8>, vector<16xi8>
    %287 = vector.bitcast %286 : vector<16xi8> to vector<2xi64>
    func.call @v128(%287) : (vector<2xi64>) -> ()
    %288 = vector.broadcast %c-3_i16 : i16 to vector<8xi16>
    %289 = vector.bitcast %288 : vector<8xi16> to vector<2xi64>
    func.call @v128(%289) : (vector<2xi64>) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @on_floats(%0: vector<2xi64>, %1: vector<2xi64>) attributes {laksa.frame = 56, laksa.parameters = ["a", "b"]} {
    %2 = memref.get_global @small : memref<vector<2xi64>>
    %3 = memref.alloca() : memref<vector<2xi64>>
    memref.store %0, %3[] : memref<vector<2xi64>>
    %4 = memref.alloca() : memref<vector<2xi64>>
    memref.store %1, %4[] : memref<vector<2xi64>>
    %5 = memref.load %3[] : memref<vector<2xi64>>
    %6 = memref.load %4[] : memref<vector<2xi64>>
    %7 = vector.bitcast %5 : vector<2xi64> to vector<4xf32>
    %8 = vector.bitcast %6 : vector<2xi64> to vector<4xf32>
    %9 = arith.addf %7, %8 : vector<4xf32>
    %10 = vector.bitcast %9 : vector<4xf32> to vector<2xi64>
    func.call @v128(%10) : (vector<2xi64>) -> ()
    %11 = memref.load %3[] : memref<vector<2xi64>>
    %12 = memref.load %4[] : memref<vector<2xi64>>
    %13 = vector.bitcast %11 : vector<2xi64> to vector<4xf32>
    %14 = vector.bitcast %12 : vector<2xi64> to vector<4xf32>
    %15 = arith.subf %13, %14 : vector<4xf32>
    %16 = vector.bitcast %15 : vector<4xf32> to vector<2xi64>
    func.call @v128(%16) : (vector<2xi64>) -> ()
    %17 = memref.load %3[] : memref<vector<2xi64>>
    %18 = memref.load %4[] : memref<vector<2xi64>>
    %19 = vector.bitcast %17 : vector<2xi64> to vector<4xf32>
    %20 = vector.bitcast %18 : vector<2xi64> to vector<4xf32>
    %21 = arith.mulf %19, %20 : vector<4xf32>
    %22 = vector.bitcast %21 : vector<4xf32> to vector<2xi64>
    func.call @v128(%22) : (vector<2xi64>) -> ()
    %23 = memref.load %3[] : memref<vector<2xi64>>
    %24 = memref.load %4[] : memref<vector<2xi64>>
    %25 = vector.bitcast %23 : vector<2xi64> to vector<4xf32>
    %26 = vector.bitcast %24 : vector<2xi64> to vector<4xf32>
    %27 = arith.divf %25, %26 : vector<4xf32>
    %28 = vector.bitcast %27 : vector<4xf32> to vector<2xi64>
    func.call @v128(%28) : (vector<2xi64>) -> ()
    %29 = memref.load %3[] : memref<vector<2xi64>>
    %30 = memref.load %4[] : memref<vector<2xi64>>
    %31 = vector.bitcast %29 : vector<2xi64> to vector<4xf32>
    %32 = vector.bitcast %30 : vector<2xi64> to vector<4xf32>
    %33 = arith.minimumf %31, %32 : vector<4xf32>
    %34 = vector.bitcast %33 : vector<4xf32> to vector<2xi64>
    func.call @v128(%34) : (vector<2xi64>) -> ()
    %35 = memref.load %3[] : memref<vector<2xi64>>
    %36 = memref.load %4[] : memref<vector<2xi64>>
    %37 = vector.bitcast %35 : vector<2xi64> to vector<2xf64>
    %38 = vector.bitcast %36 : vector<2xi64> to vector<2xf64>
    %39 = arith.maximumf %37, %38 : vector<2xf64>
    %40 = vector.bitcast %39 : vector<2xf64> to vector<2xi64>
    func.call @v128(%40) : (vector<2xi64>) -> ()
    %41 = memref.load %3[] : memref<vector<2xi64>>
    %42 = memref.load %4[] : memref<vector<2xi64>>
    %43 = vector.bitcast %41 : vector<2xi64> to vector<4xf32>
    %44 = vector.bitcast %42 : vector<2xi64> to vector<4xf32>
    %45 = "laksa.pmin"(%43, %44) : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
    %46 = vector.bitcast %45 : vector<4xf32> to vector<2xi64>
    func.call @v128(%46) : (vector<2xi64>) -> ()
    %47 = memref.load %3[] : memref<vector<2xi64>>
    %48 = memref.load %4[] : memref<vector<2xi64>>
    %49 = vector.bitcast %47 : vector<2xi64> to vector<2xf64>
    %50 = vector.bitcast %48 : vector<2xi64> to vector<2xf64>
    %51 = "laksa.pmax"(%49, %50) : (vector<2xf64>, vector<2xf64>) -> vector<2xf64>
    %52 = vector.bitcast %51 : vector<2xf64> to vector<2xi64>
    func.call @v128(%52) : (vector<2xi64>) -> ()
    %53 = memref.load %3[] : memref<vector<2xi64>>
    %54 = memref.load %4[] : memref<vector<2xi64>>
    %55 = vector.bitcast %53 : vector<2xi64> to vector<4xf32>
    %56 = vector.bitcast %54 : vector<2xi64> to vector<4xf32>
    %57 = "laksa.eqf"(%55, %56) : (vector<4xf32>, vector<4xf32>) -> vector<4xi32>
    %58 = vector.bitcast %57 : vector<4xi32> to vector<2xi64>
    func.call @v128(%58) : (vector<2xi64>) -> ()
    %59 = memref.load %3[] : memref<vector<2xi64>>
    %60 = memref.load %4[] : memref<vector<2xi64>>
    %61 = vector.bitcast %59 : vector<2xi64> to vector<2xf64>
    %62 = vector.bitcast %60 : vector<2xi64> to vector<2xf64>
    %63 = "laksa.nef"(%61, %62) : (vector<2xf64>, vector<2xf64>) -> vector<2xi64>
    func.call @v128(%63) : (vector<2xi64>) -> ()
    %64 = memref.load %3[] : memref<vector<2xi64>>
    %65 = memref.load %4[] : memref<vector<2xi64>>
    %66 = vector.bitcast %64 : vector<2xi64> to vector<4xf32>
    %67 = vector.bitcast %65 : vector<2xi64> to vector<4xf32>
    %68 = "laksa.ltf"(%66, %67) : (vector<4xf32>, vector<4xf32>) -> vector<4xi32>
    %69 = vector.bitcast %68 : vector<4xi32> to vector<2xi64>
    func.call @v128(%69) : (vector<2xi64>) -> ()
    %70 = memref.load %3[] : memref<vector<2xi64>>
    %71 = memref.load %4[] : memref<vector<2xi64>>
    %72 = vector.bitcast %70 : vector<2xi64> to vector<2xf64>
    %73 = vector.bitcast %71 : vector<2xi64> to vector<2xf64>
    %74 = "laksa.lef"(%72, %73) : (vector<2xf64>, vector<2xf64>) -> vector<2xi64>
    func.call @v128(%74) : (vector<2xi64>) -> ()
    %75 = memref.load %3[] : memref<vector<2xi64>>
    %76 = memref.load %4[] : memref<vector<2xi64>>
    %77 = vector.bitcast %75 : vector<2xi64> to vector<4xf32>
    %78 = vector.bitcast %76 : vector<2xi64> to vector<4xf32>
    %79 = "laksa.gtf"(%77, %78) : (vector<4xf32>, vector<4xf32>) -> vector<4xi32>
    %80 = vector.bitcast %79 : vector<4xi32> to vector<2xi64>
    func.call @v128(%80) : (vector<2xi64>) -> ()
    %81 = memref.load %3[] : memref<vector<2xi64>>
    %82 = memref.load %4[] : memref<vector<2xi64>>
    %83 = vector.bitcast %81 : vector<2xi64> to vector<2xf64>
    %84 = vector.bitcast %82 : vector<2xi64> to vector<2xf64>
    %85 = "laksa.gef"(%83, %84) : (vector<2xf64>, vector<2xf64>) -> vector<2xi64>
    func.call @v128(%85) : (vector<2xi64>) -> ()
    %86 = memref.load %3[] : memref<vector<2xi64>>
    %87 = vector.bitcast %86 : vector<2xi64> to vector<4xf32>
    %88 = arith.negf %87 : vector<4xf32>
    %89 = vector.bitcast %88 : vector<4xf32> to vector<2xi64>
    func.call @v128(%89) : (vector<2xi64>) -> ()
    %90 = memref.load %3[] : memref<vector<2xi64>>
    %91 = vector.bitcast %90 : vector<2xi64> to vector<2xf64>
    %92 = math.absf %91 : vector<2xf64>
    %93 = vector.bitcast %92 : vector<2xf64> to vector<2xi64>
    func.call @v128(%93) : (vector<2xi64>) -> ()
    %94 = memref.load %3[] : memref<vector<2xi64>>
    %95 = vector.bitcast %94 : vector<2xi64> to vector<4xf32>
    %96 = math.ceil %95 : vector<4xf32>
    %97 = vector.bitcast %96 : vector<4xf32> to vector<2xi64>
    func.call @v128(%97) : (vector<2xi64>) -> ()
    %98 = memref.load %3[] : memref<vector<2xi64>>
    %99 = vector.bitcast %98 : vector<2xi64> to vector<4xf32>
    %100 = math.floor %99 : vector<4xf32>
    %101 = vector.bitcast %100 : vector<4xf32> to vector<2xi64>
    func.call @v128(%101) : (vector<2xi64>) -> ()
    %102 = memref.load %3[] : memref<vector<2xi64>>
    %103 = vector.bitcast %102 : vector<2xi64> to vector<4xf32>
    %104 = math.trunc %103 : vector<4xf32>
    %105 = vector.bitcast %104 : vector<4xf32> to vector<2xi64>
    func.call @v128(%105) : (vector<2xi64>) -> ()
    %106 = memref.load %3[] : memref<vector<2xi64>>
    %107 = vector.bitcast %106 : vector<2xi64> to vector<4xf32>
    %108 = math.roundeven %107 : vector<4xf32>
    %109 = vector.bitcast %108 : vector<4xf32> to vector<2xi64>
    func.call @v128(%109) : (vector<2xi64>) -> ()
    %110 = memref.load %3[] : memref<vector<2xi64>>
    %111 = vector.bitcast %110 : vector<2xi64> to vector<4xf32>
    %112 = "laksa.promote_low"(%111) : (vector<4xf32>) -> vector<2xf64>
    %113 = vector.bitcast %112 : vector<2xf64> to vector<2xi64>
    func.call @v128(%113) : (vector<2xi64>) -> ()
    %114 = memref.load %3[] : memref<vector<2xi64>>
    %115 = vector.bitcast %114 : vector<2xi64> to vector<2xf64>
    %116 = "laksa.demote_zero"(%115) : (vector<2xf64>) -> vector<4xf32>
    %117 = vector.bitcast %116 : vector<4xf32> to vector<2xi64>
    func.call @v128(%117) : (vector<2xi64>) -> ()
    %118 = memref.load %3[] : memref<vector<2xi64>>
    %119 = vector.bitcast %118 : vector<2xi64> to vector<4xf32>
    %120 = "laksa.trunc_sat_s"(%119) : (vector<4xf32>) -> vector<4xi32>
    %121 = vector.bitcast %120 : vector<4xi32> to vector<2xi64>
    func.call @v128(%121) : (vector<2xi64>) -> ()
    %122 = memref.load %3[] : memref<vector<2xi64>>
    %123 = vector.bitcast %122 : vector<2xi64> to vector<2xf64>
    %124 = "laksa.trunc_sat_u"(%123) : (vector<2xf64>) -> vector<4xi32>
    %125 = vector.bitcast %124 : vector<4xi32> to vector<2xi64>
    func.call @v128(%125) : (vector<2xi64>) -> ()
    %126 = memref.load %4[] : memref<vector<2xi64>>
    %127 = vector.bitcast %126 : vector<2xi64> to vector<4xf32>
    %128 = math.sqrt %127 : vector<4xf32>
    %129 = vector.bitcast %128 : vector<4xf32> to vector<2xi64>
    func.call @v128(%129) : (vector<2xi64>) -> ()
    %130 = memref.load %3[] : memref<vector<2xi64>>
    %131 = memref.load %4[] : memref<vector<2xi64>>
    %132 = memref.load %3[] : memref<vector<2xi64>>
    %133 = vector.bitcast %130 : vector<2xi64> to vector<4xf32>
    %134 = vector.bitcast %131 : vector<2xi64> to vector<4xf32>
    %135 = vector.bitcast %132 : vector<2xi64> to vector<4xf32>
    %136 = "laksa.madd"(%133, %134, %135) : (vector<4xf32>, vector<4xf32>, vector<4xf32>) -> vector<4xf32>
    %137 = vector.bitcast %136 : vector<4xf32> to vector<2xi64>
    func.call @v128(%137) : (vector<2xi64>) -> ()
    %138 = memref.load %3[] : memref<vector<2xi64>>
    %139 = memref.load %4[] : memref<vector<2xi64>>
    %140 = memref.load %3[] : memref<vector<2xi64>>
    %141 = vector.bitcast %138 : vector<2xi64> to vector<4xf32>
    %142 = vector.bitcast %139 : vector<2xi64> to vector<4xf32>
    %143 = vector.bitcast %140 : vector<2xi64> to vector<4xf32>
    %144 = "laksa.nmadd"(%141, %142, %143) : (vector<4xf32>, vector<4xf32>, vector<4xf32>) -> vector<4xf32>
    %145 = vector.bitcast %144 : vector<4xf32> to vector<2xi64>
    func.call @v128(%145) : (vector<2xi64>) -> ()
    %146 = memref.load %3[] : memref<vector<2xi64>>
    %147 = memref.load %4[] : memref<vector<2xi64>>
    %148 = vector.bitcast %146 : vector<2xi64> to vector<4xf32>
    %149 = vector.bitcast %147 : vector<2xi64> to vector<4xf32>
    %150 = arith.minimumf %148, %149 : vector<4xf32>
    %151 = vector.bitcast %150 : vector<4xf32> to vector<2xi64>
    func.call @v128(%151) : (vector<2xi64>) -> ()
    %152 = memref.load %3[] : memref<vector<2xi64>>
    %153 = memref.load %2[] : memref<vector<2xi64>>
    %154 = memref.load %4[] : memref<vector<2xi64>>
    %155 = vector.bitcast %152 : vector<2xi64> to vector<16xi8>
    %156 = vector.bitcast %153 : vector<2xi64> to vector<16xi8>
    %157 = vector.bitcast %154 : vector<2xi64> to vector<4xi32>
    %158 = "laksa.dot_add_s"(%155, %156, %157) : (vector<16xi8>, vector<16xi8>, vector<4xi32>) -> vector<4xi32>
    %159 = vector.bitcast %158 : vector<4xi32> to vector<2xi64>
    func.call @v128(%159) : (vector<2xi64>) -> ()
    %160 = memref.load %3[] : memref<vector<2xi64>>
    %161 = memref.load %2[] : memref<vector<2xi64>>
    %162 = vector.bitcast %160 : vector<2xi64> to vector<16xi8>
    %163 = vector.bitcast %161 : vector<2xi64> to vector<16xi8>
    %164 = "laksa.dot_s"(%162, %163) : (vector<16xi8>, vector<16xi8>) -> vector<8xi16>
    %165 = vector.bitcast %164 : vector<8xi16> to vector<2xi64>
    func.call @v128(%165) : (vector<2xi64>) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @integers() attributes {laksa.frame = 16} {
    %0 = memref.get_global @mixed : memref<vector<2xi64>>
    %c-9155534363981708416_i64 = arith.constant -9155534363981708416 : i64
    %c8072036060227403791_i64 = arith.constant 8072036060227403791 : i64
    %1 = memref.load %0[] : memref<vector<2xi64>>
    %2 = vector.from_elements %c-9155534363981708416_i64, %c8072036060227403791_i64 : vector<2xi64>
    func.call @on_integers(%1, %2) : (vector<2xi64>, vector<2xi64>) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @floats() attributes {laksa.frame = 16} {
    %c4602678822395969536_i64 = arith.constant 4602678822395969536 : i64
    %c-4719772408406343680_i64 = arith.constant -4719772408406343680 : i64
    %c4539628425471590400_i64 = arith.constant 4539628425471590400 : i64
    %c4667981014847455232_i64 = arith.constant 4667981014847455232 : i64
    %0 = vector.from_elements %c4602678822395969536_i64, %c-4719772408406343680_i64 : vector<2xi64>
    %1 = vector.from_elements %c4539628425471590400_i64, %c4667981014847455232_i64 : vector<2xi64>
    func.call @on_floats(%0, %1) : (vector<2xi64>, vector<2xi64>) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @accesses() attributes {laksa.frame = 40} {
    %0 = arith.constant dense<0> : vector<2xi64>
    %1 = memref.get_global @mixed : memref<vector<2xi64>>
    %c16_i32 = arith.constant 16 : i32
    %2 = "laksa.handle"() {of = @memory_0} : () -> memref<?xi8>
    %3 = memref.get_global @small : memref<vector<2xi64>>
    %c0_i64 = arith.constant 0 : i64
    %c7_i64 = arith.constant 7 : i64
    %4 = memref.alloca() : memref<vector<2xi64>>
    memref.store %0, %4[] : memref<vector<2xi64>>
    %5 = memref.load %4[] : memref<vector<2xi64>>
    func.call @v128(%5) : (vector<2xi64>) -> ()
    %6 = memref.load %1[] : memref<vector<2xi64>>
    %7 = "laksa.address"(%c16_i32) {offset = 1, hint = 16} : (i32) -> index
    %8 = memref.view %2[%7][] : memref<?xi8> to memref<vector<2xi64>>
    memref.store %6, %8[] {alignment = 1} : memref<vector<2xi64>>
    %9 = memref.load %3[] : memref<vector<2xi64>>
    %10 = vector.bitcast %9 : vector<2xi64> to vector<8xi16>
    %11 = vector.extract %10[3] : i16 from vector<8xi16>
    %12 = arith.extui %11 : i16 to i32
    %13 = arith.trunci %12 : i32 to i16
    %14 = "laksa.address"(%c16_i32) {hint = 2} : (i32) -> index
    %15 = memref.view %2[%14][] : memref<?xi8> to memref<i16>
    memref.store %13, %15[] {alignment = 1} : memref<i16>
    %16 = "laksa.address"(%c16_i32) {hint = 16} : (i32) -> index
    %17 = memref.view %2[%16][] : memref<?xi8> to memref<vector<2xi64>>
    %18 = memref.load %17[] {alignment = 1} : memref<vector<2xi64>>
    func.call @v128(%18) : (vector<2xi64>) -> ()
    %19 = vector.from_elements %c0_i64, %c0_i64 : vector<2xi64>
    %20 = "laksa.address"(%c16_i32) {offset = 2, hint = 8} : (i32) -> index
    %21 = memref.view %2[%20][] : memref<?xi8> to memref<i64>
    %22 = memref.load %21[] {alignment = 1} : memref<i64>
    %23 = vector.insert %22, %19 [0] : i64 into vector<2xi64>
    %24 = vector.bitcast %23 : vector<2xi64> to vector<16xi8>
    %25 = "laksa.extend_low_s"(%24) : (vector<16xi8>) -> vector<8xi16>
    %26 = vector.bitcast %25 : vector<8xi16> to vector<2xi64>
    func.call @v128(%26) : (vector<2xi64>) -> ()
    %27 = vector.from_elements %c0_i64, %c0_i64 : vector<2xi64>
    %28 = "laksa.address"(%c16_i32) {hint = 8} : (i32) -> index
    %29 = memref.view %2[%28][] : memref<?xi8> to memref<i64>
    %30 = memref.load %29[] {alignment = 1} : memref<i64>
    %31 = vector.insert %30, %27 [0] : i64 into vector<2xi64>
    %32 = vector.bitcast %31 : vector<2xi64> to vector<4xi32>
    %33 = "laksa.extend_low_u"(%32) : (vector<4xi32>) -> vector<2xi64>
    func.call @v128(%33) : (vector<2xi64>) -> ()
    %34 = "laksa.address"(%c16_i32) {hint = 2} : (i32) -> index
    %35 = memref.view %2[%34][] : memref<?xi8> to memref<i16>
    %36 = memref.load %35[] {alignment = 1} : memref<i16>
    %37 = arith.extui %36 : i16 to i32
    %38 = vector.broadcast %36 : i16 to vector<8xi16>
    %39 = vector.bitcast %38 : vector<8xi16> to vector<2xi64>
    func.call @v128(%39) : (vector<2xi64>) -> ()
    %40 = vector.from_elements %c0_i64, %c0_i64 : vector<2xi64>
    %41 = "laksa.address"(%c16_i32) {hint = 1} : (i32) -> index
    %42 = memref.view %2[%41][] : memref<?xi8> to memref<i64>
    %43 = memref.load %42[] {alignment = 1} : memref<i64>
    %44 = vector.insert %43, %40 [0] : i64 into vector<2xi64>
    func.call @v128(%44) : (vector<2xi64>) -> ()
    %45 = memref.load %3[] : memref<vector<2xi64>>
    %46 = "laksa.address"(%c16_i32) {hint = 4} : (i32) -> index
    %47 = memref.view %2[%46][] : memref<?xi8> to memref<i32>
    %48 = memref.load %47[] {alignment = 1} : memref<i32>
    %49 = vector.bitcast %45 : vector<2xi64> to vector<4xi32>
    %50 = vector.insert %48, %49 [2] : i32 into vector<4xi32>
    %51 = vector.bitcast %50 : vector<4xi32> to vector<2xi64>
    func.call @v128(%51) : (vector<2xi64>) -> ()
    %52 = vector.from_elements %c7_i64, %c7_i64 : vector<2xi64>
    memref.store %52, %1[] : memref<vector<2xi64>>
    %53 = memref.load %1[] : memref<vector<2xi64>>
    func.call @v128(%53) : (vector<2xi64>) -> ()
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
  "laksa.table"() {sym_name = "cases", laksa.type = "r", laksa.min = 3, laksa.max = 3, laksa.fixed, laksa.items = [@integers, @floats, @accesses]} : () -> ()
  "laksa.memory"() {sym_name = "memory_0", laksa.min = 1, laksa.space = 1} : () -> ()
  memref.global "private" @small : memref<vector<2xi64>> = uninitialized {laksa.fixed}
  memref.global "private" @mixed : memref<vector<2xi64>> = uninitialized {laksa.mutable}
  memref.global "private" @digest : memref<i64> = dense<0> {laksa.mutable}
  "laksa.elements"() {sym_name = "elem_0", laksa.type = "r", laksa.declared} : () -> ()
  func.func private @"small::initializer"() attributes {laksa.initializer} {
    %c433479173735057665_i64 = arith.constant 433479173735057665 : i64
    %c1228658116410408965_i64 = arith.constant 1228658116410408965 : i64
    %0 = memref.get_global @small : memref<vector<2xi64>>
    %1 = vector.from_elements %c433479173735057665_i64, %c1228658116410408965_i64 : vector<2xi64>
    memref.store %1, %0[] : memref<vector<2xi64>>
    func.return
  }
  func.func private @"mixed::initializer"() attributes {laksa.initializer} {
    %c-9155398020345528448_i64 = arith.constant -9155398020345528448 : i64
    %c-103123180536758271_i64 = arith.constant -103123180536758271 : i64
    %0 = memref.get_global @mixed : memref<vector<2xi64>>
    %1 = vector.from_elements %c-9155398020345528448_i64, %c-103123180536758271_i64 : vector<2xi64>
    memref.store %1, %0[] : memref<vector<2xi64>>
    func.return
  }
  func.func private @"memory_0::initializer"() attributes {laksa.initializer} {
    %0 = "laksa.handle"() {of = @memory_0} : () -> memref<?xi8>
    "laksa.memory_create"(%0) : (memref<?xi8>) -> ()
    func.return
  }
  func.func private @"cases:::"(i32) attributes {laksa.target = @cases}
  "laksa.export"() {name = "run", of = @run} : () -> ()
}
