// RUN: --infer-read-only
func.func private @host(memref<4xi32>)

// CHECK-LABEL: @copy(%0: memref<4xi32> {laksa.read_only}, %1: memref<4xi32>)
func.func @copy(%from: memref<4xi32>, %to: memref<4xi32>) {
  memref.copy %from, %to : memref<4xi32> to memref<4xi32>
  return
}

// CHECK-LABEL: @calls_write(%0: memref<4xi32> {laksa.read_only}, %1: memref<4xi32>, %2: memref<4xi32>)
func.func @calls_write(%a: memref<4xi32>, %b: memref<4xi32>, %c: memref<4xi32>) {
  call @copy(%a, %b) : (memref<4xi32>, memref<4xi32>) -> ()
  call @host(%c) : (memref<4xi32>) -> ()
  return
}

// The attribute in the text is not believed.
// CHECK-LABEL: @either_alias_is_written(%0: memref<i32>, %1: memref<i32>,
func.func @either_alias_is_written(%a: memref<i32> {laksa.read_only}, %b: memref<i32>, %c: i1, %x: i32) {
  %m = scf.if %c -> memref<i32> {
    scf.yield %a : memref<i32>
  } else {
    scf.yield %b : memref<i32>
  }
  memref.store %x, %m[] : memref<i32>
  return
}

// CHECK-LABEL: @recursion_passes_the_write_on(%0: memref<i32>, %1: memref<i32>, %2: memref<i32> {laksa.read_only},
func.func @recursion_passes_the_write_on(%a: memref<i32>, %b: memref<i32>, %c: memref<i32>, %x: i32) {
  memref.store %x, %a[] : memref<i32>
  call @recursion_passes_the_write_on(%b, %a, %c, %x) : (memref<i32>, memref<i32>, memref<i32>, i32) -> ()
  return
}
