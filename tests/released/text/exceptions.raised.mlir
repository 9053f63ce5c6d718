module attributes {laksa.stage = "raised", laksa.goal = "speed", laksa.unwinds} {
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
  func.func private @f32(%0: f32) attributes {laksa.frame = 12} {
    %1 = memref.alloca() : memref<f32>
    memref.store %0, %1[] : memref<f32>
    %2 = memref.load %1[] : memref<f32>
    %3 = arith.bitcast %2 : f32 to i32
    func.call @i32(%3) : (i32) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @f64(%0: f64) attributes {laksa.frame = 16} {
    %1 = memref.alloca() : memref<f64>
    memref.store %0, %1[] : memref<f64>
    %2 = memref.load %1[] : memref<f64>
    %3 = arith.bitcast %2 : f64 to i64
    func.call @i64(%3) : (i64) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @throw() attributes {laksa.frame = 64} {
    %c25769803781_i64 = arith.constant 25769803781 : i64
    %c34359738375_i64 = arith.constant 34359738375 : i64
    %0 = "laksa.handle"() {of = @exception_1} : () -> !laksa.handle
    %c5_i32 = arith.constant 5 : i32
    %c4_i32 = arith.constant 4 : i32
    %1 = "laksa.function_ref"() {of = @throw} : () -> !ptr.ptr<#ptr.generic_space>
    %2 = arith.constant 0x4012000000000000 : f64
    %c3_i32 = arith.constant 3 : i32
    %3 = arith.constant 0x40600000 : f32
    %c2_i32 = arith.constant 2 : i32
    %c1_i32 = arith.constant 1 : i32
    %c-2_i64 = arith.constant -2 : i64
    %c0_i32 = arith.constant 0 : i32
    %4 = vector.from_elements %c25769803781_i64, %c34359738375_i64 : vector<2xi64>
    "laksa.set_payload"(%0, %c5_i32, %4) : (!laksa.handle, i32, vector<2xi64>) -> ()
    "laksa.set_payload"(%0, %c4_i32, %1) : (!laksa.handle, i32, !ptr.ptr<#ptr.generic_space>) -> ()
    %5 = arith.bitcast %2 : f64 to i64
    "laksa.set_payload"(%0, %c3_i32, %5) : (!laksa.handle, i32, i64) -> ()
    %6 = arith.bitcast %3 : f32 to i32
    "laksa.set_payload"(%0, %c2_i32, %6) : (!laksa.handle, i32, i32) -> ()
    "laksa.set_payload"(%0, %c1_i32, %c-2_i64) : (!laksa.handle, i32, i64) -> ()
    "laksa.set_payload"(%0, %c0_i32, %c1_i32) : (!laksa.handle, i32, i32) -> ()
    "laksa.throw"(%0) : (!laksa.handle) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @show(%0: i32, %1: i64, %2: f32, %3: f64, %4: !ptr.ptr<#ptr.generic_space>, %5: vector<2xi64>) attributes {laksa.type = "iIfFrv:", laksa.frame = 56} {
    %6 = memref.alloca() : memref<i32>
    memref.store %0, %6[] : memref<i32>
    %7 = memref.alloca() : memref<i64>
    memref.store %1, %7[] : memref<i64>
    %8 = memref.alloca() : memref<f32>
    memref.store %2, %8[] : memref<f32>
    %9 = memref.alloca() : memref<f64>
    memref.store %3, %9[] : memref<f64>
    %10 = memref.alloca() : memref<!ptr.ptr<#ptr.generic_space>>
    memref.store %4, %10[] : memref<!ptr.ptr<#ptr.generic_space>>
    %11 = memref.alloca() : memref<vector<2xi64>>
    memref.store %5, %11[] : memref<vector<2xi64>>
    %12 = memref.load %6[] : memref<i32>
    func.call @i32(%12) : (i32) -> ()
    %13 = memref.load %7[] : memref<i64>
    func.call @i64(%13) : (i64) -> ()
    %14 = memref.load %8[] : memref<f32>
    func.call @f32(%14) : (f32) -> ()
    %15 = memref.load %9[] : memref<f64>
    func.call @f64(%15) : (f64) -> ()
    %16 = memref.load %10[] : memref<!ptr.ptr<#ptr.generic_space>>
    %17 = "laksa.is_null"(%16) : (!ptr.ptr<#ptr.generic_space>) -> i32
    func.call @i32(%17) : (i32) -> ()
    %18 = memref.load %11[] : memref<vector<2xi64>>
    %19 = vector.extract %18[1] : i64 from vector<2xi64>
    func.call @i64(%19) : (i64) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @legacy() attributes {laksa.frame = 56} {
    %c0_i32 = arith.constant 0 : i32
    %0 = "laksa.handle"() {of = @exception_0} : () -> !laksa.handle
    %c9_i32 = arith.constant 9 : i32
    %cfalse_i1 = arith.constant false
    %1 = "laksa.handle"() {of = @exception_1} : () -> !laksa.handle
    %c1_i32 = arith.constant 1 : i32
    %c2_i32 = arith.constant 2 : i32
    %c3_i32 = arith.constant 3 : i32
    %c4_i32 = arith.constant 4 : i32
    %c5_i32 = arith.constant 5 : i32
    func.call @throw() : () -> ()
    %2 = "laksa.is_unwinding"() : () -> i32
    %3 = arith.cmpi ne, %2, %c0_i32 : i32
    cf.cond_br %3, ^bb2, ^bb1
  ^bb1:
    cf.br ^bb3
  ^bb2:
    cf.br ^bb4
  ^bb3:
    cf.br ^bb12
  ^bb4:
    %4 = "laksa.is_thrown"(%0) : (!laksa.handle) -> i32
    %5 = arith.cmpi eq, %4, %c0_i32 : i32
    %6 = arith.extui %5 : i1 to i32
    cf.cond_br %5, ^bb7, ^bb5
  ^bb5:
    "laksa.catch"() : () -> ()
    func.call @i32(%c9_i32) : (i32) -> ()
    cf.cond_br %cfalse_i1, ^bb13, ^bb6
  ^bb6:
    cf.br ^bb12
  ^bb7:
    %7 = "laksa.hold"() : () -> !ptr.ptr<#ptr.generic_space>
    "laksa.catch"() : () -> ()
    "laksa.throw"(%0) : (!laksa.handle) -> ()
    cf.br ^bb8
  ^bb8:
    %8 = "laksa.is_thrown"(%0) : (!laksa.handle) -> i32
    %9 = arith.cmpi eq, %8, %c0_i32 : i32
    %10 = arith.extui %9 : i1 to i32
    cf.cond_br %9, ^bb10, ^bb9
  ^bb9:
    "laksa.catch"() : () -> ()
    cf.br ^bb11
  ^bb10:
    cf.br ^bb13
  ^bb11:
    "laksa.throw_ref"(%7) : (!ptr.ptr<#ptr.generic_space>) -> ()
    cf.br ^bb13
  ^bb12:
    cf.br ^bb16
  ^bb13:
    %11 = "laksa.is_thrown"(%1) : (!laksa.handle) -> i32
    %12 = arith.cmpi eq, %11, %c0_i32 : i32
    %13 = arith.extui %12 : i1 to i32
    cf.cond_br %12, ^bb15, ^bb14
  ^bb14:
    %14 = "laksa.payload"(%1, %c0_i32) : (!laksa.handle, i32) -> i32
    %15 = "laksa.payload"(%1, %c1_i32) : (!laksa.handle, i32) -> i64
    %16 = "laksa.payload"(%1, %c2_i32) : (!laksa.handle, i32) -> i32
    %17 = arith.bitcast %16 : i32 to f32
    %18 = "laksa.payload"(%1, %c3_i32) : (!laksa.handle, i32) -> i64
    %19 = arith.bitcast %18 : i64 to f64
    %20 = "laksa.payload"(%1, %c4_i32) : (!laksa.handle, i32) -> !ptr.ptr<#ptr.generic_space>
    %21 = "laksa.payload"(%1, %c5_i32) : (!laksa.handle, i32) -> vector<2xi64>
    "laksa.catch"() : () -> ()
    func.call @show(%14, %15, %17, %19, %20, %21) : (i32, i64, f32, f64, !ptr.ptr<#ptr.generic_space>, vector<2xi64>) -> ()
    cf.br ^bb16
  ^bb15:
    cf.br ^bb17
  ^bb16:
    cf.br ^bb17
  ^bb17:
    func.return
  }
  func.func private @standard() attributes {laksa.frame = 56} {
    %c0_i32 = arith.constant 0 : i32
    %0 = memref.get_global @kept : memref<!ptr.ptr<#ptr.generic_space>>
    %1 = "laksa.handle"() {of = @exception_1} : () -> !laksa.handle
    %c1_i32 = arith.constant 1 : i32
    %c2_i32 = arith.constant 2 : i32
    %c3_i32 = arith.constant 3 : i32
    %c4_i32 = arith.constant 4 : i32
    %c5_i32 = arith.constant 5 : i32
    func.call @throw() : () -> ()
    %2 = "laksa.is_unwinding"() : () -> i32
    %3 = arith.cmpi ne, %2, %c0_i32 : i32
    cf.cond_br %3, ^bb2, ^bb1
  ^bb1:
    cf.br ^bb3
  ^bb2:
    "laksa.catch"() : () -> ()
    %4 = "laksa.hold"() : () -> !ptr.ptr<#ptr.generic_space>
    cf.br ^bb4(%4 : !ptr.ptr<#ptr.generic_space>)
  ^bb3:
    "laksa.trap"() {kind = "unreachable"} : () -> ()
  ^bb4(%5: !ptr.ptr<#ptr.generic_space>):
    memref.store %5, %0[] : memref<!ptr.ptr<#ptr.generic_space>>
    %6 = memref.load %0[] : memref<!ptr.ptr<#ptr.generic_space>>
    "laksa.throw_ref"(%6) : (!ptr.ptr<#ptr.generic_space>) -> ()
    cf.br ^bb5
  ^bb5:
    %7 = "laksa.is_thrown"(%1) : (!laksa.handle) -> i32
    %8 = arith.cmpi eq, %7, %c0_i32 : i32
    %9 = arith.extui %8 : i1 to i32
    cf.cond_br %8, ^bb7, ^bb6
  ^bb6:
    %10 = "laksa.payload"(%1, %c0_i32) : (!laksa.handle, i32) -> i32
    %11 = "laksa.payload"(%1, %c1_i32) : (!laksa.handle, i32) -> i64
    %12 = "laksa.payload"(%1, %c2_i32) : (!laksa.handle, i32) -> i32
    %13 = arith.bitcast %12 : i32 to f32
    %14 = "laksa.payload"(%1, %c3_i32) : (!laksa.handle, i32) -> i64
    %15 = arith.bitcast %14 : i64 to f64
    %16 = "laksa.payload"(%1, %c4_i32) : (!laksa.handle, i32) -> !ptr.ptr<#ptr.generic_space>
    %17 = "laksa.payload"(%1, %c5_i32) : (!laksa.handle, i32) -> vector<2xi64>
    "laksa.catch"() : () -> ()
    cf.br ^bb8(%10, %11, %13, %15, %16, %17 : i32, i64, f32, f64, !ptr.ptr<#ptr.generic_space>, vector<2xi64>)
  ^bb7:
    cf.br ^bb9
  ^bb8(%18: i32, %19: i64, %20: f32, %21: f64, %22: !ptr.ptr<#ptr.generic_space>, %23: vector<2xi64>):
    func.call @show(%18, %19, %20, %21, %22, %23) : (i32, i64, f32, f64, !ptr.ptr<#ptr.generic_space>, vector<2xi64>) -> ()
    cf.br ^bb9
  ^bb9:
    func.return
  }
  func.func private @null() attributes {laksa.frame = 8} {
    %0 = memref.get_global @kept : memref<!ptr.ptr<#ptr.generic_space>>
    %1 = memref.load %0[] : memref<!ptr.ptr<#ptr.generic_space>>
    "laksa.throw_ref"(%1) : (!ptr.ptr<#ptr.generic_space>) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  func.func private @run(%0: i32) -> i64 attributes {laksa.frame = 20, laksa.parameters = ["case"]} {
    %c0_i32 = arith.constant 0 : i32
    %c0_i64 = arith.constant 0 : i64
    %1 = memref.get_global @digest : memref<i64>
    %2 = memref.alloca() : memref<i32>
    memref.store %0, %2[] : memref<i32>
    %3 = memref.load %2[] : memref<i32>
    func.call @"cases:::"(%3) : (i32) -> ()
    %4 = "laksa.is_unwinding"() : () -> i32
    %5 = arith.cmpi ne, %4, %c0_i32 : i32
    cf.cond_br %5, ^bb1, ^bb2
  ^bb1:
    func.return %c0_i64 : i64
  ^bb2:
    %6 = memref.load %1[] : memref<i64>
    cf.br ^bb3(%6 : i64)
  ^bb3(%7: i64):
    func.return %7 : i64
  }
  "laksa.table"() {sym_name = "cases", laksa.type = "r", laksa.min = 4, laksa.max = 4, laksa.fixed, laksa.items = [@legacy, @standard, @throw, @null]} : () -> ()
  "laksa.tag"() {sym_name = "exception_0", laksa.type = ":"} : () -> ()
  "laksa.tag"() {sym_name = "exception_1", laksa.type = "iIfFrv:"} : () -> ()
  memref.global "private" @kept : memref<!ptr.ptr<#ptr.generic_space>> = uninitialized {laksa.type = "e", laksa.mutable}
  memref.global "private" @digest : memref<i64> = dense<0> {laksa.mutable}
  "laksa.elements"() {sym_name = "elem_0", laksa.type = "r", laksa.declared} : () -> ()
  func.func private @"cases:::"(i32) attributes {laksa.target = @cases}
  "laksa.export"() {name = "run", of = @run} : () -> ()
  "laksa.refine"() {name = "exn", of = @kept} : () -> ()
}
