// RUN: --buffer-results-to-out-params=hoist-static-allocs
// CHECK-LABEL: @own_buffer_becomes_the_parameter(%0: i8, %1: memref<2xi8> {laksa.result = 2}) -> i8
// CHECK-NOT: memref.{{alloc|copy}}
// CHECK: return %0 : i8
func.func @own_buffer_becomes_the_parameter(%x: i8) -> (i8, memref<2xi8>) {
  %new = memref.alloc() : memref<2xi8>
  affine.store %x, %new[0] : memref<2xi8>
  return %x, %new : i8, memref<2xi8>
}

// CHECK-LABEL: @second_use_and_argument_are_copied
// CHECK: call @own_buffer_becomes_the_parameter(%1, %2)
// CHECK-NEXT: memref.copy %2, %3
// CHECK-NEXT: memref.copy %0, %4
func.func @second_use_and_argument_are_copied(%given: memref<2xi8>, %x: i8)
    -> (memref<2xi8>, memref<2xi8>, memref<2xi8>) {
  %y, %new = call @own_buffer_becomes_the_parameter(%x) : (i8) -> (i8, memref<2xi8>)
  return %new, %new, %given : memref<2xi8>, memref<2xi8>, memref<2xi8>
}
