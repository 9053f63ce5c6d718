// RUN: --raise-wasm-mlir
module attributes {laksa.stage = "wasmssa"} {
  wasmssa.memory @memory !wasmssa<limit[1:]>

  // wasm gives every local a first value.
  // CHECK-LABEL: @local_is_an_alloca_that_starts_at_zero
  // CHECK: %[[LOCAL:.*]] = memref.alloca() : memref<i64>
  // CHECK: memref.store %c0_i64, %[[LOCAL]][]
  // CHECK: memref.load %[[LOCAL]][]
  wasmssa.func @local_is_an_alloca_that_starts_at_zero() -> i64 {
    %local = wasmssa.local of type i64
    %result = wasmssa.local_get %local : ref to i64
    wasmssa.return %result : i64
  }

  // The check guards the load. The hint may be false, so it proves no alignment.
  // CHECK-LABEL: @check_reaches_past_offset_and_width
  // CHECK: %[[CHECK:.*]] = "laksa.check"({{.*}}) {reach = 14}
  // CHECK: "laksa.address"(%{{.*}}, %[[CHECK]]) {offset = 12
  // CHECK: memref.view
  // CHECK: memref.load {{.*}} {alignment = 1} : memref<i16>
  wasmssa.func @check_reaches_past_offset_and_width(%p_local: !wasmssa<local ref to i32>) -> i32 {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %p = wasmssa.local_get %p_local : ref to i32
    %result = "laksa.load16_u"(%memory, %p) {offset = 12, hint = 2} : (memref<?xi8>, i32) -> i32
    wasmssa.return %result : i32
  }

  // The memory has at least one page.
  // CHECK-LABEL: @last_word_of_the_minimum_needs_no_check
  // CHECK-NOT: laksa.check
  // CHECK: func.return
  wasmssa.func @last_word_of_the_minimum_needs_no_check() -> i32 {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %p = wasmssa.const 65532 : i32
    %result = "laksa.load"(%memory, %p) {hint = 4} : (memref<?xi8>, i32) -> i32
    wasmssa.return %result : i32
  }

  // It may have no more than that.
  // CHECK-LABEL: @one_byte_further_keeps_its_check
  // CHECK: laksa.check
  wasmssa.func @one_byte_further_keeps_its_check() -> i32 {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %p = wasmssa.const 65533 : i32
    %result = "laksa.load"(%memory, %p) {hint = 4} : (memref<?xi8>, i32) -> i32
    wasmssa.return %result : i32
  }

  // A branch to a loop goes to its start.
  // CHECK-LABEL: @loop_branches_back
  // CHECK-NOT: wasmssa
  // CHECK: cf.cond_br %{{.*}}, ^bb1,
  // CHECK-NOT: wasmssa
  wasmssa.func @loop_branches_back(%again_local: !wasmssa<local ref to i32>) {
    %again = wasmssa.local_get %again_local : ref to i32
    wasmssa.loop : {
      wasmssa.branch_if %again to level 0 else ^leave
    ^leave:
      wasmssa.block_return
    }> ^done
  ^done:
    wasmssa.return
  }
}
