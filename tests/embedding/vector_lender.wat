;; What vectors.wat links to.
(global (export "ones") v128 (v128.const i16x8 1 1 1 1 1 1 1 1))
(func (export "twice") (param v128) (result v128 v128)
  (i16x8.shl (local.get 0) (i32.const 1)) (local.get 0))
