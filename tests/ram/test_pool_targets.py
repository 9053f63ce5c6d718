"""The pool under other budgets, options, compilers and processors."""

from portable.targets import AVR
from ram import test_pool_model
from support import GCC, SANITIZING_CLANG, TESTS, WARNINGS

# Numbers the words of 2.5 MiB from the top, at first in steps of 4 KiB, and then sums them.
LARGE = """(module (memory 128)
  (func $number (param $step i32) (local $at i32)
    (local.set $at (i32.const 0x280000))
    (loop
      (i32.store (local.get $at) (local.get $at))
      (br_if 0 (local.tee $at (i32.sub (local.get $at) (local.get $step))))))
  (func (export "run") (result i64) (local $at i32) (local $sum i64)
    (call $number (i32.const 4096))
    (call $number (i32.const 4))
    (loop
      (local.set $sum (i64.add (local.get $sum) (i64.load32_u (local.get $at))))
      (br_if 0 (i32.le_u (local.tee $at (i32.add (local.get $at) (i32.const 4)))
                         (i32.const 0x280000))))
    (local.get $sum)))"""
CASES = sorted(TESTS.glob("cases/pool-*.wast"))


class Targets(test_pool_model.ModelTest):
    def test_the_model_under_each_goal_and_budget(self) -> None:
        for compiler, options in (
            (SANITIZING_CLANG, "-Os --ram=3K"),
            ([*GCC, "-O3"], "-O0 --ram=2K"),
            ([*GCC, "-O2"], "--ram=12K"),
            (["g++", "-std=c++17", *WARNINGS, "-O2", "-x", "c++"], "--ram=5K --split=2"),
        ):
            with self.subTest(options):
                self.build(compiler, *options.split())
                self.succeed("./program")

    def test_a_pool_of_more_blocks_than_16_bits_count(self) -> None:
        self.write("large.wat", LARGE)
        printed = self.laksa("run", "large.wat", "--ram=2600K", "--invoke", "run")
        self.assertEqual(int(printed), sum(range(0, 0x280001, 4)))

    def test_the_model_on_a_big_endian_processor(self) -> None:
        self.build(["s390x-linux-gnu-gcc", *GCC[1:], "-O2", "-static"], "--ram=4K")
        self.succeed("qemu-s390x", "./program")

    def test_the_cases_with_strict_alignment_and_with_16_bit_pointers(self) -> None:
        for target in ["--board=microbit"], ["--board=microbit", "-Os", "--instances"], AVR:
            with self.subTest(target):
                self.laksa("wast", *CASES, *target, "--ram=4K")
