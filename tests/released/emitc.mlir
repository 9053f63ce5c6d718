module attributes {laksa.stage = "emitc"} {
  emitc.func private @load(%0: ui32) -> ui32 attributes {laksa.frame = 20, laksa.indirect} {
    %c0_ui32 = "emitc.constant"() <{value = 0 : ui32}> : () -> ui32
    %1 = emitc.call_opaque "load8"(%0, %c0_ui32) {laksa.effects = 5} : (ui32, ui32) -> ui32
    emitc.return %1 : ui32
  }
  emitc.func private @f(%0: ui32) -> ui32 attributes {laksa.frame = 28, laksa.indirect} {
    %c8_ui32 = "emitc.constant"() <{value = 8 : ui32}> : () -> ui32
    %1 = emitc.call @"table_0::i:i"(%c8_ui32, %0) : (ui32, ui32) -> ui32
    emitc.return %1 : ui32
  }
  "laksa.table"() {sym_name = "table_0", laksa.type = "r", laksa.min = 1, laksa.max = 1, laksa.fixed, laksa.items = [@load]} : () -> ()
  "laksa.memory"() {sym_name = "memory_0", laksa.min = 1, laksa.space = 1, laksa.fixed} : () -> ()
  "laksa.data"() {sym_name = "data_0", laksa.space = 2, laksa.placed, laksa.target = @memory_0, laksa.offset = 8, laksa.bytes = "*"} : () -> ()
  emitc.func private @"memory_0::initializer"() attributes {laksa.initializer} {
    %0 = "laksa.handle"() {of = @memory_0} : () -> !emitc.opaque<"laksa_handle">
    emitc.call_opaque "laksa_create_memory"(%0) {laksa.effects = 6} : (!emitc.opaque<"laksa_handle">) -> ()
    emitc.return
  }
  emitc.func private @"data::initializer"() attributes {laksa.initializer, laksa.never_traps} {
    %0 = "laksa.handle"() {of = @memory_0} : () -> !emitc.opaque<"laksa_handle">
    emitc.call_opaque "laksa_place_data"(%0) {laksa.effects = 2} : (!emitc.opaque<"laksa_handle">) -> ()
    emitc.return
  }
  emitc.func private @"table_0::i:i"(ui32, ui32) -> ui32 attributes {laksa.target = @table_0}
  "laksa.export"() {name = "f", of = @f} : () -> ()
}
