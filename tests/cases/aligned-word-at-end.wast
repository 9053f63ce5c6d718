;; An aligned word that starts in the memory ends in it. A double word need not, and one check says
;; nothing of the next aligned block.
(module
  (memory 1)
  (func (export "word") (param i32) (result i32) (i32.load offset=8 (local.get 0)))
  (func (export "double") (param i32) (result i64) (i64.load offset=8 (local.get 0)))
  (func (export "set_double") (param i32) (i64.store offset=8 (local.get 0) (i64.const -1)))
  (func (export "straddle") (param $p i32)
    (local.set $p (i32.shl (local.get $p) (i32.const 4)))
    (i32.store8 (local.get $p) (i32.const 1))
    (i32.store offset=12 (local.get $p) (i32.const 2))
    (i32.store offset=13 (local.get $p) (i32.const 3))))

(assert_return (invoke "word" (i32.const 65524)) (i32.const 0))
(assert_trap (invoke "word" (i32.const 65525)) "out of bounds memory access")
(assert_trap (invoke "word" (i32.const 65528)) "out of bounds memory access")
(assert_trap (invoke "word" (i32.const -4)) "out of bounds memory access")
(assert_return (invoke "double" (i32.const 65520)) (i64.const 0))
(assert_trap (invoke "double" (i32.const 65524)) "out of bounds memory access")
(assert_trap (invoke "set_double" (i32.const 65524)) "out of bounds memory access")
(assert_return (invoke "word" (i32.const 65524)) (i32.const 0))
(assert_trap (invoke "straddle" (i32.const 4095)) "out of bounds memory access")
(assert_return (invoke "word" (i32.const 65524)) (i32.const 2))
