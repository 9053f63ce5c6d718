module attributes {laksa.stage = "raised", laksa.goal = "speed", laksa.unwinds} {
  "laksa.memory"() {sym_name = "library::memory", laksa.module = "library", laksa.field = "memory", laksa.min = 1, laksa.space = 1, laksa.max = 2} : () -> ()
  "laksa.table"() {sym_name = "library::table", laksa.module = "library", laksa.field = "table", laksa.type = "r", laksa.min = 2, laksa.max = 8} : () -> ()
  "laksa.tag"() {sym_name = "library::tag", laksa.module = "library", laksa.field = "tag", laksa.type = "i:"} : () -> ()
  memref.global "private" @"library::base" : memref<i32> {laksa.module = "library", laksa.field = "base", laksa.fixed}
  memref.global "private" @"library::count" : memref<i64> {laksa.module = "library", laksa.field = "count", laksa.mutable}
  memref.global "private" @"library::half" : memref<f32> {laksa.module = "library", laksa.field = "half", laksa.fixed}
  memref.global "private" @"library::level" : memref<f64> {laksa.module = "library", laksa.field = "level", laksa.mutable}
  memref.global "private" @"library::lanes" : memref<vector<2xi64>> {laksa.module = "library", laksa.field = "lanes", laksa.fixed}
  memref.global "private" @"library::object" : memref<!ptr.ptr<#ptr.generic_space>> {laksa.module = "library", laksa.field = "object", laksa.type = "e", laksa.fixed}
  memref.global "private" @"library::hook" : memref<!ptr.ptr<#ptr.generic_space>> {laksa.module = "library", laksa.field = "hook", laksa.type = "r", laksa.fixed}
  memref.global "private" @"library::first" : memref<!ptr.ptr<#ptr.generic_space>> {laksa.module = "library", laksa.field = "first", laksa.type = "r", laksa.fixed}
  func.func private @"library::odd \22name\22\0A"() -> i32 attributes {laksa.module = "library", laksa.field = "odd \22name\22\0A"}
  func.func private @"library::throw"(i32, !ptr.ptr<#ptr.generic_space>) attributes {laksa.module = "library", laksa.field = "throw", laksa.type = "ie:"}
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
  func.func private @seven() -> i32 attributes {laksa.frame = 8} {
    %c7_i32 = arith.constant 7 : i32
    cf.br ^bb1(%c7_i32 : i32)
  ^bb1(%0: i32):
    func.return %0 : i32
  }
  func.func private @call(%0: !ptr.ptr<#ptr.generic_space>) -> i32 attributes {laksa.type = "r:i", laksa.frame = 24} {
    %c0_i32 = arith.constant 0 : i32
    %1 = "laksa.handle"() {of = @call_ref} : () -> !laksa.handle
    %2 = memref.alloca() : memref<!ptr.ptr<#ptr.generic_space>>
    memref.store %0, %2[] : memref<!ptr.ptr<#ptr.generic_space>>
    %3 = memref.load %2[] : memref<!ptr.ptr<#ptr.generic_space>>
    %4 = "laksa.is_null"(%3) : (!ptr.ptr<#ptr.generic_space>) -> i32
    %5 = arith.cmpi ne, %4, %c0_i32 : i32
    cf.cond_br %5, ^bb1, ^bb2
  ^bb1:
    "laksa.trap"() {kind = "null_function"} : () -> ()
  ^bb2:
    "laksa.table_set"(%1, %c0_i32, %3) : (!laksa.handle, i32, !ptr.ptr<#ptr.generic_space>) -> ()
    "laksa.tail_call"(%c0_i32) {callee = @"call_ref:::i"} : (i32) -> ()
  }
  func.func private @imports() attributes {laksa.frame = 16} {
    %0 = memref.get_global @"library::count" : memref<i64>
    %c1_i64 = arith.constant 1 : i64
    %1 = memref.get_global @"library::half" : memref<f32>
    %2 = memref.get_global @"library::level" : memref<f64>
    %3 = memref.get_global @"library::lanes" : memref<vector<2xi64>>
    %4 = memref.get_global @next : memref<i32>
    %c0_i32 = arith.constant 0 : i32
    %5 = memref.get_global @"library::object" : memref<!ptr.ptr<#ptr.generic_space>>
    %c3_i32 = arith.constant 3 : i32
    %6 = "laksa.handle"() {of = @"library::tag"} : () -> !laksa.handle
    %7 = memref.load %0[] : memref<i64>
    %8 = arith.addi %7, %c1_i64 : i64
    memref.store %8, %0[] : memref<i64>
    %9 = memref.load %0[] : memref<i64>
    func.call @i64(%9) : (i64) -> ()
    %10 = memref.load %1[] : memref<f32>
    func.call @f32(%10) : (f32) -> ()
    %11 = memref.load %2[] : memref<f64>
    func.call @f64(%11) : (f64) -> ()
    %12 = memref.load %3[] : memref<vector<2xi64>>
    %13 = vector.extract %12[1] : i64 from vector<2xi64>
    func.call @i64(%13) : (i64) -> ()
    %14 = memref.load %4[] : memref<i32>
    func.call @i32(%14) : (i32) -> ()
    %15 = func.call @"library::odd \22name\22\0A"() : () -> i32
    %16 = "laksa.is_unwinding"() : () -> i32
    %17 = arith.cmpi ne, %16, %c0_i32 : i32
    cf.cond_br %17, ^bb1, ^bb2
  ^bb1:
    func.return
  ^bb2:
    func.call @i32(%15) : (i32) -> ()
    %18 = memref.load %5[] : memref<!ptr.ptr<#ptr.generic_space>>
    func.call @"library::throw"(%c3_i32, %18) : (i32, !ptr.ptr<#ptr.generic_space>) -> ()
    %19 = "laksa.is_unwinding"() : () -> i32
    %20 = arith.cmpi ne, %19, %c0_i32 : i32
    cf.cond_br %20, ^bb4, ^bb3
  ^bb3:
    cf.br ^bb7
  ^bb4:
    %21 = "laksa.is_thrown"(%6) : (!laksa.handle) -> i32
    %22 = arith.cmpi eq, %21, %c0_i32 : i32
    %23 = arith.extui %22 : i1 to i32
    cf.cond_br %22, ^bb6, ^bb5
  ^bb5:
    %24 = "laksa.payload"(%6, %c0_i32) : (!laksa.handle, i32) -> i32
    "laksa.catch"() : () -> ()
    func.call @i32(%24) : (i32) -> ()
    cf.br ^bb7
  ^bb6:
    cf.br ^bb8
  ^bb7:
    cf.br ^bb8
  ^bb8:
    func.return
  }
  func.func private @tables() attributes {laksa.frame = 56} {
    %0 = "laksa.null"() : () -> !ptr.ptr<#ptr.generic_space>
    %1 = memref.get_global @held : memref<!ptr.ptr<#ptr.generic_space>>
    %2 = memref.get_global @own : memref<!ptr.ptr<#ptr.generic_space>>
    %3 = "laksa.handle"() {of = @"library::table"} : () -> !laksa.handle
    %c4_i32 = arith.constant 4 : i32
    %4 = "laksa.handle"() {of = @elem_2} : () -> !laksa.handle
    %c2_i32 = arith.constant 2 : i32
    %c0_i32 = arith.constant 0 : i32
    %c3_i32 = arith.constant 3 : i32
    %c1_i32 = arith.constant 1 : i32
    %5 = memref.get_global @"library::base" : memref<i32>
    %6 = "laksa.handle"() {of = @objects} : () -> !laksa.handle
    %c5_i32 = arith.constant 5 : i32
    %7 = memref.alloca() : memref<!ptr.ptr<#ptr.generic_space>>
    memref.store %0, %7[] : memref<!ptr.ptr<#ptr.generic_space>>
    %8 = memref.alloca() : memref<!ptr.ptr<#ptr.generic_space>>
    memref.store %0, %8[] : memref<!ptr.ptr<#ptr.generic_space>>
    %9 = memref.load %7[] : memref<!ptr.ptr<#ptr.generic_space>>
    memref.store %9, %1[] : memref<!ptr.ptr<#ptr.generic_space>>
    %10 = memref.load %2[] : memref<!ptr.ptr<#ptr.generic_space>>
    %11 = "laksa.table_grow"(%3, %10, %c4_i32) : (!laksa.handle, !ptr.ptr<#ptr.generic_space>, i32) -> i32
    func.call @i32(%11) : (i32) -> ()
    "laksa.table_init"(%3, %4, %c2_i32, %c0_i32, %c3_i32) : (!laksa.handle, !laksa.handle, i32, i32, i32) -> ()
    "laksa.elem_drop"(%4) : (!laksa.handle) -> ()
    "laksa.table_copy"(%3, %3, %c0_i32, %c4_i32, %c1_i32) : (!laksa.handle, !laksa.handle, i32, i32, i32) -> ()
    %12 = "laksa.table_get"(%3, %c1_i32) : (!laksa.handle, i32) -> !ptr.ptr<#ptr.generic_space>
    memref.store %12, %8[] : memref<!ptr.ptr<#ptr.generic_space>>
    %13 = memref.load %8[] : memref<!ptr.ptr<#ptr.generic_space>>
    %14 = memref.load %5[] : memref<i32>
    %15 = arith.cmpi ne, %14, %c0_i32 : i32
    %16 = arith.select %15, %13, %0 : !ptr.ptr<#ptr.generic_space>
    "laksa.table_set"(%3, %c3_i32, %16) : (!laksa.handle, i32, !ptr.ptr<#ptr.generic_space>) -> ()
    %17 = memref.load %1[] : memref<!ptr.ptr<#ptr.generic_space>>
    %18 = "laksa.table_size"(%6) : (!laksa.handle) -> i32
    "laksa.table_fill"(%6, %c0_i32, %17, %18) : (!laksa.handle, i32, !ptr.ptr<#ptr.generic_space>, i32) -> ()
    %19 = "laksa.table_get"(%6, %c0_i32) : (!laksa.handle, i32) -> !ptr.ptr<#ptr.generic_space>
    %20 = "laksa.is_null"(%19) : (!ptr.ptr<#ptr.generic_space>) -> i32
    func.call @i32(%20) : (i32) -> ()
    %21 = func.call @"library::table:::i"(%c0_i32) : (i32) -> i32
    %22 = "laksa.is_unwinding"() : () -> i32
    %23 = arith.cmpi ne, %22, %c0_i32 : i32
    cf.cond_br %23, ^bb1, ^bb2
  ^bb1:
    func.return
  ^bb2:
    func.call @i32(%21) : (i32) -> ()
    %24 = func.call @"library::table:::i"(%c3_i32) : (i32) -> i32
    %25 = "laksa.is_unwinding"() : () -> i32
    %26 = arith.cmpi ne, %25, %c0_i32 : i32
    cf.cond_br %26, ^bb3, ^bb4
  ^bb3:
    func.return
  ^bb4:
    func.call @i32(%24) : (i32) -> ()
    %27 = func.call @"library::table:::i"(%c5_i32) : (i32) -> i32
    %28 = "laksa.is_unwinding"() : () -> i32
    %29 = arith.cmpi ne, %28, %c0_i32 : i32
    cf.cond_br %29, ^bb5, ^bb6
  ^bb5:
    func.return
  ^bb6:
    func.call @i32(%27) : (i32) -> ()
    cf.br ^bb7
  ^bb7:
    func.return
  }
  func.func private @typed() attributes {laksa.frame = 24} {
    %0 = "laksa.handle"() {of = @numbers} : () -> !laksa.handle
    %c1_i32 = arith.constant 1 : i32
    %c0_i32 = arith.constant 0 : i32
    %1 = "laksa.handle"() {of = @call_ref} : () -> !laksa.handle
    %2 = "laksa.function_ref"() {of = @seven} : () -> !ptr.ptr<#ptr.generic_space>
    %3 = "laksa.null"() : () -> !ptr.ptr<#ptr.generic_space>
    %4 = "laksa.table_get"(%0, %c1_i32) : (!laksa.handle, i32) -> !ptr.ptr<#ptr.generic_space>
    %5 = "laksa.is_null"(%4) : (!ptr.ptr<#ptr.generic_space>) -> i32
    %6 = arith.cmpi ne, %5, %c0_i32 : i32
    cf.cond_br %6, ^bb1, ^bb2
  ^bb1:
    "laksa.trap"() {kind = "null_function"} : () -> ()
  ^bb2:
    "laksa.table_set"(%1, %c0_i32, %4) : (!laksa.handle, i32, !ptr.ptr<#ptr.generic_space>) -> ()
    %7 = func.call @"call_ref:::i"(%c0_i32) : (i32) -> i32
    %8 = "laksa.is_unwinding"() : () -> i32
    %9 = arith.cmpi ne, %8, %c0_i32 : i32
    cf.cond_br %9, ^bb3, ^bb4
  ^bb3:
    func.return
  ^bb4:
    func.call @i32(%7) : (i32) -> ()
    %10 = func.call @"callers::r:i"(%2, %c0_i32) : (!ptr.ptr<#ptr.generic_space>, i32) -> i32
    %11 = "laksa.is_unwinding"() : () -> i32
    %12 = arith.cmpi ne, %11, %c0_i32 : i32
    cf.cond_br %12, ^bb5, ^bb6
  ^bb5:
    func.return
  ^bb6:
    func.call @i32(%10) : (i32) -> ()
    %13 = "laksa.is_null"(%3) : (!ptr.ptr<#ptr.generic_space>) -> i32
    %14 = arith.cmpi ne, %13, %c0_i32 : i32
    cf.cond_br %14, ^bb8, ^bb7
  ^bb7:
    "laksa.trap"() {kind = "unreachable"} : () -> ()
  ^bb8:
    cf.br ^bb9
  ^bb9:
    func.return
  }
  func.func private @tail() -> i32 attributes {laksa.frame = 24} {
    %0 = memref.get_global @"library::first" : memref<!ptr.ptr<#ptr.generic_space>>
    %c0_i32 = arith.constant 0 : i32
    %1 = memref.load %0[] : memref<!ptr.ptr<#ptr.generic_space>>
    "laksa.tail_call"(%1, %c0_i32) {callee = @"callers::r:i"} : (!ptr.ptr<#ptr.generic_space>, i32) -> ()
  }
  func.func private @typed_tail_call() attributes {laksa.frame = 8} {
    %c0_i32 = arith.constant 0 : i32
    %0 = func.call @tail() : () -> i32
    %1 = "laksa.is_unwinding"() : () -> i32
    %2 = arith.cmpi ne, %1, %c0_i32 : i32
    cf.cond_br %2, ^bb1, ^bb2
  ^bb1:
    func.return
  ^bb2:
    func.call @i32(%0) : (i32) -> ()
    cf.br ^bb3
  ^bb3:
    func.return
  }
  func.func private @null_function() attributes {laksa.frame = 16} {
    %0 = "laksa.null"() : () -> !ptr.ptr<#ptr.generic_space>
    %c0_i32 = arith.constant 0 : i32
    %1 = "laksa.handle"() {of = @call_ref} : () -> !laksa.handle
    %2 = "laksa.is_null"(%0) : (!ptr.ptr<#ptr.generic_space>) -> i32
    %3 = arith.cmpi ne, %2, %c0_i32 : i32
    cf.cond_br %3, ^bb1, ^bb2
  ^bb1:
    "laksa.trap"() {kind = "null_function"} : () -> ()
  ^bb2:
    "laksa.table_set"(%1, %c0_i32, %0) : (!laksa.handle, i32, !ptr.ptr<#ptr.generic_space>) -> ()
    %4 = func.call @"call_ref:::i"(%c0_i32) : (i32) -> i32
    %5 = "laksa.is_unwinding"() : () -> i32
    %6 = arith.cmpi ne, %5, %c0_i32 : i32
    cf.cond_br %6, ^bb3, ^bb4
  ^bb3:
    func.return
  ^bb4:
    func.call @i32(%4) : (i32) -> ()
    cf.br ^bb5
  ^bb5:
    func.return
  }
  func.func private @null_reference() attributes {laksa.frame = 16} {
    %0 = memref.get_global @"library::object" : memref<!ptr.ptr<#ptr.generic_space>>
    %c0_i32 = arith.constant 0 : i32
    %1 = memref.load %0[] : memref<!ptr.ptr<#ptr.generic_space>>
    %2 = "laksa.is_null"(%1) : (!ptr.ptr<#ptr.generic_space>) -> i32
    %3 = arith.cmpi ne, %2, %c0_i32 : i32
    cf.cond_br %3, ^bb1, ^bb2
  ^bb1:
    "laksa.trap"() {kind = "null_reference"} : () -> ()
  ^bb2:
    cf.br ^bb3
  ^bb3:
    func.return
  }
  func.func private @null_element() attributes {laksa.frame = 16} {
    %c0_i32 = arith.constant 0 : i32
    func.call @"library::table:::"(%c0_i32) : (i32) -> ()
    %0 = "laksa.is_unwinding"() : () -> i32
    %1 = arith.cmpi ne, %0, %c0_i32 : i32
    cf.cond_br %1, ^bb1, ^bb2
  ^bb1:
    func.return
  ^bb2:
    cf.br ^bb3
  ^bb3:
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
  "laksa.table"() {sym_name = "objects", laksa.type = "e", laksa.min = 1} : () -> ()
  "laksa.table"() {sym_name = "numbers", laksa.type = "r", laksa.min = 2} : () -> ()
  "laksa.table"() {sym_name = "callers", laksa.type = "r", laksa.min = 1, laksa.max = 1, laksa.fixed, laksa.items = [@call]} : () -> ()
  "laksa.table"() {sym_name = "cases", laksa.type = "r", laksa.min = 7, laksa.max = 7} : () -> ()
  memref.global "private" @next : memref<i32> = uninitialized {laksa.fixed}
  memref.global "private" @own : memref<!ptr.ptr<#ptr.generic_space>> = uninitialized {laksa.type = "r", laksa.mutable, laksa.fixed}
  memref.global "private" @held : memref<!ptr.ptr<#ptr.generic_space>> = uninitialized {laksa.type = "e", laksa.mutable}
  memref.global "private" @digest : memref<i64> = dense<0> {laksa.mutable}
  "laksa.elements"() {sym_name = "elem_0", laksa.type = "r", laksa.declared} : () -> ()
  "laksa.elements"() {sym_name = "elem_1", laksa.type = "r", laksa.items = [@seven]} : () -> ()
  "laksa.elements"() {sym_name = "elem_2", laksa.type = "r", laksa.items = [@"library::odd \22name\22\0A", unit, @"library::hook"]} : () -> ()
  "laksa.elements"() {sym_name = "elem_3", laksa.type = "e"} : () -> ()
  "laksa.elements"() {sym_name = "elem_4", laksa.type = "r", laksa.declared} : () -> ()
  "laksa.elements"() {sym_name = "elem_5", laksa.type = "r", laksa.items = [@imports, @tables, @typed, @typed_tail_call, @null_function, @null_reference, @null_element]} : () -> ()
  "laksa.table"() {sym_name = "call_ref", laksa.type = "r", laksa.min = 1, laksa.max = 1} : () -> ()
  "laksa.data"() {sym_name = "data_0", laksa.space = 2, laksa.bytes = "moved"} : () -> ()
  func.func private @"next::initializer"() attributes {laksa.initializer} {
    %0 = memref.get_global @"library::base" : memref<i32>
    %c1_i32 = arith.constant 1 : i32
    %1 = memref.get_global @next : memref<i32>
    %2 = memref.load %0[] : memref<i32>
    %3 = arith.addi %2, %c1_i32 : i32
    memref.store %3, %1[] : memref<i32>
    func.return
  }
  func.func private @"own::initializer"() attributes {laksa.initializer} {
    %0 = "laksa.function_ref"() {of = @seven} : () -> !ptr.ptr<#ptr.generic_space>
    %1 = memref.get_global @own : memref<!ptr.ptr<#ptr.generic_space>>
    memref.store %0, %1[] : memref<!ptr.ptr<#ptr.generic_space>>
    func.return
  }
  func.func private @"objects::initializer"() attributes {laksa.initializer} {
    %0 = "laksa.handle"() {of = @objects} : () -> !laksa.handle
    %c1_i32 = arith.constant 1 : i32
    "laksa.table_create"(%0, %c1_i32) : (!laksa.handle, i32) -> ()
    func.return
  }
  func.func private @"numbers::initializer"() attributes {laksa.initializer} {
    %0 = memref.get_global @"library::first" : memref<!ptr.ptr<#ptr.generic_space>>
    %1 = "laksa.handle"() {of = @numbers} : () -> !laksa.handle
    %c2_i32 = arith.constant 2 : i32
    %c0_i32 = arith.constant 0 : i32
    %2 = memref.load %0[] : memref<!ptr.ptr<#ptr.generic_space>>
    "laksa.table_create"(%1, %c2_i32) : (!laksa.handle, i32) -> ()
    "laksa.table_fill"(%1, %c0_i32, %2, %c2_i32) : (!laksa.handle, i32, !ptr.ptr<#ptr.generic_space>, i32) -> ()
    func.return
  }
  func.func private @"cases::initializer"() attributes {laksa.initializer} {
    %0 = "laksa.handle"() {of = @cases} : () -> !laksa.handle
    %c7_i32 = arith.constant 7 : i32
    "laksa.table_create"(%0, %c7_i32) : (!laksa.handle, i32) -> ()
    func.return
  }
  func.func private @"call_ref::initializer"() attributes {laksa.initializer} {
    %0 = "laksa.handle"() {of = @call_ref} : () -> !laksa.handle
    %c1_i32 = arith.constant 1 : i32
    "laksa.table_create"(%0, %c1_i32) : (!laksa.handle, i32) -> ()
    func.return
  }
  func.func private @"elem_1::initializer"() attributes {laksa.initializer} {
    %0 = memref.get_global @"library::base" : memref<i32>
    %1 = "laksa.handle"() {of = @"library::table"} : () -> !laksa.handle
    %2 = "laksa.handle"() {of = @elem_1} : () -> !laksa.handle
    %c0_i32 = arith.constant 0 : i32
    %c1_i32 = arith.constant 1 : i32
    %3 = memref.load %0[] : memref<i32>
    "laksa.table_init"(%1, %2, %3, %c0_i32, %c1_i32) : (!laksa.handle, !laksa.handle, i32, i32, i32) -> ()
    "laksa.elem_drop"(%2) : (!laksa.handle) -> ()
    func.return
  }
  func.func private @"elem_2::initializer"() attributes {laksa.initializer} {
    %0 = memref.get_global @"library::hook" : memref<!ptr.ptr<#ptr.generic_space>>
    %1 = "laksa.handle"() {of = @elem_2} : () -> !laksa.handle
    %c2_i32 = arith.constant 2 : i32
    %2 = memref.load %0[] : memref<!ptr.ptr<#ptr.generic_space>>
    "laksa.elem_capture"(%1, %c2_i32, %2) : (!laksa.handle, i32, !ptr.ptr<#ptr.generic_space>) -> ()
    func.return
  }
  func.func private @"elem_5::initializer"() attributes {laksa.initializer} {
    %0 = "laksa.handle"() {of = @cases} : () -> !laksa.handle
    %1 = "laksa.handle"() {of = @elem_5} : () -> !laksa.handle
    %c0_i32 = arith.constant 0 : i32
    %c7_i32 = arith.constant 7 : i32
    "laksa.table_init"(%0, %1, %c0_i32, %c0_i32, %c7_i32) : (!laksa.handle, !laksa.handle, i32, i32, i32) -> ()
    "laksa.elem_drop"(%1) : (!laksa.handle) -> ()
    func.return
  }
  func.func private @"data_0::initializer"() attributes {laksa.initializer} {
    %0 = memref.get_global @"library::base" : memref<i32>
    %1 = "laksa.handle"() {of = @"library::memory"} : () -> memref<?xi8>
    %2 = "laksa.handle"() {of = @data_0} : () -> !laksa.handle
    %c0_i32 = arith.constant 0 : i32
    %c5_i32 = arith.constant 5 : i32
    %3 = memref.load %0[] : memref<i32>
    "laksa.memory_init"(%1, %2, %3, %c0_i32, %c5_i32) : (memref<?xi8>, !laksa.handle, i32, i32, i32) -> ()
    "laksa.data_drop"(%2) : (!laksa.handle) -> ()
    func.return
  }
  func.func private @"call_ref:::i"(i32) -> i32 attributes {laksa.target = @call_ref}
  func.func private @"library::table:::i"(i32) -> i32 attributes {laksa.target = @"library::table"}
  func.func private @"callers::r:i"(!ptr.ptr<#ptr.generic_space>, i32) -> i32 attributes {laksa.type = "ri:i", laksa.target = @callers}
  func.func private @"library::table:::"(i32) attributes {laksa.target = @"library::table"}
  func.func private @"cases:::"(i32) attributes {laksa.target = @cases}
  "laksa.export"() {name = "next", of = @next} : () -> ()
  "laksa.export"() {name = "objects", of = @objects} : () -> ()
  "laksa.export"() {name = "run", of = @run} : () -> ()
  "laksa.refine"() {name = "!t4678edc490c7e845e53fe26c940ea1e0", of = @"library::first"} : () -> ()
  "laksa.refine"() {name = "tc336b5306256812018de0f6b81e41aea", of = @call} : () -> ()
  "laksa.refine"() {name = "!t4678edc490c7e845e53fe26c940ea1e0", of = @numbers} : () -> ()
  "laksa.refine"() {name = "tc336b5306256812018de0f6b81e41aea", of = @"callers::r:i"} : () -> ()
}
