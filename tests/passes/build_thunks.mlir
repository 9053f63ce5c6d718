// RUN: --build-thunks
// Two functions share a thunk, and the function without a reference gets none.
// CHECK-NOT: thunk::f
// CHECK: emitc.func private @"thunk::I:II"(%0: !emitc.opaque<"laksa_code">, %1: !emitc.ptr<!emitc.opaque<"laksa_value">>)
// CHECK: %[[SECOND:[0-9]+]] = emitc.address_of
// CHECK: %[[ARGUMENT:[0-9]+]] = emitc.call_opaque "value64"(%1, %c0_ui32)
// CHECK: %[[FIRST:[0-9]+]] = "laksa.call_code"(%0, %[[ARGUMENT]], %[[SECOND]])
// CHECK: "setvalue64"(%1, %c0_ui32, %[[FIRST]])
// CHECK: "setvalue64"(%1, %c1_ui32,
// CHECK-NOT: emitc.func
module attributes {laksa.stage = "emitc", laksa.version = 2} {
  emitc.func private @one(%0: ui64, %1: !emitc.ptr<ui64>) -> ui64 attributes {laksa.type = "I:II", laksa.referenced} {
    emitc.return %0 : ui64
  }
  emitc.func private @two(%0: ui64, %1: !emitc.ptr<ui64>) -> ui64 attributes {laksa.type = "I:II", laksa.referenced} {
    emitc.return %0 : ui64
  }
  emitc.func private @direct(%0: f32) {
    emitc.return
  }
}
