// RUN: --drop-checks
module attributes {laksa.stage = "raised"} {
  func.func private @tick() attributes {laksa.module = "env", laksa.field = "tick"}
  "laksa.memory"() {sym_name = "memory", laksa.min = 1, laksa.fixed} : () -> ()
  "laksa.table"() {sym_name = "table", laksa.type = "r", laksa.min = 1, laksa.fixed, laksa.items = [@in_a_table]} : () -> ()
  func.func private @dispatch(i32, i32) attributes {laksa.target = @table}

  // A memory never shrinks.
  // CHECK-LABEL: private @covered_check_goes_even_after_a_call
  // CHECK: "laksa.check"
  // CHECK-NOT: "laksa.check"
  func.func @covered_check_goes_even_after_a_call(%p: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c4 = arith.constant 4 : i32
    %wide = "laksa.check"(%memory, %p) {reach = 8} : (memref<?xi8>, i32) -> i1
    call @tick() : () -> ()
    %q = arith.addi %p, %c4 : i32
    %inside = "laksa.check"(%memory, %q) {reach = 4} : (memref<?xi8>, i32) -> i1
    return
  }

  // The second check reaches the ninth byte.
  // CHECK-LABEL: private @one_byte_further_stays
  // CHECK-COUNT-2: "laksa.check"
  func.func @one_byte_further_stays(%p: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c5 = arith.constant 5 : i32
    %wide = "laksa.check"(%memory, %p) {reach = 8} : (memref<?xi8>, i32) -> i1
    %q = arith.addi %p, %c5 : i32
    %beyond = "laksa.check"(%memory, %q) {reach = 4} : (memref<?xi8>, i32) -> i1
    return
  }

  // If %p is -4, the first check passes and the second fails.
  // CHECK-LABEL: private @sum_that_may_have_wrapped_proves_nothing_below_it
  // CHECK-COUNT-2: "laksa.check"
  func.func @sum_that_may_have_wrapped_proves_nothing_below_it(%p: i32) {
    %c4 = arith.constant 4 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %q = arith.addi %p, %c4 : i32
    %above = "laksa.check"(%memory, %q) {reach = 4} : (memref<?xi8>, i32) -> i1
    %below = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    return
  }

  // The first check does not dominate the second.
  // CHECK-LABEL: private @check_on_one_path_proves_nothing
  // CHECK-COUNT-2: "laksa.check"
  func.func @check_on_one_path_proves_nothing(%p: i32, %choice: i32) {
    %c0 = arith.constant 0 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %is_set = arith.cmpi ne, %choice, %c0 : i32
    cf.cond_br %is_set, ^then, ^join
  ^then:
    %sometimes = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    cf.br ^join
  ^join:
    %always = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    return
  }

  // 255 + 65281 is the size of the memory.
  // CHECK-LABEL: private @masked_index_that_ends_with_the_memory_goes
  // CHECK-NOT: "laksa.check"
  func.func @masked_index_that_ends_with_the_memory_goes(%i: i32) {
    %c255 = arith.constant 255 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %index = arith.andi %i, %c255 : i32
    %ok = "laksa.check"(%memory, %index) {reach = 65281} : (memref<?xi8>, i32) -> i1
    return
  }

  // 255 + 65282 is one more.
  // CHECK-LABEL: private @masked_index_one_byte_later_stays
  // CHECK: "laksa.check"
  func.func @masked_index_one_byte_later_stays(%i: i32) {
    %c255 = arith.constant 255 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %index = arith.andi %i, %c255 : i32
    %ok = "laksa.check"(%memory, %index) {reach = 65282} : (memref<?xi8>, i32) -> i1
    return
  }

  // The branch bounds the pointer.
  // CHECK-LABEL: private @unsigned_guard_proves_it
  // CHECK-NOT: "laksa.check"
  func.func @unsigned_guard_proves_it(%p: i32) {
    %c100 = arith.constant 100 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %is_small = arith.cmpi ult, %p, %c100 : i32
    cf.cond_br %is_small, ^small, ^done
  ^small:
    %ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    cf.br ^done
  ^done:
    return
  }

  // A negative number is a large address.
  // CHECK-LABEL: private @signed_guard_lets_negatives_through
  // CHECK: "laksa.check"
  func.func @signed_guard_lets_negatives_through(%p: i32) {
    %c100 = arith.constant 100 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %is_small = arith.cmpi slt, %p, %c100 : i32
    cf.cond_br %is_small, ^small, ^done
  ^small:
    %ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    cf.br ^done
  ^done:
    return
  }

