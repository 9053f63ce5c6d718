;; An interpreter whose handlers pass control on by tail calls through a table, and a lexer whose
;; states do so directly. No function has locals, for which wasm2c 1.0.40 would write invalid C.
(module
  (memory (export "memory") 2 2)
  (type $handler (func (param $at i32) (param $end i32) (param $a i32) (param $b i32) (result i32)))
  (table funcref (elem $add $exchange $multiply $mix))
  (func (export "reserve") (param i32) (result i32) (i32.const 16))

  (func $add (param $at i32) (param $end i32) (param $a i32) (param $b i32) (result i32)
    (if (i32.eq (local.get $at) (local.get $end)) (then (return (i32.xor (local.get $a) (local.get $b)))))
    (return_call_indirect (type $handler) (i32.add (local.get $at) (i32.const 1)) (local.get $end)
      (i32.add (local.get $a) (i32.load8_u (local.get $at))) (local.get $b)
      (i32.and (i32.load8_u (local.get $at)) (i32.const 3))))

  (func $exchange (param $at i32) (param $end i32) (param $a i32) (param $b i32) (result i32)
    (if (i32.eq (local.get $at) (local.get $end)) (then (return (i32.xor (local.get $a) (local.get $b)))))
    (return_call_indirect (type $handler) (i32.add (local.get $at) (i32.const 1)) (local.get $end)
      (local.get $b) (local.get $a)
      (i32.and (i32.load8_u (local.get $at)) (i32.const 3))))

  (func $multiply (param $at i32) (param $end i32) (param $a i32) (param $b i32) (result i32)
    (if (i32.eq (local.get $at) (local.get $end)) (then (return (i32.xor (local.get $a) (local.get $b)))))
    (return_call_indirect (type $handler) (i32.add (local.get $at) (i32.const 1)) (local.get $end)
      (i32.mul (local.get $a) (i32.const 33)) (i32.add (local.get $b) (i32.const 1))
      (i32.and (i32.load8_u (local.get $at)) (i32.const 3))))

  (func $mix (param $at i32) (param $end i32) (param $a i32) (param $b i32) (result i32)
    (if (i32.eq (local.get $at) (local.get $end)) (then (return (i32.xor (local.get $a) (local.get $b)))))
    (return_call_indirect (type $handler) (i32.add (local.get $at) (i32.const 1)) (local.get $end)
      (i32.xor (local.get $a) (local.get $b)) (i32.shr_u (local.get $b) (i32.const 1))
      (i32.and (i32.load8_u (local.get $at)) (i32.const 3))))

  (func $in_word (param $at i32) (param $end i32) (param $a i32) (param $b i32) (result i32)
    (if (i32.eq (local.get $at) (local.get $end)) (then (return (i32.xor (local.get $a) (local.get $b)))))
    (if (i32.gt_u (i32.load8_u (local.get $at)) (i32.const 32))
      (then (return_call $in_word (i32.add (local.get $at) (i32.const 1)) (local.get $end)
        (local.get $a) (i32.add (local.get $b) (i32.load8_u (local.get $at))))))
    (return_call $in_space (i32.add (local.get $at) (i32.const 1)) (local.get $end) (local.get $a) (local.get $b)))

  (func $in_space (param $at i32) (param $end i32) (param $a i32) (param $b i32) (result i32)
    (if (i32.eq (local.get $at) (local.get $end)) (then (return (i32.xor (local.get $a) (local.get $b)))))
    (if (i32.gt_u (i32.load8_u (local.get $at)) (i32.const 32))
      (then (return_call $in_word (i32.add (local.get $at) (i32.const 1)) (local.get $end)
        (i32.add (local.get $a) (i32.const 1)) (i32.add (local.get $b) (i32.load8_u (local.get $at))))))
    (return_call $in_space (i32.add (local.get $at) (i32.const 1)) (local.get $end) (local.get $a) (local.get $b)))

  (func (export "run") (param $at i32) (param $size i32) (result i32)
    (local.set $size (i32.add (local.get $at) (local.get $size)))
    (i32.add (call $add (local.get $at) (local.get $size) (i32.const 1) (i32.const 2))
      (call $in_space (local.get $at) (local.get $size) (i32.const 0) (i32.const 0)))))
