;; Calls that do as much work as the host asks for. Each counts its steps in the global, and stores
;; to address 0 before the first. The test makes the passive segment longer.
(module
  (import "env" "memory" (memory 64 80))
  (global $steps (export "steps") (mut i32) (i32.const 0))
  (data $bytes "bytes")

  (func $begin (global.set $steps (i32.const 0)) (i32.store (i32.const 0) (i32.const 0)))

  ;; Nothing bounds its trips, and it touches no memory.
  (func (export "spin") (local $i i32)
    (call $begin)
    (loop (global.set $steps (local.tee $i (i32.add (local.get $i) (i32.const 1)))) (br 0)))

  ;; Its trips are known on entry.
  (func (export "count") (param $n i32) (local $i i32)
    (call $begin)
    (loop
      (global.set $steps (local.tee $i (i32.add (local.get $i) (i32.const 1))))
      (br_if 0 (i32.ne (local.get $i) (local.get $n)))))

  ;; It has a copy without bounds checks, which pays in advance. Its first trip stores to address 0.
  (func $sweep (export "sweep") (param $n i32) (local $i i32)
    (loop
      (i32.store8 (local.get $i) (local.get $i))
      (global.set $steps (local.tee $i (i32.add (local.get $i) (i32.const 1))))
      (br_if 0 (i32.ne (local.get $i) (local.get $n)))))

  ;; The translator knows the trips of both loops. The inner one pays in advance.
  (func (export "nest") (local $i i32) (local $j i32)
    (call $begin)
    (loop
      (local.set $j (i32.const 0))
      (loop
        (global.set $steps (i32.add (global.get $steps) (i32.const 1)))
        (br_if 0 (i32.ne (local.tee $j (i32.add (local.get $j) (i32.const 1))) (i32.const 30000))))
      (br_if 0 (i32.ne (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 30000)))))

  (func $fork (param $depth i32)
    (global.set $steps (i32.add (global.get $steps) (i32.const 1)))
    (if (local.get $depth) (then
      (call $fork (i32.sub (local.get $depth) (i32.const 1)))
      (call $fork (i32.sub (local.get $depth) (i32.const 1))))))
  (func (export "fork") (param i32) (call $begin) (call $fork (local.get 0)))

  ;; All of its work, and its store to address 0, come after the deepest call.
  (func $unwind (export "unwind") (param $depth i32) (local $i i32)
    (if (local.get $depth)
      (then (call $unwind (i32.sub (local.get $depth) (i32.const 1))))
      (else (call $begin)))
    (loop (global.set $steps (i32.add (global.get $steps) (i32.const 1)))
      (br_if 0 (i32.ne (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 20000)))))

  (func (export "fill") (param i32) (memory.fill (i32.const 0) (i32.const 1) (local.get 0)))
  (func (export "copy") (param i32) (memory.copy (i32.const 0) (local.get 0) (local.get 0)))
  (func (export "init") (param i32) (memory.init $bytes (i32.const 0) (i32.const 0) (local.get 0)))
  (func (export "grow") (param i32) (result i32) (memory.grow (local.get 0))))
