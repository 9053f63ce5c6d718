;; The CRC-32 of zip, PNG and Ethernet, over bytes that the host writes into memory.
(module
  ;; The first KiB holds the lookup table; the rest is the host's.
  (memory (export "memory") 1 1)

  (func (export "buffer") (result i32)
    (i32.const 1024))

  (func $fill_table
    (local $byte i32) (local $crc i32) (local $bits i32)
    (loop $entries
      (local.set $crc (local.get $byte))
      (local.set $bits (i32.const 8))
      (loop $divide
        (local.set $crc
          (i32.xor (i32.shr_u (local.get $crc) (i32.const 1))
            (select (i32.const 0xedb88320) (i32.const 0) (i32.and (local.get $crc) (i32.const 1)))))
        (br_if $divide (local.tee $bits (i32.sub (local.get $bits) (i32.const 1)))))
      (i32.store (i32.shl (local.get $byte) (i32.const 2)) (local.get $crc))
      (local.set $byte (i32.add (local.get $byte) (i32.const 1)))
      (br_if $entries (i32.lt_u (local.get $byte) (i32.const 256)))))
  (start $fill_table)

  ;; Extends $crc, which is 0 for a new message, by $size bytes at $address.
  (func (export "update") (param $crc i32) (param $address i32) (param $size i32) (result i32)
    (local.set $crc (i32.xor (local.get $crc) (i32.const -1)))
    (block $done
      (br_if $done (i32.eqz (local.get $size)))
      (loop $bytes
        (local.set $crc
          (i32.xor (i32.shr_u (local.get $crc) (i32.const 8))
            (i32.load
              (i32.shl
                (i32.and (i32.xor (local.get $crc) (i32.load8_u (local.get $address)))
                  (i32.const 0xff))
                (i32.const 2)))))
        (local.set $address (i32.add (local.get $address) (i32.const 1)))
        (br_if $bytes (local.tee $size (i32.sub (local.get $size) (i32.const 1))))))
    (i32.xor (local.get $crc) (i32.const -1))))
