// RUN: --cache-fuel --fuel
module attributes {laksa.stage = "raised"} {
  func.func private @host() attributes {laksa.module = "env", laksa.field = "host"}
  "laksa.memory"() {sym_name = "memory", laksa.min = 1} : () -> ()

  // CHECK-LABEL: private @free_callee
  func.func private @free_callee() {
    return
  }

  // Outside a loop, a call of the runtime is shorter.
  // CHECK-LABEL: private @paying_callee
  // CHECK-NOT: laksa.load_fuel
  // CHECK: "laksa.spend_fuel"
  func.func private @paying_callee() {
    %c1 = arith.constant 1 : i32
    "laksa.spend_fuel"(%c1) : (i32) -> ()
    return
  }

  // CHECK-LABEL: private @slice_stays_cached_across_a_free_callee
  // CHECK: "laksa.load_fuel"
  // CHECK: {{^ *}}^bb1
  // CHECK-NEXT: %[[LEFT:[^ ]+]] = "laksa.charge_fuel"
  // CHECK-NEXT: call @free_callee
  // CHECK-NOT: laksa.{{load|store}}_fuel
  // CHECK: cf.cond_br
  // CHECK: "laksa.store_fuel"(%[[LEFT]])
  // CHECK-NEXT: return
  func.func @slice_stays_cached_across_a_free_callee(%n: i32) {
    %c1 = arith.constant 1 : i32
    cf.br ^loop(%n : i32)
  ^loop(%i: i32):
    "laksa.spend_fuel"(%c1) : (i32) -> ()
    func.call @free_callee() : () -> ()
    %next = arith.shrui %i, %c1 : i32
    %again = arith.cmpi ne, %next, %c1 : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    return
  }

  // One store serves both calls.
  // CHECK-LABEL: private @slice_is_stored_before_a_callee_that_pays
  // CHECK: "laksa.store_fuel"
  // CHECK-NEXT: call @paying_callee
  // CHECK-NEXT: call @paying_callee
  // CHECK-NEXT: "laksa.load_fuel"
  func.func @slice_is_stored_before_a_callee_that_pays() {
    %c1 = arith.constant 1 : i32
    cf.br ^loop
  ^loop:
    "laksa.spend_fuel"(%c1) : (i32) -> ()
    func.call @paying_callee() : () -> ()
    func.call @paying_callee() : () -> ()
    cf.br ^loop
  }

  // The host may read or set the fuel.
  // CHECK-LABEL: private @slice_is_stored_before_an_import
  // CHECK: "laksa.store_fuel"
  // CHECK-NEXT: call @{{.*}}host
  // CHECK-NEXT: "laksa.load_fuel"
  func.func @slice_is_stored_before_an_import() {
    %c1 = arith.constant 1 : i32
    cf.br ^loop
  ^loop:
    "laksa.spend_fuel"(%c1) : (i32) -> ()
    func.call @host() : () -> ()
    cf.br ^loop
  }

  // CHECK-LABEL: private @slice_is_stored_before_a_bulk_op_that_may_pay
  // CHECK: "laksa.charge_fuel"
  // CHECK-NOT: laksa.store_fuel
  // CHECK: "laksa.memory_fill"
  // CHECK-NEXT: "laksa.store_fuel"
  // CHECK-NEXT: "laksa.memory_fill"
  // CHECK-NEXT: "laksa.load_fuel"
  func.func @slice_is_stored_before_a_bulk_op_that_may_pay(%n: i32) {
    %c1 = arith.constant 1 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    cf.br ^loop
  ^loop:
    "laksa.spend_fuel"(%c1) : (i32) -> ()
    "laksa.memory_fill"(%memory, %c1, %c1, %c1) : (memref<?xi8>, i32, i32, i32) -> ()
    "laksa.memory_fill"(%memory, %c1, %c1, %n) : (memref<?xi8>, i32, i32, i32) -> ()
    cf.br ^loop
  }

  // CHECK-LABEL: private @recursion_counts_as_a_loop
  // CHECK: "laksa.charge_fuel"
  // CHECK-NEXT: "laksa.store_fuel"
  // CHECK-NEXT: call @recursion_counts_as_a_loop
  func.func @recursion_counts_as_a_loop() {
    %c1 = arith.constant 1 : i32
    "laksa.spend_fuel"(%c1) : (i32) -> ()
    call @recursion_counts_as_a_loop() : () -> ()
    return
  }
}
