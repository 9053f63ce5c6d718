// RUN: --raise-wasm-mlir
module attributes {laksa.stage = "wasmssa"} {
  // Both cases are undefined for arith.divsi.
  // CHECK-LABEL: @division_spells_out_both_traps
  // CHECK: kind = "divide_by_zero"
  // CHECK: kind = "overflow"
  // CHECK: arith.divsi
  wasmssa.func @division_spells_out_both_traps(%x_local: !wasmssa<local ref to i32>, %y_local: !wasmssa<local ref to i32>) -> i32 {
    %x = wasmssa.local_get %x_local : ref to i32
    %y = wasmssa.local_get %y_local : ref to i32
    %result = wasmssa.div_si %x %y : i32
    wasmssa.return %result : i32
  }

  // The divisor is neither 0 nor -1.
  // CHECK-LABEL: @safe_divisor_needs_no_trap
  // CHECK-NOT: laksa.trap
  // CHECK: arith.divsi
  wasmssa.func @safe_divisor_needs_no_trap(%x_local: !wasmssa<local ref to i32>) -> i32 {
    %x = wasmssa.local_get %x_local : ref to i32
    %seven = wasmssa.const 7 : i32
    %result = wasmssa.div_si %x %seven : i32
    wasmssa.return %result : i32
  }

  // The least integer modulo -1 is 0 in wasm, and undefined for arith.remsi.
  // CHECK-LABEL: @remainder_by_minus_one_is_guarded_and_does_not_trap
  // CHECK: kind = "divide_by_zero"
  // CHECK-NOT: kind = "overflow"
  // CHECK: %[[DIVISOR:.*]] = arith.select
  // CHECK: arith.remsi %{{.*}}, %[[DIVISOR]]
  wasmssa.func @remainder_by_minus_one_is_guarded_and_does_not_trap(%x_local: !wasmssa<local ref to i32>, %y_local: !wasmssa<local ref to i32>) -> i32 {
    %x = wasmssa.local_get %x_local : ref to i32
    %y = wasmssa.local_get %y_local : ref to i32
    %result = wasmssa.rem_si %x %y : i32
    wasmssa.return %result : i32
  }

  // wasm takes the count modulo the width.
  // CHECK-LABEL: @shift_count_is_masked
  // CHECK: %[[COUNT:.*]] = arith.andi %{{.*}}, %c63_i64
  // CHECK: arith.shli %{{.*}}, %[[COUNT]]
  wasmssa.func @shift_count_is_masked(%x_local: !wasmssa<local ref to i64>, %count_local: !wasmssa<local ref to i64>) -> i64 {
    %x = wasmssa.local_get %x_local : ref to i64
    %count = wasmssa.local_get %count_local : ref to i64
    %result = wasmssa.shl %x by %count bits : i64
    wasmssa.return %result : i64
  }

  // This is the one comparison that is true of unordered operands.
  // CHECK-LABEL: @float_ne_holds_for_nan
  // CHECK: arith.cmpf une
  wasmssa.func @float_ne_holds_for_nan(%x_local: !wasmssa<local ref to f32>) -> i32 {
    %x = wasmssa.local_get %x_local : ref to f32
    %result = wasmssa.ne %x %x : f32 -> i32
    wasmssa.return %result : i32
  }

  // A NaN has a trap of its own.
  // CHECK-LABEL: @truncation_tests_nan_before_range
  // CHECK: kind = "invalid_conversion"
  // CHECK: kind = "overflow"
  // CHECK: arith.fptosi
  wasmssa.func @truncation_tests_nan_before_range(%x_local: !wasmssa<local ref to f64>) -> i32 {
    %x = wasmssa.local_get %x_local : ref to f64
    %result = "laksa.trunc_s"(%x) : (f64) -> i32
    wasmssa.return %result : i32
  }
}
