;; Endless recursion exhausts the stack through any of several tables that change, whichever of
;; the functions in them it passes through.
(module
  (type $t (func (param i32) (result i32)))
  (table $first 3 funcref)
  (table $second 3 funcref)
  (elem $all func $by_first $by_second $also_by_second)
  (func $fill
    (table.init $first $all (i32.const 0) (i32.const 0) (i32.const 3))
    (table.init $second $all (i32.const 0) (i32.const 0) (i32.const 3)))
  (start $fill)
  (func $by_first (export "by_first") (type $t)
    (i32.add (call_indirect $first (type $t) (local.get 0) (local.get 0)) (i32.const 1)))
  (func $by_second (type $t)
    (i32.add (call_indirect $second (type $t) (local.get 0) (local.get 0)) (i32.const 2)))
  (func $also_by_second (type $t)
    (i32.add (call_indirect $second (type $t) (local.get 0) (local.get 0)) (i32.const 3))))
(assert_exhaustion (invoke "by_first" (i32.const 0)) "call stack exhausted")
(assert_exhaustion (invoke "by_first" (i32.const 1)) "call stack exhausted")
(assert_exhaustion (invoke "by_first" (i32.const 2)) "call stack exhausted")
(assert_trap (invoke "by_first" (i32.const 3)) "undefined element")
