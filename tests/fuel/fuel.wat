;; Ways never to finish. Each counts its steps in the global.
(module
  (import "env" "hangs_at_start" (func $hangs_at_start (result i32)))
  (import "env" "call_back" (func $call_back))
  (global $steps (export "steps") (mut i32) (i32.const 0))
  (table funcref (elem $indirect))

  (func $step (global.set $steps (i32.add (global.get $steps) (i32.const 1))))
  (func $spin (export "spin") (loop (call $step) (br 0)))
  (func $direct (export "direct") (call $step) (call $direct))
  (func $indirect (export "indirect") (call $step) (call_indirect (i32.const 0)))
  (func (export "through_host") (call $step) (call $call_back))
  (func $count (export "count") (param $left i32)
    (loop (call $step) (br_if 0 (local.tee $left (i32.sub (local.get $left) (i32.const 1))))))
  (func (export "nested") (loop (call $count (i32.const 3)) (br 0)))
  (func $start (if (call $hangs_at_start) (then (call $spin))))
  (start $start))
