// What layer.c calls.
memref.global @calls : memref<1xi32> = dense<40>
func.func private @observe(tensor<2x2xi8>, i8) -> i8

func.func @scale(%x: tensor<2x2xi8>, %by: i8) -> (i8, tensor<2x2xi8>, i1) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %calls = memref.get_global @calls : memref<1xi32>
  %count = memref.load %calls[%c0] : memref<1xi32>
  %more = arith.addi %count, %one : i32
  memref.store %more, %calls[%c0] : memref<1xi32>
  %factors = tensor.splat %by : tensor<2x2xi8>
  %y = linalg.mul ins(%x, %factors : tensor<2x2xi8>, tensor<2x2xi8>) outs(%x : tensor<2x2xi8>)
      -> tensor<2x2xi8>
  %seen = call @observe(%y, %by) : (tensor<2x2xi8>, i8) -> i8
  %is_less = arith.cmpi slt, %seen, %by : i8
  return %seen, %y, %is_less : i8, tensor<2x2xi8>, i1
}

func.func @poke(%buffer: memref<4xi32>, %at: index, %divisor: i32) {
  %hundred = arith.constant 100 : i32
  %quotient = arith.divsi %hundred, %divisor : i32
  memref.store %quotient, %buffer[%at] : memref<4xi32>
  return
}

// Its buffer is too large for the stack.
func.func @sum_of_squares(%n: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %squares = tensor.generate {
  ^bb0(%i: index):
    %word = arith.index_cast %i : index to i64
    %square = arith.muli %word, %word : i64
    tensor.yield %square : i64
  } : tensor<1000xi64>
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%so_far = %zero) -> i64 {
    %square = tensor.extract %squares[%i] : tensor<1000xi64>
    %next = arith.addi %so_far, %square : i64
    scf.yield %next : i64
  }
  return %sum : i64
}
