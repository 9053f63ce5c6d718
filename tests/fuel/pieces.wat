;; Bulk instructions on ranges of several pieces, which may overlap. Each export hashes what it left.
;; The test makes both passive segments longer.
(module
  (memory 16)
  (table $table 60000 funcref)
  (data $bytes "bytes")
  (elem $functions funcref (ref.func $hash_memory) (ref.null func) (ref.null func))

  (func $mix (param $hash i32) (param $item i32) (result i32)
    (i32.add (i32.mul (local.get $hash) (i32.const 31)) (local.get $item)))
  (func $hash_memory (result i32) (local $i i32) (local $hash i32)
    (loop
      (local.set $hash (call $mix (local.get $hash) (i32.load8_u (local.get $i))))
      (br_if 0 (i32.ne (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 60000))))
    (local.get $hash))
  (func $hash_table (result i32) (local $i i32) (local $hash i32)
    (loop
      (local.set $hash (call $mix (local.get $hash) (ref.is_null (table.get $table (local.get $i)))))
      (br_if 0 (i32.ne (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 60000))))
    (local.get $hash))

  (func (export "bytes") (result i32)
    (memory.fill (i32.const 3) (i32.const 7) (i32.const 59000))
    (memory.init $bytes (i32.const 1000) (i32.const 2) (i32.const 40000))
    (memory.copy (i32.const 1012) (i32.const 999) (i32.const 50000))
    (memory.copy (i32.const 500) (i32.const 1501) (i32.const 50000))
    (call $hash_memory))
  (func (export "elements") (result i32)
    (table.fill $table (i32.const 3) (ref.func $hash_memory) (i32.const 59000))
    (table.init $table $functions (i32.const 1000) (i32.const 2) (i32.const 17000))
    (table.copy $table $table (i32.const 1012) (i32.const 999) (i32.const 50000))
    (table.copy $table $table (i32.const 500) (i32.const 1501) (i32.const 50000))
    (call $hash_table)))
