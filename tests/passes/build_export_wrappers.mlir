// RUN: --build-export-wrappers
module attributes {laksa.stage = "emitc", laksa.version = 2} {
  emitc.func private @safe(%0: ui32) -> ui32 attributes {laksa.never_traps} {
    emitc.return %0 : ui32
  }
  emitc.func private @risky(%0: ui32) -> ui32 {
    emitc.return %0 : ui32
  }
  emitc.func private @constructors() {
    emitc.return
  }

  // CHECK-LABEL: emitc.func private @"safe::wrapper"(%0: !emitc.lvalue<i32>, %1: !emitc.ptr<i32>)
  // CHECK: "takegate"
  // CHECK-NOT: laksa_begin
  // CHECK: emitc.call @safe
  // CHECK: emitc.assign
  // CHECK-NOT: laksa_end
  // CHECK: "releasegate"
  "laksa.export"() {name = "safe", of = @safe} : () -> ()

  // CHECK-LABEL: emitc.func private @"risky::wrapper"
  // CHECK: "laksa_begin"
  // CHECK: "LAKSA_SAVE_FPU"
  // CHECK: %[[TRAPPED:[0-9]+]] = emitc.call_opaque "LAKSA_TRAPPED"
  // CHECK-NEXT: cf.cond_br %[[TRAPPED]]
  // CHECK: "laksa_end"
  // CHECK: emitc.call @risky
  // CHECK: "laksa_end"
  "laksa.export"() {name = "risky", of = @risky} : () -> ()

  // Instantiation has run this one.
  // CHECK-LABEL: emitc.func private @"constructors::wrapper"
  // CHECK-NOT: emitc.call @
  "laksa.export"() {name = "_initialize", of = @constructors} : () -> ()
}
