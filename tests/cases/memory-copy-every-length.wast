;; A copy moves blocks, words, a half-word and a byte. Each length, alignment and overlap must give
;; what a plain move of bytes does, and leave the bytes around it alone.
(module
  (memory 1)
  (func $initial (param $at i32) (result i32)
    (i32.and (i32.add (i32.mul (local.get $at) (i32.const 7)) (i32.const 3)) (i32.const 255)))

  (func $wrong_bytes (param $to i32) (param $from i32) (param $count i32) (result i32)
    (local $at i32) (local $wrong i32)
    (loop
      (i32.store8 (local.get $at) (call $initial (local.get $at)))
      (br_if 0 (i32.ne (local.tee $at (i32.add (local.get $at) (i32.const 1))) (i32.const 48))))
    (memory.copy (local.get $to) (local.get $from) (local.get $count))
    (loop
      (local.set $at (i32.sub (local.get $at) (i32.const 1)))
      (local.set $wrong (i32.add (local.get $wrong)
        (i32.ne
          (i32.load8_u (local.get $at))
          (call $initial (select
            (i32.add (local.get $from) (i32.sub (local.get $at) (local.get $to)))
            (local.get $at)
            (i32.lt_u (i32.sub (local.get $at) (local.get $to)) (local.get $count)))))))
      (br_if 0 (local.get $at)))
    (local.get $wrong))

  (func (export "wrong_bytes") (param $to i32) (param $from i32) (result i32)
    (local $count i32) (local $wrong i32)
    (loop
      (local.set $wrong (i32.add (local.get $wrong)
        (call $wrong_bytes (local.get $to) (local.get $from) (local.get $count))))
      (br_if 0 (i32.ne (local.tee $count (i32.add (local.get $count) (i32.const 1))) (i32.const 40))))
    (local.get $wrong)))

(assert_return (invoke "wrong_bytes" (i32.const 0) (i32.const 4)) (i32.const 0))
(assert_return (invoke "wrong_bytes" (i32.const 0) (i32.const 1)) (i32.const 0))
(assert_return (invoke "wrong_bytes" (i32.const 3) (i32.const 6)) (i32.const 0))
(assert_return (invoke "wrong_bytes" (i32.const 8) (i32.const 0)) (i32.const 0))
(assert_return (invoke "wrong_bytes" (i32.const 7) (i32.const 2)) (i32.const 0))
