;; `sum` catches `n` different exceptions in one of four ways, throws them again, and adds them up.
(module
  (tag $number (param i32))
  (func $throw (param i32) (throw $number (local.get 0)))
  (func $cleanup (param i32) (try (do (call $throw (local.get 0))) (catch_all (rethrow 0))))
  ;; The handler overwrites the tag, and then catches more exceptions than the heap has room for.
  (func $nested (param $n i32) (local $i i32)
    (try $outer
      (do (try (do (call $throw (local.get $n))) (delegate $outer)))
      (catch_all
        (loop
          (try (do (call $copied (i32.sub (local.get $i) (local.get $n)))) (catch_all))
          (br_if 0 (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 20))))
        (rethrow $outer))))
  (func $copied (param i32)
    (try (do (call $throw (local.get 0)))
      (catch_all (try (do (call $throw (i32.const 0))) (catch_all)) (rethrow 0))))
  ;; The second trip throws again what the first one overwrote.
  (func $looped (param i32) (local $again i32)
    (try $outer (do (call $throw (local.get 0)))
      (catch_all
        (loop
          (if (local.get $again) (then (rethrow $outer)))
          (try (do (call $throw (i32.const 0))) (catch_all))
          (br_if 0 (local.tee $again (i32.const 1)))))))
  (table funcref (elem $cleanup $copied $nested $looped))
  (func (export "sum") (param $way i32) (param $n i32) (result i32) (local $sum i32)
    (loop
      (try (result i32) (do (call_indirect (param i32) (local.get $n) (local.get $way)) unreachable)
        (catch $number))
      (local.set $sum (i32.add (local.get $sum)))
      (br_if 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))
    (local.get $sum)))
