;; Each numeric op, so that each meets the printer and the parser.
(module
  (func (export "integers") (param $x i64) (result i64)
    local.get $x (i64.add (local.get $x)) (i64.sub (local.get $x)) (i64.mul (local.get $x))
    (i64.div_s (local.get $x)) (i64.div_u (local.get $x)) (i64.rem_s (local.get $x))
    (i64.rem_u (local.get $x)) (i64.and (local.get $x)) (i64.or (local.get $x))
    (i64.xor (local.get $x)) (i64.shl (local.get $x)) (i64.shr_s (local.get $x))
    (i64.shr_u (local.get $x)) (i64.rotl (local.get $x)) (i64.rotr (local.get $x)) i64.clz i64.ctz
    i64.popcnt i64.extend8_s i64.extend16_s i64.extend32_s)
  (func (export "integer_order") (param $x i32) (result i32)
    local.get $x (i32.eq (local.get $x)) (i32.ne (local.get $x)) (i32.lt_s (local.get $x))
    (i32.lt_u (local.get $x)) (i32.le_s (local.get $x)) (i32.le_u (local.get $x))
    (i32.gt_s (local.get $x)) (i32.gt_u (local.get $x)) (i32.ge_s (local.get $x))
    (i32.ge_u (local.get $x)) i32.eqz)
  (func (export "floats") (param $x f32) (result f32)
    local.get $x (f32.add (local.get $x)) (f32.sub (local.get $x)) (f32.mul (local.get $x))
    (f32.div (local.get $x)) (f32.min (local.get $x)) (f32.max (local.get $x))
    (f32.copysign (local.get $x)) f32.abs f32.neg f32.ceil f32.floor f32.trunc f32.nearest
    f32.sqrt (f32.add (f32.const nan:0x200001)) (f32.mul (f32.const -0x1p-149))
    (f32.mul (f32.const 0.1)))
  (func (export "float_order") (param $x f64) (result f64)
    local.get $x (f64.eq (local.get $x)) f64.convert_i32_u
    (f64.ne (local.get $x)) f64.convert_i32_u (f64.lt (local.get $x)) f64.convert_i32_u
    (f64.le (local.get $x)) f64.convert_i32_u (f64.gt (local.get $x)) f64.convert_i32_u
    (f64.ge (local.get $x)) f64.convert_i32_u)
  (func (export "conversions") (param $x i32) (result i64)
    local.get $x i64.extend_i32_s f32.convert_i64_s f64.promote_f32 i64.trunc_f64_u i32.wrap_i64
    f32.reinterpret_i32 i32.trunc_f32_s f64.convert_i32_s f32.demote_f64 i32.trunc_sat_f32_u
    i64.extend_i32_u f64.reinterpret_i64 i64.trunc_sat_f64_s))
