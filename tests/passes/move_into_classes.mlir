// RUN: --move-into-classes
emitc.global static @state : !emitc.array<2xi32> = dense<[1, 2]>

// A private function stays a function.
// CHECK: emitc.func private @helper
emitc.func private @helper() {
  return
}

// A public function becomes a class, and its parameter and its state become fields.
// CHECK: emitc.class @modelClass {
// CHECK-NEXT: emitc.field @fieldName0 : f32
// CHECK-NEXT: emitc.field @state
// CHECK-NEXT: emitc.func @execute() {
// CHECK: emitc.get_field @fieldName0
emitc.func @model(%x: f32) {
  %state = get_global @state : !emitc.array<2xi32>
  call_opaque "update"(%state, %x) : (!emitc.array<2xi32>, f32) -> ()
  call @helper() : () -> ()
  return
}
