// RUN: --thread-memory-base
module attributes {laksa.stage = "raised"} {
  "laksa.memory"() {sym_name = "memory", laksa.min = 1} : () -> ()

  // Growing may move the memory. This function has no access, so it needs no base.
  // CHECK-LABEL: private @grow(
  // CHECK-NOT: laksa.current
  func.func @grow() {
    %c1 = arith.constant 1 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %old_size = "laksa.memory_grow"(%memory, %c1) : (memref<?xi8>, i32) -> i32
    return
  }

  // A call of this leaves the memory where it is.
  func.func private @idle() {
    return
  }

  // One base serves the whole function.
  // CHECK-LABEL: private @call_that_cannot_grow_keeps_the_base(
  // CHECK: %[[BASE:.*]] = "laksa.current"
  // CHECK-NEXT: "laksa.check"(%[[BASE]],
  // CHECK: memref.view %[[BASE]][
  // CHECK: call @idle
  // CHECK-NEXT: "laksa.check"(%[[BASE]],
  // CHECK: memref.view %[[BASE]][
  func.func @call_that_cannot_grow_keeps_the_base(%p: i32) {
    %c1 = arith.constant 1 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c2 = arith.constant 2 : i32
    %before_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %before_at = "laksa.address"(%p, %before_ok) {hint = 4} : (i32, i1) -> index
    %before_view = memref.view %memory[%before_at][] : memref<?xi8> to memref<i32>
    memref.store %c1, %before_view[] {alignment = 1} : memref<i32>
    call @idle() : () -> ()
    %after_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %after_at = "laksa.address"(%p, %after_ok) {hint = 4} : (i32, i1) -> index
    %after_view = memref.view %memory[%after_at][] : memref<?xi8> to memref<i32>
    memref.store %c2, %after_view[] {alignment = 1} : memref<i32>
    return
  }

  // The old check still guards the second store, but the old base is gone.
  // CHECK-LABEL: private @call_that_may_grow_renews_the_base(
  // CHECK: %[[OLD:.*]] = "laksa.current"
  // CHECK: memref.view %[[OLD]][
  // CHECK: call @grow
  // CHECK-NEXT: %[[NEW:.*]] = "laksa.current"
  // CHECK: memref.view %[[NEW]][
  func.func @call_that_may_grow_renews_the_base(%p: i32) {
    %c1 = arith.constant 1 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c2 = arith.constant 2 : i32
    %before_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %before_at = "laksa.address"(%p, %before_ok) {hint = 4} : (i32, i1) -> index
    %before_view = memref.view %memory[%before_at][] : memref<?xi8> to memref<i32>
    memref.store %c1, %before_view[] {alignment = 1} : memref<i32>
    call @grow() : () -> ()
    %after_at = "laksa.address"(%p, %before_ok) {hint = 4} : (i32, i1) -> index
    %after_view = memref.view %memory[%after_at][] : memref<?xi8> to memref<i32>
    memref.store %c2, %after_view[] {alignment = 1} : memref<i32>
    return
  }

  // The paths bring different bases, so the block where they meet takes one as an argument.
  // CHECK-LABEL: private @merge_takes_the_base_of_either_path(
  // CHECK: %[[OLD:.*]] = "laksa.current"
  // CHECK: cf.cond_br {{.*}}^bb2(%[[OLD]] :
  // CHECK: %[[NEW:.*]] = "laksa.current"
  // CHECK-NEXT: cf.br ^bb2(%[[NEW]] :
  // CHECK-NEXT: ^bb2(%[[EITHER:.*]]: memref<?xi8>):
  // CHECK-NEXT: "laksa.check"(%[[EITHER]],
  func.func @merge_takes_the_base_of_either_path(%p: i32, %pages: i32) {
    %c0 = arith.constant 0 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c1 = arith.constant 1 : i32
    %wants_more = arith.cmpi ne, %pages, %c0 : i32
    cf.cond_br %wants_more, ^more, ^join
  ^more:
    %old_size = "laksa.memory_grow"(%memory, %pages) : (memref<?xi8>, i32) -> i32
    cf.br ^join
  ^join:
    %cell_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %c1, %cell_view[] {alignment = 1} : memref<i32>
    return
  }

  // Each trip uses the base that the trip before it left.
  // CHECK-LABEL: private @loop_that_grows_carries_the_base(
  // CHECK: ^bb1(%[[BASE:.*]]: memref<?xi8>):
  // CHECK-NEXT: "laksa.check"(%[[BASE]],
  // CHECK: call @grow
  // CHECK-NEXT: %[[NEW:.*]] = "laksa.current"
  // CHECK-NEXT: cf.br ^bb1(%[[NEW]] :
  func.func @loop_that_grows_carries_the_base(%p: i32) {
    %c1 = arith.constant 1 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    cf.br ^loop
  ^loop:
    %cell_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %c1, %cell_view[] {alignment = 1} : memref<i32>
    call @grow() : () -> ()
    cf.br ^loop
  }

  // Growth before the loop costs the loop nothing.
  // CHECK-LABEL: private @loop_that_cannot_grow_reads_the_base_before_it(
  // CHECK: call @grow
  // CHECK-NEXT: %[[BASE:.*]] = "laksa.current"
  // CHECK: ^bb1:
  // CHECK-NEXT: "laksa.check"(%[[BASE]],
  // CHECK-NOT: laksa.current
  func.func @loop_that_cannot_grow_reads_the_base_before_it(%p: i32) {
    %c1 = arith.constant 1 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    call @grow() : () -> ()
    cf.br ^loop
  ^loop:
    %cell_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %c1, %cell_view[] {alignment = 1} : memref<i32>
    cf.br ^loop
  }

  // The host's hook for notify may call the module, which may grow the memory.
  // CHECK-LABEL: private @notify_renews_the_base(
  // CHECK: "laksa.notify"
  // CHECK-NEXT: %[[NEW:.*]] = "laksa.current"
  // CHECK-NEXT: "laksa.check"(%[[NEW]],
  func.func @notify_renews_the_base(%p: i32) {
    %c0 = arith.constant 0 : i32
    %c4 = arith.constant 4 : i32
    %c1 = arith.constant 1 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %count = arith.constant 1 : i64
    %woken = "laksa.notify"(%memory, %p, %c0, %c4, %c1, %count, %count) : (memref<?xi8>, i32, i32, i32, i32, i64, i64) -> i32
    %cell_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %c1, %cell_view[] {alignment = 1} : memref<i32>
    return
  }

  // A test of the bounds needs the size, even without an access.
  // CHECK-LABEL: private @tests_take_the_base_too(
  // CHECK: %[[BASE:.*]] = "laksa.current"
  // CHECK-NEXT: "laksa.fits"(%[[BASE]],
  // CHECK-NEXT: "laksa.run_fits"(%[[BASE]],
  func.func @tests_take_the_base_too(%p: i32, %length: i32) -> i32 {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %word = "laksa.fits"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %run = "laksa.run_fits"(%memory, %p, %length) : (memref<?xi8>, i32, i32) -> i1
    %both = arith.andi %word, %run : i1
    %result = arith.extui %both : i1 to i32
    return %result : i32
  }
}
