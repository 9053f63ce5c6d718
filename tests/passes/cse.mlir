// RUN: --cse
module attributes {laksa.stage = "raised"} {
  func.func private @next() -> i32 attributes {laksa.module = "env", laksa.field = "next"}
  "laksa.memory"() {sym_name = "memory", laksa.min = 1} : () -> ()

  // Multiplication commutes.
  // CHECK-LABEL: @swapped_product_is_shared
  // CHECK: %[[PRODUCT:.*]] = arith.muli
  // CHECK-NEXT: arith.addi %[[PRODUCT]], %[[PRODUCT]]
  func.func @swapped_product_is_shared(%x: i32, %y: i32) -> i32 {
    %xy = arith.muli %x, %y : i32
    %yx = arith.muli %y, %x : i32
    %sum = arith.addi %xy, %yx : i32
    return %sum : i32
  }

  // Subtraction does not.
  // CHECK-LABEL: @swapped_difference_is_another_value
  // CHECK-COUNT-2: arith.subi
  func.func @swapped_difference_is_another_value(%x: i32, %y: i32) -> i32 {
    %xy = arith.subi %x, %y : i32
    %yx = arith.subi %y, %x : i32
    %sum = arith.addi %xy, %yx : i32
    return %sum : i32
  }

  // Neither product dominates the other.
  // CHECK-LABEL: @sibling_branches_share_nothing
  // CHECK-COUNT-2: arith.muli
  func.func @sibling_branches_share_nothing(%choice: i32, %x: i32) -> i32 {
    %c0 = arith.constant 0 : i32
    %is_set = arith.cmpi ne, %choice, %c0 : i32
    cf.cond_br %is_set, ^then, ^else
  ^then:
    %first = arith.muli %x, %x : i32
    return %first : i32
  ^else:
    %second = arith.muli %x, %x : i32
    return %second : i32
  }

  // The two pointers may be equal.
  // CHECK-LABEL: @load_is_repeated_after_a_store
  // CHECK: memref.load
  // CHECK: memref.store
  // CHECK: memref.load
  func.func @load_is_repeated_after_a_store(%p: i32, %q: i32) -> (i32, i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c1 = arith.constant 1 : i32
    %before_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %before_at = "laksa.address"(%p, %before_ok) {hint = 4} : (i32, i1) -> index
    %before_view = memref.view %memory[%before_at][] : memref<?xi8> to memref<i32>
    %before = memref.load %before_view[] {alignment = 1} : memref<i32>
    %cell_ok = "laksa.check"(%memory, %q) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%q, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %c1, %cell_view[] {alignment = 1} : memref<i32>
    %after_at = "laksa.address"(%p, %before_ok) {hint = 4} : (i32, i1) -> index
    %after_view = memref.view %memory[%after_at][] : memref<?xi8> to memref<i32>
    %after = memref.load %after_view[] {alignment = 1} : memref<i32>
    return %before, %after : i32, i32
  }

  // The size is not a pure value.
  // CHECK-LABEL: @size_is_read_again_after_growth
  // CHECK-COUNT-2: laksa.memory_size
  func.func @size_is_read_again_after_growth() -> (i32, i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c1 = arith.constant 1 : i32
    %before = "laksa.memory_size"(%memory) : (memref<?xi8>) -> i32
    %status = "laksa.memory_grow"(%memory, %c1) : (memref<?xi8>, i32) -> i32
    %after = "laksa.memory_size"(%memory) : (memref<?xi8>) -> i32
    return %before, %after : i32, i32
  }

  // Each call may give another result.
  // CHECK-LABEL: @calls_are_not_values
  // CHECK-COUNT-2: func.call
  func.func @calls_are_not_values() -> (i32, i32) {
    %first = call @next() : () -> i32
    %second = call @next() : () -> i32
    return %first, %second : i32, i32
  }

  // A guard stands for its place in the code, so the one under the branch stays there.
  // CHECK-LABEL: private @guards_are_not_values(
  // CHECK: "laksa.proven"
  // CHECK: cf.cond_br
  // CHECK: %[[INNER:.*]] = "laksa.proven"
  // CHECK-NEXT: "laksa.address"(%0, %[[INNER]])
  func.func @guards_are_not_values(%p: i32) {
    %c1 = arith.constant 1 : i32
    %c0 = arith.constant 0 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c100 = arith.constant 100 : i32
    %anywhere = "laksa.proven"() : () -> i1
    %flag_at = "laksa.address"(%c0, %anywhere) {hint = 4} : (i32, i1) -> index
    %flag_view = memref.view %memory[%flag_at][] : memref<?xi8> to memref<i32>
    memref.store %c1, %flag_view[] {alignment = 1} : memref<i32>
    %is_small = arith.cmpi ult, %p, %c100 : i32
    cf.cond_br %is_small, ^small, ^done
  ^small:
    %here = "laksa.proven"() : () -> i1
    %cell_at = "laksa.address"(%p, %here) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %c1, %cell_view[] {alignment = 1} : memref<i32>
    cf.br ^done
  ^done:
    return
  }
}
