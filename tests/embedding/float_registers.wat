;; Keeps floats alive across a call, so that they sit in callee-saved FPU registers.
(module
  (import "env" "tick" (func $tick (param i32)))
  (func (export "work") (param $x f32) (param $divisor i32) (result f32)
    (local $a f32) (local $b f32)
    (local.set $a (f32.mul (local.get $x) (f32.const 111)))
    (local.set $b (f32.mul (local.get $x) (f32.const 222)))
    (call $tick (local.get $divisor))
    (f32.add (f32.add (local.get $a) (local.get $b))
             (f32.convert_i32_s (i32.div_s (i32.const 6) (local.get $divisor))))))
