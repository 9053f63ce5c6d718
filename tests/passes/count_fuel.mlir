// RUN: --count-fuel --fuel
module attributes {laksa.stage = "raised"} {
  func.func private @host() attributes {laksa.module = "env", laksa.field = "host"}
  "laksa.memory"() {sym_name = "memory", laksa.min = 1} : () -> ()
  memref.global "private" @stop : memref<i32> = dense<0> {laksa.mutable}
  "laksa.export"() {name = "stop", of = @stop} : () -> ()
  "laksa.table"() {sym_name = "table", laksa.type = "r", laksa.min = 2, laksa.fixed, laksa.items = [@small_callback_is_free, @callback_that_calls_the_host_pays]} : () -> ()
  "laksa.export"() {name = "table", of = @table} : () -> ()

  // Nothing bounds the trips.
  // CHECK-LABEL: private @endless_loop_pays_each_trip
  // CHECK: {{^ *}}^bb1
  // CHECK-NEXT: "laksa.spend_fuel"
  func.func @endless_loop_pays_each_trip() {
    cf.br ^loop
  ^loop:
    cf.br ^loop
  }

  // The trips are paid for before the loop.
  // CHECK-LABEL: private @counted_loop_pays_once
  // CHECK: "laksa.spend_fuel"
  // CHECK-NEXT: cf.br
  // CHECK-NOT: laksa.spend_fuel
  func.func @counted_loop_pays_once() {
    %n = arith.constant 1000 : i32
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    cf.br ^loop(%c0 : i32)
  ^loop(%i: i32):
    %next = arith.addi %i, %c1 : i32
    %again = arith.cmpi ne, %next, %n : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    return
  }

  // So many trips could not be interrupted if they were paid for first.
  // CHECK-LABEL: private @long_counted_loop_pays_each_trip
  // CHECK: {{^ *}}^bb1
  // CHECK-NEXT: "laksa.spend_fuel"
  func.func @long_counted_loop_pays_each_trip(%n: i32) {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    cf.br ^loop(%c0 : i32)
  ^loop(%i: i32):
    %next = arith.addi %i, %c1 : i32
    %again = arith.cmpi ne, %next, %n : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    return
  }

  // The loop may leave early, so paying first could charge too much.
  // CHECK-LABEL: private @loop_with_another_exit_pays_as_it_goes
  // CHECK: {{^ *}}^bb1
  // CHECK-NEXT: "laksa.spend_fuel"
  func.func @loop_with_another_exit_pays_as_it_goes() {
    %n = arith.constant 1000 : i32
    %c0 = arith.constant 0 : i32
    %stop = memref.get_global @stop : memref<i32>
    %c1 = arith.constant 1 : i32
    cf.br ^loop(%c0 : i32)
  ^loop(%i: i32):
    %flag = memref.load %stop[] : memref<i32>
    %stops = arith.cmpi ne, %flag, %c0 : i32
    cf.cond_br %stops, ^done, ^latch
  ^latch:
    %next = arith.addi %i, %c1 : i32
    %again = arith.cmpi ne, %next, %n : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    return
  }

  // The loop is endless if the bound is odd.
  // CHECK-LABEL: private @counter_that_may_step_over_its_bound_pays_each_trip
  // CHECK: {{^ *}}^bb1
  // CHECK-NEXT: "laksa.spend_fuel"
  func.func @counter_that_may_step_over_its_bound_pays_each_trip(%n: i32) {
    %c0 = arith.constant 0 : i32
    %c2 = arith.constant 2 : i32
    cf.br ^loop(%c0 : i32)
  ^loop(%i: i32):
    %next = arith.addi %i, %c2 : i32
    %again = arith.cmpi ne, %next, %n : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    return
  }

  // The loop is endless if the bound is the largest number.
  // CHECK-LABEL: private @bound_that_nothing_exceeds_pays_each_trip
  // CHECK: {{^ *}}^bb1
  // CHECK-NEXT: "laksa.spend_fuel"
  func.func @bound_that_nothing_exceeds_pays_each_trip(%n: i32) {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    cf.br ^loop(%c0 : i32)
  ^loop(%i: i32):
    %next = arith.addi %i, %c1 : i32
    %again = arith.cmpi ule, %next, %n : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    return
  }

  // Eight light trips are less than one unit of fuel.
  // CHECK-LABEL: private @short_loop_is_free
  // CHECK-NOT: laksa.spend_fuel
  func.func @short_loop_is_free() {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %c8 = arith.constant 8 : i32
    cf.br ^loop(%c0 : i32)
  ^loop(%i: i32):
    %next = arith.addi %i, %c1 : i32
    %again = arith.cmpi ne, %next, %c8 : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    return
  }

  // A cycle of calls is a loop too.
  // CHECK-LABEL: private @recursion_pays_on_entry
  // CHECK: "laksa.spend_fuel"
  // CHECK: call @recursion_pays_on_entry
  func.func private @recursion_pays_on_entry() {
    call @recursion_pays_on_entry() : () -> ()
    return
  }

