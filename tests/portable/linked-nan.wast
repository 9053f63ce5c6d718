;; A signalling NaN keeps its bits from one module to another, and through a table that can change.
(module $lender
  (table (export "table") 1 funcref)
  (elem (i32.const 0) $id)
  (func $id (export "id") (param f64) (result f64) (local.get 0))
  (func (export "own") (param f64) (result f64)
    (call_indirect (param f64) (result f64) (local.get 0) (i32.const 0))))
(register "lender")
(module
  (import "lender" "id" (func $id (param f64) (result f64)))
  (import "lender" "table" (table 1 funcref))
  (func (export "foreign") (param f64) (result f64)
    (call_indirect (param f64) (result f64) (call $id (local.get 0)) (i32.const 0))))
(assert_return (invoke "foreign" (f64.const nan:0x5)) (f64.const nan:0x5))
(assert_return (invoke $lender "own" (f64.const nan:0x6)) (f64.const nan:0x6))
