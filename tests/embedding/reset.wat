(module
  (memory 4)
  (tag $failure (export "failure") (param i32))
  (global $constructions (export "constructions") (mut i32) (i32.const 0))
  (func (export "_initialize")
    (global.set $constructions (i32.add (global.get $constructions) (i32.const 1))))
  (func (export "fail") (throw $failure (i32.const 42)))
  (func (export "flood") (memory.fill (i32.const 0) (i32.const 1) (i32.const 0x40000)))
  (func (export "set_stack_limit") (result i32) (i32.const 7)))
