// RUN: --convert-to-emitc
module attributes {laksa.stage = "raised", laksa.ram = 8192, laksa.pool_budget = 8192} {
  "laksa.memory"() {sym_name = "memory", laksa.min = 1, laksa.fixed} : () -> ()

  // One helper checks the bytes, finds them and loads them.
  // CHECK-LABEL: @lone_access_takes_in_its_check
  // CHECK-NOT: "check
  // CHECK: "load32"
  func.func @lone_access_takes_in_its_check(%p: i32) -> i32 {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %value_ok = "laksa.check"(%memory, %p) {reach = 12} : (memref<?xi8>, i32) -> i1
    %value_at = "laksa.address"(%p, %value_ok) {offset = 8, hint = 4} : (i32, i1) -> index
    %value_view = memref.view %memory[%value_at][] : memref<?xi8> to memref<i32>
    %value = memref.load %value_view[] {alignment = 1} : memref<i32>
    return %value : i32
  }

  // No span reaches that far from its pointer.
  // CHECK-LABEL: @large_offset_keeps_its_check
  // CHECK: "check"
  // CHECK: emitc.add
  // CHECK: "load32"
  func.func @large_offset_keeps_its_check(%p: i32) -> i32 {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %value_ok = "laksa.check"(%memory, %p) {reach = 1028} : (memref<?xi8>, i32) -> i1
    %value_at = "laksa.address"(%p, %value_ok) {offset = 1024, hint = 4} : (i32, i1) -> index
    %value_view = memref.view %memory[%value_at][] : memref<?xi8> to memref<i32>
    %value = memref.load %value_view[] {alignment = 1} : memref<i32>
    return %value : i32
  }

  // CHECK-LABEL: @span_is_used_as_it_was_found
  // CHECK: %[[SPAN:.*]] = emitc.call_opaque "span"
  // CHECK-NOT: "hold"
  // CHECK: "peek32"(%[[SPAN]]
  func.func @span_is_used_as_it_was_found(%p: i32) -> i32 {
    %c0 = arith.constant 0 : i32
    %c2 = arith.constant 2 : i32
    %c12 = arith.constant 12 : i32
    %span = "laksa.read_span"(%p, %c12, %c0, %c0, %c2, %c2, %c0) : (i32, i32, i32, i32, i32, i32, i32) -> memref<?xi8>
    %ok = "laksa.proven"() : () -> i1
    %at = "laksa.address"(%p, %ok) {offset = 8} : (i32, i1) -> index
    %view = memref.view %span[%at][] : memref<?xi8> to memref<i32>
    %value = memref.load %view[] {alignment = 1} : memref<i32>
    return %value : i32
  }

  // CHECK-LABEL: @held_span_is_read_from_its_hold
  // CHECK: "partly"
  // CHECK: "wspan"
  // CHECK: "hold"
  // CHECK: %[[HELD:.*]] = emitc.call_opaque "held"
  // CHECK: "poke32"(%[[HELD]]
  func.func @held_span_is_read_from_its_hold(%p: i32) {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %c2 = arith.constant 2 : i32
    %c12 = arith.constant 12 : i32
    %span = "laksa.write_span"(%p, %c12, %c0, %c12, %c2, %c2, %c1) : (i32, i32, i32, i32, i32, i32, i32) -> memref<?xi8>
    %ok = "laksa.proven"() : () -> i1
    %at = "laksa.address"(%p, %ok) {offset = 8} : (i32, i1) -> index
    %view = memref.view %span[%at][] : memref<?xi8> to memref<i32>
    memref.store %p, %view[] {alignment = 1} : memref<i32>
    return
  }

  // CHECK-LABEL: @run_is_indexed_by_the_pointer
  // CHECK: "wrun"
  // CHECK: %[[PLACE:.*]] = emitc.call_opaque "within"
  // CHECK: "poke32"(%[[PLACE]]
  func.func @run_is_indexed_by_the_pointer(%start: i32, %size: i32, %p: i32) {
    %c1 = arith.constant 1 : i32
    %c2 = arith.constant 2 : i32
    %run = "laksa.write_run"(%start, %size, %c2, %c1) : (i32, i32, i32, i32) -> memref<?xi8>
    %ok = "laksa.proven"() : () -> i1
    %at = "laksa.address"(%p, %ok) {offset = 8} : (i32, i1) -> index
    %view = memref.view %run[%at][] : memref<?xi8> to memref<i32>
    memref.store %p, %view[] {alignment = 1} : memref<i32>
    return
  }
}
