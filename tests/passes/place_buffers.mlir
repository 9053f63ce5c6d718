// RUN: --place-buffers
func.func private @use(memref<1000xi8>)
func.func private @use_small(memref<8xi8>)

// CHECK-LABEL: @buffers_that_are_not_alive_together_share
// CHECK: memref.alloca() : memref<8xi8>
// CHECK: memref.view %{{.*}}[%c0]
// CHECK: memref.view %{{.*}}[%c0]
func.func @buffers_that_are_not_alive_together_share() {
  %a = memref.alloc() : memref<1000xi8>
  %b = memref.alloc() : memref<1000xi8>
  %small = memref.alloc() : memref<8xi8>
  call @use(%a) : (memref<1000xi8>) -> ()
  call @use(%b) : (memref<1000xi8>) -> ()
  call @use_small(%small) : (memref<8xi8>) -> ()
  return
}

// CHECK-LABEL: @loop_keeps_a_buffer_alive
// CHECK: memref.view %{{.*}}[%c0]
// CHECK: scf.for
// CHECK: memref.view %{{.*}}[%c1000]
func.func @loop_keeps_a_buffer_alive(%n: index) {
  %a = memref.alloc() : memref<1000xi8>
  scf.for %i = %n to %n step %n {
    func.call @use(%a) : (memref<1000xi8>) -> ()
    %b = memref.alloc() : memref<1000xi8>
    func.call @use(%b) : (memref<1000xi8>) -> ()
  }
  return
}

// CHECK-LABEL: @buffer_lies_above_those_of_a_callee
// CHECK: memref.view %{{.*}}[%c1000]
func.func @buffer_lies_above_those_of_a_callee() {
  %a = memref.alloc() : memref<1000xi8>
  call @use(%a) : (memref<1000xi8>) -> ()
  call @buffers_that_are_not_alive_together_share() : () -> ()
  call @use(%a) : (memref<1000xi8>) -> ()
  return
}

// CHECK-LABEL: @recursion_stays_on_the_stack
// CHECK-NEXT: memref.alloca() : memref<1000xi8>
func.func @recursion_stays_on_the_stack() {
  %a = memref.alloc() : memref<1000xi8>
  call @use(%a) : (memref<1000xi8>) -> ()
  call @recursion_stays_on_the_stack() : () -> ()
  return
}

// CHECK: @arena : memref<2000xi8>
