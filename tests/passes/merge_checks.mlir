// RUN: --merge-checks
module attributes {laksa.stage = "raised"} {
  func.func private @tick() attributes {laksa.module = "env", laksa.field = "tick"}
  "laksa.memory"() {sym_name = "memory", laksa.min = 1} : () -> ()

  // The wide check guards both loads.
  // CHECK-LABEL: private @neighbouring_loads_share_a_check(
  // CHECK: %[[WIDE:.*]] = "laksa.check"{{.*}}reach = 12
  // CHECK-NEXT: "laksa.address"(%0, %[[WIDE]])
  // CHECK-NOT: "laksa.check"
  // CHECK: "laksa.address"(%0, %[[WIDE]]) {offset = 8
  func.func @neighbouring_loads_share_a_check(%p: i32) -> (i32, i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %first_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %first_at = "laksa.address"(%p, %first_ok) {hint = 4} : (i32, i1) -> index
    %first_view = memref.view %memory[%first_at][] : memref<?xi8> to memref<i32>
    %first = memref.load %first_view[] {alignment = 1} : memref<i32>
    %second_ok = "laksa.check"(%memory, %p) {reach = 12} : (memref<?xi8>, i32) -> i1
    %second_at = "laksa.address"(%p, %second_ok) {offset = 8, hint = 4} : (i32, i1) -> index
    %second_view = memref.view %memory[%second_at][] : memref<?xi8> to memref<i32>
    %second = memref.load %second_view[] {alignment = 1} : memref<i32>
    return %first, %second : i32, i32
  }

  // The call must happen before the second check traps.
  // CHECK-LABEL: @call_between_keeps_them_apart
  // CHECK: "laksa.check"{{.*}}reach = 4
  // CHECK: call
  // CHECK: "laksa.check"{{.*}}reach = 12
  func.func @call_between_keeps_them_apart(%p: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %near = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    call @tick() : () -> ()
    %far = "laksa.check"(%memory, %p) {reach = 12} : (memref<?xi8>, i32) -> i1
    return
  }

  // The trap that comes first must be the one that is reported.
  // CHECK-LABEL: @other_trap_between_keeps_them_apart
  // CHECK: "laksa.check"{{.*}}reach = 4
  // CHECK: divide_by_zero
  // CHECK: "laksa.check"{{.*}}reach = 12
  func.func @other_trap_between_keeps_them_apart(%p: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c0 = arith.constant 0 : i32
    %divisor_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %divisor_at = "laksa.address"(%p, %divisor_ok) {hint = 4} : (i32, i1) -> index
    %divisor_view = memref.view %memory[%divisor_at][] : memref<?xi8> to memref<i32>
    %divisor = memref.load %divisor_view[] {alignment = 1} : memref<i32>
    %is_zero = arith.cmpi eq, %divisor, %c0 : i32
    "laksa.trap_if"(%is_zero) {kind = "divide_by_zero"} : (i1) -> ()
    %far = "laksa.check"(%memory, %p) {reach = 12} : (memref<?xi8>, i32) -> i1
    return
  }

  // The host can see the store after the trap, and one check is not worth a cold block.
  // CHECK-LABEL: @store_lands_before_the_wider_check
  // CHECK: "laksa.check"{{.*}}reach = 4
  // CHECK: memref.store
  // CHECK: "laksa.check"{{.*}}reach = 12
  func.func @store_lands_before_the_wider_check(%p: i32) {
    %c1 = arith.constant 1 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %cell_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %c1, %cell_view[] {alignment = 1} : memref<i32>
    %far = "laksa.check"(%memory, %p) {reach = 12} : (memref<?xi8>, i32) -> i1
    return
  }

  // Nothing says how far apart they are.
  // CHECK-LABEL: @unrelated_pointers_keep_their_checks
  // CHECK-COUNT-2: "laksa.check"
  func.func @unrelated_pointers_keep_their_checks(%p: i32, %q: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %first = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %second = "laksa.check"(%memory, %q) {reach = 4} : (memref<?xi8>, i32) -> i1
    return
  }

  // Both may be in bounds while the bytes between them are not.
  // CHECK-LABEL: @distant_pointers_may_wrap_and_keep_their_checks
  // CHECK-COUNT-2: "laksa.check"{{.*}}reach = 4}
  func.func @distant_pointers_may_wrap_and_keep_their_checks(%p: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c131072 = arith.constant 131072 : i32
    %near = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %q = arith.addi %p, %c131072 : i32
    %far = "laksa.check"(%memory, %q) {reach = 4} : (memref<?xi8>, i32) -> i1
    return
  }

