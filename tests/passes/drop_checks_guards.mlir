// RUN: --drop-checks
// Which guard an access has once its check is gone. ir/access.h says what a guard means.
module attributes {laksa.stage = "raised"} {
  "laksa.memory"() {sym_name = "memory", laksa.min = 1} : () -> ()

  // The wide check is enough by itself, so the access may move up to it, even out of the branch.
  // CHECK-LABEL: private @covering_check_becomes_the_guard(
  // CHECK: %[[WIDE:.*]] = "laksa.check"{{.*}}reach = 8
  // CHECK-NOT: "laksa.check"
  // CHECK: "laksa.address"(%0, %[[WIDE]])
  func.func @covering_check_becomes_the_guard(%p: i32, %choice: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %wide = "laksa.check"(%memory, %p) {reach = 8} : (memref<?xi8>, i32) -> i1
    %is_set = arith.cmpi ne, %choice, %c0 : i32
    cf.cond_br %is_set, ^then, ^done
  ^then:
    %cell_ok = "laksa.check"(%memory, %p) {reach = 8} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {offset = 4, hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %c1, %cell_view[] {alignment = 1} : memref<i32>
    cf.br ^done
  ^done:
    return
  }

  // Only the branch makes the access safe, so the check before it is no guard.
  // CHECK-LABEL: private @proof_by_a_branch_stays_under_it(
  // CHECK: cf.cond_br
  // CHECK: %[[HERE:.*]] = "laksa.proven"
  // CHECK-NEXT: "laksa.address"(%0, %[[HERE]])
  func.func @proof_by_a_branch_stays_under_it(%p: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c100 = arith.constant 100 : i32
    %c1 = arith.constant 1 : i32
    %narrow = "laksa.check"(%memory, %p) {reach = 1} : (memref<?xi8>, i32) -> i1
    %is_small = arith.cmpi ult, %p, %c100 : i32
    cf.cond_br %is_small, ^small, ^done
  ^small:
    %cell_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %c1, %cell_view[] {alignment = 1} : memref<i32>
    cf.br ^done
  ^done:
    return
  }

  // The check covers the table, but only the branch keeps the index inside it.
  // CHECK-LABEL: private @proof_by_a_check_and_a_branch_stays_under_both(
  // CHECK: cf.cond_br
  // CHECK: %[[HERE:.*]] = "laksa.proven"
  // CHECK-NEXT: "laksa.address"(%{{.*}}, %[[HERE]])
  func.func @proof_by_a_check_and_a_branch_stays_under_both(%table: i32, %i: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c100 = arith.constant 100 : i32
    %c1 = arith.constant 1 : i32
    %whole = "laksa.check"(%memory, %table) {reach = 104} : (memref<?xi8>, i32) -> i1
    %is_small = arith.cmpi ult, %i, %c100 : i32
    cf.cond_br %is_small, ^small, ^done
  ^small:
    %p = arith.addi %table, %i : i32
    %cell_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %c1, %cell_view[] {alignment = 1} : memref<i32>
    cf.br ^done
  ^done:
    return
  }

  // Only the loop's test bounds the pointer.
  // CHECK-LABEL: private @proof_by_a_loops_test_stays_in_the_loop(
  // CHECK: ^bb1(%[[P:.*]]: i32):
  // CHECK-NEXT: %[[HERE:.*]] = "laksa.proven"
  // CHECK-NEXT: "laksa.address"(%[[P]], %[[HERE]])
  // CHECK: memref.store {{.*}}alignment = 4
  func.func @proof_by_a_loops_test_stays_in_the_loop() {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c4 = arith.constant 4 : i32
    %c400 = arith.constant 400 : i32
    cf.br ^loop(%c0 : i32)
  ^loop(%p: i32):
    %cell_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %c1, %cell_view[] {alignment = 1} : memref<i32>
    %next = arith.addi %p, %c4 : i32
    %again = arith.cmpi ne, %next, %c400 : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    return
  }

  // The wider check on the other path was seen later than the first, but does not dominate the access.
  // CHECK-LABEL: private @check_on_another_path_is_no_guard(
  // CHECK: "laksa.check"{{.*}}reach = 8
  // CHECK: %[[OTHER:.*]] = "laksa.check"{{.*}}reach = 16
  // CHECK-NOT: "laksa.address"(%0, %[[OTHER]])
  // CHECK: memref.store
  func.func @check_on_another_path_is_no_guard(%p: i32, %choice: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %first = "laksa.check"(%memory, %p) {reach = 8} : (memref<?xi8>, i32) -> i1
    %is_set = arith.cmpi ne, %choice, %c0 : i32
    cf.cond_br %is_set, ^then, ^join
  ^then:
    %wider = "laksa.check"(%memory, %p) {reach = 16} : (memref<?xi8>, i32) -> i1
    cf.br ^join
  ^join:
    %cell_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %c1, %cell_view[] {alignment = 1} : memref<i32>
    return
  }

  // The callers have checked the pointer, so the access is safe anywhere in the function.
  // CHECK-LABEL: private @proof_by_the_callers_needs_no_guard(
  // CHECK: %[[TRUE:.*]] = arith.constant true
  // CHECK: "laksa.address"(%0, %[[TRUE]])
  func.func private @proof_by_the_callers_needs_no_guard(%p: i32) {
    %c1 = arith.constant 1 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %cell_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %c1, %cell_view[] {alignment = 1} : memref<i32>
    return
  }

  // This is the only caller.
  // CHECK-LABEL: private @caller(
  // CHECK: "laksa.check"
  func.func @caller(%p: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    call @proof_by_the_callers_needs_no_guard(%p) : (i32) -> ()
    return
  }
}
