;; RUN: --raise-wasm-mlir --mem2reg --canonicalize --cse --version-loops
(module
  (import "env" "tick" (func $tick))
  (memory 1)

  ;; CHECK-LABEL: @storing_loop_keeps_a_checked_copy
  ;; CHECK: "laksa.run_fits"
  ;; CHECK: "laksa.cold"
  ;; CHECK: "laksa.check"
  ;; CHECK: memref.store
  ;; CHECK-NOT: "laksa.check"
  ;; CHECK: memref.store
  (func $storing_loop_keeps_a_checked_copy (param $p i32) (param $end i32)
    (loop
      (i32.store8 (local.get $p) (i32.const 1))
      (br_if 0 (i32.ne (local.tee $p (i32.add (local.get $p) (i32.const 1))) (local.get $end)))))

  ;; CHECK-LABEL: @loop_that_only_reads_traps_at_once
  ;; CHECK: "laksa.run_fits"
  ;; CHECK: "laksa.trap_if"{{.*}}out_of_bounds
  ;; CHECK-NOT: "laksa.check"
  (func $loop_that_only_reads_traps_at_once (param $p i32) (param $end i32) (result i32)
    (local $sum i32)
    (loop
      (local.set $sum (i32.add (local.get $sum) (i32.load8_u (local.get $p))))
      (br_if 0 (i32.ne (local.tee $p (i32.add (local.get $p) (i32.const 1))) (local.get $end))))
    (local.get $sum))

  ;; CHECK-LABEL: @search_may_end_before_the_bad_byte
  ;; CHECK-NOT: "laksa.trap_if"
  ;; CHECK: "laksa.check"
  (func $search_may_end_before_the_bad_byte (param $p i32) (param $end i32) (result i32)
    (block
      (loop
        (br_if 1 (i32.eqz (i32.load8_u (local.get $p))))
        (br_if 0 (i32.ne (local.tee $p (i32.add (local.get $p) (i32.const 1))) (local.get $end)))))
    (local.get $p))

  ;; CHECK-LABEL: @long_search_is_not_worth_a_copy
  ;; CHECK-NOT: fits"
  ;; CHECK: "laksa.check"
  (func $long_search_is_not_worth_a_copy (param $p i32) (param $end i32) (result i32)
    (local $byte i32)
    (block
      (loop
        (br_if 1 (i32.eqz (local.tee $byte (i32.load8_u (local.get $p)))))
        (br_if 1 (i32.eq (local.get $byte) (i32.const 10)))
        (br_if 1 (i32.eq (local.get $byte) (i32.const 44)))
        (br_if 0 (i32.ne (local.tee $p (i32.add (local.get $p) (i32.const 1))) (local.get $end)))))
    (local.get $p))

  ;; CHECK-LABEL: @skipped_access_must_not_trap
  ;; CHECK-NOT: "laksa.trap_if"
  ;; CHECK: "laksa.check"
  (func $skipped_access_must_not_trap (param $p i32) (param $end i32) (param $c i32) (result i32)
    (local $sum i32)
    (loop
      (if (local.get $c)
        (then (local.set $sum (i32.add (local.get $sum) (i32.load8_u (local.get $p))))))
      (br_if 0 (i32.ne (local.tee $p (i32.add (local.get $p) (i32.const 1))) (local.get $end))))
    (local.get $sum))

  ;; CHECK-LABEL: @loop_with_a_call_is_not_copied
  ;; CHECK-NOT: fits"
  ;; CHECK: "laksa.check"
  (func $loop_with_a_call_is_not_copied (param $p i32) (param $end i32)
    (loop
      (i32.store8 (local.get $p) (i32.const 1))
      (call $tick)
      (br_if 0 (i32.ne (local.tee $p (i32.add (local.get $p) (i32.const 1))) (local.get $end)))))

  ;; CHECK-LABEL: @chased_pointer_has_no_run
  ;; CHECK-NOT: fits"
  ;; CHECK: "laksa.check"
  (func $chased_pointer_has_no_run (param $p i32)
    (loop (br_if 0 (local.tee $p (i32.load (local.get $p)))))))
