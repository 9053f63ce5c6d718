(module
  (func $scale (result f64) (f64.const 10))
  (func (export "root") (param i32) (result i32)
    (i32.trunc_f64_s (f64.mul (f64.sqrt (f64.convert_i32_s (local.get 0))) (call $scale)))))
