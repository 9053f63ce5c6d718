// RUN: --find-variables
// A variable prints like the buffer that it was, except that it has no memory space.
func.func private @host(memref<i32, 3>)

// CHECK-LABEL: @only_a_scalar_that_does_not_escape_is_a_variable
// CHECK: memref.alloca() : memref<i32>
// CHECK-NEXT: memref.alloca() : memref<i32, 3>
// CHECK-NEXT: memref.alloca() : memref<1xi32, 3>
func.func @only_a_scalar_that_does_not_escape_is_a_variable(%x: i32, %i: index) {
  %variable = memref.alloca() : memref<i32, 3>
  %escapes = memref.alloca() : memref<i32, 3>
  %array = memref.alloca() : memref<1xi32, 3>
  memref.store %x, %variable[] : memref<i32, 3>
  memref.store %x, %array[%i] : memref<1xi32, 3>
  call @host(%escapes) : (memref<i32, 3>) -> ()
  return
}
