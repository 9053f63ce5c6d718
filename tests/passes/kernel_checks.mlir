// RUN: --lower-affine --convert-to-emitc
// CHECK-LABEL: @loop_bounds_prove_the_accesses
// CHECK-NOT: {{trap_if|ui64}}
// CHECK: return
func.func @loop_bounds_prove_the_accesses(%m: memref<10xi32>) {
  affine.for %i = -4 to 6 step 3 {
    affine.for %j = max affine_map<(i) -> (0, i)>(%i) to min affine_map<(i) -> (10, i + 20)>(%i) {
      %x = affine.load %m[%j] : memref<10xi32>
      affine.store %x, %m[(%i - %j) mod 10] : memref<10xi32>
    }
  }
  return
}

// CHECK-LABEL: @one_past_the_end_is_checked
// CHECK: trap_if
func.func @one_past_the_end_is_checked(%m: memref<10xi32>, %x: i32) {
  affine.for %i = 0 to 10 step 3 {
    affine.store %x, %m[%i + 1] : memref<10xi32>
  }
  return
}

// CHECK-LABEL: @counter_that_wraps_is_checked
// CHECK: trap_if
func.func @counter_that_wraps_is_checked(%m: memref<128xi32>, %x: i32) {
  %from = arith.constant 0 : i8
  %to = arith.constant 127 : i8
  %step = arith.constant 100 : i8
  scf.for %i = %from to %to step %step : i8 {
    %at = arith.index_cast %i : i8 to index
    memref.store %x, %m[%at] : memref<128xi32>
  }
  return
}
