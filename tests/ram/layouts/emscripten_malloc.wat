;; Laid out as Emscripten does it: an imported memory of 16 MiB, data, the allocator's state, a
;; stack of 64 KiB and the heap. The break is a word of the data, and a chunk has a tag at each end.
(module
  (import "env" "memory" (memory 256 256))
  (global $stack (mut i32) (i32.const 67088))
  (data (i32.const 1024) "\10\06\01\00")

  (func $malloc (param $size i32) (result i32) (local $frame i32) (local $chunk i32)
    (global.set $stack (local.tee $frame (i32.sub (global.get $stack) (i32.const 16))))
    (i32.store offset=12 (local.get $frame) (i32.add (local.get $size) (i32.const 4095)))
    (local.set $chunk (i32.load (i32.const 1024)))
    (i32.store (i32.const 1024)
      (i32.add (local.get $chunk)
        (i32.and (i32.load offset=12 (local.get $frame)) (i32.const -4096))))
    (i32.store (i32.const 1480) (local.get $chunk))
    (i32.store offset=4 (local.get $chunk) (local.get $size))
    (i32.store (i32.sub (i32.load (i32.const 1024)) (i32.const 4)) (i32.const 40))
    (global.set $stack (i32.add (local.get $frame) (i32.const 16)))
    (i32.add (local.get $chunk) (i32.const 8)))

  (func (export "run") (param $byte i32) (result i32)
    (i32.store (i32.const 1028) (call $malloc (i32.const 4000)))
    (memory.fill (i32.load (i32.const 1028)) (local.get $byte) (i32.const 4000))
    (i32.load8_u offset=3999 (i32.load (i32.const 1028)))))
