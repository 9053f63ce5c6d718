// RUN: --thread-instance
module attributes {laksa.stage = "emitc", laksa.version = 2, laksa.instances} {
  emitc.global static @count : ui32 {laksa.mutable, laksa.in_instance}
  emitc.global static @outside : ui32 {laksa.mutable}

  // CHECK-LABEL: emitc.func private @bump
  // CHECK: %[[SELF:[0-9]+]] = "laksa.instance"()
  // CHECK-NEXT: %[[READ:[0-9]+]] = "laksa.member"(%[[SELF]]) {of = @count}
  // CHECK-NEXT: emitc.load %[[READ]]
  // CHECK-NEXT: emitc.call_opaque "divs32"(%[[SELF]], %{{[0-9]+}}, %0)
  // A helper that does not ask for the instance does not get it.
  // CHECK-NEXT: emitc.call_opaque "clz32"(%{{[0-9]+}})
  // CHECK-NEXT: emitc.call @bump(%[[SELF]], %{{[0-9]+}})
  // CHECK-NEXT: %[[WRITTEN:[0-9]+]] = "laksa.member"(%[[SELF]]) {of = @count}
  // CHECK-NEXT: emitc.assign %{{.*}} to %[[WRITTEN]]
  // CHECK-NOT: laksa.member
  emitc.func private @bump(%0: ui32) -> ui32 {
    %count = emitc.get_global @count : !emitc.lvalue<ui32>
    %outside = emitc.get_global @outside : !emitc.lvalue<ui32>
    %1 = emitc.load %count : !emitc.lvalue<ui32>
    %2 = emitc.call_opaque "divs32"(%1, %0) {laksa.effects = 36} : (ui32, ui32) -> ui32
    %3 = emitc.call_opaque "clz32"(%2) : (ui32) -> ui32
    %4 = emitc.call @bump(%3) : (ui32) -> ui32
    emitc.assign %4 : ui32 to %count : !emitc.lvalue<ui32>
    emitc.assign %4 : ui32 to %outside : !emitc.lvalue<ui32>
    emitc.return %4 : ui32
  }
}
