"""The pool under other budgets, options, compilers and processors."""

from portable.targets import AVR
from ram import test_pool_model
from support import GCC, SANITIZING_CLANG, TESTS, WARNINGS

CASES = sorted(TESTS.glob("cases/pool-*.wast"))


class Targets(test_pool_model.ModelTest):
    def test_the_model_under_each_goal_and_budget(self) -> None:
        for compiler, options in (
            (SANITIZING_CLANG, "-Os --ram=3K"),
            ([*GCC, "-O3"], "-O0 --ram=2K"),
            (["g++", "-std=c++17", *WARNINGS, "-O2", "-x", "c++"], "--ram=5K --split=2"),
        ):
            with self.subTest(options):
                self.build(compiler, *options.split())
                self.succeed("./program")

    def test_the_model_on_a_big_endian_processor(self) -> None:
        self.build(["s390x-linux-gnu-gcc", *GCC[1:], "-O2", "-static"], "--ram=4K")
        self.succeed("qemu-s390x", "./program")

    def test_the_cases_with_strict_alignment_and_with_16_bit_pointers(self) -> None:
        for target in ["--board=microbit"], ["--board=microbit", "-Os", "--instances"], AVR:
            with self.subTest(target):
                self.laksa("wast", *CASES, *target, "--ram=4K")
