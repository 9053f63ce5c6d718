;; One export for each way in which code reaches a pool. model.c does the same to an array.
;; Each takes two addresses and a count, and gives a number.
(module
  (import "env" "call_back" (func $call_back (param i32)))
  (memory 1 2)
  (data (i32.const 0) "the first bytes")
  (data (i32.const 1000) "This piece of the image begins within one block, covers the whole of the"
    " next, and ends within a third, so accesses cross each of its edges.")
  (data (i32.const 1400) "near enough to share its piece")
  (data (i32.const 30000) "far enough to have its own")
  (data (i32.const 65522) "the last bytes")
  (data $passive "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789abcdefgh")

  (func (export "load") (param $p i32) (param $q i32) (param $n i32) (result i32)
    (i32.add (i32.load16_u offset=100 (local.get $p))
      (i32.wrap_i64 (i64.shr_u (i64.load (local.get $q)) (i64.const 32)))))

  ;; The bytes around $p are one snapshot, which a load through $q must not disturb.
  (func (export "gather") (param $p i32) (param $q i32) (param $n i32) (result i32)
    (i32.add (i32.add (i32.load (local.get $p)) (i32.load offset=12 (local.get $q)))
      (i32.add (i32.load16_u (i32.sub (local.get $p) (i32.const 8)))
        (i32.load offset=52 (local.get $p)))))

  (func $store (export "store") (param $p i32) (param $q i32) (param $n i32) (result i32)
    (i32.store offset=40 (local.get $p) (local.get $n))
    (i32.store8 offset=300 (local.get $q) (local.get $n))
    (i32.const 0))

  (func (export "move_vector") (param $p i32) (param $q i32) (param $n i32) (result i32)
    (v128.store offset=3 (local.get $p) (v128.load offset=5 (local.get $q)))
    (i32.const 0))

  (func (export "add_atomically") (param $p i32) (param $q i32) (param $n i32) (result i32)
    (i32.atomic.rmw.add (i32.and (local.get $p) (i32.const -4))
      (i32.atomic.load8_u (local.get $q))))

  ;; The spans of $p and $q outlive each other, and a store that may go to either.
  (func (export "interleave") (param $p i32) (param $q i32) (param $n i32) (result i32)
    (i32.store (local.get $p) (i32.load offset=120 (local.get $q)))
    (i32.store8 (i32.xor (local.get $q) (local.get $n)) (local.get $n))
    (i32.store offset=60 (local.get $p) (i32.load (local.get $q)))
    (i32.store (i32.sub (local.get $p) (i32.const 8)) (i32.load offset=64 (local.get $q)))
    (i32.load offset=100 (local.get $p)))

  ;; The spans of $p and $q are made before the loop, which may never touch $q.
  (func (export "scatter") (param $p i32) (param $q i32) (param $n i32) (result i32)
    (loop $again
      (i32.store8 (i32.xor (local.get $p) (i32.shl (local.get $n) (i32.const 4)))
        (i32.load8_u offset=70 (local.get $p)))
      (if (i32.and (local.get $n) (i32.const 2))
        (then (i32.store16 (local.get $q) (i32.load16_u (local.get $p)))))
      (br_if $again (local.tee $n (i32.shr_u (local.get $n) (i32.const 1)))))
    (i32.const 0))

  (func (export "add_upwards") (param $p i32) (param $q i32) (param $n i32) (result i32)
    (local $i i32)
    (loop $again
      (i32.store8 (i32.add (local.get $p) (local.get $i))
        (i32.add (i32.load8_u (i32.add (local.get $p) (local.get $i)))
          (i32.load8_u (i32.add (local.get $q) (local.get $i)))))
      (br_if $again (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (local.get $n))))
    (i32.const 0))

  (func (export "swap_downwards") (param $p i32) (param $q i32) (param $n i32) (result i32)
    (local $word i32)
    (local.set $n (i32.add (i32.shr_u (local.get $n) (i32.const 2)) (i32.const 1)))
    (loop $again
      (local.set $word (i32.load (local.get $p)))
      (i32.store (local.get $p) (i32.load (local.get $q)))
      (i32.store (local.get $q) (local.get $word))
      (local.set $p (i32.sub (local.get $p) (i32.const 4)))
      (local.set $q (i32.sub (local.get $q) (i32.const 4)))
      (br_if $again (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))
    (local.get $word))

  ;; The import calls `store`, which moves what lies under this function's accesses.
  (func (export "reenter") (param $p i32) (param $q i32) (param $n i32) (result i32)
    (i32.store (local.get $p) (i32.load offset=4 (local.get $p)))
    (call $call_back (local.get $q))
    (i32.store offset=8 (local.get $p) (i32.load offset=40 (local.get $p)))
    (i32.const 0))

  (func (export "fill") (param $p i32) (param $q i32) (param $n i32) (result i32)
    (memory.fill (local.get $p) (i32.and (local.get $q) (i32.const 1)) (local.get $n))
    (i32.const 0))

  (func (export "copy") (param $p i32) (param $q i32) (param $n i32) (result i32)
    (memory.copy (local.get $p) (local.get $q) (local.get $n))
    (i32.const 0))

  (func (export "init") (param $p i32) (param $q i32) (param $n i32) (result i32)
    (memory.init $passive (local.get $p) (i32.const 0) (i32.rem_u (local.get $n) (i32.const 80)))
    (i32.const 0))

  (func (export "grow") (param $p i32) (param $q i32) (param $n i32) (result i32)
    (memory.grow (i32.eqz (local.get $n)))))