  // The cold block makes the stores that come before the trap, each under its own check. On the other
  // path only the branch makes the stores safe, so their guards come after it.
  // CHECK-LABEL: private @run_of_stores_is_replayed_when_it_does_not_fit(
  // CHECK: "laksa.fits"{{.*}}reach = 16
  // CHECK: "laksa.cold"
  // CHECK: %[[FIRST:.*]] = "laksa.check"{{.*}}reach = 4
  // CHECK-NEXT: "laksa.address"(%0, %[[FIRST]])
  // CHECK: memref.store
  // CHECK: %[[SECOND:.*]] = "laksa.check"{{.*}}reach = 8
  // CHECK-NEXT: "laksa.address"(%0, %[[SECOND]])
  // CHECK: memref.store
  // CHECK: "laksa.trap"{{.*}}out_of_bounds
  // CHECK-NOT: "laksa.check"
  // CHECK: %[[FITS:.*]] = "laksa.proven"
  // CHECK-NEXT: "laksa.address"(%0, %[[FITS]])
  // CHECK-NOT: "laksa.check"
  func.func @run_of_stores_is_replayed_when_it_does_not_fit(%p: i32) {
    %c1 = arith.constant 1 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c2 = arith.constant 2 : i32
    %c3 = arith.constant 3 : i32
    %c4 = arith.constant 4 : i32
    %first_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %first_at = "laksa.address"(%p, %first_ok) {hint = 4} : (i32, i1) -> index
    %first_view = memref.view %memory[%first_at][] : memref<?xi8> to memref<i32>
    memref.store %c1, %first_view[] {alignment = 1} : memref<i32>
    %second_ok = "laksa.check"(%memory, %p) {reach = 8} : (memref<?xi8>, i32) -> i1
    %second_at = "laksa.address"(%p, %second_ok) {offset = 4, hint = 4} : (i32, i1) -> index
    %second_view = memref.view %memory[%second_at][] : memref<?xi8> to memref<i32>
    memref.store %c2, %second_view[] {alignment = 1} : memref<i32>
    %third_ok = "laksa.check"(%memory, %p) {reach = 12} : (memref<?xi8>, i32) -> i1
    %third_at = "laksa.address"(%p, %third_ok) {offset = 8, hint = 4} : (i32, i1) -> index
    %third_view = memref.view %memory[%third_at][] : memref<?xi8> to memref<i32>
    memref.store %c3, %third_view[] {alignment = 1} : memref<i32>
    %fourth_ok = "laksa.check"(%memory, %p) {reach = 16} : (memref<?xi8>, i32) -> i1
    %fourth_at = "laksa.address"(%p, %fourth_ok) {offset = 12, hint = 4} : (i32, i1) -> index
    %fourth_view = memref.view %memory[%fourth_at][] : memref<?xi8> to memref<i32>
    memref.store %c4, %fourth_view[] {alignment = 1} : memref<i32>
    return
  }

  // The load was safe before the branch. It now counts from the group's pointer, which is only known
  // not to wrap after the wide check.
  // CHECK-LABEL: private @access_that_shares_the_pointer_takes_the_later_guard(
  // CHECK: cf.cond_br
  // CHECK: %[[WIDE:.*]] = "laksa.check"(%{{.*}}, %0) {reach = 16}
  // CHECK: "laksa.address"(%0, %[[WIDE]]) {offset = 8
  func.func @access_that_shares_the_pointer_takes_the_later_guard(%p: i32, %choice: i32) -> i32 {
    %c8 = arith.constant 8 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c0 = arith.constant 0 : i32
    %q = arith.addi %p, %c8 : i32
    %early = "laksa.check"(%memory, %q) {reach = 4} : (memref<?xi8>, i32) -> i1
    %is_set = arith.cmpi ne, %choice, %c0 : i32
    cf.cond_br %is_set, ^then, ^else
  ^then:
    %low = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %high = "laksa.check"(%memory, %q) {reach = 8} : (memref<?xi8>, i32) -> i1
    %value_at = "laksa.address"(%q, %early) {hint = 4} : (i32, i1) -> index
    %value_view = memref.view %memory[%value_at][] : memref<?xi8> to memref<i32>
    %value = memref.load %value_view[] {alignment = 1} : memref<i32>
    return %value : i32
  ^else:
    return %c0 : i32
  }

  // The aligned load keeps the guard that follows the test of its alignment.
  // CHECK-LABEL: private @later_guard_is_not_traded_for_the_wide_check(
  // CHECK: "laksa.check"{{.*}}reach = 12
  // CHECK: "laksa.trap_if"
  // CHECK-NEXT: %[[ALIGNED:.*]] = "laksa.proven"
  // CHECK-NEXT: "laksa.address"(%0, %[[ALIGNED]])
  func.func @later_guard_is_not_traded_for_the_wide_check(%p: i32) -> i32 {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c3 = arith.constant 3 : i32
    %c0 = arith.constant 0 : i32
    %near = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %far = "laksa.check"(%memory, %p) {reach = 12} : (memref<?xi8>, i32) -> i1
    %low_bits = arith.andi %p, %c3 : i32
    %is_odd = arith.cmpi ne, %low_bits, %c0 : i32
    "laksa.trap_if"(%is_odd) {kind = "unreachable"} : (i1) -> ()
    %aligned = "laksa.proven"() : () -> i1
    %value_at = "laksa.address"(%p, %aligned) {hint = 4} : (i32, i1) -> index
    %value_view = memref.view %memory[%value_at][] : memref<?xi8> to memref<i32>
    %value = memref.load %value_view[] {alignment = 4} : memref<i32>
    return %value : i32
  }
}
