// RUN: --check-convertible
// The ops that it refuses are in tests/kernels/test_kernels.py.
// CHECK-LABEL: @what_c_can_do_passes_unchanged
// CHECK-NEXT: scf.if %0
// CHECK-NEXT: memref.copy %1, %2
// CHECK: builtin.unrealized_conversion_cast %3
func.func @what_c_can_do_passes_unchanged(%c: i1, %a: memref<4xi32>, %b: memref<4xi32>, %i: index) -> i64 {
  scf.if %c {
    memref.copy %a, %b : memref<4xi32> to memref<4xi32>
  }
  %same_width = builtin.unrealized_conversion_cast %i : index to i64
  return %same_width : i64
}
