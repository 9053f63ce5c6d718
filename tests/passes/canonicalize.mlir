// RUN: --canonicalize
module attributes {laksa.stage = "raised"} {
  "laksa.memory"() {sym_name = "memory", laksa.min = 1} : () -> ()
  memref.global "private" constant @five : memref<i32> = dense<5>
  memref.global "private" @variable : memref<i32> = dense<5> {laksa.mutable}
  "laksa.export"() {name = "variable", of = @variable} : () -> ()

  // The constant global decides the branch and the product.
  // CHECK-LABEL: @constants_fold_through_globals_and_branches
  // CHECK-NEXT: arith.constant 35
  // CHECK-NEXT: func.return %c35_i32
  func.func @constants_fold_through_globals_and_branches() -> i32 {
    %five = memref.get_global @five : memref<i32>
    %c0 = arith.constant 0 : i32
    %c7 = arith.constant 7 : i32
    %value = memref.load %five[] : memref<i32>
    %is_set = arith.cmpi ne, %value, %c0 : i32
    cf.cond_br %is_set, ^then, ^else
  ^then:
    %product = arith.muli %value, %c7 : i32
    return %product : i32
  ^else:
    "laksa.trap"() {kind = "unreachable"} : () -> ()
  }

  // The host may have changed the global.
  // CHECK-LABEL: @mutable_global_is_not_a_constant
  // CHECK: memref.load
  func.func @mutable_global_is_not_a_constant() -> i32 {
    %variable = memref.get_global @variable : memref<i32>
    %value = memref.load %variable[] : memref<i32>
    return %value : i32
  }

  // A load that is out of bounds traps even if nothing uses its value.
  // CHECK-LABEL: @dead_load_goes_and_its_check_stays
  // CHECK: laksa.check
  // CHECK-NEXT: func.return
  func.func @dead_load_goes_and_its_check_stays(%p: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %unused_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %unused_at = "laksa.address"(%p, %unused_ok) {hint = 4} : (i32, i1) -> index
    %unused_view = memref.view %memory[%unused_at][] : memref<?xi8> to memref<i32>
    %unused = memref.load %unused_view[] {alignment = 1} : memref<i32>
    return
  }

  // So does a division by zero.
  // CHECK-LABEL: @dead_division_still_traps
  // CHECK: kind = "divide_by_zero"
  // CHECK-NEXT: func.return
  func.func @dead_division_still_traps(%divisor: i32) {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %is_zero = arith.cmpi eq, %divisor, %c0 : i32
    "laksa.trap_if"(%is_zero) {kind = "divide_by_zero"} : (i1) -> ()
    %unused = arith.divui %c1, %divisor : i32
    return
  }

  // The product differs from its operand if that is a signalling NaN.
  // CHECK-LABEL: @float_times_one_stays_to_quiet_a_nan
  // CHECK: arith.mulf
  func.func @float_times_one_stays_to_quiet_a_nan(%x: f32) -> f32 {
    %one = arith.constant 1.0 : f32
    %product = arith.mulf %x, %one : f32
    return %product : f32
  }

  // A cycle of values that nothing else uses is dead.
  // CHECK-LABEL: @counter_that_only_feeds_itself_goes
  // CHECK-NOT: arith.addi
  // CHECK: func.return
  func.func @counter_that_only_feeds_itself_goes() {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %variable = memref.get_global @variable : memref<i32>
    cf.br ^loop(%c0 : i32)
  ^loop(%count: i32):
    %next = arith.addi %count, %c1 : i32
    %value = memref.load %variable[] : memref<i32>
    %again = arith.cmpi ne, %value, %c0 : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    return
  }

  // The function must not return.
  // CHECK-LABEL: @empty_endless_loop_stays
  // CHECK: ^bb1:
  // CHECK-NEXT: cf.br ^bb1
  func.func @empty_endless_loop_stays() {
    cf.br ^loop
  ^loop:
    cf.br ^loop
  }
}
