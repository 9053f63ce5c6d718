// RUN: --drop-float-guards
module attributes {laksa.stage = "raised"} {
  // This is the test that Clang writes before a conversion.
  // CHECK-LABEL: @magnitude_test_rules_out_both_traps
  // CHECK-NOT: laksa.trap_if
  func.func @magnitude_test_rules_out_both_traps(%x: f64) -> i32 {
    %c0 = arith.constant 0 : i32
    %limit = arith.constant 2147483648.0 : f64
    %low = arith.constant -2147483649.0 : f64
    %high = arith.constant 2147483648.0 : f64
    %magnitude = math.absf %x : f64
    %is_small = arith.cmpf olt, %magnitude, %limit : f64
    cf.cond_br %is_small, ^convert, ^give_up
  ^convert:
    %is_nan = arith.cmpf une, %x, %x : f64
    "laksa.trap_if"(%is_nan) {kind = "invalid_conversion"} : (i1) -> ()
    %too_low = arith.cmpf ole, %x, %low : f64
    %too_high = arith.cmpf oge, %x, %high : f64
    %overflows = arith.ori %too_low, %too_high : i1
    "laksa.trap_if"(%overflows) {kind = "overflow"} : (i1) -> ()
    %integer = arith.fptosi %x : f64 to i32
    return %integer : i32
  ^give_up:
    return %c0 : i32
  }

  // 2147483648 passes the test, and overflows.
  // CHECK-LABEL: @wider_limit_rules_out_only_nan
  // CHECK-NOT: invalid_conversion
  // CHECK: overflow
  func.func @wider_limit_rules_out_only_nan(%x: f64) -> i32 {
    %c0 = arith.constant 0 : i32
    %limit = arith.constant 2147483649.0 : f64
    %low = arith.constant -2147483649.0 : f64
    %high = arith.constant 2147483648.0 : f64
    %magnitude = math.absf %x : f64
    %is_small = arith.cmpf olt, %magnitude, %limit : f64
    cf.cond_br %is_small, ^convert, ^give_up
  ^convert:
    %is_nan = arith.cmpf une, %x, %x : f64
    "laksa.trap_if"(%is_nan) {kind = "invalid_conversion"} : (i1) -> ()
    %too_low = arith.cmpf ole, %x, %low : f64
    %too_high = arith.cmpf oge, %x, %high : f64
    %overflows = arith.ori %too_low, %too_high : i1
    "laksa.trap_if"(%overflows) {kind = "overflow"} : (i1) -> ()
    %integer = arith.fptosi %x : f64 to i32
    return %integer : i32
  ^give_up:
    return %c0 : i32
  }

  // Any negative number passes the test.
  // CHECK-LABEL: @upper_limit_alone_leaves_the_lower
  // CHECK: overflow
  func.func @upper_limit_alone_leaves_the_lower(%x: f64) -> i32 {
    %c0 = arith.constant 0 : i32
    %limit = arith.constant 2147483648.0 : f64
    %low = arith.constant -2147483649.0 : f64
    %high = arith.constant 2147483648.0 : f64
    %is_small = arith.cmpf olt, %x, %limit : f64
    cf.cond_br %is_small, ^convert, ^give_up
  ^convert:
    %is_nan = arith.cmpf une, %x, %x : f64
    "laksa.trap_if"(%is_nan) {kind = "invalid_conversion"} : (i1) -> ()
    %too_low = arith.cmpf ole, %x, %low : f64
    %too_high = arith.cmpf oge, %x, %high : f64
    %overflows = arith.ori %too_low, %too_high : i1
    "laksa.trap_if"(%overflows) {kind = "overflow"} : (i1) -> ()
    %integer = arith.fptosi %x : f64 to i32
    return %integer : i32
  ^give_up:
    return %c0 : i32
  }

  // -1 has a small magnitude, and no unsigned value.
  // CHECK-LABEL: @unsigned_conversion_still_fears_negatives
  // CHECK: overflow
  func.func @unsigned_conversion_still_fears_negatives(%x: f64) -> i32 {
    %c0 = arith.constant 0 : i32
    %limit = arith.constant 2147483648.0 : f64
    %low = arith.constant -1.0 : f64
    %high = arith.constant 4294967296.0 : f64
    %magnitude = math.absf %x : f64
    %is_small = arith.cmpf olt, %magnitude, %limit : f64
    cf.cond_br %is_small, ^convert, ^give_up
  ^convert:
    %is_nan = arith.cmpf une, %x, %x : f64
    "laksa.trap_if"(%is_nan) {kind = "invalid_conversion"} : (i1) -> ()
    %too_low = arith.cmpf ole, %x, %low : f64
    %too_high = arith.cmpf oge, %x, %high : f64
    %overflows = arith.ori %too_low, %too_high : i1
    "laksa.trap_if"(%overflows) {kind = "overflow"} : (i1) -> ()
    %integer = arith.fptoui %x : f64 to i32
    return %integer : i32
  ^give_up:
    return %c0 : i32
  }

  // A NaN and a large number both fail the test.
  // CHECK-LABEL: @failed_test_rules_out_nothing
  // CHECK: invalid_conversion
  // CHECK: overflow
  func.func @failed_test_rules_out_nothing(%x: f64) -> i32 {
    %c0 = arith.constant 0 : i32
    %limit = arith.constant 2147483648.0 : f64
    %low = arith.constant -2147483649.0 : f64
    %high = arith.constant 2147483648.0 : f64
    %magnitude = math.absf %x : f64
    %is_small = arith.cmpf olt, %magnitude, %limit : f64
    cf.cond_br %is_small, ^give_up, ^convert
  ^convert:
    %is_nan = arith.cmpf une, %x, %x : f64
    "laksa.trap_if"(%is_nan) {kind = "invalid_conversion"} : (i1) -> ()
    %too_low = arith.cmpf ole, %x, %low : f64
    %too_high = arith.cmpf oge, %x, %high : f64
    %overflows = arith.ori %too_low, %too_high : i1
    "laksa.trap_if"(%overflows) {kind = "overflow"} : (i1) -> ()
    %integer = arith.fptosi %x : f64 to i32
    return %integer : i32
  ^give_up:
    return %c0 : i32
  }

  // The branch says nothing of %y.
  // CHECK-LABEL: @test_of_another_value_rules_out_nothing
  // CHECK: invalid_conversion
  // CHECK: overflow
  func.func @test_of_another_value_rules_out_nothing(%x: f64, %y: f64) -> i32 {
    %c0 = arith.constant 0 : i32
    %limit = arith.constant 2147483648.0 : f64
    %low = arith.constant -2147483649.0 : f64
    %high = arith.constant 2147483648.0 : f64
    %magnitude = math.absf %x : f64
    %is_small = arith.cmpf olt, %magnitude, %limit : f64
    cf.cond_br %is_small, ^convert, ^give_up
  ^convert:
    %is_nan = arith.cmpf une, %y, %y : f64
    "laksa.trap_if"(%is_nan) {kind = "invalid_conversion"} : (i1) -> ()
    %too_low = arith.cmpf ole, %y, %low : f64
    %too_high = arith.cmpf oge, %y, %high : f64
    %overflows = arith.ori %too_low, %too_high : i1
    "laksa.trap_if"(%overflows) {kind = "overflow"} : (i1) -> ()
    %integer = arith.fptosi %y : f64 to i32
    return %integer : i32
  ^give_up:
    return %c0 : i32
  }
}
