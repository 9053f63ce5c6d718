// By hand: blocks out of order, one that nothing reaches, and upstream's flags. @check gives 42.
#here = loc("upstream_cf.mlir":1:1)
module @by_hand {
  func.func private @halves(i32) -> (i32, i32) {
  ^entry(%whole: i32):
    %two = arith.constant 2 : i32
    %half = arith.divui %whole, %two exact : i32
    return %half, %half : i32, i32
  }

  func.func @check() -> i32 {
    %zero = arith.constant 0 : i32
    %minus_one = arith.constant -1 : i32
    %six = arith.constant {note} 6 : i32
    cf.br ^head(%zero, %six : i32, i32)
  ^done:
    %pair:2 = call @halves(%next) : (i32) -> (i32, i32)
    %result = arith.addi %pair#0, %pair#1 overflow<nsw, nuw> : i32 loc(#here)
    return %result : i32
  ^unreachable:
    cf.br ^head(%zero, %zero : i32, i32)
  ^latch:
    %less = arith.addi %left, %minus_one {note = "^ } in a string"} : i32
    cf.switch %less : i32, [
      default: ^head(%next, %less : i32, i32),
      -1: ^wrong,
      0: ^done
    ]
  ^wrong:
    return %zero : i32
  ^head(%sum: i32, %left: i32):
    %seven = arith.constant 0x7 : i32
    %next = arith.addi %sum, %seven : i32
    cf.br ^latch
  }
}
