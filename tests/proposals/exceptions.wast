(module $thrower
  (tag $private (param i32))
  (tag $all (export "all") (param i32 i64 f32 f64 externref v128))
  (func (export "throw_all") (param i32 externref)
    (throw $all (local.get 0) (i64.const -2) (f32.const -nan:0x200000) (f64.const 4.5) (local.get 1)
      (v128.const i32x4 1 2 3 4)))
  (func (export "throw_private") (param i32) (throw $private (local.get 0)))
  (table (export "callbacks") 1 funcref)
  (func (export "catch_private") (result i32)
    (try (result i32) (do (call_indirect (result i32) (i32.const 0))) (catch $private))))
(register "thrower" $thrower)

;; It knows nothing of exceptions, and they pass through it.
(module $between
  (import "thrower" "throw_all" (func $throw_all (param i32 externref)))
  (func (export "pass") (param i32 externref) (call $throw_all (local.get 0) (local.get 1)) unreachable))
(register "between" $between)

(module
  (import "thrower" "all" (tag $all (param i32 i64 f32 f64 externref v128)))
  (import "between" "pass" (func $pass (param i32 externref)))
  (import "thrower" "throw_private" (func $throw_private (param i32)))
  (import "thrower" "callbacks" (table 1 funcref))
  (elem (i32.const 0) $callback)
  (func (export "catch_all_types") (param i32 externref) (result i32 i64 f32 f64 externref v128)
    (try (result i32 i64 f32 f64 externref v128)
      (do (call $pass (local.get 0) (local.get 1)) unreachable)
      (catch $all)))
  ;; A later exception of the same tag must not change the one that is thrown again.
  (func $callback (result i32)
    (try (do (call $throw_private (i32.const 11)))
      (catch_all (try (do (call $throw_private (i32.const 22))) (catch_all)) (rethrow 0)))
    unreachable))
(assert_return (invoke "catch_all_types" (i32.const 1) (ref.extern 5))
  (i32.const 1) (i64.const -2) (f32.const -nan:0x200000) (f64.const 4.5) (ref.extern 5)
  (v128.const i32x4 1 2 3 4))
(assert_exception (invoke $between "pass" (i32.const 1) (ref.null extern)))
(assert_return (invoke $thrower "catch_private") (i32.const 11))

(module
  (memory 1)
  (tag $number (param i32))
  (func $throw_at (param i32 i32) (result v128 i32)
    (if (i32.eq (local.get 0) (local.get 1)) (then (throw $number (local.get 0))))
    (v128.const i64x2 0 0) (i32.const 1))
  (func $forward (param i32 i32) (result v128 i32) (call $throw_at (local.get 0) (local.get 1)))
  ;; The stores before the throw happen, though the loop as a whole would go out of bounds.
  (func (export "fill_until") (param i32) (result i32) (local $at i32)
    (try (result i32)
      (do (loop
          (i32.store8 (local.get $at) (i32.const 9))
          (call $forward (local.get $at) (local.get 0)) drop drop
          (br_if 0 (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 1))) (i32.const 70000))))
        (i32.const -1))
      (catch $number (i32.load16_u))))
  ;; An access after a call that throws is not reached, so its check must not come early.
  (func (export "throw_before_access") (param i32) (result i32)
    (try (result i32)
      (do (drop (i32.load (local.get 0)))
        (call $forward (i32.const 3) (i32.const 3)) drop drop
        (i32.load offset=8 (local.get 0)))
      (catch $number)))
  (func $again (param i32) (try (do (throw $number (local.get 0))) (catch_all (rethrow 0))))
  (func (export "sum_of_rethrown") (param i32) (result i32) (local $sum i32)
    (loop
      (try (result i32) (do (call $again (i32.rem_u (local.get 0) (i32.const 100))) unreachable)
        (catch $number))
      (local.set $sum (i32.add (local.get $sum)))
      (br_if 0 (local.tee 0 (i32.sub (local.get 0) (i32.const 1)))))
    (local.get $sum))
  (func (export "uncaught") (call $again (i32.const 1))))
(assert_return (invoke "fill_until" (i32.const 100)) (i32.const 9))
(assert_return (invoke "throw_before_access" (i32.const 65530)) (i32.const 3))
(assert_exception (invoke "uncaught"))
(assert_return (invoke "sum_of_rethrown" (i32.const 100000)) (i32.const 4950000))
(assert_invalid ;; try catch_all catch_all end
  (module binary "\00asm\01\00\00\00" "\01\04\01\60\00\00" "\03\02\01\00"
    "\0a\09\01\07\00\06\40\19\19\0b\0b")
  "no clause can follow catch_all")
