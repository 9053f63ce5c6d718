// RUN: --lower-scf
// CHECK-LABEL: @for_tests_on_entry_and_at_the_bottom
// CHECK: "laksa.trap_if"({{.*}}) {kind = "assertion"}
// CHECK: cf.cond_br %{{.*}}, ^bb1(%0, %3 : i32, i32), ^bb2(%3 : i32)
// CHECK-NEXT: ^bb1(%[[I:.*]]: i32, %[[SUM:.*]]: i32):
// CHECK-NEXT: %[[MORE:.*]] = arith.addi %[[SUM]], %[[I]]
// CHECK-NEXT: %[[NEXT:.*]] = arith.addi %[[I]], %2
// CHECK-NEXT: arith.cmpi slt, %[[NEXT]], %1
// CHECK-NEXT: ^bb1(%[[NEXT]], %[[MORE]] : i32, i32), ^bb2(%[[MORE]] : i32)
func.func @for_tests_on_entry_and_at_the_bottom(%from: i32, %to: i32, %step: i32, %first: i32) -> i32 {
  %r = scf.for %i = %from to %to step %step iter_args(%sum = %first) -> i32 : i32 {
    %more = arith.addi %sum, %i : i32
    scf.yield %more : i32
  }
  return %r : i32
}

// CHECK-LABEL: @while_keeps_its_test_at_the_top
// CHECK-NEXT: cf.br ^bb1(%0 : i32)
// CHECK: cf.cond_br %{{.*}}, ^bb2(%[[X:.*]] : i32), ^bb3(%[[X]] : i32)
// CHECK: cf.br ^bb1(
func.func @while_keeps_its_test_at_the_top(%a: i32, %b: i32) -> i32 {
  %r = scf.while (%x = %a) : (i32) -> i32 {
    %less = arith.cmpi slt, %x, %b : i32
    scf.condition(%less) %x : i32
  } do {
  ^bb0(%y: i32):
    %twice = arith.addi %y, %y : i32
    scf.yield %twice : i32
  }
  return %r : i32
}
