module attributes {laksa.stage = "raised"} {
  func.func private @load(%0: i32) -> i32 attributes {laksa.frame = 20} {
    %1 = "laksa.handle"() {of = @memory_0} : () -> memref<?xi8>
    %2 = memref.alloca() : memref<i32>
    memref.store %0, %2[] : memref<i32>
    %3 = memref.load %2[] : memref<i32>
    "laksa.check"(%1, %3) {reach = 1} : (memref<?xi8>, i32) -> ()
    %4 = "laksa.address"(%3) {hint = 1} : (i32) -> index
    %5 = memref.view %1[%4][] : memref<?xi8> to memref<i8>
    %6 = memref.load %5[] {alignment = 1} : memref<i8>
    %7 = arith.extui %6 : i8 to i32
    cf.br ^bb1(%7 : i32)
  ^bb1(%8: i32):
    func.return %8 : i32
  }
  func.func private @f(%0: i32) -> i32 attributes {laksa.frame = 28} {
    %1 = memref.get_global @address : memref<i32>
    %2 = memref.alloca() : memref<i32>
    memref.store %0, %2[] : memref<i32>
    %3 = memref.load %1[] : memref<i32>
    %4 = memref.load %2[] : memref<i32>
    %5 = func.call @"table_0::i:i"(%3, %4) : (i32, i32) -> i32
    cf.br ^bb1(%5 : i32)
  ^bb1(%6: i32):
    func.return %6 : i32
  }
  "laksa.table"() {sym_name = "table_0", laksa.type = "r", laksa.min = 1, laksa.max = 1, laksa.fixed, laksa.items = [@load]} : () -> ()
  "laksa.memory"() {sym_name = "memory_0", laksa.min = 1, laksa.space = 1} : () -> ()
  memref.global "private" constant @address : memref<i32> = dense<8> {laksa.mutable, laksa.fixed}
  "laksa.elements"() {sym_name = "elem_0", laksa.type = "r", laksa.declared} : () -> ()
  "laksa.data"() {sym_name = "data_0", laksa.space = 2, laksa.placed, laksa.target = @memory_0, laksa.offset = 8, laksa.bytes = "*"} : () -> ()
  func.func private @"memory_0::initializer"() attributes {laksa.initializer} {
    %0 = "laksa.handle"() {of = @memory_0} : () -> memref<?xi8>
    "laksa.memory_create"(%0) : (memref<?xi8>) -> ()
    func.return
  }
  func.func private @"data::initializer"() attributes {laksa.initializer} {
    %0 = "laksa.handle"() {of = @memory_0} : () -> memref<?xi8>
    "laksa.memory_place"(%0) : (memref<?xi8>) -> ()
    func.return
  }
  func.func private @"table_0::i:i"(i32, i32) -> i32 attributes {laksa.target = @table_0}
  "laksa.export"() {name = "f", of = @f} : () -> ()
}
