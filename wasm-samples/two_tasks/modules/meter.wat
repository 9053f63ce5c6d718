;; Averages a block of 16-bit samples, which the firmware maps into the memory.
(module
  (import "env" "log" (func $log (param $text i32) (param $value i32)))
  (memory 1)
  (global (export "samples") i32 (i32.const 0x4000))
  (data (i32.const 16) "mean level\00")

  (func (export "report") (param $count i32)
    (local $at i32) (local $sum i32)
    (loop $next
      (local.set $sum
        (i32.add (local.get $sum)
                 (i32.load16_u offset=0x4000 (i32.shl (local.get $at) (i32.const 1)))))
      (br_if $next (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 1)))
                             (local.get $count))))
    (call $log (i32.const 16) (i32.div_u (local.get $sum) (local.get $count)))))
