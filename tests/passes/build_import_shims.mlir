// RUN: --build-import-shims
module attributes {laksa.stage = "emitc", laksa.version = 2, laksa.unwinds, laksa.holds_exceptions} {
  // The collector learns what the host can read, and only then does the host run.
  // CHECK-LABEL: emitc.func private @pair
  // CHECK: "laksa_pin_state"
  // CHECK: %[[SIGNED:[0-9]+]] = "laksa.to_host"(%0) : (ui32) -> i32
  // CHECK: %[[POINTER:[0-9]+]] = "laksa.to_host"(%2) : (!emitc.ptr<ui32>) -> !emitc.ptr<i32>
  // CHECK: %[[RESULT:[0-9]+]] = "laksa.call_host"(%[[SIGNED]], %1, %[[POINTER]]) {callee = @pair}
  // CHECK: "laksa.from_host"(%[[RESULT]]) : (i64) -> ui64
  emitc.func private @pair(ui32, f32, !emitc.ptr<ui32>) -> ui64 attributes {laksa.module = "env", laksa.field = "pair", laksa.type = "if:Ii"}

  // CHECK: emitc.func private @unused() {{.*}}laksa.never_called}{{$}}
  emitc.func private @unused() attributes {laksa.module = "env", laksa.field = "unused", laksa.never_called}
}
