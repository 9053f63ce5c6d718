(module
  (import "env" "probe" (func $probe))
  (func $descend (export "descend") (call $probe) (call $descend)))
