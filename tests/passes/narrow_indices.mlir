// RUN: --narrow-indices
// CHECK-LABEL: @counter_that_fits
// CHECK: scf.for unsigned %[[I:.*]] = %c0_i32 to %c8_i32 step %c1_i32 : i32
// CHECK-NEXT: %[[TWICE:.*]] = arith.addi %[[I]], %[[I]] : i32
// CHECK-NEXT: %[[AT:.*]] = arith.index_cast %[[TWICE]] : i32 to index
// CHECK-NEXT: memref.store %1, %0[%[[AT]]]
func.func @counter_that_fits(%m: memref<16xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c1 {
    %twice = arith.addi %i, %i : index
    memref.store %x, %m[%twice] : memref<16xi32>
  }
  return
}

// CHECK-LABEL: @unknown_index_is_checked_before_it_is_narrowed
// CHECK: %[[TWICE:.*]] = arith.addi %1, %1 : index
// CHECK-NEXT: arith.cmpi uge, %[[TWICE]], %c16 : index
// CHECK-NEXT: "laksa.trap_if"
// CHECK-NEXT: arith.index_cast %[[TWICE]] : index to i32
func.func @unknown_index_is_checked_before_it_is_narrowed(%m: memref<16xi32>, %i: index) -> i32 {
  %twice = arith.addi %i, %i : index
  %x = memref.load %m[%twice] : memref<16xi32>
  return %x : i32
}
