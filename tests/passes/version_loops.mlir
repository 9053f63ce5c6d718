// RUN: --version-loops
module attributes {laksa.stage = "raised"} {
  func.func private @tick() attributes {laksa.module = "env", laksa.field = "tick"}
  "laksa.memory"() {sym_name = "memory", laksa.min = 1} : () -> ()

  // The stores before a trap must happen. In the unchecked copy, the guard is inside the loop.
  // CHECK-LABEL: private @storing_loop_keeps_a_checked_copy(
  // CHECK: "laksa.run_fits"
  // CHECK: "laksa.cold"
  // CHECK: %[[CHECK:.*]] = "laksa.check"
  // CHECK-NEXT: "laksa.address"(%{{.*}}, %[[CHECK]])
  // CHECK: memref.store
  // CHECK-NOT: "laksa.check"
  // CHECK: %[[TESTED:.*]] = "laksa.proven"
  // CHECK-NEXT: "laksa.address"(%{{.*}}, %[[TESTED]])
  // CHECK: memref.store
  func.func @storing_loop_keeps_a_checked_copy(%start: i32, %end: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c1 = arith.constant 1 : i32
    %one = arith.constant 1 : i8
    cf.br ^loop(%start : i32)
  ^loop(%p: i32):
    %cell_ok = "laksa.check"(%memory, %p) {reach = 1} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i8>
    memref.store %one, %cell_view[] {alignment = 1} : memref<i8>
    %next = arith.addi %p, %c1 : i32
    %again = arith.cmpi ne, %next, %end : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    return
  }

  // Nobody can tell how many loads came before the trap, so the loop needs no copy.
  // CHECK-LABEL: private @loop_that_only_reads_traps_at_once(
  // CHECK: "laksa.run_fits"
  // CHECK: "laksa.trap_if"{{.*}}out_of_bounds
  // CHECK-NOT: "laksa.check"
  // CHECK: %[[TESTED:.*]] = "laksa.proven"
  // CHECK-NEXT: "laksa.address"(%{{.*}}, %[[TESTED]])
  func.func @loop_that_only_reads_traps_at_once(%start: i32, %end: i32) -> i32 {
    %c0 = arith.constant 0 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c1 = arith.constant 1 : i32
    cf.br ^loop(%start, %c0 : i32, i32)
  ^loop(%p: i32, %sum: i32):
    %byte_ok = "laksa.check"(%memory, %p) {reach = 1} : (memref<?xi8>, i32) -> i1
    %byte_at = "laksa.address"(%p, %byte_ok) : (i32, i1) -> index
    %byte_view = memref.view %memory[%byte_at][] : memref<?xi8> to memref<i8>
    %byte = memref.load %byte_view[] {alignment = 1} : memref<i8>
    %term = arith.extui %byte : i8 to i32
    %total = arith.addi %sum, %term : i32
    %next = arith.addi %p, %c1 : i32
    %again = arith.cmpi ne, %next, %end : i32
    cf.cond_br %again, ^loop(%next, %total : i32, i32), ^done
  ^done:
    return %total : i32
  }

  // A failed test does not mean that the loop would trap.
  // CHECK-LABEL: @search_may_end_before_the_bad_byte
  // CHECK-NOT: "laksa.trap_if"
  // CHECK: "laksa.check"
  func.func @search_may_end_before_the_bad_byte(%start: i32, %end: i32) -> i32 {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    cf.br ^loop(%start : i32)
  ^loop(%p: i32):
    %byte_ok = "laksa.check"(%memory, %p) {reach = 1} : (memref<?xi8>, i32) -> i1
    %byte_at = "laksa.address"(%p, %byte_ok) : (i32, i1) -> index
    %byte_view = memref.view %memory[%byte_at][] : memref<?xi8> to memref<i8>
    %byte = memref.load %byte_view[] {alignment = 1} : memref<i8>
    %char = arith.extui %byte : i8 to i32
    %is_nul = arith.cmpi eq, %char, %c0 : i32
    cf.cond_br %is_nul, ^done(%p : i32), ^latch
  ^latch:
    %next = arith.addi %p, %c1 : i32
    %again = arith.cmpi ne, %next, %end : i32
    cf.cond_br %again, ^loop(%next : i32), ^done(%next : i32)
  ^done(%found: i32):
    return %found : i32
  }

