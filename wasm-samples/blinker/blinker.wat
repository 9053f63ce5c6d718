;; Blinks a number in Morse code on an LED that the host provides.
(module
  (import "board" "set_led" (func $set_led (param $on i32)))
  (import "board" "sleep_ms" (func $sleep_ms (param $duration i32)))

  (memory 1 1)
  ;; One byte for each of the digits 0 to 9: five signals from bit 4 down, where 1 is a dash.
  (data (i32.const 0) "\1f\0f\07\03\01\00\10\18\1c\1e")

  (global $dot_ms (mut i32) (i32.const 100))

  (func (export "set_speed") (param $words_per_minute i32)
    ;; The standard word, PARIS, lasts 50 dots. A speed of 0 traps.
    (global.set $dot_ms (i32.div_u (i32.const 1200) (local.get $words_per_minute))))

  (func $hold (param $on i32) (param $dots i32)
    (call $set_led (local.get $on))
    (call $sleep_ms (i32.mul (local.get $dots) (global.get $dot_ms))))

  (func $blink_digit (param $digit i32)
    (local $mask i32)
    (local.set $mask (i32.const 0x10))
    (loop $signals
      (call $hold (i32.const 1)
        (select (i32.const 3) (i32.const 1)
          (i32.and (i32.load8_u (local.get $digit)) (local.get $mask))))
      (local.set $mask (i32.shr_u (local.get $mask) (i32.const 1)))
      ;; The gap is one dot within a digit, and three after it.
      (call $hold (i32.const 0) (select (i32.const 1) (i32.const 3) (local.get $mask)))
      (br_if $signals (local.get $mask))))

  ;; Returns the count of digits.
  (func $blink (export "blink") (param $number i32) (result i32)
    (if (result i32) (i32.ge_u (local.get $number) (i32.const 10))
      (then (call $blink (i32.div_u (local.get $number) (i32.const 10))))
      (else (i32.const 0)))
    (call $blink_digit (i32.rem_u (local.get $number) (i32.const 10)))
    (i32.add (i32.const 1))))