  // The pointer runs from 0 to 396.
  // CHECK-LABEL: private @counter_that_lands_on_its_bound_is_bounded
  // CHECK-NOT: "laksa.check"
  func.func @counter_that_lands_on_its_bound_is_bounded() {
    %c0 = arith.constant 0 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c4 = arith.constant 4 : i32
    %c400 = arith.constant 400 : i32
    cf.br ^loop(%c0 : i32)
  ^loop(%p: i32):
    %ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %next = arith.addi %p, %c4 : i32
    %again = arith.cmpi ne, %next, %c400 : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    return
  }

  // The pointer never equals 402.
  // CHECK-LABEL: private @counter_that_steps_over_its_bound_is_not
  // CHECK: "laksa.check"
  func.func @counter_that_steps_over_its_bound_is_not() {
    %c0 = arith.constant 0 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c4 = arith.constant 4 : i32
    %c402 = arith.constant 402 : i32
    cf.br ^loop(%c0 : i32)
  ^loop(%p: i32):
    %ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %next = arith.addi %p, %c4 : i32
    %again = arith.cmpi ne, %next, %c402 : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    return
  }

  // A memory ends on a page, so one byte of an aligned block vouches for all 16.
  // CHECK-LABEL: private @aligned_block_is_in_bounds_as_a_whole
  // CHECK: "laksa.check"
  // CHECK-NOT: "laksa.check"
  func.func @aligned_block_is_in_bounds_as_a_whole(%i: i32) {
    %c4 = arith.constant 4 : i32
    %c5 = arith.constant 5 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %block = arith.shli %i, %c4 : i32
    %middle = arith.addi %block, %c5 : i32
    %one_byte = "laksa.check"(%memory, %middle) {reach = 1} : (memref<?xi8>, i32) -> i1
    %last_word = "laksa.check"(%memory, %block) {reach = 16} : (memref<?xi8>, i32) -> i1
    %first_word = "laksa.check"(%memory, %block) {reach = 4} : (memref<?xi8>, i32) -> i1
    return
  }

  // It vouches for no byte after the block or before it.
  // CHECK-LABEL: private @neighbouring_blocks_are_not
  // CHECK-COUNT-3: "laksa.check"
  func.func @neighbouring_blocks_are_not(%i: i32) {
    %c4 = arith.constant 4 : i32
    %c5 = arith.constant 5 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c-1 = arith.constant -1 : i32
    %block = arith.shli %i, %c4 : i32
    %middle = arith.addi %block, %c5 : i32
    %one_byte = "laksa.check"(%memory, %middle) {reach = 1} : (memref<?xi8>, i32) -> i1
    %after = "laksa.check"(%memory, %block) {reach = 17} : (memref<?xi8>, i32) -> i1
    %previous = arith.addi %block, %c-1 : i32
    %before = "laksa.check"(%memory, %previous) {reach = 1} : (memref<?xi8>, i32) -> i1
    return
  }

  // Its only caller passes 8.
  // CHECK-LABEL: private @knows_all_its_callers
  // CHECK-NOT: "laksa.check"
  func.func private @knows_all_its_callers(%p: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    return
  }

  // The host may pass anything.
  // CHECK-LABEL: private @is_exported
  // CHECK: "laksa.check"
  func.func @is_exported(%p: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    return
  }

  // So may an indirect call.
  // CHECK-LABEL: private @in_a_table
  // CHECK: "laksa.check"
  func.func private @in_a_table(%p: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    return
  }

  // The pointer grows with each call.
  // CHECK-LABEL: private @calls_itself
  // CHECK: "laksa.check"
  func.func private @calls_itself(%p: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c4 = arith.constant 4 : i32
    %ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %next = arith.addi %p, %c4 : i32
    call @calls_itself(%next) : (i32) -> ()
    return
  }

  // This passes a safe pointer to each of the four functions above.
  // CHECK-LABEL: private @caller
  func.func @caller(%p: i32) {
    %c8 = arith.constant 8 : i32
    %c0 = arith.constant 0 : i32
    call @knows_all_its_callers(%c8) : (i32) -> ()
    call @is_exported(%c8) : (i32) -> ()
    call @in_a_table(%c8) : (i32) -> ()
    call @dispatch(%p, %c0) : (i32, i32) -> ()
    call @calls_itself(%c8) : (i32) -> ()
    return
  }
}
