;; What C compilers make of two float ops that they see together.
(module
  ;; GCC takes these for negations.
  (func (export "zero_minus_i32") (param i32) (result f64)
    (f64.sub (f64.const 0) (f64.convert_i32_s (local.get 0))))
  (func (export "zero_minus_u64") (param i64) (result f32)
    (f32.sub (f32.const 0) (f32.convert_i64_u (local.get 0))))
  ;; GCC makes products of these, and fuses them.
  (func (export "half_plus") (param f32 f32) (result f32)
    (f32.add (f32.div (local.get 0) (f32.const 2)) (f32.mul (local.get 1) (local.get 1))))
  (func (export "double_minus") (param f32 f32) (result f32)
    (f32.sub (f32.div (local.get 0) (f32.const 0.5)) (f32.mul (local.get 1) (local.get 1))))
  (func (export "twice_plus") (param f32) (result f32)
    (local.set 0 (f32.add (local.get 0) (f32.const 1)))
    (f32.add (f32.add (local.get 0) (local.get 0)) (f32.const -3e38)))
  ;; Clang makes AArch64's fminnm of this, which keeps a negative zero and a signalling NaN.
  (func (export "negative_or_zero") (param f32) (result f32)
    (f32.trunc (select (local.get 0) (f32.const 0) (f32.lt (local.get 0) (f32.const 0)))))
  ;; The branch tells the compiler that the factor is 1.
  (func (export "times_known_one") (param f32 f32) (result f32)
    (if (result f32) (f32.eq (local.get 1) (f32.const 1))
      (then (f32.mul (local.get 0) (local.get 1)))
      (else (f32.const 0)))))
(assert_return (invoke "zero_minus_i32" (i32.const 0)) (f64.const 0))
(assert_return (invoke "zero_minus_u64" (i64.const 0)) (f32.const 0))
(assert_return (invoke "half_plus" (f32.const -0x1p-149) (f32.const 0)) (f32.const 0))
(assert_return (invoke "double_minus" (f32.const 3e38) (f32.const 1.8e19)) (f32.const inf))
(assert_return (invoke "twice_plus" (f32.const 3e38)) (f32.const inf))
(assert_return (invoke "negative_or_zero" (f32.const -0)) (f32.const 0))
(assert_return (invoke "negative_or_zero" (f32.const nan:0x1)) (f32.const 0))
(assert_return (invoke "times_known_one" (f32.const nan:0x1) (f32.const 1)) (f32.const nan:arithmetic))
