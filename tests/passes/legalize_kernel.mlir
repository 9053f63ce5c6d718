// RUN: --legalize-kernel
// The kernel takes the form of raised wasm: it has branches for regions, and its traps are spelled out.
// CHECK-LABEL: func.func @store_if
// CHECK-NOT: scf.
// CHECK: cf.cond_br
// CHECK: "laksa.trap_if"{{.*}}out_of_bounds
// CHECK: memref.store
// CHECK-NOT: scf.
func.func @store_if(%wanted: i1, %buffer: memref<8xf32>, %at: index, %value: f32) {
  scf.if %wanted {
    memref.store %value, %buffer[%at] : memref<8xf32>
  }
  return
}
