// RUN: --wrap-emitc-func-in-class=class-name-format=The{}
// CHECK-NOT: emitc.global
// CHECK: emitc.func private @helper
// CHECK: emitc.class @Themodel {
// CHECK-NEXT: emitc.field @fieldName0 : !emitc.array<1xf32> {emitc.name_hint = "feature"
// CHECK-NEXT: emitc.field @fieldName1 : f32
// CHECK-NEXT: emitc.field @state : !emitc.array<2xi32> = dense<[1, 2]>
// CHECK-NEXT: emitc.func @execute() {
// CHECK-DAG: emitc.get_field @fieldName0
// CHECK-DAG: emitc.get_field @state
// CHECK-DAG: callee = @helper
emitc.global static @state : !emitc.array<2xi32> = dense<[1, 2]>
emitc.func private @helper() {
  return
}
emitc.func @model(%in: !emitc.array<1xf32> {emitc.name_hint = "feature"}, %x: f32) {
  %0 = "emitc.constant"() <{value = 0 : index}> : () -> !emitc.size_t
  %1 = subscript %in[%0] : (!emitc.array<1xf32>, !emitc.size_t) -> !emitc.lvalue<f32>
  assign %x : f32 to %1 : <f32>
  %2 = get_global @state : !emitc.array<2xi32>
  call_opaque "log_state"(%2) : (!emitc.array<2xi32>) -> ()
  call @helper() : () -> ()
  return
}
