;; One store, so that the pause which it causes under --ram can be counted alone.
(module
  (memory 256 256)
  (func (export "store") (param $address i32) (param $value i32)
    (i32.store8 (local.get $address) (local.get $value))))
