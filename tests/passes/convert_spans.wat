;; RUN: --raise-wasm-mlir --mem2reg --canonicalize --cse --plan-ram --map-windows --convert-to-emitc --ram 4K
(module
  (memory 1)

  ;; CHECK-LABEL: @lone_access_makes_its_span
  ;; CHECK-NOT: span"
  ;; CHECK: "load32wao"
  (func $lone_access_makes_its_span (export "a") (param $p i32) (result i32)
    (i32.load offset=8 (local.get $p)))

  ;; CHECK-LABEL: @shared_span_stays_apart
  ;; CHECK: "wspan"
  ;; CHECK: "load32wa"
  ;; CHECK: "store32wa"
  (func $shared_span_stays_apart (export "b") (param $p i32)
    (i32.store offset=4 (local.get $p) (i32.load (local.get $p))))

  ;; CHECK-LABEL: @span_stays_before_the_loop
  ;; CHECK: "wspan"
  ;; CHECK: ^bb1
  ;; CHECK: "store8w"
  (func $span_stays_before_the_loop (export "c") (param $p i32) (param $n i32)
    (loop
      (i32.store8 (local.get $p) (local.get $n))
      (br_if 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))))
