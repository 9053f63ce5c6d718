// RUN: --convert-to-emitc
module attributes {laksa.stage = "raised", laksa.ram = 4096, laksa.layout = array<i64: 148, 0, 960, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 168>} {
  "laksa.memory"() {sym_name = "memory", laksa.min = 1, laksa.fixed} : () -> ()

  // One helper finds the span and loads from it.
  // CHECK-LABEL: @lone_access_makes_its_span
  // CHECK-NOT: span"
  // CHECK: "load32wao"
  func.func @lone_access_makes_its_span(%p: i32) -> i32 {
    %c0 = arith.constant 0 : i32
    %c12 = arith.constant 12 : i32
    %c4 = arith.constant 4 : i32
    %c8 = arith.constant 8 : i32
    %span = "laksa.read_span"(%p, %c0, %c12, %c4, %c0, %c4) : (i32, i32, i32, i32, i32, i32) -> !ptr.ptr<#ptr.generic_space>
    %value = "laksa.span_load"(%span, %c8, %p, %c8) {aligned = 1} : (!ptr.ptr<#ptr.generic_space>, i32, i32, i32) -> i32
    return %value : i32
  }

  // A span with two users is found once.
  // CHECK-LABEL: @shared_span_stays_apart
  // CHECK: "wspan"
  // CHECK: "load32wa"
  // CHECK: "store32wa"
  func.func @shared_span_stays_apart(%p: i32) {
    %c0 = arith.constant 0 : i32
    %c8 = arith.constant 8 : i32
    %c4 = arith.constant 4 : i32
    %span = "laksa.write_span"(%p, %c0, %c8, %c4, %c0, %c4) : (i32, i32, i32, i32, i32, i32) -> !ptr.ptr<#ptr.generic_space>
    %value = "laksa.span_load"(%span, %c0, %p, %c0) {aligned = 1} : (!ptr.ptr<#ptr.generic_space>, i32, i32, i32) -> i32
    "laksa.span_store"(%span, %c4, %p, %c4, %value) {aligned = 1} : (!ptr.ptr<#ptr.generic_space>, i32, i32, i32, i32) -> ()
    return
  }

  // The span has one user, but joining them would find it again on every trip.
  // CHECK-LABEL: @span_stays_before_the_loop
  // CHECK: "wspan"
  // CHECK: ^bb1
  // CHECK: "store8w"
  func.func @span_stays_before_the_loop(%p: i32, %count: i32) {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %c4 = arith.constant 4 : i32
    %c-1 = arith.constant -1 : i32
    %span = "laksa.write_span"(%p, %c0, %c1, %c1, %c0, %c4) : (i32, i32, i32, i32, i32, i32) -> !ptr.ptr<#ptr.generic_space>
    cf.br ^loop(%count : i32)
  ^loop(%left: i32):
    %byte = arith.trunci %left : i32 to i8
    "laksa.span_store"(%span, %c0, %p, %c0, %byte) {aligned = 1} : (!ptr.ptr<#ptr.generic_space>, i32, i32, i32, i8) -> ()
    %next = arith.addi %left, %c-1 : i32
    %again = arith.cmpi ne, %next, %c0 : i32
    cf.cond_br %again, ^loop(%next : i32), ^done
  ^done:
    return
  }
}
