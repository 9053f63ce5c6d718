// RUN: --limit-stack
module attributes {laksa.stage = "raised"} {
  func.func private @tick() attributes {laksa.module = "env", laksa.field = "tick"}
  memref.global "private" @stop : memref<i32> = dense<0> {laksa.mutable}
  "laksa.export"() {name = "stop", of = @stop} : () -> ()

  // A small frame needs no test, so nothing here can trap.
  // CHECK-LABEL: private @leaf(
  // CHECK-NOT: checks_stack
  // CHECK-SAME: laksa.never_traps
  func.func @leaf(%x: i32) -> i32 {
    %square = arith.muli %x, %x : i32
    return %square : i32
  }

  // A small callee leaves its caller small.
  // CHECK-LABEL: private @calls_a_leaf(
  // CHECK-NOT: checks_stack
  // CHECK-SAME: laksa.never_traps
  func.func @calls_a_leaf(%x: i32) -> i32 {
    %square = call @leaf(%x) : (i32) -> i32
    return %square : i32
  }

  // An import may trap, but it is no reason for a test.
  // CHECK-LABEL: private @calls_the_host(
  // CHECK-NOT: {{checks_stack|never_traps}}
  func.func @calls_the_host() {
    call @tick() : () -> ()
    return
  }

  // Recursion has no bound.
  // CHECK-LABEL: private @recursive(
  // CHECK-SAME: laksa.checks_stack
  // CHECK-NOT: {{never_traps|large_frame}}
  func.func @recursive() {
    call @recursive() : () -> ()
    return
  }

  // The callee tests for itself, and its trap passes through the caller.
  // CHECK-LABEL: private @calls_the_recursion(
  // CHECK-NOT: {{checks_stack|never_traps}}
  func.func @calls_the_recursion() {
    call @recursive() : () -> ()
    return
  }

  // One loop leaves the frame small.
  // CHECK-LABEL: private @one_loop(
  // CHECK-NOT: checks_stack
  func.func @one_loop() {
    %stop = memref.get_global @stop : memref<i32>
    %c0 = arith.constant 0 : i32
    cf.br ^loop
  ^loop:
    %flag = memref.load %stop[] : memref<i32>
    %again = arith.cmpi ne, %flag, %c0 : i32
    cf.cond_br %again, ^loop, ^done
  ^done:
    return
  }

  // Once the calls are inlined, a path has two loops, between which the C compiler may keep any
  // number of values.
  // CHECK-LABEL: private @two_loops_by_inlining(
  // CHECK-DAG: laksa.checks_stack
  // CHECK-DAG: laksa.large_frame
  func.func @two_loops_by_inlining() {
    call @one_loop() : () -> ()
    call @one_loop() : () -> ()
    return
  }

  // A large frame must not be inlined into a caller that has no test.
  // CHECK-LABEL: private @large_callee(
  // CHECK-SAME: laksa.never_inlined
  func.func private @large_callee() {
    call @one_loop() : () -> ()
    call @one_loop() : () -> ()
    return
  }

  // This is that caller.
  // CHECK-LABEL: private @small_caller(
  // CHECK-NOT: checks_stack
  func.func @small_caller() {
    call @large_callee() : () -> ()
    return
  }

  // One test on a cycle is enough.
  // CHECK-LABEL: private @ping(
  // CHECK: laksa.checks_stack
  func.func @ping() {
    call @pong() : () -> ()
    return
  }

  // This closes the cycle.
  func.func private @pong() {
    call @ping() : () -> ()
    return
  }

  // Text may have been edited, so its flags are worked out again.
  // CHECK-LABEL: private @stale_flag_is_cleared(
  // CHECK-NOT: never_traps
  // CHECK: "laksa.trap"
  func.func @stale_flag_is_cleared() attributes {laksa.never_traps} {
    "laksa.trap"() {kind = "unreachable"} : () -> ()
  }
}
