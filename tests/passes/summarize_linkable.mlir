// RUN: --summarize
module attributes {laksa.stage = "raised", laksa.linkable} {
  // Others may change the table and grow the memory, so neither is fixed.
  // CHECK: "laksa.table"() {sym_name = "table", laksa.type = "r", laksa.min = 1, laksa.referenced}
  "laksa.table"() {sym_name = "table", laksa.type = "r", laksa.min = 1} : () -> ()
  // CHECK: "laksa.memory"() {sym_name = "memory", laksa.min = 1, laksa.space = 1}
  "laksa.memory"() {sym_name = "memory", laksa.min = 1, laksa.space = 1} : () -> ()
  "laksa.export"() {name = "table", of = @table} : () -> ()
  "laksa.export"() {name = "memory", of = @memory} : () -> ()
}
