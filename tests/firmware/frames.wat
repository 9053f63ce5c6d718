;; Functions that keep a frame on the module's own stack, as compiled C does.
(module
  (import "env" "pause" (func $pause))
  (memory 1)
  (global $__stack_pointer (mut i32) (i32.const 4096))
  (data (i32.const 8192) "constant")

  (func (export "stack_pointer") (result i32) (global.get $__stack_pointer))
  (func $push (result i32)
    (global.set $__stack_pointer (i32.sub (global.get $__stack_pointer) (i32.const 256)))
    (global.get $__stack_pointer))
  (func $pop
    (global.set $__stack_pointer (i32.add (global.get $__stack_pointer) (i32.const 256))))

  ;; Gives seed * rounds, by way of the frame. With 0 rounds it takes 2^32 of them.
  (func $work (export "work") (param $seed i32) (param $rounds i32) (result i32)
    (local $frame i32) (local $sum i32)
    (i32.store (local.tee $frame (call $push)) (local.get $seed))
    (i32.store offset=200 (local.get $frame) (i32.const 0))
    (call $pause)
    (loop $again
      (i32.store offset=200 (local.get $frame)
        (i32.add (i32.load offset=200 (local.get $frame)) (i32.load (local.get $frame))))
      (br_if $again (local.tee $rounds (i32.sub (local.get $rounds) (i32.const 1)))))
    (i32.load offset=200 (local.get $frame))
    (call $pop))

  (func (export "divide") (param i32 i32) (result i32)
    (drop (call $push))
    (call $pause)
    (i32.div_u (local.get 0) (local.get 1))
    (call $pop))

  (func (export "hang") (drop (call $push)) (loop $forever (br $forever))))
