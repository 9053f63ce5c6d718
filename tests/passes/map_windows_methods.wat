;; RUN: --raise-wasm-mlir --mem2reg --canonicalize --cse --plan-ram --map-windows --ram 4K
;; A span's last operand is its guess: 4 tries the heap first and 7 flash, and both then all RAM.
(module
  (memory 2)
  (table 2 funcref)
  (global $top (mut i32) (i32.const 65536))
  (data (i32.const 65536) "constant")
  (data (i32.const 66560) "variable")

  (func (export "frame") (local $frame i32)
    (global.set $top (local.tee $frame (i32.sub (global.get $top) (i32.const 64))))
    (i32.store (local.get $frame) (i32.const 1))
    (global.set $top (i32.add (local.get $frame) (i32.const 64))))

  ;; CHECK-LABEL: private @table_of_methods_is_sought_in_flash
  ;; CHECK: "laksa.read_span"({{.*}}, %c4_i32) :
  ;; CHECK: "laksa.read_span"({{.*}}, %c7_i32) :
  (func $table_of_methods_is_sought_in_flash (export "a") (param $object i32)
    (call_indirect (i32.load offset=12 (i32.load (local.get $object)))))

  ;; CHECK-LABEL: private @object_that_holds_its_callee_is_not
  ;; CHECK: "laksa.read_span"({{.*}}, %c4_i32) :
  (func $object_that_holds_its_callee_is_not (export "b") (param $object i32)
    (call_indirect (i32.load offset=12 (local.get $object)))))
