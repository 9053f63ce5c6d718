module attributes {laksa.stage = "optimized"} {
  func.func private @load(%0: i32) -> i32 attributes {laksa.frame = 20, laksa.indirect} {
    %1 = "laksa.handle"() {of = @memory_0} : () -> memref<?xi8>
    "laksa.check"(%1, %0) {reach = 1} : (memref<?xi8>, i32) -> ()
    %2 = "laksa.address"(%0) {hint = 1} : (i32) -> index
    %3 = memref.view %1[%2][] : memref<?xi8> to memref<i8>
    %4 = memref.load %3[] {alignment = 1} : memref<i8>
    %5 = arith.extui %4 : i8 to i32
    func.return %5 : i32
  }
  func.func private @f(%0: i32) -> i32 attributes {laksa.frame = 28, laksa.indirect} {
    %c8_i32 = arith.constant 8 : i32
    %1 = func.call @"table_0::i:i"(%c8_i32, %0) : (i32, i32) -> i32
    func.return %1 : i32
  }
  "laksa.table"() {sym_name = "table_0", laksa.type = "r", laksa.min = 1, laksa.max = 1, laksa.fixed, laksa.items = [@load]} : () -> ()
  "laksa.memory"() {sym_name = "memory_0", laksa.min = 1, laksa.space = 1, laksa.fixed} : () -> ()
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
