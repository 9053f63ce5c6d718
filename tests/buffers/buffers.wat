;; What buffers.c and the other hosts here call. The test makes the memory fixed, or lets it grow.
(module
  (import "env" "host" (func $host))
  (memory 1)
  (data (i32.const 1020) "hello, world\00")
  (data (i32.const 65532) "end\00")

  (func (export "load") (param $p i32) (result i32) (i32.load (local.get $p)))
  (func (export "store") (param $p i32) (param $x i32) (i32.store (local.get $p) (local.get $x)))
  (func (export "fill") (param $p i32) (param $x i32) (param $n i32)
    (memory.fill (local.get $p) (local.get $x) (local.get $n)))
  (func (export "grow") (param $pages i32) (result i32) (memory.grow (local.get $pages)))

  ;; Stores on both sides of $p, calls the host, and loads from $p.
  (func (export "exchange") (param $p i32) (param $x i32) (result i32)
    (i32.store (i32.sub (local.get $p) (i32.const 4)) (local.get $x))
    (i32.store (local.get $p) (local.get $x))
    (call $host)
    (i32.load (local.get $p)))

  ;; Stores across $p, and then to $q.
  (func (export "straddle") (param $p i32) (param $q i32)
    (i32.store (i32.sub (local.get $p) (i32.const 4)) (i32.const 1))
    (i32.store offset=4 (local.get $p) (i32.const 2))
    (i32.store (local.get $q) (i32.const 3)))

  (func (export "store_and_trap") (param $p i32)
    (i64.store (local.get $p) (i64.const -1))
    (unreachable))

  ;; Numbers $n words that lie $step bytes apart, from the top, and clears them again.
  (func (export "churn") (param $n i32) (param $step i32) (local $i i32)
    (local.set $i (local.get $n))
    (loop
      (i32.store offset=4096 (i32.mul (local.get $i) (local.get $step)) (local.get $i))
      (br_if 0 (local.tee $i (i32.sub (local.get $i) (i32.const 1)))))
    (call $host)
    (loop
      (if (i32.ne (i32.load offset=4096 (i32.mul (local.get $n) (local.get $step))) (local.get $n))
        (then (unreachable)))
      (i32.store offset=4096 (i32.mul (local.get $n) (local.get $step)) (i32.const 0))
      (br_if 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))))
