// RUN: --summarize
module attributes {laksa.stage = "raised"} {
  // A memory that reachable code grows is not fixed.
  // CHECK: "laksa.memory"() {sym_name = "memory", laksa.min = 1{{(, laksa.space = 1)?}}}
  "laksa.memory"() {sym_name = "memory", laksa.min = 1} : () -> ()
  func.func private @tick() attributes {laksa.module = "env", laksa.field = "tick"}
  "laksa.table"() {sym_name = "table", laksa.type = "r", laksa.min = 1, laksa.fixed, laksa.items = [@grows]} : () -> ()
  func.func private @dispatch(i32) attributes {laksa.target = @table}

  // This grows the memory itself.
  // CHECK-LABEL: func.func private @grows
  // CHECK-NOT: never_grows
  func.func @grows() {
    %c1 = arith.constant 1 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %old_size = "laksa.memory_grow"(%memory, %c1) : (memref<?xi8>, i32) -> i32
    return
  }

  // Growth passes to direct callers.
  // CHECK-LABEL: func.func private @calls_it
  // CHECK-NOT: never_grows
  func.func @calls_it() {
    call @grows() : () -> ()
    return
  }

  // It passes to indirect callers too.
  // CHECK-LABEL: func.func private @reaches_it_through_the_table
  // CHECK-NOT: never_grows
  func.func @reaches_it_through_the_table(%index: i32) {
    call @dispatch(%index) : (i32) -> ()
    return
  }

  // An import may call any export.
  // CHECK-LABEL: func.func private @lets_the_host_call_it
  // CHECK-NOT: never_grows
  func.func @lets_the_host_call_it() {
    call @tick() : () -> ()
    return
  }

  // Reading the size changes nothing.
  // CHECK-LABEL: func.func private @only_reads
  // CHECK-SAME: never_grows
  func.func @only_reads() -> i32 {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %size = "laksa.memory_size"(%memory) : (memref<?xi8>) -> i32
    return %size : i32
  }
}
