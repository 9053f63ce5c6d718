// RUN: --gather-state --instances
module attributes {laksa.stage = "raised"} {
  // Each instance has its own memory, table and global.
  // CHECK-DAG: "laksa.memory"{{.*}}laksa.in_instance
  "laksa.memory"() {sym_name = "memory", laksa.min = 1} : () -> ()
  // CHECK-DAG: "laksa.table"{{.*}}laksa.in_instance
  "laksa.table"() {sym_name = "table", laksa.type = "r", laksa.min = 1} : () -> ()
  // CHECK-DAG: memref.global {{.*}}@count {{.*}}laksa.in_instance
  memref.global "private" @count : memref<i32> = dense<0> {laksa.mutable}

  // All instances share the code.
  // CHECK-LABEL: func.func private @set
  // CHECK-NOT: laksa.in_instance
  func.func @set(%value: i32) {
    %count = memref.get_global @count : memref<i32>
    memref.store %value, %count[] : memref<i32>
    return
  }
}
