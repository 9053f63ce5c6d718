// RUN: --mem2reg
func.func private @host(memref<i32>)

// CHECK-LABEL: @variable_is_promoted
// CHECK-NEXT: return %0
func.func @variable_is_promoted(%a: i32) -> i32 {
  %variable = memref.alloca() : memref<i32>
  memref.store %a, %variable[] : memref<i32>
  %value = memref.load %variable[] : memref<i32>
  return %value : i32
}

// CHECK-LABEL: @buffer_that_escapes_stays
// CHECK: memref.load
func.func @buffer_that_escapes_stays(%a: i32) -> i32 {
  %variable = memref.alloca() : memref<i32>
  memref.store %a, %variable[] : memref<i32>
  call @host(%variable) : (memref<i32>) -> ()
  %value = memref.load %variable[] : memref<i32>
  return %value : i32
}

// CHECK-LABEL: @function_with_regions_stays
// CHECK: memref.load
func.func @function_with_regions_stays(%a: i32, %c: i1) -> i32 {
  %variable = memref.alloca() : memref<i32>
  scf.if %c {
    memref.store %a, %variable[] : memref<i32>
  }
  %value = memref.load %variable[] : memref<i32>
  return %value : i32
}
