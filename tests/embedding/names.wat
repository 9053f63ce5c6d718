;; Names that would be code, or clash, if they reached the C as they are.
(module
  (func $*/exit/* (export "*/ exit(1); /*") (param $int i32) (result i32) (local.get $int))
  (func (export "\0a#error injected\0a"))
  (func (export "\22); exit(1); (\22"))
  (func (export "trigraph ??/"))
  (func (export "continued \\"))
  (func (export "%s%n$"))
  (func (export "a-b") (result i32) (i32.const 1))
  (func (export "a_b") (result i32) (i32.const 2))
  (func $main (export "release") (result i32) (i32.const 3))
  (func $memcpy (export "\e2\82\ac") (result i32) (i32.const 4)))
