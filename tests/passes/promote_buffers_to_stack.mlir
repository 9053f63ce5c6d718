// RUN: --promote-buffers-to-stack
// CHECK-NOT: laksa.arena
func.func private @use(memref<1000xi32>)

// CHECK-LABEL: @buffer_leaves_its_loop
// CHECK: memref.alloca() : memref<1000xi32>
// CHECK-NEXT: scf.for
// CHECK-NOT: memref.dealloc
func.func @buffer_leaves_its_loop(%n: index) {
  scf.for %i = %n to %n step %n {
    %b = memref.alloc() : memref<1000xi32>
    func.call @use(%b) : (memref<1000xi32>) -> ()
    memref.dealloc %b : memref<1000xi32>
  }
  return
}

// CHECK-LABEL: @returned_buffer_stays
// CHECK-NEXT: memref.alloc()
func.func @returned_buffer_stays() -> memref<2x2xi32> {
  %b = memref.alloc() : memref<4xi32>
  %square = memref.expand_shape %b [[0, 1]] output_shape [2, 2] : memref<4xi32> into memref<2x2xi32>
  return %square : memref<2x2xi32>
}
