;; RUN: --raise-wasm-mlir --lower-tail-calls
;; Only functions on a cycle of tail calls become steps.
;; CHECK-LABEL: func.func private @itself
;; CHECK-NOT: func.call
;; CHECK-LABEL: func.func private @enters
;; CHECK: func.call @ping(
;; CHECK-NOT: "enters::step"
;; CHECK: func.func private @"ping::step"
;; CHECK-NOT: func.call
;; CHECK: func.return
(func $itself (export "itself") (param i32) (return_call $itself (local.get 0)))
(func $enters (export "enters") (return_call $ping))
(func $ping (return_call $pong))
(func $pong (return_call $ping))
