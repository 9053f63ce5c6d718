// RUN: --forward-globals
module attributes {laksa.stage = "raised"} {
  func.func private @tick() attributes {laksa.module = "env", laksa.field = "tick"}
  memref.global "private" @top : memref<i32> = dense<65536> {laksa.mutable}
  memref.global "private" @other : memref<i32> = dense<0> {laksa.mutable}

  // CHECK-LABEL: private @load_takes_what_was_stored(
  // CHECK-SAME: %[[VALUE:.*]]: i32)
  // CHECK-NOT: memref.load
  // CHECK: return %[[VALUE]]
  func.func @load_takes_what_was_stored(%value: i32) -> i32 {
    %top = memref.get_global @top : memref<i32>
    memref.store %value, %top[] : memref<i32>
    %loaded = memref.load %top[] : memref<i32>
    return %loaded : i32
  }

  // CHECK-LABEL: private @value_goes_through_a_chain(
  // CHECK: %[[FIRST:.*]] = memref.load
  // CHECK-NOT: memref.load
  // CHECK: return %[[FIRST]]
  func.func @value_goes_through_a_chain() -> i32 {
    %top = memref.get_global @top : memref<i32>
    %first = memref.load %top[] : memref<i32>
    %value = memref.load %top[] : memref<i32>
    memref.store %value, %top[] : memref<i32>
    %last = memref.load %top[] : memref<i32>
    return %last : i32
  }

  // CHECK-LABEL: private @call_may_change_it(
  // CHECK: func.call
  // CHECK-NEXT: memref.load
  func.func @call_may_change_it(%value: i32) -> i32 {
    %top = memref.get_global @top : memref<i32>
    memref.store %value, %top[] : memref<i32>
    func.call @tick() : () -> ()
    %loaded = memref.load %top[] : memref<i32>
    return %loaded : i32
  }

  // Two imports may be one global.
  // CHECK-LABEL: private @store_to_another_global_may_change_it(
  // CHECK: memref.load
  func.func @store_to_another_global_may_change_it(%value: i32, %second: i32) -> i32 {
    %top = memref.get_global @top : memref<i32>
    %other = memref.get_global @other : memref<i32>
    memref.store %value, %top[] : memref<i32>
    memref.store %second, %other[] : memref<i32>
    %loaded = memref.load %top[] : memref<i32>
    return %loaded : i32
  }

  // CHECK-LABEL: private @store_on_one_path_is_not_forwarded(
  // CHECK: ^bb2:
  // CHECK-NEXT: memref.load
  func.func @store_on_one_path_is_not_forwarded(%value: i32, %flag: i32) -> (i32, i32) {
    %top = memref.get_global @top : memref<i32>
    %before = memref.load %top[] : memref<i32>
    %stores = arith.trunci %flag : i32 to i1
    cf.cond_br %stores, ^store, ^done
  ^store:
    memref.store %value, %top[] : memref<i32>
    cf.br ^done
  ^done:
    %after = memref.load %top[] : memref<i32>
    return %before, %after : i32, i32
  }

  // CHECK-LABEL: private @store_of_an_earlier_trip_counts(
  // CHECK: ^bb1:
  // CHECK-NEXT: memref.load
  func.func @store_of_an_earlier_trip_counts(%first: i32) {
    %top = memref.get_global @top : memref<i32>
    memref.store %first, %top[] : memref<i32>
    cf.br ^loop
  ^loop:
    %loaded = memref.load %top[] : memref<i32>
    %value = arith.addi %loaded, %loaded : i32
    memref.store %value, %top[] : memref<i32>
    %again = arith.cmpi ne, %value, %first : i32
    cf.cond_br %again, ^loop, ^done
  ^done:
    return
  }

  // The call is within the loop's range of blocks, but never leads round it.
  // CHECK-LABEL: private @call_on_the_way_out_of_a_loop_does_not_count(
  // CHECK-NOT: memref.load
  func.func @call_on_the_way_out_of_a_loop_does_not_count(%value: i32) {
    %top = memref.get_global @top : memref<i32>
    memref.store %value, %top[] : memref<i32>
    cf.br ^loop(%value : i32)
  ^loop(%sum: i32):
    %loaded = memref.load %top[] : memref<i32>
    %total = arith.addi %sum, %loaded : i32
    %leaves = arith.cmpi eq, %total, %value : i32
    cf.cond_br %leaves, ^leave, ^latch
  ^leave:
    func.call @tick() : () -> ()
    return
  ^latch:
    cf.br ^loop(%total : i32)
  }
}
