// RUN: --map-windows
// A span's last operand is its guess: 4 tries the heap first and 7 flash, and both then all RAM.
module attributes {laksa.stage = "raised", laksa.ram = 4096, laksa.layout = array<i64: 16, 66560, 3328, 65472, 64, 0, 0, 65536, 1024, 65472, 64, 66592, 3296, 64, 1, 384>} {
  "laksa.memory"() {sym_name = "memory", laksa.min = 2, laksa.fixed} : () -> ()
  "laksa.table"() {sym_name = "table", laksa.type = "r", laksa.min = 2} : () -> ()
  func.func private @dispatch(i32) attributes {laksa.target = @table}

  // A callee that is two loads from an object comes from its class's constant table.
  // CHECK-LABEL: private @table_of_methods_is_sought_in_flash
  // CHECK: "laksa.read_span"({{.*}}, %c4_i32) :
  // CHECK: "laksa.read_span"({{.*}}, %c7_i32) :
  func.func @table_of_methods_is_sought_in_flash(%object: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %methods_ok = "laksa.check"(%memory, %object) {reach = 4} : (memref<?xi8>, i32) -> i1
    %methods_at = "laksa.address"(%object, %methods_ok) {hint = 4} : (i32, i1) -> index
    %methods_view = memref.view %memory[%methods_at][] : memref<?xi8> to memref<i32>
    %methods = memref.load %methods_view[] {alignment = 1} : memref<i32>
    %callee_ok = "laksa.check"(%memory, %methods) {reach = 16} : (memref<?xi8>, i32) -> i1
    %callee_at = "laksa.address"(%methods, %callee_ok) {offset = 12, hint = 4} : (i32, i1) -> index
    %callee_view = memref.view %memory[%callee_at][] : memref<?xi8> to memref<i32>
    %callee = memref.load %callee_view[] {alignment = 1} : memref<i32>
    call @dispatch(%callee) : (i32) -> ()
    return
  }

  // A callee that is one load away is a field of the object.
  // CHECK-LABEL: private @object_that_holds_its_callee_is_not
  // CHECK: "laksa.read_span"({{.*}}, %c4_i32) :
  func.func @object_that_holds_its_callee_is_not(%object: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %callee_ok = "laksa.check"(%memory, %object) {reach = 16} : (memref<?xi8>, i32) -> i1
    %callee_at = "laksa.address"(%object, %callee_ok) {offset = 12, hint = 4} : (i32, i1) -> index
    %callee_view = memref.view %memory[%callee_at][] : memref<?xi8> to memref<i32>
    %callee = memref.load %callee_view[] {alignment = 1} : memref<i32>
    call @dispatch(%callee) : (i32) -> ()
    return
  }
}
