// RUN: --map-windows
module attributes {laksa.stage = "raised", laksa.ram = 4096, laksa.layout = array<i64: 148, 0, 960, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 168>} {
  func.func private @tick() attributes {laksa.module = "env", laksa.field = "tick"}
  "laksa.memory"() {sym_name = "memory", laksa.min = 1, laksa.fixed} : () -> ()

  // A window does not move during a call.
  // CHECK-LABEL: private @neighbours_share_a_span_across_a_call
  // CHECK: %[[SPAN:.*]] = "laksa.read_span"
  // CHECK: "laksa.span_load"(%[[SPAN]],
  // CHECK: call
  // CHECK: "laksa.span_load"(%[[SPAN]],
  func.func @neighbours_share_a_span_across_a_call(%p: i32) -> (i32, i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %first_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %first_at = "laksa.address"(%p, %first_ok) {hint = 4} : (i32, i1) -> index
    %first_view = memref.view %memory[%first_at][] : memref<?xi8> to memref<i32>
    %first = memref.load %first_view[] {alignment = 1} : memref<i32>
    call @tick() : () -> ()
    %second_ok = "laksa.check"(%memory, %p) {reach = 12} : (memref<?xi8>, i32) -> i1
    %second_at = "laksa.address"(%p, %second_ok) {offset = 8, hint = 4} : (i32, i1) -> index
    %second_view = memref.view %memory[%second_at][] : memref<?xi8> to memref<i32>
    %second = memref.load %second_view[] {alignment = 1} : memref<i32>
    return %first, %second : i32, i32
  }

  // A span for reading may lie in flash.
  // CHECK-LABEL: private @later_store_keeps_the_span_out_of_flash
  // CHECK-NOT: "laksa.read_span"
  // CHECK: "laksa.write_span"
  // CHECK: "laksa.span_load"
  func.func @later_store_keeps_the_span_out_of_flash(%p: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %value_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %value_at = "laksa.address"(%p, %value_ok) {hint = 4} : (i32, i1) -> index
    %value_view = memref.view %memory[%value_at][] : memref<?xi8> to memref<i32>
    %value = memref.load %value_view[] {alignment = 1} : memref<i32>
    %cell_ok = "laksa.check"(%memory, %p) {reach = 8} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {offset = 4, hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %value, %cell_view[] {alignment = 1} : memref<i32>
    return
  }

  // A wide span would seldom lie in one window.
  // CHECK-LABEL: private @distant_accesses_get_their_own
  // CHECK-COUNT-2: "laksa.read_span"
  func.func @distant_accesses_get_their_own(%p: i32) -> (i32, i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %near_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %near_at = "laksa.address"(%p, %near_ok) {hint = 4} : (i32, i1) -> index
    %near_view = memref.view %memory[%near_at][] : memref<?xi8> to memref<i32>
    %near = memref.load %near_view[] {alignment = 1} : memref<i32>
    %far_ok = "laksa.check"(%memory, %p) {reach = 4004} : (memref<?xi8>, i32) -> i1
    %far_at = "laksa.address"(%p, %far_ok) {offset = 4000, hint = 4} : (i32, i1) -> index
    %far_view = memref.view %memory[%far_at][] : memref<?xi8> to memref<i32>
    %far = memref.load %far_view[] {alignment = 1} : memref<i32>
    return %near, %far : i32, i32
  }

  // Neither access dominates the other.
  // CHECK-LABEL: private @sibling_branches_get_their_own
  // CHECK-COUNT-2: "laksa.read_span"
  func.func @sibling_branches_get_their_own(%p: i32, %choice: i32) -> i32 {
    %c0 = arith.constant 0 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %is_set = arith.cmpi ne, %choice, %c0 : i32
    cf.cond_br %is_set, ^then, ^else
  ^then:
    %first_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %first_at = "laksa.address"(%p, %first_ok) {hint = 4} : (i32, i1) -> index
    %first_view = memref.view %memory[%first_at][] : memref<?xi8> to memref<i32>
    %first = memref.load %first_view[] {alignment = 1} : memref<i32>
    return %first : i32
  ^else:
    %second_ok = "laksa.check"(%memory, %p) {reach = 8} : (memref<?xi8>, i32) -> i1
    %second_at = "laksa.address"(%p, %second_ok) {offset = 4, hint = 4} : (i32, i1) -> index
    %second_view = memref.view %memory[%second_at][] : memref<?xi8> to memref<i32>
    %second = memref.load %second_view[] {alignment = 1} : memref<i32>
    return %second : i32
  }

  // The loop walks a list, and stores each node at one address.
  // CHECK-LABEL: private @only_a_pointer_that_stays_is_mapped_before_the_loop
  // CHECK: "laksa.write_span"
  // CHECK: ^bb1
  // CHECK: "laksa.read_span"
  func.func @only_a_pointer_that_stays_is_mapped_before_the_loop(%stays: i32, %head: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c0 = arith.constant 0 : i32
    cf.br ^loop(%head : i32)
  ^loop(%node: i32):
    %cell_ok = "laksa.check"(%memory, %stays) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%stays, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %node, %cell_view[] {alignment = 1} : memref<i32>
    %next_ok = "laksa.check"(%memory, %node) {reach = 4} : (memref<?xi8>, i32) -> i1
    %next_at = "laksa.address"(%node, %next_ok) {hint = 4} : (i32, i1) -> index
    %next_view = memref.view %memory[%next_at][] : memref<?xi8> to memref<i32>
    %next = memref.load %next_view[] {alignment = 1} : memref<i32>
    %again = arith.cmpi ne, %next, %c0 : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    return
  }

  // No access is left to trap in place of the check.
  // CHECK-LABEL: private @dead_load_keeps_its_check
  // CHECK: "laksa.check"
  func.func @dead_load_keeps_its_check(%p: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    return
  }
}