  // This keeps the recursion reachable.
  // CHECK-LABEL: private @caller
  func.func @caller() {
    call @recursion_pays_on_entry() : () -> ()
    return
  }

  // The host may call this through the table, and it does next to nothing.
  // CHECK-LABEL: private @small_callback_is_free
  // CHECK-NOT: laksa.spend_fuel
  func.func private @small_callback_is_free() {
    %c1 = arith.constant 1 : i32
    %stop = memref.get_global @stop : memref<i32>
    memref.store %c1, %stop[] : memref<i32>
    return
  }

  // The host may call this back for ever.
  // CHECK-LABEL: private @callback_that_calls_the_host_pays
  // CHECK: "laksa.spend_fuel"
  // CHECK: call @{{.*}}host
  func.func private @callback_that_calls_the_host_pays() {
    call @host() : () -> ()
    return
  }

  // A fill of 250 bytes pays nothing itself, so it stands for that many operations here.
  // CHECK-LABEL: private @light_callee_is_free
  // CHECK-NOT: laksa.spend_fuel
  func.func private @light_callee_is_free() {
    %c0 = arith.constant 0 : i32
    %c250 = arith.constant 250 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    "laksa.memory_fill"(%memory, %c0, %c0, %c250) : (memref<?xi8>, i32, i32, i32) -> ()
    return
  }

  // Three free calls are together worth paying for.
  // CHECK-LABEL: private @fan_out_pays_once_it_adds_up
  // CHECK: "laksa.spend_fuel"
  // CHECK-NOT: laksa.spend_fuel
  func.func private @fan_out_pays_once_it_adds_up() {
    call @light_callee_is_free() : () -> ()
    call @light_callee_is_free() : () -> ()
    call @light_callee_is_free() : () -> ()
    return
  }

  // The price of a trip includes its free callees.
  // CHECK-LABEL: private @short_loop_pays_for_heavy_trips
  // CHECK: %[[UNITS:[^ ]+]] = arith.constant 4 : i32
  // CHECK: "laksa.spend_fuel"(%[[UNITS]])
  // CHECK-NOT: laksa.spend_fuel
  func.func @short_loop_pays_for_heavy_trips() {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %c15 = arith.constant 15 : i32
    cf.br ^loop(%c0 : i32)
  ^loop(%i: i32):
    call @light_callee_is_free() : () -> ()
    %next = arith.addi %i, %c1 : i32
    %again = arith.cmpi ne, %next, %c15 : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    return
  }

  // The four calls after the loop do not make its trips dearer.
  // CHECK-LABEL: private @code_after_a_loop_is_not_paid_for_on_each_trip
  // CHECK: {{^ *}}^bb1
  // CHECK-NEXT: "laksa.spend_fuel"
  // CHECK-NOT: laksa.spend_fuel
  // CHECK: cf.cond_br
  func.func @code_after_a_loop_is_not_paid_for_on_each_trip() {
    %stop = memref.get_global @stop : memref<i32>
    %c0 = arith.constant 0 : i32
    cf.br ^loop
  ^loop:
    call @light_callee_is_free() : () -> ()
    %flag = memref.load %stop[] : memref<i32>
    %again = arith.cmpi ne, %flag, %c0 : i32
    cf.cond_br %again, ^loop, ^done
  ^done:
    call @light_callee_is_free() : () -> ()
    call @light_callee_is_free() : () -> ()
    call @light_callee_is_free() : () -> ()
    call @light_callee_is_free() : () -> ()
    return
  }

  // Were the work after the call paid for before it, deep recursion could unwind with no payment.
  // CHECK-LABEL: private @work_after_a_call_that_pays_is_paid_for_after_it
  // CHECK: call @recursion_pays_on_entry
  // CHECK-NEXT: "laksa.spend_fuel"
  func.func @work_after_a_call_that_pays_is_paid_for_after_it() {
    call @recursion_pays_on_entry() : () -> ()
    call @light_callee_is_free() : () -> ()
    call @light_callee_is_free() : () -> ()
    call @light_callee_is_free() : () -> ()
    call @light_callee_is_free() : () -> ()
    call @light_callee_is_free() : () -> ()
    return
  }

  // New pages must be cleared, but a refusal is free.
  // CHECK-LABEL: private @growth_pays_if_it_succeeds
  // CHECK: "laksa.memory_price"
  // CHECK: "laksa.memory_grow"
  // CHECK: arith.select
  // CHECK: "laksa.spend_fuel"
  func.func @growth_pays_if_it_succeeds(%pages: i32) -> i32 {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    call @fan_out_pays_once_it_adds_up() : () -> ()
    %old_size = "laksa.memory_grow"(%memory, %pages) : (memref<?xi8>, i32) -> i32
    return %old_size : i32
  }
}
