;; RUN: --raise-wasm-mlir --mem2reg --canonicalize --cse --merge-checks
(module
  (import "env" "tick" (func $tick))
  (memory 1)

  ;; CHECK-LABEL: @neighbouring_loads_share_a_check
  ;; CHECK: "laksa.check"{{.*}}reach = 12
  ;; CHECK-NOT: "laksa.check"
  (func $neighbouring_loads_share_a_check (param $p i32) (result i32 i32)
    (i32.load (local.get $p)) (i32.load offset=8 (local.get $p)))

  ;; CHECK-LABEL: @call_between_keeps_them_apart
  ;; CHECK: "laksa.check"{{.*}}reach = 4
  ;; CHECK: call
  ;; CHECK: "laksa.check"{{.*}}reach = 12
  (func $call_between_keeps_them_apart (param $p i32) (result i32 i32)
    (i32.load (local.get $p)) (call $tick) (i32.load offset=8 (local.get $p)))

  ;; CHECK-LABEL: @other_trap_between_keeps_them_apart
  ;; CHECK: "laksa.check"{{.*}}reach = 4
  ;; CHECK: divide_by_zero
  ;; CHECK: "laksa.check"{{.*}}reach = 12
  (func $other_trap_between_keeps_them_apart (param $p i32) (result i32 i32)
    (i32.div_u (i32.const 1) (i32.load (local.get $p))) (i32.load offset=8 (local.get $p)))

  ;; CHECK-LABEL: @store_lands_before_the_wider_check
  ;; CHECK: "laksa.check"{{.*}}reach = 4
  ;; CHECK: memref.store
  ;; CHECK: "laksa.check"{{.*}}reach = 12
  (func $store_lands_before_the_wider_check (param $p i32) (result i32)
    (i32.store (local.get $p) (i32.const 1)) (i32.load offset=8 (local.get $p)))

  ;; CHECK-LABEL: @unrelated_pointers_keep_their_checks
  ;; CHECK-COUNT-2: "laksa.check"
  (func $unrelated_pointers_keep_their_checks (param $p i32) (param $q i32) (result i32 i32)
    (i32.load (local.get $p)) (i32.load (local.get $q)))

  ;; CHECK-LABEL: @distant_pointers_may_wrap_and_keep_their_checks
  ;; CHECK-COUNT-2: "laksa.check"{{.*}}reach = 4}
  (func $distant_pointers_may_wrap_and_keep_their_checks (param $p i32) (result i32 i32)
    (i32.load (local.get $p)) (i32.load (i32.add (local.get $p) (i32.const 0x20000))))

  ;; CHECK-LABEL: @run_of_stores_is_replayed_when_it_does_not_fit
  ;; CHECK: "laksa.fits"{{.*}}reach = 16
  ;; CHECK: "laksa.cold"
  ;; CHECK: "laksa.check"{{.*}}reach = 4
  ;; CHECK: memref.store
  ;; CHECK: "laksa.check"{{.*}}reach = 8
  ;; CHECK: memref.store
  ;; CHECK: "laksa.trap"{{.*}}out_of_bounds
  ;; CHECK-NOT: "laksa.check"
  (func $run_of_stores_is_replayed_when_it_does_not_fit (param $p i32)
    (i32.store (local.get $p) (i32.const 1))
    (i32.store offset=4 (local.get $p) (i32.const 2))
    (i32.store offset=8 (local.get $p) (i32.const 3))
    (i32.store offset=12 (local.get $p) (i32.const 4))))
