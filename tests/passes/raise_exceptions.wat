;; RUN: --raise-wasm-mlir
;; Only a call that can throw is followed by a test.
;; CHECK-LABEL: func.func private @calm
;; CHECK-NOT: laksa.is_unwinding
;; CHECK-LABEL: func.func private @exposed
;; CHECK: func.call @throws
;; CHECK-NEXT: laksa.is_unwinding
(tag $tag)
(func $quiet)
(func $throws (throw $tag))
(func $calm (call $quiet) (try (do (call $quiet)) (catch_all)))
(func $exposed (call $throws))
