;; Counts the steps of the Collatz sequence. It has two bugs: it never gets out of its loop from 0,
;; and for a negative number it waits for an event that never comes.
(module
  (import "env" "log" (func $log (param $text i32) (param $value i32)))
  (import "env" "wait" (func $wait))
  (memory 1)
  (global $__stack_pointer (mut i32) (i32.const 1024))
  (global $total (mut i32) (i32.const 0))
  (data (i32.const 1024) "steps so far\00")

  (func (export "handle") (param $number i32)
    (local $steps i32) ;; The address of the count, in a frame such as compiled C has.
    (global.set $__stack_pointer
      (local.tee $steps (i32.sub (global.get $__stack_pointer) (i32.const 512))))
    (i32.store (local.get $steps) (i32.const 0))
    (if (i32.lt_s (local.get $number) (i32.const 0))
      (then (call $wait)))
    (loop $next
      (local.set $number
        (select (i32.add (i32.mul (local.get $number) (i32.const 3)) (i32.const 1))
                (i32.shr_u (local.get $number) (i32.const 1))
                (i32.and (local.get $number) (i32.const 1))))
      (i32.store (local.get $steps) (i32.add (i32.load (local.get $steps)) (i32.const 1)))
      (br_if $next (i32.ne (local.get $number) (i32.const 1))))
    (global.set $total (i32.add (global.get $total) (i32.load (local.get $steps))))
    (call $log (i32.const 1024) (global.get $total))
    (global.set $__stack_pointer (i32.add (local.get $steps) (i32.const 512)))))
