;; The files beside this one are its four stages, as version 0.1.0 printed them.
(module
  (memory 1)
  (data (i32.const 8) "\2a")
  (global $address (mut i32) (i32.const 8))
  (table funcref (elem $load))
  (func $load (param i32) (result i32) (i32.load8_u (local.get 0)))
  (func (export "f") (param i32) (result i32)
    (call_indirect (param i32) (result i32) (global.get $address) (local.get 0))))
