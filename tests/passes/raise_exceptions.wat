;; RUN: --raise-wasm-mlir
;; Only a call that can throw is followed by a test.
;; CHECK-LABEL: func.func private @calm
;; CHECK-NOT: laksa.is_unwinding
;; CHECK-LABEL: func.func private @exposed
;; CHECK: func.call @throws
;; CHECK-NEXT: laksa.is_unwinding
;; An exception is copied only if another may take its place in the tag.
;; CHECK-LABEL: func.func private @in_place
;; CHECK-NOT: laksa.hold
;; CHECK: laksa.resume
;; CHECK-LABEL: func.func private @copied
;; CHECK: laksa.hold
;; CHECK: laksa.throw_ref
(tag $tag)
(func $quiet)
(func $throws (throw $tag))
(func $calm (call $quiet) (try (do (call $quiet)) (catch_all)))
(func $exposed (call $throws))
(func $in_place (try (do (call $throws)) (catch_all (call $quiet) (rethrow 0))))
(func $swallows (try (do (call $throws)) (catch_all)))
(func $copied (try (do (call $throws)) (catch_all (call $swallows) (rethrow 0))))
