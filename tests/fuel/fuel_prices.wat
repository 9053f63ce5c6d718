;; Bulk ops, a trap, and recursion through the host, each of a size that the host picks.
;; The test makes both passive segments longer.
(module
  (import "env" "invoke" (func $invoke (param i32)))
  (memory 1 4)
  (table (export "callbacks") funcref (elem $fork))
  (table $table 2048 8192 funcref)
  (data $bytes "bytes")
  (elem $functions func $fork $fork)

  ;; As with Emscripten's invoke_*, the import calls this through the table.
  (func $fork (param $depth i32)
    (if (local.get $depth) (then
      (call $invoke (i32.sub (local.get $depth) (i32.const 1)))
      (call $invoke (i32.sub (local.get $depth) (i32.const 1))))))
  (func (export "fork") (param i32) (call $invoke (local.get 0)))

  (func (export "loop_and_trap") (param i32)
    (loop (br_if 0 (local.tee 0 (i32.shr_u (local.get 0) (i32.const 1)))))
    (unreachable))

  (func (export "fill") (param i32) (memory.fill (i32.const 0) (i32.const 0) (local.get 0)))
  (func (export "copy") (param i32) (memory.copy (i32.const 0) (i32.const 0) (local.get 0)))
  (func (export "init") (param i32) (memory.init $bytes (i32.const 0) (i32.const 0) (local.get 0)))
  (func (export "grow") (param i32) (result i32) (memory.grow (local.get 0)))
  (func (export "fill_table") (param i32)
    (table.fill $table (i32.const 0) (ref.null func) (local.get 0)))
  (func (export "copy_table") (param i32)
    (table.copy $table $table (i32.const 0) (i32.const 0) (local.get 0)))
  (func (export "init_table") (param i32)
    (table.init $table $functions (i32.const 0) (i32.const 0) (local.get 0)))
  (func (export "grow_table") (param i32) (result i32)
    (table.grow $table (ref.null func) (local.get 0))))
