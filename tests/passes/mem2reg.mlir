// RUN: --mem2reg
memref.global "private" @counter : memref<i32> = dense<0> {laksa.mutable}

// CHECK-LABEL: @two_values_meet_in_an_argument
// CHECK-NOT: memref
// CHECK: cf.cond_br %{{.*}}, ^bb1, ^bb2(%1 : i32)
// CHECK: cf.br ^bb2(%2 : i32)
// CHECK: ^bb2(%[[MET:.*]]: i32):
// CHECK-NEXT: return %[[MET]]
func.func @two_values_meet_in_an_argument(%flag: i32, %a: i32, %b: i32) -> i32 {
  %variable = memref.alloca() : memref<i32>
  memref.store %a, %variable[] : memref<i32>
  %set = arith.trunci %flag : i32 to i1
  cf.cond_br %set, ^change, ^join
^change:
  memref.store %b, %variable[] : memref<i32>
  cf.br ^join
^join:
  %value = memref.load %variable[] : memref<i32>
  return %value : i32
}

// CHECK-LABEL: @loop_that_only_reads_gets_no_argument
// CHECK: ^bb1:
// CHECK-NEXT: arith.trunci %0
func.func @loop_that_only_reads_gets_no_argument(%a: i32) {
  %variable = memref.alloca() : memref<i32>
  memref.store %a, %variable[] : memref<i32>
  cf.br ^loop
^loop:
  %value = memref.load %variable[] : memref<i32>
  %again = arith.trunci %value : i32 to i1
  cf.cond_br %again, ^loop, ^done
^done:
  return
}

// CHECK-LABEL: @store_in_a_loop_reaches_its_next_turn
// CHECK: cf.br ^bb1(%0 : i32)
// CHECK: ^bb1(%[[OLD:.*]]: i32):
// CHECK-NEXT: %[[NEW:.*]] = arith.muli %[[OLD]], %[[OLD]]
// CHECK: ^bb1(%[[NEW]] : i32)
func.func @store_in_a_loop_reaches_its_next_turn(%a: i32) {
  %variable = memref.alloca() : memref<i32>
  memref.store %a, %variable[] : memref<i32>
  cf.br ^loop
^loop:
  %old = memref.load %variable[] : memref<i32>
  %new = arith.muli %old, %old : i32
  memref.store %new, %variable[] : memref<i32>
  %again = arith.trunci %new : i32 to i1
  cf.cond_br %again, ^loop, ^done
^done:
  return
}

// CHECK-LABEL: @global_stays_in_memory
// CHECK: memref.store
// CHECK: memref.load
func.func @global_stays_in_memory(%a: i32) -> i32 {
  %counter = memref.get_global @counter : memref<i32>
  memref.store %a, %counter[] : memref<i32>
  %value = memref.load %counter[] : memref<i32>
  return %value : i32
}
