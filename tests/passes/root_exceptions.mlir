// RUN: --root-exceptions
module attributes {laksa.stage = "raised", laksa.unwinds} {
  "laksa.table"() {sym_name = "table", laksa.module = "env", laksa.field = "table", laksa.type = "e", laksa.min = 1} : () -> ()
  "laksa.tag"() {sym_name = "tag", laksa.type = ":"} : () -> ()

  // A throw allocates nothing, so a call of this cannot collect.
  func.func private @throws() {
    %tag = "laksa.handle"() {of = @tag} : () -> !laksa.handle
    "laksa.throw"(%tag) : (!laksa.handle) -> ()
    return
  }

  // The exception is held only across a call that cannot collect.
  // CHECK-LABEL: private @catches(
  // CHECK: "laksa.hold"
  // CHECK-NOT: root
  func.func @catches() {
    call @throws() : () -> ()
    %exception = "laksa.hold"() : () -> !ptr.ptr<#ptr.generic_space>
    "laksa.catch"() : () -> ()
    call @throws() : () -> ()
    "laksa.catch"() : () -> ()
    "laksa.throw_ref"(%exception) : (!ptr.ptr<#ptr.generic_space>) -> ()
    return
  }

  // Each exception is a root across a call that may collect. The second takes the slot that the first
  // has left, and the frame ends before the function returns.
  // CHECK-LABEL: private @twice(
  // CHECK: %[[FIRST:.*]] = "laksa.hold"
  // CHECK: "laksa.set_root"(%{{.*}}, %c0_i32, %[[FIRST]])
  // CHECK: call @catches
  // CHECK: %[[SECOND:.*]] = "laksa.hold"
  // CHECK: "laksa.set_root"(%{{.*}}, %c0_i32, %[[SECOND]])
  // CHECK: call @catches
  // CHECK: "laksa.drop_roots"
  // CHECK-NEXT: func.return
  func.func @twice() {
    call @throws() : () -> ()
    %first = "laksa.hold"() : () -> !ptr.ptr<#ptr.generic_space>
    "laksa.catch"() : () -> ()
    call @catches() : () -> ()
    "laksa.throw_ref"(%first) : (!ptr.ptr<#ptr.generic_space>) -> ()
    "laksa.catch"() : () -> ()
    call @throws() : () -> ()
    %second = "laksa.hold"() : () -> !ptr.ptr<#ptr.generic_space>
    "laksa.catch"() : () -> ()
    call @catches() : () -> ()
    "laksa.throw_ref"(%second) : (!ptr.ptr<#ptr.generic_space>) -> ()
    return
  }

  // Two exceptions that are alive at once need two slots.
  // CHECK-LABEL: private @both_at_once(
  // CHECK: "laksa.set_root"(%{{.*}}, %c0_i32,
  // CHECK: "laksa.set_root"(%{{.*}}, %c1_i32,
  func.func @both_at_once() {
    call @throws() : () -> ()
    %outer = "laksa.hold"() : () -> !ptr.ptr<#ptr.generic_space>
    "laksa.catch"() : () -> ()
    call @throws() : () -> ()
    %inner = "laksa.hold"() : () -> !ptr.ptr<#ptr.generic_space>
    "laksa.catch"() : () -> ()
    call @catches() : () -> ()
    "laksa.throw_ref"(%inner) : (!ptr.ptr<#ptr.generic_space>) -> ()
    "laksa.catch"() : () -> ()
    "laksa.throw_ref"(%outer) : (!ptr.ptr<#ptr.generic_space>) -> ()
    return
  }

  // The next trip throws the exception again, so it is alive in the call after its last use, and
  // keeps its slot until the loop ends.
  // CHECK-LABEL: private @alive_round_a_loop(
  // CHECK: "laksa.set_root"(%{{.*}}, %c0_i32,
  // CHECK: "laksa.set_root"(%{{.*}}, %c1_i32,
  // CHECK: cf.cond_br
  // CHECK: "laksa.set_root"(%{{.*}}, %c0_i32,
  func.func @alive_round_a_loop(%n: i32) {
    call @throws() : () -> ()
    %outer = "laksa.hold"() : () -> !ptr.ptr<#ptr.generic_space>
    cf.br ^loop
  ^loop:
    "laksa.throw_ref"(%outer) : (!ptr.ptr<#ptr.generic_space>) -> ()
    %inner = "laksa.hold"() : () -> !ptr.ptr<#ptr.generic_space>
    call @catches() : () -> ()
    "laksa.throw_ref"(%inner) : (!ptr.ptr<#ptr.generic_space>) -> ()
    %c0 = arith.constant 0 : i32
    %again = arith.cmpi ne, %n, %c0 : i32
    cf.cond_br %again, ^loop, ^done
  ^done:
    %later = "laksa.hold"() : () -> !ptr.ptr<#ptr.generic_space>
    call @catches() : () -> ()
    "laksa.throw_ref"(%later) : (!ptr.ptr<#ptr.generic_space>) -> ()
    return
  }

  // A loop that cannot collect makes no root of what is alive across it.
  // CHECK-LABEL: private @loop_without_a_safepoint(
  // CHECK-NOT: root
  func.func @loop_without_a_safepoint() {
    call @throws() : () -> ()
    %exception = "laksa.hold"() : () -> !ptr.ptr<#ptr.generic_space>
    cf.br ^loop
  ^loop:
    "laksa.throw_ref"(%exception) : (!ptr.ptr<#ptr.generic_space>) -> ()
    cf.br ^loop
  }

  // No exception leaves the function that caught it, so this reference is the host's.
  // CHECK-LABEL: private @unrelated(
  // CHECK-NOT: root
  func.func @unrelated() -> !ptr.ptr<#ptr.generic_space> attributes {laksa.type = ":e"} {
    %c0 = arith.constant 0 : i32
    %table = "laksa.handle"() {of = @table} : () -> !laksa.handle
    %reference = "laksa.table_get"(%table, %c0) : (!laksa.handle, i32) -> !ptr.ptr<#ptr.generic_space>
    call @catches() : () -> ()
    return %reference : !ptr.ptr<#ptr.generic_space>
  }
}
