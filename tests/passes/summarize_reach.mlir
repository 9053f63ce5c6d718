// RUN: --summarize
module attributes {laksa.stage = "raised"} {
  // Only unreachable code grows the memory, so it is fixed.
  // CHECK: "laksa.memory"{{.*}}laksa.fixed}
  "laksa.memory"() {sym_name = "memory", laksa.min = 1} : () -> ()
  "laksa.export"() {name = "memory", of = @memory} : () -> ()
  "laksa.table"() {sym_name = "table", laksa.type = "r", laksa.min = 2, laksa.fixed, laksa.items = [@of_the_called_type, @of_another_type]} : () -> ()
  func.func private @dispatch(i32) attributes {laksa.target = @table}

  // A call from itself does not keep a function.
  // CHECK-NOT: @unreachable_grower
  func.func private @unreachable_grower() {
    %c1 = arith.constant 1 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %old_size = "laksa.memory_grow"(%memory, %c1) : (memref<?xi8>, i32) -> i32
    call @unreachable_grower() : () -> ()
    return
  }

  // The indirect call may reach this.
  // CHECK: func.func private @of_the_called_type() attributes {{.*}}laksa.indirect} {
  func.func private @of_the_called_type() {
    return
  }

  // It keeps its slot, so that calling it is a type mismatch and not a null element.
  // CHECK: func.func private @of_another_type(f64) attributes {{.*}}laksa.never_called}{{$}}
  func.func private @of_another_type(%x: f64) {
    return
  }

  // This makes the only indirect call.
  func.func @call(%index: i32) {
    call @dispatch(%index) : (i32) -> ()
    return
  }
}
