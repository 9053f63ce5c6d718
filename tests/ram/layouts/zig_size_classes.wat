;; Laid out as Zig does it: a stack of 1 MiB first, then data. Its allocator takes a new page for
;; each size class, so three small blocks lie 64 KiB apart.
(module
  (memory 17)
  (global $stack (mut i32) (i32.const 1048576))
  (data (i32.const 1048576) "\c8\00\00\00\f4\01\00\00\e8\03\00\00")

  (func $allocate (param $size i32) (result i32) (local $block i32)
    (local.set $block (i32.shl (memory.grow (i32.const 1)) (i32.const 16)))
    (i32.store offset=1048600 (i32.shl (i32.clz (local.get $size)) (i32.const 2))
      (i32.add (local.get $block) (local.get $size)))
    (local.get $block))

  (func (export "run") (param $byte i32) (result i32)
    (local $frame i32) (local $at i32) (local $size i32) (local $block i32) (local $sum i32)
    (global.set $stack (local.tee $frame (i32.sub (global.get $stack) (i32.const 16))))
    (loop $next
      (local.set $block (call $allocate (local.tee $size (i32.load offset=1048576 (local.get $at)))))
      (memory.fill (local.get $block) (local.get $byte) (local.get $size))
      (i32.store offset=12 (local.get $frame) (i32.add (local.get $block) (local.get $size)))
      (local.set $sum
        (i32.add (local.get $sum)
          (i32.load8_u (i32.sub (i32.load offset=12 (local.get $frame)) (i32.const 1)))))
      (br_if $next (i32.ne (local.tee $at (i32.add (local.get $at) (i32.const 4))) (i32.const 12))))
    (global.set $stack (i32.add (local.get $frame) (i32.const 16)))
    (local.get $sum)))
