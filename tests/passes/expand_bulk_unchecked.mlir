// RUN: --expand-bulk
module attributes {laksa.stage = "raised", laksa.unchecked} {
  "laksa.memory"() {sym_name = "memory", laksa.min = 1} : () -> ()

  // Without checks, the program's own branch may be all that keeps the fill in bounds.
  // CHECK-LABEL: private @store_stays_under_its_branch(
  // CHECK: cf.cond_br
  // CHECK-NOT: "laksa.check"
  // CHECK: %[[HERE:.*]] = "laksa.proven"
  // CHECK-NEXT: "laksa.address"(%0, %[[HERE]])
  func.func @store_stays_under_its_branch(%target: i32) {
    %c100 = arith.constant 100 : i32
    %c0 = arith.constant 0 : i32
    %c4 = arith.constant 4 : i32
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %is_small = arith.cmpi ult, %target, %c100 : i32
    cf.cond_br %is_small, ^small, ^done
  ^small:
    "laksa.memory_fill"(%memory, %target, %c0, %c4) : (memref<?xi8>, i32, i32, i32) -> ()
    cf.br ^done
  ^done:
    return
  }
}
