;; Sums records of 16 bytes through calls that may throw, as C++ would: each record in a try of its
;; own, with a cleanup on the way out. A byte below the threshold spoils its record.
(module
  (memory (export "memory") 2 2)
  (tag $spoiled (param i32))
  (global $open (mut i32) (i32.const 0))
  (func (export "reserve") (param i32) (result i32) (i32.const 16))

  (func $field (param $at i32) (result i32)
    (if (i32.lt_u (i32.load8_u (local.get $at)) (i32.const 2))
      (then (throw $spoiled (i32.and (local.get $at) (i32.const 255)))))
    (i32.load8_u (local.get $at)))

  (func $record (param $at i32) (result i32) (local $sum i32)
    (global.set $open (i32.const 1))
    (try
      (do (loop
        (local.set $sum (i32.add (i32.mul (local.get $sum) (i32.const 31)) (call $field (local.get $at))))
        (br_if 0 (i32.and (local.tee $at (i32.add (local.get $at) (i32.const 1))) (i32.const 15)))))
      (catch_all (global.set $open (i32.const 0)) (rethrow 0)))
    (local.get $sum))

  (func (export "run") (param $at i32) (param $size i32) (result i32) (local $digest i32)
    (loop
      (try (result i32) (do (call $record (local.get $at))) (catch $spoiled))
      (i32.add (global.get $open))
      (local.set $digest (i32.add (i32.mul (local.get $digest) (i32.const 33))))
      (local.set $at (i32.add (local.get $at) (i32.const 16)))
      (br_if 0 (local.tee $size (i32.sub (local.get $size) (i32.const 16)))))
    (local.get $digest)))
