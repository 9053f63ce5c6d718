// RUN: --convert-to-emitc
module attributes {laksa.stage = "raised"} {
  "laksa.memory"() {sym_name = "memory", laksa.min = 1} : () -> ()

  // Signed overflow is undefined in C.
  // CHECK-LABEL: emitc.func private @sum_is_unsigned_so_that_it_wraps
  // CHECK-SAME: laksa.never_traps
  // CHECK: emitc.add %0, %1 : (ui32, ui32) -> ui32
  func.func @sum_is_unsigned_so_that_it_wraps(%x: i32, %y: i32) -> i32 {
    %sum = arith.addi %x, %y : i32
    return %sum : i32
  }

  // Values are unsigned until an op needs their sign.
  // CHECK-LABEL: emitc.func private @signed_order_casts_both_sides
  // CHECK-COUNT-2: emitc.cast {{.*}} : ui32 to i32
  // CHECK: emitc.cmp lt, {{.*}} : (i32, i32) -> i1
  func.func @signed_order_casts_both_sides(%x: i32, %y: i32) -> i32 {
    %is_less = arith.cmpi slt, %x, %y : i32
    %result = arith.extui %is_less : i1 to i32
    return %result : i32
  }

  // A C function has one result.
  // CHECK-LABEL: emitc.func private @later_results_go_through_pointers
  // CHECK-SAME: (%0: !emitc.ptr<f64>) -> ui32
  // CHECK: emitc.assign
  func.func @later_results_go_through_pointers() -> (i32, f64) {
    %c1 = arith.constant 1 : i32
    %two = arith.constant 2.0 : f64
    return %c1, %two : i32, f64
  }

  // The C compiler must not fuse two roundings into one.
  // CHECK-LABEL: emitc.func private @each_op_that_rounds_is_alone
  // CHECK-NEXT: emitc.call_opaque "opaqueu32"
  // CHECK-NEXT: emitc.cast {{.*}} : ui32 to f32
  // CHECK-NEXT: emitc.call_opaque "opaque32"
  // CHECK-NEXT: emitc.call_opaque "fmul32"
  // CHECK-NEXT: emitc.call_opaque "fadd32"
  func.func @each_op_that_rounds_is_alone(%x: f32, %n: i32) -> f32 {
    %factor = arith.uitofp %n : i32 to f32
    %product = arith.mulf %x, %factor : f32
    %sum = arith.addf %product, %x : f32
    return %sum : f32
  }

  // The C compiler must not turn the two into a minimum, which treats zeros and NaNs differently.
  // CHECK-LABEL: emitc.func private @comparison_is_kept_apart_from_its_select
  // CHECK: %[[HIDDEN:.*]] = emitc.call_opaque "opaque32"(%0)
  // CHECK-NOT: opaque32
  // CHECK: emitc.cmp lt, %[[HIDDEN]],
  // CHECK: emitc.conditional %{{.*}}, %0,
  func.func @comparison_is_kept_apart_from_its_select(%x: f32) -> f32 {
    %zero = arith.constant 0.0 : f32
    %is_negative = arith.cmpf olt, %x, %zero : f32
    %least = arith.select %is_negative, %x, %zero : f32
    return %least : f32
  }

  // One helper checks and loads.
  // CHECK-LABEL: emitc.func private @check_fuses_with_its_access
  // CHECK-NOT: laksa.never_traps
  // CHECK: emitc.call_opaque "load32"
  func.func @check_fuses_with_its_access(%p: i32) -> i32 {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %value_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %value_at = "laksa.address"(%p, %value_ok) {hint = 4} : (i32, i1) -> index
    %value_view = memref.view %memory[%value_at][] : memref<?xi8> to memref<i32>
    %value = memref.load %value_view[] {alignment = 1} : memref<i32>
    return %value : i32
  }

  // The frame is kept, so that the C compiler cannot make an endless loop of the call.
  // CHECK-LABEL: emitc.func private @recursion_tests_the_stack
  // CHECK-SAME: laksa.checks_stack
  // CHECK: emitc.call @recursion_tests_the_stack
  // CHECK: emitc.call_opaque "keepframe"
  func.func @recursion_tests_the_stack() {
    call @recursion_tests_the_stack() : () -> ()
    return
  }
}
