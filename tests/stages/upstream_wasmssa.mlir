// By hand, in the forms of upstream's documentation. @check gives 42.
wasmssa.memory exported @memory !wasmssa<limit[1: 2]>
wasmssa.table @table !wasmssa<tabletype !wasmssa.funcref [2:]>
wasmssa.global exported @bias i32 : {
  %bias = wasmssa.const -128 : i32
  wasmssa.return %bias : i32
}

wasmssa.func @triangle(%n: !wasmssa<local ref to i32>) -> i32 {
  %sum = wasmssa.local of type i32
  wasmssa.loop : {
    %one = wasmssa.const 1 : i32 {note = "kept by nobody"}
    %left = wasmssa.local_get %n : ref to i32
    %old = wasmssa.local_get %sum : ref to i32
    %new = wasmssa.add %old %left : i32 {note}
    wasmssa.local_set %sum : ref to i32 to %new : i32
    %less = wasmssa.sub %left %one : i32
    %again = wasmssa.local_tee %n : ref to i32 to %less : i32
    wasmssa.branch_if %again to level 0 else ^leave
  ^never:
    wasmssa.block_return
  ^leave:
    wasmssa.block_return
  }> ^done
^done:
  %result = wasmssa.local_get %sum : ref to i32
  wasmssa.return %result : i32
}

wasmssa.func exported @check() -> i32 {
  %float = wasmssa.const 9.000000e+00 : f32
  %bits = wasmssa.reinterpret %float : f32 as i32
  %nine = wasmssa.const 9 : i32
  %sum = wasmssa.call @triangle(%nine) : (i32) -> i32
  wasmssa.if %bits (%sum) : i32 {note} : {
  ^then(%total: i32):
    %byte = wasmssa.const 253 : i32
    %minus_three = wasmssa.extend 8 low bits from %byte : i32
    %answer = wasmssa.add %total %minus_three : i32
    wasmssa.block_return %answer : i32
  } else {
  ^else(%unused: i32):
    %bias = wasmssa.global_get @bias : i32
    wasmssa.block_return %bias : i32
  }> ^join
^join(%result: i32):
  wasmssa.return %result : i32
}
