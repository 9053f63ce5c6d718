// RUN: --flatten-memrefs
// CHECK: @scalar : memref<1xi32> = {{.*}}laksa.space = 3
memref.global @scalar : memref<i32, 3> = dense<7>

// CHECK-LABEL: @strided_memref_becomes_a_row(%0: memref<10xi32>,
// CHECK: %[[AT:.*]] = arith.muli %1, %c3
// CHECK-NEXT: memref.load %0[%[[AT]]]
func.func @strided_memref_becomes_a_row(%m: memref<4xi32, strided<[3], offset: 5>>, %i: index) -> i32 {
  %x = memref.load %m[%i] : memref<4xi32, strided<[3], offset: 5>>
  return %x : i32
}

// CHECK-LABEL: @reshape_is_cast_once
// CHECK: %[[FLAT:.*]] = "laksa.array_at"(%0, %c0) : (memref<2x3xi32>, index) -> memref<6xi32>
// CHECK-NEXT: memref.load %[[FLAT]][%1]
// CHECK-NEXT: memref.store %{{.*}}, %[[FLAT]][%2]
func.func @reshape_is_cast_once(%m: memref<2x3xi32>, %i: index, %j: index) {
  %flat = memref.reinterpret_cast %m to offset: [0], sizes: [6], strides: [1] : memref<2x3xi32> to memref<6xi32>
  %x = memref.load %flat[%i] : memref<6xi32>
  memref.store %x, %flat[%j] : memref<6xi32>
  return
}

// CHECK-LABEL: @array_keeps_its_dimensions(%0: memref<2x3xi32>,
// CHECK-NEXT: memref.load %0[%1, %1]
func.func @array_keeps_its_dimensions(%m: memref<2x3xi32>, %i: index) -> i32 {
  %x = memref.load %m[%i, %i] : memref<2x3xi32>
  return %x : i32
}
