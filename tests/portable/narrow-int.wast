;; Constants and offsets on either side of 15 and 16 bits, where a C literal changes its type.
(module
  (memory 2 2)
  (data (i32.const 32766) "\01\02\03\04")
  (data (i32.const 65535) "\05\06\07\08")
  (func (export "loads") (param i32) (result i32 i32)
    (i32.load offset=32766 (local.get 0)) (i32.load offset=65535 (local.get 0)))
  (func (export "shifts") (param i32) (result i32 i32 i32)
    (i32.shl (i32.const 1) (local.get 0))
    (i32.shl (i32.eqz (i32.eqz (local.get 0))) (i32.const 20))
    (i32.mul (select (i32.const 40000) (i32.const 300) (local.get 0)) (i32.const 30000)))
  (func (export "masks") (param i32) (result i32 i32 i32)
    (i32.and (local.get 0) (i32.xor (i32.const 0xffff) (i32.const -1)))
    (i32.lt_s (local.get 0) (i32.const 0xffff))
    (i32.div_s (local.get 0) (i32.const -32768))))
(assert_return (invoke "loads" (i32.const 0)) (i32.const 0x04030201) (i32.const 0x08070605))
(assert_trap (invoke "loads" (i32.const 65534)) "out of bounds memory access")
(assert_return (invoke "shifts" (i32.const 30)) (i32.const 0x40000000) (i32.const 0x100000) (i32.const 1200000000))
(assert_return (invoke "masks" (i32.const -65537)) (i32.const 0xfffe0000) (i32.const 1) (i32.const 2))

;; Being registered, it goes without --ram. Its memories are empty, so that they fit a heap.
(module
  (memory 0 1)
  (memory $far 0 1)
  (func (export "near") (param i32) (result i32) (i32.load8_u offset=65535 (local.get 0)))
  (func (export "far") (param i32) (result i32) (i32.load8_u $far offset=65535 (local.get 0))))
(register "empty")
(assert_trap (invoke "near" (i32.const 0)) "out of bounds memory access")
(assert_trap (invoke "far" (i32.const 0)) "out of bounds memory access")
