// RUN: --align-globals
module attributes {laksa.stage = "raised"} {
  // A global is as aligned as its first value and every step that it takes.
  // CHECK: memref.global {{.*}}@moves_by_frames {{.*}}laksa.alignment = 16
  memref.global "private" @moves_by_frames : memref<i32> = dense<1024> {laksa.mutable}
  // CHECK: memref.global {{.*}}@moves_by_words {{.*}}laksa.alignment = 4
  memref.global "private" @moves_by_words : memref<i32> = dense<1024> {laksa.mutable}

  // Each of these may hold an odd number.
  // CHECK-NOT: laksa.alignment
  memref.global "private" @starts_odd : memref<i32> = dense<1025> {laksa.mutable}
  memref.global "private" @takes_a_parameter : memref<i32> = dense<1024> {laksa.mutable}
  memref.global "private" @copies_one_that_is_weakened_later : memref<i32> = dense<1024> {laksa.mutable}
  memref.global "private" @host_may_write_it : memref<i32> = dense<1024> {laksa.mutable}
  "laksa.export"() {name = "host_may_write_it", of = @host_may_write_it} : () -> ()

  // This copy comes before the store that makes its source unaligned.
  func.func @copy() {
    %takes_a_parameter = memref.get_global @takes_a_parameter : memref<i32>
    %copies_one_that_is_weakened_later = memref.get_global @copies_one_that_is_weakened_later : memref<i32>
    %value = memref.load %takes_a_parameter[] : memref<i32>
    memref.store %value, %copies_one_that_is_weakened_later[] : memref<i32>
    return
  }

  // This writes the other globals.
  func.func @move(%any: i32) {
    %moves_by_frames = memref.get_global @moves_by_frames : memref<i32>
    %c-48 = arith.constant -48 : i32
    %moves_by_words = memref.get_global @moves_by_words : memref<i32>
    %c-4 = arith.constant -4 : i32
    %c16 = arith.constant 16 : i32
    %starts_odd = memref.get_global @starts_odd : memref<i32>
    %takes_a_parameter = memref.get_global @takes_a_parameter : memref<i32>
    %frame = memref.load %moves_by_frames[] : memref<i32>
    %next_frame = arith.addi %frame, %c-48 : i32
    memref.store %next_frame, %moves_by_frames[] : memref<i32>
    %word = memref.load %moves_by_words[] : memref<i32>
    %next_word = arith.addi %word, %c-4 : i32
    memref.store %next_word, %moves_by_words[] : memref<i32>
    memref.store %c16, %starts_odd[] : memref<i32>
    memref.store %any, %takes_a_parameter[] : memref<i32>
    return
  }
}
