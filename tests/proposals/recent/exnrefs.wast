;; An exception is all that keeps another alive, and a linked module holds it during collections.
(module $owner
  (tag $number (param i32))
  (tag $wrapper (param exnref))
  (table (export "callbacks") 1 funcref)
  (func $make (param i32) (result exnref)
    (try_table (catch_all_ref 0) (throw $number (local.get 0))) unreachable)
  (func (export "throw") (throw $wrapper (call $make (i32.const -7))))
  (func (export "churn") (param $n i32)
    (loop
      (block (try_table (catch_all 0) (throw $wrapper (call $make (local.get $n)))))
      (br_if 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1))))))
  (func (export "run") (result i32)
    (try_table (catch $number 0)
      (block (result exnref) (try_table (catch $wrapper 0) (call_indirect (i32.const 0))) unreachable)
      throw_ref)
    unreachable))
(register "owner" $owner)
(module
  (import "owner" "throw" (func $throw))
  (import "owner" "churn" (func $churn (param i32)))
  (import "owner" "callbacks" (table 1 funcref))
  (elem (i32.const 0) $callback)
  (func $callback
    (block (result exnref) (try_table (catch_all_ref 0) (call $throw)) unreachable)
    (call $churn (i32.const 200000))
    throw_ref))
(assert_return (invoke $owner "run") (i32.const -7))
