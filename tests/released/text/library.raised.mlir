module attributes {laksa.stage = "raised", laksa.linkable, laksa.unwinds} {
  func.func private @peek() -> i32 attributes {laksa.frame = 16} {
    %c0_i32 = arith.constant 0 : i32
    %0 = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %1 = "laksa.address"(%c0_i32) {hint = 4} : (i32) -> index
    %2 = memref.view %0[%1][] : memref<?xi8> to memref<i32>
    %3 = memref.load %2[] {alignment = 1} : memref<i32>
    cf.br ^bb1(%3 : i32)
  ^bb1(%4: i32):
    func.return %4 : i32
  }
  func.func private @throw(%0: i32, %1: !ptr.ptr<#ptr.generic_space>) attributes {laksa.type = "ie:", laksa.frame = 36} {
    %2 = "laksa.handle"() {of = @tag} : () -> !laksa.handle
    %c0_i32 = arith.constant 0 : i32
    %3 = memref.alloca() : memref<i32>
    memref.store %0, %3[] : memref<i32>
    %4 = memref.alloca() : memref<!ptr.ptr<#ptr.generic_space>>
    memref.store %1, %4[] : memref<!ptr.ptr<#ptr.generic_space>>
    %5 = memref.load %3[] : memref<i32>
    "laksa.set_payload"(%2, %c0_i32, %5) : (!laksa.handle, i32, i32) -> ()
    "laksa.throw"(%2) : (!laksa.handle) -> ()
    cf.br ^bb1
  ^bb1:
    func.return
  }
  "laksa.table"() {sym_name = "table", laksa.type = "r", laksa.min = 2, laksa.max = 8} : () -> ()
  "laksa.memory"() {sym_name = "memory", laksa.min = 1, laksa.space = 1, laksa.max = 2} : () -> ()
  "laksa.tag"() {sym_name = "tag", laksa.type = "i:"} : () -> ()
  memref.global "private" constant @base : memref<i32> = dense<1> {laksa.fixed}
  memref.global "private" @count : memref<i64> = dense<-5> {laksa.mutable}
  memref.global "private" constant @half : memref<f32> = dense<0x3F000000> {laksa.fixed}
  memref.global "private" @level : memref<f64> = dense<0xFFF0000000000000> {laksa.mutable}
  memref.global "private" @lanes : memref<vector<2xi64>> = uninitialized {laksa.fixed}
  memref.global "private" @object : memref<!ptr.ptr<#ptr.generic_space>> = uninitialized {laksa.type = "e", laksa.fixed}
  memref.global "private" @hook : memref<!ptr.ptr<#ptr.generic_space>> = uninitialized {laksa.type = "r", laksa.fixed}
  memref.global "private" @first : memref<!ptr.ptr<#ptr.generic_space>> = uninitialized {laksa.type = "r", laksa.fixed}
  func.func private @"lanes::initializer"() attributes {laksa.initializer} {
    %c3_i64 = arith.constant 3 : i64
    %c4_i64 = arith.constant 4 : i64
    %0 = memref.get_global @lanes : memref<vector<2xi64>>
    %1 = vector.from_elements %c3_i64, %c4_i64 : vector<2xi64>
    memref.store %1, %0[] : memref<vector<2xi64>>
    func.return
  }
  func.func private @"hook::initializer"() attributes {laksa.initializer} {
    %0 = "laksa.function_ref"() {of = @peek} : () -> !ptr.ptr<#ptr.generic_space>
    %1 = memref.get_global @hook : memref<!ptr.ptr<#ptr.generic_space>>
    memref.store %0, %1[] : memref<!ptr.ptr<#ptr.generic_space>>
    func.return
  }
  func.func private @"first::initializer"() attributes {laksa.initializer} {
    %0 = "laksa.function_ref"() {of = @peek} : () -> !ptr.ptr<#ptr.generic_space>
    %1 = memref.get_global @first : memref<!ptr.ptr<#ptr.generic_space>>
    memref.store %0, %1[] : memref<!ptr.ptr<#ptr.generic_space>>
    func.return
  }
  func.func private @"table::initializer"() attributes {laksa.initializer} {
    %0 = "laksa.handle"() {of = @table} : () -> !laksa.handle
    %c2_i32 = arith.constant 2 : i32
    "laksa.table_create"(%0, %c2_i32) : (!laksa.handle, i32) -> ()
    func.return
  }
  func.func private @"memory::initializer"() attributes {laksa.initializer} {
    %0 = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    "laksa.memory_create"(%0) : (memref<?xi8>) -> ()
    func.return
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
