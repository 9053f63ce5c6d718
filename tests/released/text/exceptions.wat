;; OPTIONS: -O2
(module
  (tag $none)
  (tag $many (param i32 i64 f32 f64 funcref v128))
  (global $kept (mut exnref) (ref.null exn))
  (global $digest (mut i64) (i64.const 0))
  (func $i64 (param i64)
    (global.set $digest (i64.add (i64.mul (global.get $digest) (i64.const 1000003)) (local.get 0))))
  (func $i32 (param i32) (call $i64 (i64.extend_i32_u (local.get 0))))
  (func $f32 (param f32) (call $i32 (i32.reinterpret_f32 (local.get 0))))
  (func $f64 (param f64) (call $i64 (i64.reinterpret_f64 (local.get 0))))
  (func $throw
    (throw $many (i32.const 1) (i64.const -2) (f32.const 3.5) (f64.const 4.5) (ref.func $throw)
      (v128.const i32x4 5 6 7 8)))
  (func $show (param i32 i64 f32 f64 funcref v128)
    (call $i32 (local.get 0)) (call $i64 (local.get 1)) (call $f32 (local.get 2))
    (call $f64 (local.get 3)) (call $i32 (ref.is_null (local.get 4)))
    (call $i64 (i64x2.extract_lane 1 (local.get 5))))
  (func $legacy
    (try
      (do (try
        (do (try (do (call $throw)) (delegate 0)))
        (catch $none (call $i32 (i32.const 9)))
        (catch_all (try (do (throw $none)) (catch $none)) (rethrow 0))))
      (catch $many (call $show))))
  (func $standard
    (global.set $kept
      (block $held (result exnref) (try_table (catch_all_ref $held) (call $throw)) unreachable))
    (call $show
      (block $caught (result i32 i64 f32 f64 funcref v128)
        (try_table (catch $many $caught) (throw_ref (global.get $kept))) unreachable)))
  (func $null (throw_ref (global.get $kept)))
  (table $cases funcref (elem
    $legacy $standard $throw $null))
  (func (export "run") (param $case i32) (result i64)
    (call_indirect $cases (local.get $case))
    (global.get $digest)))
