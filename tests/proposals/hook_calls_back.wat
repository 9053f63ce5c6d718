;; Each handler lets the host's hook run before it throws its exception again.
(module
  (memory 1 1 shared)
  (tag $number (export "number") (param i32))
  (func (export "wait") (param i32)
    (try (do (throw $number (local.get 0)))
      (catch_all
        (drop (memory.atomic.wait32 (i32.const 0) (i32.const 0) (i64.const -1)))
        (rethrow 0))))
  (func (export "notify") (param i32)
    (try (do (throw $number (local.get 0)))
      (catch_all (drop (memory.atomic.notify (i32.const 0) (i32.const 1))) (rethrow 0)))))
