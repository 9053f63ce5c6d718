(module
  (import "env" "rename" (func $rename (param $text i32) (result i32 i64)))
  (memory 1)
  (data (i32.const 16) "unnamed")
  (func (export "run") (param i32) (result i32 i64) (call $rename (local.get 0))))
