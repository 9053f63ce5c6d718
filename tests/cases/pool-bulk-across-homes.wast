;; Under --ram, one range may lie partly in RAM, partly in flash and partly in untouched memory.
;; Bulk ops cross those edges in both directions, and each changes where the edges are.
(module
  (memory 1 1)
  (data (i32.const 1016) "abcdefghijklmnopqrstuvwx")
  (data (i32.const 1144) "ABCDEFGH")
  (data $digits "0123456789")
  (func $digest (export "digest") (result i32) (local $at i32) (local $sum i32)
    (loop $next
      (local.set $sum
        (i32.add (i32.mul (local.get $sum) (i32.const 31)) (i32.load8_u offset=896 (local.get $at))))
      (br_if $next (i32.ne (local.tee $at (i32.add (local.get $at) (i32.const 1))) (i32.const 704))))
    (local.get $sum))
  (func (export "load") (param i32) (result i64) (i64.load (local.get 0)))
  (func (export "copy") (param i32 i32 i32) (result i64)
    (memory.copy (local.get 0) (local.get 1) (local.get 2))
    (i64.load (local.get 0)))
  (func (export "fill") (param i32 i32 i32) (memory.fill (local.get 0) (local.get 1) (local.get 2)))
  (func (export "init") (param i32) (memory.init $digits (local.get 0) (i32.const 0) (i32.const 10))))
;; From flash into untouched memory, and then into flash.
(assert_return (invoke "load" (i32.const 1149)) (i64.const 0x0000000000484746))
(assert_return (invoke "copy" (i32.const 5001) (i32.const 1139) (i32.const 24)) (i64.const 0x4342410000000000))
(assert_return (invoke "load" (i32.const 5009)) (i64.const 0x0000004847464544))
(invoke "init" (i32.const 1019))
(assert_return (invoke "load" (i32.const 1021)) (i64.const 0x3938373635343332))
(assert_return (invoke "load" (i32.const 1085)) (i64.const 0x0000000000000000))
;; Overlapping, to a higher address and to a lower one.
(assert_return (invoke "copy" (i32.const 1025) (i32.const 1014) (i32.const 300)) (i64.const 0x3231306362610000))
(assert_return (invoke "load" (i32.const 1157)) (i64.const 0x0000484746454443))
(assert_return (invoke "digest") (i32.const 0xc53751eb))
(assert_return (invoke "copy" (i32.const 900) (i32.const 1023) (i32.const 450)) (i64.const 0x3063626100003534))
(assert_return (invoke "load" (i32.const 1032)) (i64.const 0x4847464544434241))
(assert_return (invoke "digest") (i32.const 0x90759dd1))
;; A new block below moves those above it.
(invoke "fill" (i32.const 61) (i32.const 7) (i32.const 6))
(assert_return (invoke "load" (i32.const 60)) (i64.const 0x0007070707070700))
(assert_return (invoke "load" (i32.const 5009)) (i64.const 0x0000004847464544))
(assert_return (invoke "copy" (i32.const 1500) (i32.const 58) (i32.const 12)) (i64.const 0x0707070707000000))
(invoke "fill" (i32.const 950) (i32.const 0) (i32.const 100))
(assert_return (invoke "digest") (i32.const 0x8ea1aead))
;; A range that ends out of bounds changes nothing.
(assert_trap (invoke "copy" (i32.const 1000) (i32.const 65500) (i32.const 37)) "out of bounds memory access")
(assert_trap (invoke "fill" (i32.const 65400) (i32.const 1) (i32.const 137)) "out of bounds memory access")
(assert_return (invoke "load" (i32.const 65528)) (i64.const 0x0000000000000000))
(assert_return (invoke "digest") (i32.const 0x8ea1aead))
