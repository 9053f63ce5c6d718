// RUN: --build-dispatchers
module attributes {laksa.stage = "emitc", laksa.version = 2} {
  emitc.func private @one(%0: ui32) -> ui32 {
    emitc.return %0 : ui32
  }
  emitc.func private @two(%0: ui32) -> ui32 attributes {laksa.referenced} {
    emitc.return %0 : ui32
  }
  emitc.func private @lone(%0: f32) {
    emitc.return
  }
  "laksa.table"() {sym_name = "fixed", laksa.type = "r", laksa.min = 4, laksa.fixed, laksa.items = [@one, @two, @lone, unit]} : () -> ()
  "laksa.table"() {sym_name = "open", laksa.type = "r", laksa.min = 1, laksa.referenced} : () -> ()

  // Two elements have this type, so the tag is tested, and the call is indirect.
  // CHECK-LABEL: emitc.func private @by_tag
  // CHECK: "lackstag"
  // CHECK: emitc.call @"fixed::miss"(%1)
  // CHECK: {of = @fixed, which = "code"}
  // CHECK: "laksa.call_code"(%{{[0-9]+}}, %0)
  emitc.func private @by_tag(ui32, ui32) -> ui32 attributes {laksa.target = @fixed}

  // CHECK-LABEL: emitc.func private @by_index
  // CHECK: emitc.cmp ne, %1, %c2_ui32
  // CHECK: emitc.call @"fixed::miss"(%1)
  // CHECK: emitc.call @lone(%0)
  emitc.func private @by_index(f32, ui32) attributes {laksa.target = @fixed}

  // CHECK-LABEL: emitc.func private @own_or_foreign
  // CHECK: "laksa_callee"
  // CHECK: "hastype"
  // CHECK: "laksa.call_code"
  // CHECK: "laksa_call_foreign"
  emitc.func private @own_or_foreign(ui32, ui32) -> ui32 attributes {laksa.target = @open}

  // No function of this type has a reference, so only another module's can be there.
  // CHECK-LABEL: emitc.func private @only_foreign
  // CHECK-NOT: "laksa.call_code"
  // CHECK: "setvaluef32"
  // CHECK: "laksa_call_foreign"
  emitc.func private @only_foreign(f32, ui32) attributes {laksa.target = @open}

  // CHECK-LABEL: emitc.func private @"fixed::miss"
  // CHECK: "undefined_element"
  // CHECK: "uninitialized_element"
  // CHECK: "type_mismatch"
  // CHECK-NOT: open::miss
}
