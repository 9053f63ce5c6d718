// RUN: --instrument
// A write is noted after it is made, with its whole address. A load writes nothing.
// CHECK: laksa.profiles
module attributes {laksa.stage = "raised"} {
  "laksa.memory"() {sym_name = "memory", laksa.min = 1} : () -> ()

  // CHECK-LABEL: @copy_word
  // CHECK: memref.load
  // CHECK-NOT: laksa.note_write
  // CHECK: memref.store
  // CHECK: %[[ADDRESS:.*]] = arith.addi %0, %c8_i32
  // CHECK: "laksa.note_write"(%[[ADDRESS]], %c4_i32)
  func.func @copy_word(%p: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %ok = "laksa.check"(%memory, %p) {reach = 12} : (memref<?xi8>, i32) -> i1
    %from_at = "laksa.address"(%p, %ok) : (i32, i1) -> index
    %from = memref.view %memory[%from_at][] : memref<?xi8> to memref<i32>
    %value = memref.load %from[] {alignment = 1} : memref<i32>
    %to_at = "laksa.address"(%p, %ok) {offset = 8} : (i32, i1) -> index
    %to = memref.view %memory[%to_at][] : memref<?xi8> to memref<i32>
    memref.store %value, %to[] {alignment = 1} : memref<i32>
    return
  }

  // CHECK-LABEL: @fill
  // CHECK: "laksa.note_write"(%0, %2)
  func.func @fill(%p: i32, %byte: i32, %count: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    "laksa.memory_fill"(%memory, %p, %byte, %count) : (memref<?xi8>, i32, i32, i32) -> ()
    return
  }
}
