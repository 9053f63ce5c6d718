;; The second access needs no check of its own. Unoptimised, its address reaches the linker.
(module
  (memory 1 1)
  (func (export "sum") (result i32)
    (i32.add (i32.load offset=4 (i32.const 0x7ffffff5)) (i32.load (i32.const 0x7ffffff5))))
  (func (export "write")
    (drop (i64.load (i32.const 0x7ffffff5)))
    (i32.store offset=4 (i32.const 0x7ffffff5) (i32.const 1))))
(assert_trap (invoke "sum") "out of bounds memory access")
(assert_trap (invoke "write") "out of bounds memory access")
