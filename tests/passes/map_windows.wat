;; RUN: --raise-wasm-mlir --mem2reg --canonicalize --cse --plan-ram --map-windows --ram 4K
(module
  (import "env" "tick" (func $tick))
  (memory 1)

  ;; CHECK-LABEL: private @neighbours_share_a_span_across_a_call
  ;; CHECK: %[[SPAN:.*]] = "laksa.read_span"
  ;; CHECK: "laksa.span_load"(%[[SPAN]],
  ;; CHECK: call
  ;; CHECK: "laksa.span_load"(%[[SPAN]],
  (func $neighbours_share_a_span_across_a_call (export "a") (param $p i32) (result i32 i32)
    (i32.load (local.get $p)) (call $tick) (i32.load offset=8 (local.get $p)))

  ;; CHECK-LABEL: private @later_store_keeps_the_span_out_of_flash
  ;; CHECK-NOT: "laksa.read_span"
  ;; CHECK: "laksa.write_span"
  ;; CHECK: "laksa.span_load"
  (func $later_store_keeps_the_span_out_of_flash (export "b") (param $p i32)
    (i32.store offset=4 (local.get $p) (i32.load (local.get $p))))

  ;; CHECK-LABEL: private @distant_accesses_get_their_own
  ;; CHECK-COUNT-2: "laksa.read_span"
  (func $distant_accesses_get_their_own (export "c") (param $p i32) (result i32 i32)
    (i32.load (local.get $p)) (i32.load offset=4000 (local.get $p)))

  ;; CHECK-LABEL: private @sibling_branches_get_their_own
  ;; CHECK-COUNT-2: "laksa.read_span"
  (func $sibling_branches_get_their_own (export "d") (param $p i32) (param $c i32) (result i32)
    (if (result i32) (local.get $c)
      (then (i32.load (local.get $p)))
      (else (i32.load offset=4 (local.get $p)))))

  ;; CHECK-LABEL: private @only_a_pointer_that_stays_is_mapped_before_the_loop
  ;; CHECK: "laksa.write_span"
  ;; CHECK: ^bb1
  ;; CHECK: "laksa.read_span"
  (func $only_a_pointer_that_stays_is_mapped_before_the_loop (export "e")
    (param $stays i32) (param $moves i32)
    (loop
      (i32.store (local.get $stays) (local.get $moves))
      (br_if 0 (local.tee $moves (i32.load (local.get $moves))))))

  ;; CHECK-LABEL: private @dead_load_keeps_its_check
  ;; CHECK: "laksa.check"
  (func $dead_load_keeps_its_check (export "f") (param $p i32) (drop (i32.load (local.get $p)))))
