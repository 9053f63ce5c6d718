"""Each module under each option, optimised, which is when compilers find the most to warn of."""

from itertools import product

from portable import test_warnings
from support import HOSTS, SAMPLES, TESTS

MODULES = [
    *SAMPLES,
    *(HOSTS / f"{name}.wat" for name in ("calls", "names", "vectors", "pool")),
    *(TESTS / f"stages/{name}_ops.wat" for name in ("numeric", "vector")),
]
SETTINGS: list[tuple[list[str], str]] = [
    ([], "-O2"),
    (["-O0", "--instances"], "-O1"),
    (["-Os", "--ram=48K"], "-Os"),
    (["--ram=48K", *test_warnings.EVERY_OPTION[1:]], "-O2"),
]
# It throws nothing again, so it needs no heap.
CATCH = """
(import "env" "risky" (func $risky)) (tag $tag (param i32)) (memory 1)
(func (export "f") (result i32)
  (try (result i32) (do (call $risky) (throw $tag (i32.load (i32.const 8)))) (catch $tag)))
"""


class Warnings(test_warnings.WarningTest):
    def test_each_module_under_each_setting(self) -> None:
        for module, (options, level) in product(MODULES, SETTINGS):
            self.check(module, options, level)

    def test_exceptions_under_each_setting(self) -> None:
        module = self.write("catch.wat", CATCH)
        for options, level in SETTINGS:
            self.check(module, options, level)
            if "--ram=48K" not in options:
                self.check(TESTS / "proposals/exceptions.wat", options, level)

    def test_wasi_under_each_setting(self) -> None:
        module = self.build_module("calls.c")
        for options, level in SETTINGS:
            self.check(module, [*options, "--main"], level)
