// RUN: --lower-tail-calls
module attributes {laksa.stage = "raised"} {
  // A tail call of the function itself becomes a loop.
  // CHECK-LABEL: private @itself(
  // CHECK-NOT: func.call
  // CHECK: cf.br
  func.func @itself(%x: i32) {
    "laksa.tail_call"(%x) {callee = @itself} : (i32) -> ()
  }

  // This is on no cycle of tail calls, so a plain call will do.
  // CHECK-LABEL: private @enters(
  // CHECK: func.call @ping(
  // CHECK-NOT: "enters::step"
  func.func @enters() {
    "laksa.tail_call"() {callee = @ping} : () -> ()
  }

  // Each function on a cycle becomes a step, which returns in place of calling the next.
  // CHECK-LABEL: func.func private @"ping::step"
  // CHECK-NOT: func.call
  // CHECK: func.return
  func.func private @ping() {
    "laksa.tail_call"() {callee = @pong} : () -> ()
  }

  // This closes the cycle.
  func.func private @pong() {
    "laksa.tail_call"() {callee = @ping} : () -> ()
  }
}