  // The check is too small a share of the loop.
  // CHECK-LABEL: @long_search_is_not_worth_a_copy
  // CHECK-NOT: fits"
  // CHECK: "laksa.check"
  func.func @long_search_is_not_worth_a_copy(%start: i32, %end: i32) -> i32 {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c0 = arith.constant 0 : i32
    %c10 = arith.constant 10 : i32
    %c44 = arith.constant 44 : i32
    %c1 = arith.constant 1 : i32
    cf.br ^loop(%start : i32)
  ^loop(%p: i32):
    %byte_ok = "laksa.check"(%memory, %p) {reach = 1} : (memref<?xi8>, i32) -> i1
    %byte_at = "laksa.address"(%p, %byte_ok) : (i32, i1) -> index
    %byte_view = memref.view %memory[%byte_at][] : memref<?xi8> to memref<i8>
    %byte = memref.load %byte_view[] {alignment = 1} : memref<i8>
    %char = arith.extui %byte : i8 to i32
    %is_nul = arith.cmpi eq, %char, %c0 : i32
    cf.cond_br %is_nul, ^done(%p : i32), ^not_nul
  ^not_nul:
    %is_newline = arith.cmpi eq, %char, %c10 : i32
    cf.cond_br %is_newline, ^done(%p : i32), ^not_newline
  ^not_newline:
    %is_comma = arith.cmpi eq, %char, %c44 : i32
    cf.cond_br %is_comma, ^done(%p : i32), ^latch
  ^latch:
    %next = arith.addi %p, %c1 : i32
    %again = arith.cmpi ne, %next, %end : i32
    cf.cond_br %again, ^loop(%next : i32), ^done(%next : i32)
  ^done(%found: i32):
    return %found : i32
  }

  // The loop may never make the load.
  // CHECK-LABEL: @skipped_access_must_not_trap
  // CHECK-NOT: "laksa.trap_if"
  // CHECK: "laksa.check"
  func.func @skipped_access_must_not_trap(%start: i32, %end: i32, %choice: i32) -> i32 {
    %c0 = arith.constant 0 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c1 = arith.constant 1 : i32
    cf.br ^loop(%start, %c0 : i32, i32)
  ^loop(%p: i32, %sum: i32):
    %is_set = arith.cmpi ne, %choice, %c0 : i32
    cf.cond_br %is_set, ^add, ^latch(%sum : i32)
  ^add:
    %byte_ok = "laksa.check"(%memory, %p) {reach = 1} : (memref<?xi8>, i32) -> i1
    %byte_at = "laksa.address"(%p, %byte_ok) : (i32, i1) -> index
    %byte_view = memref.view %memory[%byte_at][] : memref<?xi8> to memref<i8>
    %byte = memref.load %byte_view[] {alignment = 1} : memref<i8>
    %term = arith.extui %byte : i8 to i32
    %more = arith.addi %sum, %term : i32
    cf.br ^latch(%more : i32)
  ^latch(%total: i32):
    %next = arith.addi %p, %c1 : i32
    %again = arith.cmpi ne, %next, %end : i32
    cf.cond_br %again, ^loop(%next, %total : i32, i32), ^done
  ^done:
    return %total : i32
  }

  // The call costs far more than the check.
  // CHECK-LABEL: @loop_with_a_call_is_not_copied
  // CHECK-NOT: fits"
  // CHECK: "laksa.check"
  func.func @loop_with_a_call_is_not_copied(%start: i32, %end: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c1 = arith.constant 1 : i32
    %one = arith.constant 1 : i8
    cf.br ^loop(%start : i32)
  ^loop(%p: i32):
    %cell_ok = "laksa.check"(%memory, %p) {reach = 1} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i8>
    memref.store %one, %cell_view[] {alignment = 1} : memref<i8>
    call @tick() : () -> ()
    %next = arith.addi %p, %c1 : i32
    %again = arith.cmpi ne, %next, %end : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    return
  }

