// RUN: --find-stack-pointer
module attributes {laksa.stage = "raised"} {
  "laksa.memory"() {sym_name = "memory", laksa.min = 1} : () -> ()
  // CHECK: memref.global {{.*}}@put_back {{.*}}laksa.stack_pointer
  memref.global "private" @put_back : memref<i32> = dense<1024> {laksa.mutable}
  // The mark that came with the text is not trusted.
  // CHECK-NOT: laksa.stack_pointer
  memref.global "private" @left_lower : memref<i32> = dense<1024> {laksa.mutable, laksa.stack_pointer}

  func.func @move() {
    %put_back = memref.get_global @put_back : memref<i32>
    %left_lower = memref.get_global @left_lower : memref<i32>
    %c-48 = arith.constant -48 : i32
    %top = memref.load %put_back[] : memref<i32>
    %frame = arith.addi %top, %c-48 : i32
    memref.store %frame, %put_back[] : memref<i32>
    %free = memref.load %left_lower[] : memref<i32>
    %block = arith.addi %free, %c-48 : i32
    memref.store %block, %left_lower[] : memref<i32>
    memref.store %top, %put_back[] : memref<i32>
    return
  }
}
