// RUN: --expand-bulk
module attributes {laksa.stage = "raised"} {
  "laksa.memory"() {sym_name = "memory", laksa.min = 1} : () -> ()

  // A trap must leave the target as it was, and the ranges may overlap. So the stores are guarded by
  // the later check, which is the source's.
  // CHECK-LABEL: private @copy_checks_both_then_loads_all_then_stores(
  // CHECK: "laksa.check"(%{{.*}}, %0) {reach = 7}
  // CHECK-NEXT: %[[BOTH:.*]] = "laksa.check"(%{{.*}}, %1) {reach = 7}
  // CHECK-NEXT: "laksa.address"(%1, %[[BOTH]])
  // CHECK-NOT: memref.store
  // CHECK: memref.load {{.*}}memref<i32>
  // CHECK-NEXT: "laksa.address"(%1, %[[BOTH]]) {offset = 4
  // CHECK-NOT: memref.store
  // CHECK: memref.load {{.*}}memref<i16>
  // CHECK-NEXT: "laksa.address"(%1, %[[BOTH]]) {offset = 6
  // CHECK-NOT: memref.store
  // CHECK: memref.load {{.*}}memref<i8>
  // CHECK-COUNT-3: "laksa.address"(%0, %[[BOTH]])
  // CHECK: memref.store
  func.func @copy_checks_both_then_loads_all_then_stores(%target: i32, %source: i32) {
    %c7 = arith.constant 7 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    "laksa.memory_copy"(%memory, %memory, %target, %source, %c7) : (memref<?xi8>, memref<?xi8>, i32, i32, i32) -> ()
    return
  }

  // The source is in bounds anywhere, so the store still needs the target's check.
  // CHECK-LABEL: private @constant_source_needs_no_guard(
  // CHECK: %[[TRUE:.*]] = arith.constant true
  // CHECK: %[[TARGET:.*]] = "laksa.check"
  // CHECK-NEXT: "laksa.address"(%c16_i32, %[[TRUE]])
  // CHECK: "laksa.address"(%0, %[[TARGET]])
  func.func @constant_source_needs_no_guard(%target: i32) {
    %c16 = arith.constant 16 : i32
    %c4 = arith.constant 4 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    "laksa.memory_copy"(%memory, %memory, %target, %c16, %c4) : (memref<?xi8>, memref<?xi8>, i32, i32, i32) -> ()
    return
  }

  // 1793 is 0x701, and 16843009 is 0x01010101.
  // CHECK-LABEL: private @fill_repeats_only_the_low_byte(
  // CHECK: arith.constant 16843009
  // CHECK: %[[TARGET:.*]] = "laksa.check"{{.*}}reach = 4
  // CHECK-NEXT: "laksa.address"(%0, %[[TARGET]])
  // CHECK: memref.store
  func.func @fill_repeats_only_the_low_byte(%target: i32) {
    %c1793 = arith.constant 1793 : i32
    %c4 = arith.constant 4 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    "laksa.memory_fill"(%memory, %target, %c1793, %c4) : (memref<?xi8>, i32, i32, i32) -> ()
    return
  }

  // A fill of no bytes traps beyond the end of the memory.
  // CHECK-LABEL: @empty_fill_still_tests_its_address
  // CHECK: "laksa.memory_fill"
  func.func @empty_fill_still_tests_its_address(%target: i32) {
    %c1 = arith.constant 1 : i32
    %c0 = arith.constant 0 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    "laksa.memory_fill"(%memory, %target, %c1, %c0) : (memref<?xi8>, i32, i32, i32) -> ()
    return
  }

  // The pass expands at most 32 bytes.
  // CHECK-LABEL: @long_or_unknown_sizes_stay
  // CHECK-COUNT-2: "laksa.memory_copy"
  func.func @long_or_unknown_sizes_stay(%target: i32, %source: i32, %size: i32) {
    %c33 = arith.constant 33 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    "laksa.memory_copy"(%memory, %memory, %target, %source, %c33) : (memref<?xi8>, memref<?xi8>, i32, i32, i32) -> ()
    "laksa.memory_copy"(%memory, %memory, %target, %source, %size) : (memref<?xi8>, memref<?xi8>, i32, i32, i32) -> ()
    return
  }
}
