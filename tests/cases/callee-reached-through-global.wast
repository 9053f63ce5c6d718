;; A function whose only direct call is in bounds is also reached by a reference that a global holds.
(module
  (memory 1)
  (table $table 1 funcref)
  (global $held funcref (ref.func $load))
  (func $load (param i32) (result i32) (i32.load (local.get 0)))
  (func (export "direct") (result i32) (call $load (i32.const 0)))
  (func (export "indirect") (param i32) (result i32)
    (table.set $table (i32.const 0) (global.get $held))
    (call_indirect (param i32) (result i32) (local.get 0) (i32.const 0))))
(assert_return (invoke "direct") (i32.const 0))
(assert_return (invoke "indirect" (i32.const 65532)) (i32.const 0))
(assert_trap (invoke "indirect" (i32.const 65533)) "out of bounds memory access")
