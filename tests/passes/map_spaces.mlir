// RUN: --map-spaces --section 7=.fast --section code=.hot
// CHECK: memref.global {{.*}}@mapped {{.*}}laksa.section = ".fast"
memref.global "private" @mapped : memref<i32, 7> = dense<0> {laksa.mutable}
// CHECK-NOT: laksa.section
memref.global "private" @unmapped : memref<i32, 8> = dense<0> {laksa.mutable}
memref.global "private" @ordinary : memref<i32> = dense<0> {laksa.mutable}

// CHECK: func.func {{.*}}@set{{.*}}laksa.section = ".hot"
func.func @set(%value: i32) {
  %mapped = memref.get_global @mapped : memref<i32, 7>
  memref.store %value, %mapped[] : memref<i32, 7>
  %unmapped = memref.get_global @unmapped : memref<i32, 8>
  memref.store %value, %unmapped[] : memref<i32, 8>
  %ordinary = memref.get_global @ordinary : memref<i32>
  memref.store %value, %ordinary[] : memref<i32>
  return
}
