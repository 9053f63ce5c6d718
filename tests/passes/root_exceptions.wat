;; RUN: --raise-wasm-mlir --mem2reg --canonicalize --convert-to-emitc
;; An exception is a root only across a call that may collect, and a free slot is used again.
;; CHECK-LABEL: emitc.func {{.*}}@catches
;; CHECK: catchref
;; CHECK-NOT: setroot
;; CHECK-LABEL: emitc.func {{.*}}@twice
;; CHECK-COUNT-2: "setroot"(%{{[^,]+}}, %c0_ui32,
;; CHECK-LABEL: emitc.func {{.*}}@unrelated
;; CHECK-NOT: root
(import "env" "table" (table 1 externref))
(tag $tag)
(func $throws (throw $tag))
(func $catches (export "catches")
  (try (do (call $throws)) (catch_all (try (do (call $throws)) (catch_all)) (rethrow 0))))
(func $twice (export "twice")
  (try (do (call $throws)) (catch_all (call $catches) (rethrow 0)))
  (try (do (call $throws)) (catch_all (call $catches) (rethrow 0))))
(func $unrelated (export "unrelated") (result externref) (table.get 0 (i32.const 0)) (call $catches))
