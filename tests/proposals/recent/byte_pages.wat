;; Only a build with a recent wabt reads this, which is how the tests tell.
(module (memory (export "memory") 3 (pagesize 1)) (data (i32.const 1) "a"))
