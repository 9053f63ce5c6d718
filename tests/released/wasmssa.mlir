module attributes {laksa.stage = "wasmssa"} {
  wasmssa.func @load(%0: !wasmssa<local ref to i32>) -> i32 attributes {laksa.frame = 20} {
    %1 = "laksa.handle"() {of = @memory_0} : () -> memref<?xi8>
    wasmssa.block : {
      %2 = wasmssa.local_get %0 : ref to i32
      %3 = "laksa.load8_u"(%1, %2) {hint = 1} : (memref<?xi8>, i32) -> i32
      wasmssa.block_return %3 : i32
    }> ^bb2
  ^bb2(%4: i32):
    wasmssa.return %4 : i32
  }
  wasmssa.func @f(%0: !wasmssa<local ref to i32>) -> i32 attributes {laksa.frame = 28} {
    %1 = "laksa.handle"() {of = @table_0} : () -> !laksa.handle
    wasmssa.block : {
      %2 = wasmssa.global_get @address : i32
      %3 = wasmssa.local_get %0 : ref to i32
      %4 = "laksa.call_indirect"(%1, %2, %3) : (!laksa.handle, i32, i32) -> i32
      wasmssa.block_return %4 : i32
    }> ^bb2
  ^bb2(%5: i32):
    wasmssa.return %5 : i32
  }
  wasmssa.table @table_0 !wasmssa<tabletype !wasmssa.funcref [1: 1]>
  wasmssa.memory @memory_0 !wasmssa<limit[1:]>
  wasmssa.global @address i32 mutable : {
    %c8_i32 = wasmssa.const 8 : i32
    wasmssa.return %c8_i32 : i32
  }
  "laksa.elements"() {sym_name = "elem_0", laksa.type = "r", laksa.target = @table_0, laksa.offset = 0, laksa.items = [@load]} : () -> ()
  "laksa.data"() {sym_name = "data_0", laksa.target = @memory_0, laksa.offset = 8, laksa.bytes = "*"} : () -> ()
  "laksa.export"() {name = "f", of = @f} : () -> ()
}
