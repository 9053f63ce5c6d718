;; A short copy or fill becomes several stores, none of which may land if it traps.
(module
  (memory 1)
  (func (export "fill") (param i32) (memory.fill (local.get 0) (i32.const 7) (i32.const 8)))
  (func (export "copy") (param i32 i32) (memory.copy (local.get 0) (local.get 1) (i32.const 8)))
  (func (export "load") (param i32) (result i32) (i32.load (local.get 0))))
(assert_trap (invoke "fill" (i32.const 65532)) "out of bounds memory access")
(assert_return (invoke "load" (i32.const 65532)) (i32.const 0))
(invoke "fill" (i32.const 0))
(assert_trap (invoke "copy" (i32.const 65532) (i32.const 0)) "out of bounds memory access")
(assert_return (invoke "load" (i32.const 65532)) (i32.const 0))
(assert_trap (invoke "copy" (i32.const 0) (i32.const 65532)) "out of bounds memory access")
(assert_return (invoke "load" (i32.const 0)) (i32.const 0x07070707))
