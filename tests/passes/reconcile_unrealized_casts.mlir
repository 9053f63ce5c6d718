// RUN: --reconcile-unrealized-casts
// CHECK-LABEL: @round_trip_goes
// CHECK-NEXT: return %0
func.func @round_trip_goes(%a: i64) -> i64 {
  %b = builtin.unrealized_conversion_cast %a : i64 to index
  %c = builtin.unrealized_conversion_cast %b : index to f64
  %d = builtin.unrealized_conversion_cast %c : f64 to i64
  return %d : i64
}

// CHECK-LABEL: @cast_that_is_still_used_stays
// CHECK-NEXT: %[[CAST:.*]] = builtin.unrealized_conversion_cast %0
// CHECK-NEXT: return %[[CAST]], %0
func.func @cast_that_is_still_used_stays(%a: i64) -> (index, i64) {
  %b = builtin.unrealized_conversion_cast %a : i64 to index
  %c = builtin.unrealized_conversion_cast %b : index to i64
  return %b, %c : index, i64
}
