;; OPTIONS: --linkable
;; What references.wat imports.
(module
  (type $number (func (result i32)))
  (memory (export "memory") 1 2)
  (table (export "table") 2 8 funcref)
  (tag (export "tag") (param i32))
  (global (export "base") i32 (i32.const 1))
  (global (export "count") (mut i64) (i64.const -5))
  (global (export "half") f32 (f32.const 0.5))
  (global (export "level") (mut f64) (f64.const -inf))
  (global (export "lanes") v128 (v128.const i64x2 3 4))
  (global (export "object") externref (ref.null extern))
  (global (export "hook") funcref (ref.func $peek))
  (global (export "first") (ref $number) (ref.func $peek))
  (func $peek (export "peek") (export "odd \"name\"\n") (type $number) (i32.load (i32.const 0)))
  (func (export "throw") (param i32 externref) (throw 0 (local.get 0))))
