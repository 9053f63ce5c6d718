;; RUN: --raise-wasm-mlir --mem2reg --canonicalize --cse --align-globals
(module
  ;; CHECK: memref.global {{.*}}@moves_by_frames {{.*}}laksa.alignment = 16
  (global $moves_by_frames (mut i32) (i32.const 1024))
  ;; CHECK: memref.global {{.*}}@moves_by_words {{.*}}laksa.alignment = 4
  (global $moves_by_words (mut i32) (i32.const 1024))
  ;; CHECK-NOT: laksa.alignment
  (global $starts_odd (mut i32) (i32.const 1025))
  (global $takes_a_parameter (mut i32) (i32.const 1024))
  (global $copies_one_that_is_weakened_later (mut i32) (i32.const 1024))
  (global $host_may_write_it (export "open") (mut i32) (i32.const 1024))

  (func (export "copy")
    (global.set $copies_one_that_is_weakened_later (global.get $takes_a_parameter)))
  (func (export "move") (param $any i32)
    (global.set $moves_by_frames (i32.sub (global.get $moves_by_frames) (i32.const 48)))
    (global.set $moves_by_words (i32.sub (global.get $moves_by_words) (i32.const 4)))
    (global.set $starts_odd (i32.const 16))
    (global.set $takes_a_parameter (local.get $any))))
