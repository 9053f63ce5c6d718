;; Data in a memory that is not the module's own.
(module
  (import "env" "memory" (memory 1))
  (data (i32.const 8) "\00\01")
  (func (export "peek") (param i32) (result i32) (i32.load (local.get 0))))
