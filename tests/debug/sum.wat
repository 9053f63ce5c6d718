;; The tests name lines of this file by their numbers.
(module
  (memory 1)
  (func $sum (export "average") (param $count i32) (param $stride i32) (result i32)
    (local $i i32) (local $total i32)
    (block $done
      (loop $next
        (br_if $done (i32.ge_u (local.get $i) (local.get $count)))
        (local.set $total
          (i32.add (i32.add (local.get $total) (local.get $i))
            (i32.load (i32.mul (local.get $i) (local.get $stride)))))
        (local.set $i (i32.add (local.get $i) (i32.const 1)))
        (br $next)))
    (local.get $total)))
