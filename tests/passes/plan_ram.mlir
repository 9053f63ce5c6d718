// RUN: --plan-ram --ram 4K
// The stack is first, and the stack pointer is told from a counter by its use. The layout lists the
// lines, then a start and a size for the main, stack, data and flash windows.
// CHECK: laksa.layout = array<i64: {{[0-9]+}}, 66560, {{[0-9]+}}, 65472, 64, 0, 0, 65536, 1024,
module attributes {laksa.stage = "raised"} {
  "laksa.memory"() {sym_name = "memory", laksa.min = 2} : () -> ()
  // CHECK: memref.global {{.*}}@counter
  // CHECK-NOT: laksa.stack_pointer
  memref.global "private" @counter : memref<i32> = dense<4096> {laksa.mutable}
  // CHECK: memref.global {{.*}}@top {{.*}}laksa.stack_pointer
  memref.global "private" @top : memref<i32> = dense<65536> {laksa.mutable}
  "laksa.data"() {sym_name = "constants", laksa.placed, laksa.target = @memory, laksa.offset = 65536, laksa.bytes = "constant"} : () -> ()
  "laksa.data"() {sym_name = "variables", laksa.placed, laksa.target = @memory, laksa.offset = 66560, laksa.bytes = "variable"} : () -> ()

  // Both globals count down, but only one is used as an address and then restored.
  func.func @run(%value: i32) {
    %counter = memref.get_global @counter : memref<i32>
    %c-16 = arith.constant -16 : i32
    %top = memref.get_global @top : memref<i32>
    %c-64 = arith.constant -64 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %c64 = arith.constant 64 : i32
    %count = memref.load %counter[] : memref<i32>
    %fewer = arith.addi %count, %c-16 : i32
    memref.store %fewer, %counter[] : memref<i32>
    %old_top = memref.load %top[] : memref<i32>
    %frame = arith.addi %old_top, %c-64 : i32
    memref.store %frame, %top[] : memref<i32>
    %cell_ok = "laksa.check"(%memory, %frame) {reach = 4} : (memref<?xi8>, i32) -> i1
    %cell_at = "laksa.address"(%frame, %cell_ok) {hint = 4} : (i32, i1) -> index
    %cell_view = memref.view %memory[%cell_at][] : memref<?xi8> to memref<i32>
    memref.store %value, %cell_view[] {alignment = 1} : memref<i32>
    %restored = arith.addi %frame, %c64 : i32
    memref.store %restored, %top[] : memref<i32>
    return
  }
}
