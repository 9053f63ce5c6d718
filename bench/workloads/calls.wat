;; The two smallest exports: what a call costs is the cost of entering and leaving the module.
(module
  (memory 1 1)
  (func (export "empty"))
  (func (export "load") (param $address i32) (result i32)
    (i32.load8_u (local.get $address))))
