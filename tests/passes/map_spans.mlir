// RUN: --map-spans
// A span's operands are its address and size, the bytes at its head and its tail that it does not
// check, its window, its heat and its hold.
module attributes {laksa.stage = "raised", laksa.ram = 8192, laksa.pool_budget = 8192} {
  func.func private @tick() attributes {laksa.module = "env", laksa.field = "tick"}
  "laksa.memory"() {sym_name = "memory", laksa.min = 1, laksa.fixed} : () -> ()

  // The span stands for the first check. The second must still trap after the first load.
  // CHECK-LABEL: private @neighbours_share_a_span(
  // CHECK: %[[SPAN:.*]] = "laksa.snapshot"(%{{[0-9]+}}, %c12_i32, %c0_i32, %c8_i32, %{{.*}}, %c0_i32)
  // CHECK-NOT: "laksa.check"
  // CHECK: memref.view %[[SPAN]]
  // CHECK: "laksa.check"{{.*}}reach = 12
  // CHECK: memref.view %[[SPAN]]
  func.func @neighbours_share_a_span(%p: i32) -> (i32, i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %first_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %first_at = "laksa.address"(%p, %first_ok) {hint = 4} : (i32, i1) -> index
    %first_view = memref.view %memory[%first_at][] : memref<?xi8> to memref<i32>
    %first = memref.load %first_view[] {alignment = 1} : memref<i32>
    %second_ok = "laksa.check"(%memory, %p) {reach = 12} : (memref<?xi8>, i32) -> i1
    %second_at = "laksa.address"(%p, %second_ok) {offset = 8, hint = 4} : (i32, i1) -> index
    %second_view = memref.view %memory[%second_at][] : memref<?xi8> to memref<i32>
    %second = memref.load %second_view[] {alignment = 1} : memref<i32>
    return %first, %second : i32, i32
  }

  // The lower pointer may have wrapped, so the span's head is not checked.
  // CHECK-LABEL: private @span_reaches_below_its_check(
  // CHECK: "laksa.write_span"(%{{[0-9]+}}, %c12_i32, %c8_i32, %c0_i32, %{{.*}}, %c0_i32)
  // CHECK: memref.load
  // CHECK: "laksa.check"
  // CHECK: memref.store
  func.func @span_reaches_below_its_check(%p: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c-8 = arith.constant -8 : i32
    %below = arith.addi %p, %c-8 : i32
    %value_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %value_at = "laksa.address"(%p, %value_ok) {hint = 4} : (i32, i1) -> index
    %value_view = memref.view %memory[%value_at][] : memref<?xi8> to memref<i32>
    %value = memref.load %value_view[] {alignment = 1} : memref<i32>
    %cell_ok = "laksa.check"(%memory, %below) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%below, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %value, %cell_view[] {alignment = 1} : memref<i32>
    return
  }

