// RUN: --find-variables
// A variable prints as the buffer that it was, so the pass shows only once mem2reg has followed it
// (find_variables.mlir). Until then the store and the load must stay.
// CHECK-LABEL: @variable_prints_as_a_buffer
// CHECK-NEXT: %[[VARIABLE:.*]] = memref.alloca() : memref<i32>
// CHECK-NEXT: memref.store %0, %[[VARIABLE]][]
// CHECK-NEXT: %[[VALUE:.*]] = memref.load %[[VARIABLE]][]
// CHECK-NEXT: return %[[VALUE]]
func.func @variable_prints_as_a_buffer(%initial: i32) -> i32 {
  %variable = memref.alloca() : memref<i32>
  memref.store %initial, %variable[] : memref<i32>
  %value = memref.load %variable[] : memref<i32>
  return %value : i32
}
