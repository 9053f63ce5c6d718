;; Under --ram, a first write to a block moves other bytes, and takes that block out of flash. What
;; a function found before that must not be used after it.
(module
  (memory 1 1)
  (data (i32.const 2040) "\01\00\00\00\02\00\00\00\03\00\00\00\04\00\00\00")
  (data (i32.const 9000) "\05\00\00\00\06\00\00\00")
  (func (export "load") (param i32) (result i32) (i32.load (local.get 0)))
  (func (export "read_around") (param $p i32) (param $q i32) (result i32)
    (i32.load (local.get $p))
    (i32.store (local.get $q) (i32.const 77))
    (i32.add (i32.load offset=4 (local.get $p))))
  (func (export "write_around") (param $p i32) (param $q i32)
    (i32.store (local.get $p) (i32.const 11))
    (i32.store (local.get $q) (i32.const 22))
    (i32.store (i32.sub (local.get $p) (i32.const 8)) (i32.const 33)))
  (func (export "count_in_place") (param $p i32) (param $q i32) (result i32)
    (loop $next
      (i32.store (local.get $p) (i32.add (i32.load (local.get $p)) (i32.const 1)))
      (i32.store8 (local.get $q) (i32.const 1))
      (br_if $next (local.tee $q (i32.shr_u (local.get $q) (i32.const 3)))))
    (i32.load (local.get $p)))
  (func (export "add") (param $to i32) (param $from i32) (param $end i32)
    (loop $next
      (i32.store (local.get $to) (i32.add (i32.load (local.get $to)) (i32.load (local.get $from))))
      (local.set $from (i32.add (local.get $from) (i32.const 4)))
      (br_if $next
        (i32.lt_u (local.tee $to (i32.add (local.get $to) (i32.const 4))) (local.get $end))))))
;; The store goes to the constant that is read next.
(assert_return (invoke "read_around" (i32.const 9000) (i32.const 9004)) (i32.const 82))
;; The loop reads, from flash at first, what its last trip wrote.
(invoke "add" (i32.const 2044) (i32.const 2040) (i32.const 2100))
(assert_return (invoke "load" (i32.const 2096)) (i32.const 10))
(invoke "write_around" (i32.const 30019) (i32.const 20001))
(assert_return (invoke "load" (i32.const 30011)) (i32.const 33))
(assert_return (invoke "load" (i32.const 20001)) (i32.const 22))
(assert_return (invoke "count_in_place" (i32.const 40062) (i32.const 32768)) (i32.const 6))
;; Only the last store is out of bounds, as its address wraps.
(assert_trap (invoke "write_around" (i32.const 4) (i32.const 16)) "out of bounds memory access")
(assert_return (invoke "load" (i32.const 4)) (i32.const 11))
(assert_return (invoke "load" (i32.const 16)) (i32.const 22))
(assert_trap (invoke "read_around" (i32.const 65532) (i32.const 24)) "out of bounds memory access")
(assert_return (invoke "load" (i32.const 24)) (i32.const 77))
