// RUN: --map-memref-spirv-storage-class=client-api=opencl
// CHECK: @table : memref<2xi8, #spirv.storage_class<UniformConstant>> = dense<[1, 2]>
memref.global constant @table : memref<2xi8, 4> = dense<[1, 2]>

// CHECK: @f(%0: memref<f32, #spirv.storage_class<CrossWorkgroup>>, %1: tensor<2xi8>)
// CHECK-SAME: test.kinds = [memref<i8, #spirv.storage_class<Image>>]
// CHECK: "test.make"() {like = memref<i32, #spirv.storage_class<Generic>>}
// CHECK-SAME: -> memref<4xi32, #spirv.storage_class<Workgroup>>
func.func @f(%m: memref<f32>, %t: tensor<2xi8>) attributes {test.kinds = [memref<i8, 7>]} {
  %made = "test.make"() {like = memref<i32, 1>} : () -> memref<4xi32, 3>
  return
}
