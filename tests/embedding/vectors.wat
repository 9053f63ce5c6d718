;; Passes vectors to the host and to another module, and takes them back.
(import "host" "split" (func $split (param v128) (result v128 v128)))
(import "host" "bias" (global $bias (mut v128)))
(import "lender" "twice" (func $twice (param v128) (result v128 v128)))
(import "lender" "ones" (global $ones v128))
(global (export "start") v128 (global.get $ones))
(func (export "run") (param v128) (result v128 v128)
  (global.set $bias (i16x8.add (global.get $bias) (global.get $ones)))
  (call $twice (i16x8.sub (call $split (local.get 0)))))