  // No test before the loop can know the addresses.
  // CHECK-LABEL: @chased_pointer_has_no_run
  // CHECK-NOT: fits"
  // CHECK: "laksa.check"
  func.func @chased_pointer_has_no_run(%head: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c0 = arith.constant 0 : i32
    cf.br ^loop(%head : i32)
  ^loop(%node: i32):
    %next_ok = "laksa.check"(%memory, %node) {reach = 4} : (memref<?xi8>, i32) -> i1
    %next_at = "laksa.address"(%node, %next_ok) {hint = 4} : (i32, i1) -> index
    %next_view = memref.view %memory[%next_at][] : memref<?xi8> to memref<i32>
    %next = memref.load %next_view[] {alignment = 1} : memref<i32>
    %again = arith.cmpi ne, %next, %c0 : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    return
  }

  // The check before the loop keeps the load in bounds, but only the loop's test makes it aligned. So
  // the aligned copy takes a guard from after the test.
  // CHECK-LABEL: private @alignment_by_the_test_takes_a_guard_after_it(
  // CHECK: %[[EARLY:.*]] = "laksa.check"
  // CHECK: "laksa.is_aligned"
  // CHECK: "laksa.cold"
  // CHECK: "laksa.address"(%0, %[[EARLY]])
  // CHECK: memref.load {{.*}}alignment = 1
  // CHECK: %[[TESTED:.*]] = "laksa.proven"
  // CHECK-NEXT: "laksa.address"(%0, %[[TESTED]])
  // CHECK: memref.load {{.*}}alignment = 4
  func.func @alignment_by_the_test_takes_a_guard_after_it(%pair: i32, %count: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c-1 = arith.constant -1 : i32
    %c0 = arith.constant 0 : i32
    %early = "laksa.check"(%memory, %pair) {reach = 4} : (memref<?xi8>, i32) -> i1
    cf.br ^loop(%count : i32)
  ^loop(%left: i32):
    %value_at = "laksa.address"(%pair, %early) {hint = 4} : (i32, i1) -> index
    %value_view = memref.view %memory[%value_at][] : memref<?xi8> to memref<i32>
    %value = memref.load %value_view[] {alignment = 1} : memref<i32>
    %cell_ok = "laksa.check"(%memory, %pair) {reach = 8} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%pair, %cell_ok) {offset = 4, hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %value, %cell_view[] {alignment = 1} : memref<i32>
    %next = arith.addi %left, %c-1 : i32
    %again = arith.cmpi ne, %next, %c0 : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    return
  }

  // The check of the last trip guards a load after the loop, which either copy may have led to.
  // CHECK-LABEL: private @guard_that_outlives_the_loop_is_made_again(
  // CHECK: "laksa.cold"
  // CHECK-COUNT-2: memref.store
  // CHECK: cf.cond_br
  // CHECK: %[[AFTER:.*]] = "laksa.proven"
  // CHECK-NEXT: "laksa.address"(%{{.*}}, %[[AFTER]])
  // CHECK: memref.load
  func.func @guard_that_outlives_the_loop_is_made_again(%start: i32, %end: i32) -> i32 {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c1 = arith.constant 1 : i32
    %one = arith.constant 1 : i8
    cf.br ^loop(%start : i32)
  ^loop(%p: i32):
    %cell_ok = "laksa.check"(%memory, %p) {reach = 1} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i8>
    memref.store %one, %cell_view[] {alignment = 1} : memref<i8>
    %next = arith.addi %p, %c1 : i32
    %again = arith.cmpi ne, %next, %end : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    %last_at = "laksa.address"(%p, %cell_ok) : (i32, i1) -> index
    %last_view = memref.view %memory[%last_at][] : memref<?xi8> to memref<i8>
    %last = memref.load %last_view[] {alignment = 1} : memref<i8>
    %result = arith.extui %last : i8 to i32
    return %result : i32
  }
}
