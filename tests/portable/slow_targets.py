"""The specification's core scripts and ours, on each compiler and processor."""

import os
import re
from pathlib import Path

from portable.targets import AVR, TARGETS
from support import ROOT, TESTS, WASM2LAKSA, FolderTest

SKIPPED = 77
CORE = Path(os.environ.get("WASM_SPEC_DIR", ROOT.parent / "shared/spec")) / "core"
# Those that run code, have no f64 or float arithmetic, and fit the board.
INTEGER_SCRIPTS = """
bulk exports fac forward i32 i64 int_exprs int_literals labels load memory_grow memory_init
memory_redundancy memory_size nop ref_func ref_is_null ref_null skip-stack-guard-page stack store
switch table_fill table_get table_init table_set table_size unwind
""".split()


class Suites(FolderTest):
    def check(self, target: list[str]) -> None:
        for suite in ("cases", "own-proposals", "spec", "simd"):
            with self.subTest(suite):
                done = self.attempt(TESTS / "scripts.sh", WASM2LAKSA, suite, *target)
                if done.returncode == SKIPPED:
                    self.skipTest(done.stdout)
                print(f"{self.id()}, {suite}: {done.stdout}", end="", flush=True)
                self.assertEqual(done.returncode, 0, done.stderr[:4000])

    def test_tcc(self) -> None:
        self.check(TARGETS["tcc"])

    def test_i686(self) -> None:
        self.check(TARGETS["i686"])

    def test_aarch64(self) -> None:
        self.check(TARGETS["aarch64"])

    def test_s390x(self) -> None:
        self.check(TARGETS["s390x"])

    def test_kernels(self) -> None:
        for line in (TESTS / "kernels/expected.txt").read_text().splitlines():
            kernel, value = line.split()
            for name, target in TARGETS.items():
                with self.subTest(kernel, target=name):
                    source = TESTS / f"kernels/{kernel}.mlir"
                    printed = self.laksa("run", source, "--invoke", "main", *target)
                    self.assertEqual(printed, f"{value}\n")

    def check_avr(self, scripts: list[Path], *options: str) -> None:
        tally = self.laksa("wast", *AVR, *options, *scripts)
        print(f"{self.id()} {' '.join(options)}: {tally}", end="", flush=True)
        self.assertRegex(tally, r"^[1-9]\d* passed, 0 failed")

    def test_avr_cases(self) -> None:
        cases = sorted(TESTS.glob("cases/*.wast"))
        integer = [case for case in cases if not re.search(r"\bf(32|64)", case.read_text())]
        for options in (["-O2"], ["-O0"], ["-Os", "--instances", "--fuel", "--split=2"]):
            self.check_avr(integer, *options)

    def test_avr_spec(self) -> None:
        if not CORE.is_dir():
            self.skipTest(f"{CORE} is missing")
        self.check_avr([CORE / f"{name}.wast" for name in INTEGER_SCRIPTS], "--features=wasm2")
