// RUN: --version-loops
// A run's last operand tells whether it is its loop's first, which may move bytes and succeed.
module attributes {laksa.stage = "raised", laksa.ram = 8192, laksa.pool_budget = 8192} {
  func.func private @tick() attributes {laksa.module = "env", laksa.field = "tick"}
  "laksa.memory"() {sym_name = "memory", laksa.min = 1, laksa.fixed} : () -> ()

  // The run that is written comes first, although the load does in the loop.
  // CHECK-LABEL: private @copy_goes_through_two_runs(
  // CHECK: %[[TO:.*]] = "laksa.write_run"({{.*}}, %c1_i32)
  // CHECK: %[[FROM:.*]] = "laksa.read_run"({{.*}}, %c0_i32)
  // CHECK: "laksa.cold"
  // CHECK: "laksa.check"
  // CHECK: memref.store
  // CHECK-NOT: "laksa.check"
  // CHECK: memref.view %[[FROM]]
  // CHECK-NOT: "laksa.check"
  // CHECK: memref.view %[[TO]]
  func.func @copy_goes_through_two_runs(%start: i32, %end: i32, %distance: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %step = arith.constant 4 : i32
    cf.br ^loop(%start : i32)
  ^loop(%p: i32):
    %q = arith.addi %p, %distance : i32
    %value_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %value_at = "laksa.address"(%p, %value_ok) {hint = 4} : (i32, i1) -> index
    %value_view = memref.view %memory[%value_at][] : memref<?xi8> to memref<i32>
    %value = memref.load %value_view[] {alignment = 1} : memref<i32>
    %cell_ok = "laksa.check"(%memory, %q) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%q, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %value, %cell_view[] {alignment = 1} : memref<i32>
    %next = arith.addi %p, %step : i32
    %again = arith.cmpi ult, %next, %end : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    return
  }

  // A run may fail for bytes that are in bounds.
  // CHECK-LABEL: private @loop_that_only_reads_keeps_its_copy(
  // CHECK: "laksa.read_run"
  // CHECK-NOT: "laksa.trap_if"
  // CHECK: "laksa.cold"
  func.func @loop_that_only_reads_keeps_its_copy(%start: i32, %end: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %step = arith.constant 4 : i32
    cf.br ^loop(%start : i32)
  ^loop(%p: i32):
    %value_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %value_at = "laksa.address"(%p, %value_ok) {hint = 4} : (i32, i1) -> index
    %value_view = memref.view %memory[%value_at][] : memref<?xi8> to memref<i32>
    %value = memref.load %value_view[] {alignment = 1} : memref<i32>
    %next = arith.addi %p, %step : i32
    %again = arith.cmpi ult, %next, %end : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    return
  }

  // The bytes between them may lie elsewhere in the pool.
  // CHECK-LABEL: private @distant_streams_get_a_run_each(
  // CHECK: "laksa.write_run"
  // CHECK: "laksa.read_run"
  func.func @distant_streams_get_a_run_each(%start: i32, %end: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %step = arith.constant 4 : i32
    cf.br ^loop(%start : i32)
  ^loop(%p: i32):
    %distance = arith.constant 4096 : i32
    %q = arith.addi %p, %distance : i32
    %value_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %value_at = "laksa.address"(%p, %value_ok) {hint = 4} : (i32, i1) -> index
    %value_view = memref.view %memory[%value_at][] : memref<?xi8> to memref<i32>
    %value = memref.load %value_view[] {alignment = 1} : memref<i32>
    %cell_ok = "laksa.check"(%memory, %q) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%q, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %value, %cell_view[] {alignment = 1} : memref<i32>
    %next = arith.addi %p, %step : i32
    %again = arith.cmpi ult, %next, %end : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    return
  }

  // CHECK-LABEL: private @lone_load_may_stay_in_the_loop(
  // CHECK: "laksa.write_run"
  func.func @lone_load_may_stay_in_the_loop(%start: i32, %end: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %step = arith.constant 4 : i32
    cf.br ^loop(%start : i32)
  ^loop(%p: i32):
    %q_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %q_at = "laksa.address"(%p, %q_ok) {hint = 4} : (i32, i1) -> index
    %q_view = memref.view %memory[%q_at][] : memref<?xi8> to memref<i32>
    %q = memref.load %q_view[] {alignment = 1} : memref<i32>
    %value_ok = "laksa.check"(%memory, %q) {reach = 4} : (memref<?xi8>, i32) -> i1
    %value_at = "laksa.address"(%q, %value_ok) {hint = 4} : (i32, i1) -> index
    %value_view = memref.view %memory[%value_at][] : memref<?xi8> to memref<i32>
    %value = memref.load %value_view[] {alignment = 1} : memref<i32>
    %cell_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %value, %cell_view[] {alignment = 1} : memref<i32>
    %next = arith.addi %p, %step : i32
    %again = arith.cmpi ult, %next, %end : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    return
  }

  // CHECK-LABEL: private @lone_store_would_move_the_bytes(
  // CHECK-NOT: _run"
  func.func @lone_store_would_move_the_bytes(%start: i32, %end: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %step = arith.constant 4 : i32
    cf.br ^loop(%start : i32)
  ^loop(%p: i32):
    %q_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %q_at = "laksa.address"(%p, %q_ok) {hint = 4} : (i32, i1) -> index
    %q_view = memref.view %memory[%q_at][] : memref<?xi8> to memref<i32>
    %q = memref.load %q_view[] {alignment = 1} : memref<i32>
    %cell_ok = "laksa.check"(%memory, %q) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%q, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %p, %cell_view[] {alignment = 1} : memref<i32>
    %next = arith.addi %p, %step : i32
    %again = arith.cmpi ult, %next, %end : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    return
  }

  // CHECK-LABEL: private @call_would_move_the_bytes(
  // CHECK-NOT: _run"
  func.func @call_would_move_the_bytes(%start: i32, %end: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %step = arith.constant 4 : i32
    cf.br ^loop(%start : i32)
  ^loop(%p: i32):
    %cell_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %p, %cell_view[] {alignment = 1} : memref<i32>
    func.call @tick() : () -> ()
    %next = arith.addi %p, %step : i32
    %again = arith.cmpi ult, %next, %end : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    return
  }

  // CHECK-LABEL: private @bulk_op_would_move_the_bytes(
  // CHECK-NOT: _run"
  func.func @bulk_op_would_move_the_bytes(%start: i32, %end: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %step = arith.constant 4 : i32
    cf.br ^loop(%start : i32)
  ^loop(%p: i32):
    %cell_ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%p, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %p, %cell_view[] {alignment = 1} : memref<i32>
    "laksa.memory_fill"(%memory, %end, %end, %end) : (memref<?xi8>, i32, i32, i32) -> ()
    %next = arith.addi %p, %step : i32
    %again = arith.cmpi ult, %next, %end : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    return
  }
}
