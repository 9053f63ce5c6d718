;; RUN: --raise-wasm-mlir --mem2reg --canonicalize --cse --plan-ram --ram 4K
;; The stack is first, and the stack pointer is told from a counter by its use. The layout lists the
;; lines, then a start and a size for the main, stack, data and flash windows.
;; CHECK: laksa.layout = array<i64: {{[0-9]+}}, 66560, {{[0-9]+}}, 65472, 64, 0, 0, 65536, 1024,
(module
  (memory 2)
  ;; CHECK: memref.global {{.*}}@counter
  ;; CHECK-NOT: laksa.stack_pointer
  (global $counter (mut i32) (i32.const 4096))
  ;; CHECK: memref.global {{.*}}@top {{.*}}laksa.stack_pointer
  (global $top (mut i32) (i32.const 65536))
  (data (i32.const 65536) "constant")
  (data (i32.const 66560) "variable")

  (func (export "run") (param $value i32) (local $frame i32)
    (global.set $counter (i32.sub (global.get $counter) (i32.const 16)))
    (global.set $top (local.tee $frame (i32.sub (global.get $top) (i32.const 64))))
    (i32.store (local.get $frame) (local.get $value))
    (global.set $top (i32.add (local.get $frame) (i32.const 64)))))
