// RUN: --use-profile --profile-use use_profile.profile --ram 8K
// The profile holds this file's hash and the offset of its first load, so edit the two together.
module attributes {laksa.stage = "raised"} {
  "laksa.memory"() {sym_name = "memory", laksa.min = 1} : () -> ()

  // The first load ran, within one home. The second never ran.
  // CHECK-LABEL: @get
  // CHECK: "laksa.address"(%0, %{{.*}}, %c3_i32, %c3_i32, %c0_i32)
  // CHECK: "laksa.address"(%0, %{{.*}}, %c0_i32, %c1_i32, %c0_i32)
  func.func @get(%p: i32) -> i32 {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    %at = "laksa.address"(%p, %ok) : (i32, i1) -> index
    %view = memref.view %memory[%at][] : memref<?xi8> to memref<i32>
    %first = memref.load %view[] {alignment = 1} : memref<i32>
    %second = memref.load %view[] {alignment = 1} : memref<i32>
    return %second : i32
  }

  // Two ranges that are near make one home, which gets a block to spare.
  // CHECK-LABEL: @create
  // CHECK: "laksa.reserve"(%c1024_i32, %c1248_i32)
  // CHECK-NOT: laksa.reserve
  func.func @create() attributes {laksa.initializer} {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    "laksa.memory_create"(%memory) : (memref<?xi8>) -> ()
    return
  }
}