  // CHECK-LABEL: private @distant_accesses_share_nothing(
  // CHECK-NOT: {{_span|snapshot}}"
  func.func @distant_accesses_share_nothing(%p: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %value_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %value_at = "laksa.address"(%p, %value_ok) {hint = 4} : (i32, i1) -> index
    %value_view = memref.view %memory[%value_at][] : memref<?xi8> to memref<i32>
    %value = memref.load %value_view[] {alignment = 1} : memref<i32>
    %cell_ok = "laksa.check"(%memory, %p) {reach = 129} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {offset = 125, hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %value, %cell_view[] {alignment = 1} : memref<i32>
    return
  }

  // CHECK-LABEL: private @nothing_is_shared_across_a_call(
  // CHECK-NOT: {{_span|snapshot}}"
  func.func @nothing_is_shared_across_a_call(%p: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %value_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %value_at = "laksa.address"(%p, %value_ok) {hint = 4} : (i32, i1) -> index
    %value_view = memref.view %memory[%value_at][] : memref<?xi8> to memref<i32>
    %value = memref.load %value_view[] {alignment = 1} : memref<i32>
    func.call @tick() : () -> ()
    %cell_ok = "laksa.check"(%memory, %p) {reach = 8} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {offset = 4, hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %value, %cell_view[] {alignment = 1} : memref<i32>
    return
  }

  // CHECK-LABEL: private @nothing_is_shared_across_a_bulk_op(
  // CHECK-NOT: {{_span|snapshot}}"
  func.func @nothing_is_shared_across_a_bulk_op(%p: i32, %q: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %value_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %value_at = "laksa.address"(%p, %value_ok) {hint = 4} : (i32, i1) -> index
    %value_view = memref.view %memory[%value_at][] : memref<?xi8> to memref<i32>
    %value = memref.load %value_view[] {alignment = 1} : memref<i32>
    "laksa.memory_fill"(%memory, %q, %q, %q) : (memref<?xi8>, i32, i32, i32) -> ()
    %cell_ok = "laksa.check"(%memory, %p) {reach = 8} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {offset = 4, hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %value, %cell_view[] {alignment = 1} : memref<i32>
    return
  }

  // CHECK-LABEL: private @lone_load_moves_nothing(
  // CHECK: "laksa.write_span"(%{{[0-9]+}}, %c8_i32, %c0_i32, %c4_i32, %{{.*}}, %c0_i32)
  func.func @lone_load_moves_nothing(%p: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %q_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %q_at = "laksa.address"(%p, %q_ok) {hint = 4} : (i32, i1) -> index
    %q_view = memref.view %memory[%q_at][] : memref<?xi8> to memref<i32>
    %q = memref.load %q_view[] {alignment = 1} : memref<i32>
    %value_ok = "laksa.check"(%memory, %q) {reach = 4} : (memref<?xi8>, i32) -> i1
    %value_at = "laksa.address"(%q, %value_ok) {hint = 4} : (i32, i1) -> index
    %value_view = memref.view %memory[%value_at][] : memref<?xi8> to memref<i32>
    %value = memref.load %value_view[] {alignment = 1} : memref<i32>
    %cell_ok = "laksa.check"(%memory, %p) {reach = 8} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {offset = 4, hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %value, %cell_view[] {alignment = 1} : memref<i32>
    return
  }

  // CHECK-LABEL: private @span_is_held_across_a_lone_store(
  // CHECK: "laksa.read_span"(%{{[0-9]+}}, %c8_i32, %c0_i32, %c4_i32, %{{.*}}, %c1_i32)
  func.func @span_is_held_across_a_lone_store(%p: i32) -> i32 {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %q_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %q_at = "laksa.address"(%p, %q_ok) {hint = 4} : (i32, i1) -> index
    %q_view = memref.view %memory[%q_at][] : memref<?xi8> to memref<i32>
    %q = memref.load %q_view[] {alignment = 1} : memref<i32>
    %cell_ok = "laksa.check"(%memory, %q) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%q, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %q, %cell_view[] {alignment = 1} : memref<i32>
    %value_ok = "laksa.check"(%memory, %p) {reach = 8} : (memref<?xi8>, i32) -> i1
    %value_at = "laksa.address"(%p, %value_ok) {offset = 4, hint = 4} : (i32, i1) -> index
    %value_view = memref.view %memory[%value_at][] : memref<?xi8> to memref<i32>
    %value = memref.load %value_view[] {alignment = 1} : memref<i32>
    return %value : i32
  }

  // The store moves nothing, since its span is older. It may still change the bytes at %q.
  // CHECK-LABEL: private @no_snapshot_outlives_a_store(
  // CHECK: "laksa.write_span"
  // CHECK: "laksa.read_span"(%{{[0-9]+}}, %c8_i32, %c0_i32, %c4_i32, %{{.*}}, %c0_i32)
  func.func @no_snapshot_outlives_a_store(%p: i32, %q: i32) -> i32 {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %head_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %head_at = "laksa.address"(%p, %head_ok) {hint = 4} : (i32, i1) -> index
    %head_view = memref.view %memory[%head_at][] : memref<?xi8> to memref<i32>
    memref.store %q, %head_view[] {alignment = 1} : memref<i32>
    %first_ok = "laksa.check"(%memory, %q) {reach = 4} : (memref<?xi8>, i32) -> i1
    %first_at = "laksa.address"(%q, %first_ok) {hint = 4} : (i32, i1) -> index
    %first_view = memref.view %memory[%first_at][] : memref<?xi8> to memref<i32>
    %first = memref.load %first_view[] {alignment = 1} : memref<i32>
    %tail_ok = "laksa.check"(%memory, %p) {reach = 8} : (memref<?xi8>, i32) -> i1
    %tail_at = "laksa.address"(%p, %tail_ok) {offset = 4, hint = 4} : (i32, i1) -> index
    %tail_view = memref.view %memory[%tail_at][] : memref<?xi8> to memref<i32>
    memref.store %first, %tail_view[] {alignment = 1} : memref<i32>
    %second_ok = "laksa.check"(%memory, %q) {reach = 8} : (memref<?xi8>, i32) -> i1
    %second_at = "laksa.address"(%q, %second_ok) {offset = 4, hint = 4} : (i32, i1) -> index
    %second_view = memref.view %memory[%second_at][] : memref<?xi8> to memref<i32>
    %second = memref.load %second_view[] {alignment = 1} : memref<i32>
    return %second : i32
  }

  // The inner one is the snapshot. It moves nothing, so the outer one needs no hold.
  // CHECK-LABEL: private @one_snapshot_at_a_time(
  // CHECK: "laksa.read_span"(%{{[0-9]+}}, %c8_i32, %c0_i32, %c4_i32, %{{.*}}, %c0_i32)
  // CHECK: "laksa.snapshot"
  func.func @one_snapshot_at_a_time(%p: i32, %q: i32) -> (i32, i32, i32, i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %a_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %a_at = "laksa.address"(%p, %a_ok) {hint = 4} : (i32, i1) -> index
    %a_view = memref.view %memory[%a_at][] : memref<?xi8> to memref<i32>
    %a = memref.load %a_view[] {alignment = 1} : memref<i32>
    %b_ok = "laksa.check"(%memory, %q) {reach = 4} : (memref<?xi8>, i32) -> i1
    %b_at = "laksa.address"(%q, %b_ok) {hint = 4} : (i32, i1) -> index
    %b_view = memref.view %memory[%b_at][] : memref<?xi8> to memref<i32>
    %b = memref.load %b_view[] {alignment = 1} : memref<i32>
    %c_ok = "laksa.check"(%memory, %p) {reach = 8} : (memref<?xi8>, i32) -> i1
    %c_at = "laksa.address"(%p, %c_ok) {offset = 4, hint = 4} : (i32, i1) -> index
    %c_view = memref.view %memory[%c_at][] : memref<?xi8> to memref<i32>
    %c = memref.load %c_view[] {alignment = 1} : memref<i32>
    %d_ok = "laksa.check"(%memory, %q) {reach = 8} : (memref<?xi8>, i32) -> i1
    %d_at = "laksa.address"(%q, %d_ok) {offset = 4, hint = 4} : (i32, i1) -> index
    %d_view = memref.view %memory[%d_at][] : memref<?xi8> to memref<i32>
    %d = memref.load %d_view[] {alignment = 1} : memref<i32>
    return %a, %b, %c, %d : i32, i32, i32, i32
  }

  // To join them would give RAM to bytes that are only read.
  // CHECK-LABEL: private @store_on_one_path_stays_apart(
  // CHECK-NOT: {{_span|snapshot}}"
  func.func @store_on_one_path_stays_apart(%p: i32, %flag: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %value_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %value_at = "laksa.address"(%p, %value_ok) {hint = 4} : (i32, i1) -> index
    %value_view = memref.view %memory[%value_at][] : memref<?xi8> to memref<i32>
    %value = memref.load %value_view[] {alignment = 1} : memref<i32>
    %stores = arith.trunci %flag : i32 to i1
    cf.cond_br %stores, ^store, ^done
  ^store:
    %cell_ok = "laksa.check"(%memory, %p) {reach = 8} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {offset = 4, hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %value, %cell_view[] {alignment = 1} : memref<i32>
    cf.br ^done
  ^done:
    return
  }

  // CHECK-LABEL: private @access_on_one_path_serves_no_later_one(
  // CHECK-NOT: {{_span|snapshot}}"
  func.func @access_on_one_path_serves_no_later_one(%p: i32, %flag: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %stores = arith.trunci %flag : i32 to i1
    cf.cond_br %stores, ^store, ^done
  ^store:
    %first_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %first_at = "laksa.address"(%p, %first_ok) {hint = 4} : (i32, i1) -> index
    %first_view = memref.view %memory[%first_at][] : memref<?xi8> to memref<i32>
    memref.store %p, %first_view[] {alignment = 1} : memref<i32>
    cf.br ^done
  ^done:
    %second_ok = "laksa.check"(%memory, %p) {reach = 8} : (memref<?xi8>, i32) -> i1
    %second_at = "laksa.address"(%p, %second_ok) {offset = 4, hint = 4} : (i32, i1) -> index
    %second_view = memref.view %memory[%second_at][] : memref<?xi8> to memref<i32>
    memref.store %p, %second_view[] {alignment = 1} : memref<i32>
    return
  }

  // The span checks nothing, so the trap still comes at the access.
  // CHECK-LABEL: private @invariant_span_is_made_before_the_loop(
  // CHECK: %[[SPAN:.*]] = "laksa.write_span"(%{{[0-9]+}}, %c4_i32, %c0_i32, %c4_i32, %{{.*}}, %c1_i32)
  // CHECK: ^bb1(
  // CHECK: "laksa.check"
  // CHECK: memref.view %[[SPAN]]
  func.func @invariant_span_is_made_before_the_loop(%p: i32, %count: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c1 = arith.constant 1 : i32
    cf.br ^loop(%count : i32)
  ^loop(%n: i32):
    %cell_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %n, %cell_view[] {alignment = 1} : memref<i32>
    %half = arith.shrui %n, %c1 : i32
    %again = arith.cmpi ne, %half, %c1 : i32
    cf.cond_br %again, ^loop(%half : i32), ^done
  ^done:
    return
  }

  // The call comes after both stores, but before that of the next trip.
  // CHECK-LABEL: private @loop_with_a_call_shares_nothing_from_before_it(
  // CHECK-NOT: {{_span|snapshot}}"
  func.func @loop_with_a_call_shares_nothing_from_before_it(%p: i32, %count: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c1 = arith.constant 1 : i32
    %before_ok = "laksa.check"(%memory, %p) {reach = 8} : (memref<?xi8>, i32) -> i1
    %before_at = "laksa.address"(%p, %before_ok) {offset = 4, hint = 4} : (i32, i1) -> index
    %before_view = memref.view %memory[%before_at][] : memref<?xi8> to memref<i32>
    memref.store %count, %before_view[] {alignment = 1} : memref<i32>
    cf.br ^loop(%count : i32)
  ^loop(%n: i32):
    %cell_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %n, %cell_view[] {alignment = 1} : memref<i32>
    func.call @tick() : () -> ()
    %half = arith.shrui %n, %c1 : i32
    %again = arith.cmpi ne, %half, %c1 : i32
    cf.cond_br %again, ^loop(%half : i32), ^done
  ^done:
    return
  }

  // A span might move the bytes of the run, which cannot be held.
  // CHECK-LABEL: private @loop_with_a_run_makes_no_span(
  // CHECK-NOT: {{_span|snapshot}}"
  // CHECK: return
  func.func @loop_with_a_run_makes_no_span(%p: i32, %q: i32, %count: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %c4 = arith.constant 4 : i32
    %run = "laksa.write_run"(%p, %c4, %c0, %c1) : (i32, i32, i32, i32) -> memref<?xi8>
    %mapped = "laksa.is_mapped"(%run) : (memref<?xi8>) -> i1
    cf.cond_br %mapped, ^loop(%count : i32), ^done
  ^loop(%n: i32):
    %first_ok = "laksa.check"(%memory, %q) {reach = 4} : (memref<?xi8>, i32) -> i1
    %first_at = "laksa.address"(%q, %first_ok) {hint = 4} : (i32, i1) -> index
    %first_view = memref.view %memory[%first_at][] : memref<?xi8> to memref<i32>
    %first = memref.load %first_view[] {alignment = 1} : memref<i32>
    %second_ok = "laksa.check"(%memory, %q) {reach = 8} : (memref<?xi8>, i32) -> i1
    %second_at = "laksa.address"(%q, %second_ok) {offset = 4, hint = 4} : (i32, i1) -> index
    %second_view = memref.view %memory[%second_at][] : memref<?xi8> to memref<i32>
    %second = memref.load %second_view[] {alignment = 1} : memref<i32>
    %sum = arith.addi %first, %second : i32
    %tested = "laksa.proven"() : () -> i1
    %cell_at = "laksa.address"(%p, %tested) : (i32, i1) -> index
    %cell_view = memref.view %run[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %sum, %cell_view[] {alignment = 1} : memref<i32>
    %half = arith.shrui %n, %c1 : i32
    %again = arith.cmpi ne, %half, %c1 : i32
    cf.cond_br %again, ^loop(%half : i32), ^done
  ^done:
    return
  }

  // CHECK-LABEL: private @accesses_after_a_run_share_a_span(
  // CHECK: "laksa.read_run"
  // CHECK: ^bb2
  // CHECK: "laksa.write_span"
  func.func @accesses_after_a_run_share_a_span(%p: i32, %q: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %run = "laksa.read_run"(%p, %c1, %c0, %c1) : (i32, i32, i32, i32) -> memref<?xi8>
    %mapped = "laksa.is_mapped"(%run) : (memref<?xi8>) -> i1
    cf.cond_br %mapped, ^tick, ^done
  ^tick:
    func.call @tick() : () -> ()
    cf.br ^done
  ^done:
    %value_ok = "laksa.check"(%memory, %q) {reach = 4} : (memref<?xi8>, i32) -> i1
    %value_at = "laksa.address"(%q, %value_ok) {hint = 4} : (i32, i1) -> index
    %value_view = memref.view %memory[%value_at][] : memref<?xi8> to memref<i32>
    %value = memref.load %value_view[] {alignment = 1} : memref<i32>
    %cell_ok = "laksa.check"(%memory, %q) {reach = 8} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%q, %cell_ok) {offset = 4, hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %value, %cell_view[] {alignment = 1} : memref<i32>
    return
  }

  // The second loop is entered from the first one's latch, which runs on every trip.
  // CHECK-LABEL: private @hoisting_stays_out_of_an_earlier_loop(
  // CHECK: ^bb1(
  // CHECK-NOT: {{_span|snapshot}}"
  // CHECK: cf.cond_br
  func.func @hoisting_stays_out_of_an_earlier_loop(%p: i32, %count: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c1 = arith.constant 1 : i32
    cf.br ^first(%count : i32)
  ^first(%m: i32):
    %less = arith.subi %m, %c1 : i32
    %stays = arith.cmpi ne, %less, %c1 : i32
    cf.cond_br %stays, ^first(%less : i32), ^second(%count : i32)
  ^second(%n: i32):
    %cell_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %n, %cell_view[] {alignment = 1} : memref<i32>
    %half = arith.shrui %n, %c1 : i32
    %again = arith.cmpi ne, %half, %c1 : i32
    cf.cond_br %again, ^second(%half : i32), ^done
  ^done:
    return
  }
}
